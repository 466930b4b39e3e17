% Cave: shade the rock round one cave that holds all the numbers. A number counts the cells of the cave that it sees
% in its row and column, itself included.
%
% Input   cell(C)    C = (Row,Column) is a cell
%         clue(C,V)  V is a number, or "?" for an unknown one
% Output  shaded(C)  C is rock, outside the cave
%
% Run     solve export grid.txt --puzzle cave --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ name     corral
%@ clues    1.. ?
%@ walls    no
%@ usual    10x10
%@ draw     grid as dashes
%@ address  numbers cave bag corral
%@ pzprv3   clues shaded

#include "common/regions.lp".
#include "common/sight.lp".
#defined clue/2.

% Generate

{ shaded(C) } :- cell(C), not clue(C,_).

% Define

in_region(cave,C) :- cell(C), not shaded(C).

looks(C,(n;s;e;w)) :- clue(C,N), N != "?".
opaque(C) :- shaded(C).

% A cell at the edge of the grid has fewer than four neighbours.
outside(C) :- shaded(C), #count { D : next_to(C,D) } < 4.
outside(D) :- outside(C), next_to(C,D), shaded(D).

% Test

% There is a cave.
:- not in_region(cave,_).

% The cave is in one piece.
:- cut_off(cave,C).

% Shaded cells are joined to the edge of the grid.
:- shaded(C), not outside(C).

% A number counts the cells that it sees in its row and column, itself included.
:- clue(C,N), N != "?", #count { D : sees(C,D) } != N.

% Display

#show shaded/1.

% How a new Cave is made. Only `solve generate` reads this, with rules.lp.

#program answer.

% The cave winds through the whole grid: no square of 3 × 3 cells is all cave, or all rock.
square((R,C),(R..R+2,C..C+2)) :- cell((R,C)), cell((R+2,C+2)).
:- square(S,S), shaded(C) : square(S,C).
:- square(S,S), not shaded(C) : square(S,C); not clue(C,_) : square(S,C).

% Redundant: cave and rock cannot cross.
:- shaded((R,C)), shaded((R+1,C+K)), K = (-1;1), in_region(cave,(R+1,C)), in_region(cave,(R,C+K)).

#heuristic shaded(C) : luck(C,L), L < 60. [-1,sign]

varies(C,shaded) :- shaded(C).

#program clues.

view(C,(R,K),(0,1; 1,0; 0,-1; -1,0)) :- C = (R,K), cell(C), not shaded(C).
view(C,Next,(Down,Right)) :- view(C,(R,K),(Down,Right)), Next = (R+Down,K+Right), cell(Next), not shaded(Next).
fits(C,N) :- view(C,C,_), N = #count { D : view(C,D,_) }.

% What follows in Cave because the cave and the rock cannot cross. Only hints read this.

#program lemmas.

square((R,C),(R+1,C+1),(R,C+1),(R+1,C)) :- cell((R,C)), cell((R+1,C+1)), cell((R,C+1)), cell((R+1,C)).

% No 2 × 2 square is chequered, as that would cut the cave in two or shut some rock in.
:- square(A,B,C,D), shaded(A), shaded(B), not shaded(C), not shaded(D).
:- square(A,B,C,D), shaded(C), shaded(D), not shaded(A), not shaded(B).

% Whatever is added below is a rule again.
#program base.
