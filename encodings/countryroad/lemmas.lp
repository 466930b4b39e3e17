% What players of Country Road know by sight. Only hints read this.

#include "common/closing.lp".

#program lemmas.

joins(C,D; D,C) :- step(C,D).
has_two(C) :- cell(C), #count { D : joins(C,D) } = 2.
stub(Room) :- room(C,Room), joins(C,_), not has_two(C).

% The loop passes through a room in one stretch, from a way in to a way out.
:- room(Room), stub(Room).
