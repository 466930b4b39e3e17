% Heyawake: shade cells that do not touch, as many in a room as its number says, and keep the rest in one piece.
% No straight run of unshaded cells crosses two borders.
%
% Input   cell(C)       C = (Row,Column) is a cell
%         room(C,Room)  C lies in Room
%         clue(C,V)     V is the number of C's room, or "?" for an unknown one
% Output  shaded(C)     C is shaded
%
% Run     solve export grid.txt --puzzle heyawake --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ blocks   clues rooms
%@ clues    0.. ?
%@ walls    no
%@ usual    10x10
%@ address  borders+room-numbers heyawake heyawacky
%@ pzprv3   rooms clues shaded

#include "common/rooms.lp".
#include "common/regions.lp".

% Generate

{ shaded(C) } :- cell(C).

% Define

in_region(unshaded,C) :- cell(C), not shaded(C).

after((R,C),right,(R,C+1)) :- edge((R,C),(R,C+1)).
after((R,C),down,(R+1,C)) :- edge((R,C),(R+1,C)).

% A run sets out from the cell First over a border, passes through one room, and comes out at the cell Last.
passes(First,Way,D) :- after(First,Way,D), border(First,D).
passes(First,Way,D) :- passes(First,Way,C), after(C,Way,D), inner(C,D).
run(First,Way,Last) :- passes(First,Way,C), after(C,Way,Last), border(C,Last).

% Test

% Shaded cells are not neighbours.
:- shaded(C), next_to(C,D), shaded(D).

% The unshaded cells are in one piece.
:- cut_off(unshaded,C).

% A number counts the shaded cells of its room.
:- clue(C,N), N != "?", room(C,Room), #count { D : room(D,Room), shaded(D) } != N.

% No straight run of unshaded cells crosses two borders.
:- run(First,Way,Last), not shaded(First), not shaded(Last), not shaded(C) : passes(First,Way,C).

% Display

#show shaded/1.

% How a new Heyawake is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting-rectangles.lp".
#include "common/setting-borders.lp".

#program answer.

% The rooms are rectangles, and the rules see their borders.
shape(H,W,4) :- H = 2..4, W = 2..4, H*W <= 12.
shape(1,2..4,2; 2..4,1,2; 1,1,0).
border(C,D) :- edge(C,D), not same(C,D).
inner(C,D) :- edge(C,D), same(C,D).
:- same(C,D), image(C,E), image(D,F), not same(E,F).
:- size(H,W), #count { I : area(I,_) } > H*W/4 + 2.
#heuristic shaded(C). [1,true]

varies(C,shaded) :- shaded(C).

#program clues.

fits(At,N) :- corner(At,I), N = #count { C : room(C,I), shaded(C) }.

% What players of Heyawake know by sight. Only hints read this.

#program lemmas.

crowded((R,C)) :- shaded((R,C)), shaded((R-1,C; R+1,C; R,C-1; R,C+1)).

% A room must have space for its shaded cells, none beside another.
:- clue(C,N), N != "?", room(C,Room), #count { D : room(D,Room), shaded(D), not crowded(D) } != N.

% Whatever is added below is a rule again.
#program base.
