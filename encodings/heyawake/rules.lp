% Heyawake: in every room that has a number, shade that many cells. The number's own cell may be one, and a room with no
% number may have any. Shaded cells share no side, and the unshaded cells are all joined through their sides. No
% straight run of unshaded cells, across or down, crosses two borders of rooms.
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
