% Slitherlink: draw one loop along the borders of the cells. A number says how many sides of its cell the loop takes.
%
% Input   cell(C)     C = (Row,Column) is a cell
%         clue(C,V)   V is a number, "?" for an unknown one, or x where C is no part of the grid
% Output  fence(C,D)  the loop runs between C < D, one of which may lie outside the grid
%
% Run     solve export grid.txt --puzzle slitherlink --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ name     fences
%@ guess
%@ clues    0..4 ? x
%@ walls    no
%@ usual    10x10
%@ draw     grid as dots
%@ address  digits slither slitherlink
%@ pzprv3   clues colours fences

#include "common/cycle.lp".
#defined clue/2.

% Generate

side((R,C), ((R-1,C),(R,C); (R,C),(R+1,C); (R,C-1),(R,C); (R,C),(R,C+1))) :- cell((R,C)), not clue((R,C),x).
{ fence(C,D) } :- side(_,(C,D)).

% Define

% A fence is a line between two corners. A corner is named after the cell below it and to its right.
line((R,C),(R,C+1)) :- fence((R-1,C),(R,C)).
line((R,C),(R+1,C)) :- fence((R,C-1),(R,C)).

% Test

% A number counts the fences around its cell.
:- clue(Cell,N), N = 0..4, #count { C,D : side(Cell,(C,D)), fence(C,D) } != N.

% Display

#show fence/2.

% How a new Slitherlink is made. Only `solve generate` reads this, with rules.lp.

#program answer.

% The loop passes most cells, and leaves a few for the 0s.
passed(Cell) :- side(Cell,(C,D)), fence(C,D).
#heuristic passed(C) : luck(C,L), L < 9. [2,false]
#heuristic passed(C) : luck(C,L), L >= 9. [1,true]

% It comes into every square of 2 × 2 cells that the sketch leaves open.
square((R,C),(R..R+1,C..C+1)) :- cell((R,C)), cell((R+1,C+1)).
:- square(S,S), not passed(C) : square(S,C); not clue(C,_) : square(S,C).

#program clues.

fits(Cell,N) :- cell(Cell), N = #count { C,D : side(Cell,(C,D)), fence(C,D) }.

% Patterns that players of Slitherlink know by sight. Only hints read this.

#include "common/closing.lp".

#program lemmas.

% Fences by the corner that they start from, which is named after the cell below it and to its right.
runs((R,C),0,1) :- fence((R-1,C),(R,C)).
runs((R,C),1,0) :- fence((R,C-1),(R,C)).

% The second 3 lies one step (Y,X) from the first. The side between them runs the other way, (X,Y).
threes((R,C),Y,X) :- clue((R,C),3), (Y,X) = (0,1; 1,0), clue((R+Y,C+X),3).
unlike_threes((R,C),Y,X) :- threes((R,C),Y,X), Far = (0;2), not runs((R+Far*Y,C+Far*X),X,Y).
unlike_threes((R,C),Y,X) :- threes((R,C),Y,X), Beyond = (-1;1), runs((R+Y+Beyond*X,C+X+Beyond*Y),X,Y).

% The side between them is open only if the loop runs round just these two, so that no distant number is met.
unlike_threes((R,C),Y,X) :- threes((R,C),Y,X), not runs((R+Y,C+X),X,Y), clue((S,D),1..4), |S-R| + |D-C| > 2.

% Two 3s side by side: the loop takes their far sides and the one between them, and turns at both ends of that.
:- threes(Cell,Y,X), unlike_threes(Cell,Y,X).

diagonal_threes((R,C),X) :- clue((R,C),3), X = (-1;1), clue((R+1,C+X),3).
far_sides((R,C),X) :- diagonal_threes((R,C),X), runs((R,C),0,1), runs((R,C+(1-X)/2),1,0),
                      runs((R+2,C+X),0,1), runs((R+1,C+X+(1+X)/2),1,0).

% Two 3s corner to corner: each takes the two sides that lie away from the other.
:- diagonal_threes(Cell,X), not far_sides(Cell,X).

% Whatever is added below is a rule again.
#program base.
