% Battleships: shade cells to place the fleet that is shown. Each ship is a straight line of cells, across or down. Ships
% never touch, not even at a corner. A number beside a row or column counts the ship cells in it. Waves are open water.
% A given piece is part of a ship: a circle is a whole ship, a square is a middle piece, and a rounded piece is an end.
%
% Input   cell(C)                 C = (Row,Column) is a cell
%         outside_clue(Side,I,N)  the column (top) or row (left) I has N ship cells
%         clue(C,V)               C is water ("~"), a ship of one cell (o), a middle piece (m),
%                                 or a ship's left, right, top or bottom end ("<", ">", "^", v)
% Output  shaded(C)               C is part of a ship
%
% Run     solve export grid.txt --puzzle battleships --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ blocks  top left clues
%@ size    submarines destroyers cruisers battleships carriers
%@ clues   0.. ~ o m < > ^ v
%@ only    top 0..
%@ only    left 0..
%@ only    clues ~ o m < > ^ v
%@ name    battleship bimaru
%@ walls   no
%@ usual   10x10

% The numbers of ships with 1, 2, 3, 4 and 5 cells. If all are 0, the fleet is the usual one for the grid.
#const submarines  = 0.
#const destroyers  = 0.
#const cruisers    = 0.
#const battleships = 0.
#const carriers    = 0.

#include "common/grid.lp".
#defined clue/2.
#defined outside_clue/3.

% Generate

{ shaded(C) } :- cell(C), not clue(C,_).
shaded(C) :- clue(C,V), V != "~".

% Define

% The fleet has N ships of this length. The usual one has one longest ship, two of the next length, and so on.
ordered(1,submarines; 2,destroyers; 3,cruisers; 4,battleships; 5,carriers).
is_ordered :- ordered(_,N), N != 0.
usual_longest(L) :- size(H,W), L = 2 + More, More = #count { Side : Side = (6;8;15), H >= Side, W >= Side }.
fleet(Length,N)          :- ordered(Length,N), N != 0.
fleet(Length,L+1-Length) :- usual_longest(L), Length = 1..L, not is_ordered.

% A line of at least this length begins in C, and goes across or down.
way(0,1; 1,0).
line((R,C),Down,Right,1) :- shaded((R,C)), way(Down,Right), not shaded((R-Down,C-Right)).
line((R,C),Down,Right,Length+1) :- line((R,C),Down,Right,Length), shaded((R+Length*Down,C+Length*Right)), Length <= 5.

% A ship of this length begins in C.
ship(C,Length) :- line(C,Down,Right,Length), Length > 1, not line(C,Down,Right,Length+1).
ship(C,1)      :- shaded(C), not shaded(D) : next_to(C,D).

% An end's ship goes on in this direction.
goes_on("<",0,1; ">",0,-1; "^",1,0; v,-1,0).

% Test

% Ships are straight and do not touch, so two ship cells never meet at a corner.
:- shaded((R,C)), shaded((R+1,D)), D = (C-1; C+1).

% A number counts the ship cells in its row.
:- outside_clue(left,R,N), #count { C : shaded((R,C)) } != N.

% A number counts the ship cells in its column.
:- outside_clue(top,C,N), #count { R : shaded((R,C)) } != N.

% A circle is a whole ship.
:- clue(C,o), next_to(C,D), shaded(D).

% A ship goes on from the flat side of its end.
:- clue((R,C),V), goes_on(V,Down,Right), not shaded((R+Down,C+Right)).

% A ship stops at the round side of its end.
:- clue((R,C),V), goes_on(V,Down,Right), shaded((R-Down,C-Right)).

% A middle piece has ship cells on two opposite sides.
:- clue((R,C),m), not shaded((R,C+Right)), not shaded((R+Down,C)), Right = (-1;1), Down = (-1;1).

% No ship is longer than the longest of the fleet.
:- line(C,_,_,Length), L < Length : fleet(L,_).

% Every ship has a length that the fleet has.
:- ship(C,Length), not fleet(Length,_).

% There are as many ships of each length as the fleet has.
:- fleet(Length,N), #count { C : ship(C,Length) } != N.

% Display

#show shaded/1.
