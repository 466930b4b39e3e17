% Country Road: draw one loop that visits every room once, in as many cells as its number says. Of two neighbours
% with a border between them, the loop takes at least one.
%
% Input   cell(C)       C = (Row,Column) is a cell
%         room(C,Room)  C lies in Room
%         clue(C,V)     V is the number of C's room, or "?" for an unknown one
% Output  step(C,D)     the loop joins the neighbours C < D
%
% Run     solve export grid.txt --puzzle countryroad --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ blocks   clues rooms
%@ clues    1.. ?
%@ walls    no
%@ usual    10x10
%@ draw     clues 0.. ? as small
%@ address  borders+room-numbers country countryroad

#include "common/loop.lp".
#include "common/rooms.lp".

% Define

several_rooms :- #count { Room : room(Room) } > 1.
crosses(Room,C,D) :- step(C,D), border(C,D), room((C;D),Room).

% Test

% The loop enters each room once, and leaves it once.
:- room(Room), several_rooms, #count { C,D : crosses(Room,C,D) } != 2.

% A number counts the cells that the loop takes in its room.
:- clue(C,N), N != "?", room(C,Room), #count { D : room(D,Room), on_loop(D) } != N.

% Of two neighbours with a border between them, the loop takes at least one.
:- border(C,D), not on_loop(C), not on_loop(D).

% Display

#show step/2.

% How a new Country Road is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting-small.lp".
#include "common/setting-borders.lp".

#program answer.

% The loop is drawn first, through most cells. Then each room takes a stretch of it.
largest(8).
wish(I,3 + L/20) :- luck(I,L).
#heuristic step(C,D). [10000,level]
:- cell(C), not on_loop(C), not sketched(rooms), #count { D : next_to(C,D), not on_loop(D) } > 1.
border(C,D) :- edge(C,D), not same(C,D).
leaves(C,D; D,C) :- step(C,D), not same(C,D).
:- head(I), #count { C,D : piece(C,I), leaves(C,D) } != 2.

:- link(C,D), image(C,E), image(D,F), not link(E,F).

varies(C,to(D)) :- link(C,D).

#program clues.

fits(At,N) :- corner(At,I), N = #count { C : room(C,I), on_loop(C) }.

% What players of Country Road know by sight. Only hints read this.

#include "common/closing.lp".

% Whatever is added below is a rule again.
#program base.
