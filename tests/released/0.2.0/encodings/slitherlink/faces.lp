% Colours each cell inside or outside the loop, so that a fence is a change of colour.
%
% It has the input and output of rules.lp, and is run in the same way.
%
% Options --trans-ext=dynamic --lookahead=atom,1 --eq=0

%@ default

#include "common/faces.lp".
#defined clue/2.

% Define

% The points of the lattice are the corners of the cells.
points(H+1,W+1) :- size(H,W).

% The loop touches a corner of any cell whose number is above 0. Take the highest number.
highest(R,C) :- (_,(R,C)) = #max { (N,Cell) : clue(Cell,N), N = 1..4 }.
likely(R+(0;1),C+(0;1)) :- highest(R,C).

playable(R,C) :- cell((R,C)), not clue((R,C),x).

fence((R-1,C),(R,C)) :- across(R,C).
fence((R,C-1),(R,C)) :- down(R,C).

% Test

% A number counts the fences around its cell.
:- clue((R,C),N), N = 0..4, #count { n : across(R,C); s : across(R+1,C); w : down(R,C); e : down(R,C+1) } != N.

% A fence runs beside a cell of the grid.
:- across(R,C), not playable(R,C), not playable(R-1,C).
:- down(R,C), not playable(R,C), not playable(R,C-1).

% Display

#show fence/2.
