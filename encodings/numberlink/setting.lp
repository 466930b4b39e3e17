% How a new Numberlink is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting-small.lp".

#program layout.

% The grid is cut into paths of three cells or more. None touches itself, so its neighbours in a piece are its steps.
largest(14).
wish(I,6 + L/12) :- luck(I,L).
step(C,D) :- same(C,D), C < D.
:- cell(C), #count { D : same(C,D) } > 2.
marked(C) :- cell(C), #count { D : same(C,D) } < 2.
ended(I) :- marked(C), piece(C,I).
:- head(I), not ended(I).
:- head(I), not clue(I,x), not exceeds(I,2).

% A sketch's pairs, gaps and walls hold.
:- clue(C,_), not marked(C).
:- clue(C,x), same(C,_).
:- same(C,D), wall(C,D).
named(I,N) :- clue(C,N), N != "?", piece(C,I).
:- named(I,N), named(I,M), N != M.
:- named(I,N), named(J,N), I != J, N != x.

#program clues.

% New pairs are numbered on from those of the sketch.
highest(M) :- M = #max { 0; N : named(_,N), N != x }.
number(I,N) :- named(I,N).
number(I,M+K) :- head(I), not named(I,_), highest(M), K = #count { J : head(J), not named(J,_), J <= I }.
stays(clue(C,N)) :- marked(C), piece(C,I), number(I,N).
