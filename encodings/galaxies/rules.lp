% Galaxies: cut the grid along its lines into regions that hold one dot each. Every region is in one piece, and looks
% the same after half a turn about its dot.
%
% Input   cell(C)     C = (Row,Column) is a cell
%         clue(C,V)   a dot lies in C (0), on its right side (1), on its lower side (2) or on the corner between (3)
% Output  fence(C,D)  a region ends between C < D, one of which may lie outside the grid
%
% Run     solve export grid.txt --puzzle galaxies --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ clues    0..3
%@ walls    no
%@ name     tentaisho spiralgalaxies
%@ usual    7x7
%@ draw     grid as dashes
%@ draw     fences as borders
%@ draw     clues 0 as dot
%@ draw     clues 1 as dot e
%@ draw     clues 2 as dot s
%@ draw     clues 3 as dot se
%@ address  dots tentaisho

#include "common/fenced.lp".

% Define

% A dot lies on one, two or four cells. Half a turn about it takes (R,C) to (Rows-R,Columns-C).
under((R,C),(R..R+V/2,C..C+V\2)) :- clue((R,C),V).
turn((R,C),2*R+V/2,2*C+V\2) :- clue((R,C),V).
free(C) :- cell(C), not under(_,C).

% The region of the dot I grows from it, by a cell and its opposite at a time.
inside(I,C) :- under(I,C).
meets(I,D) :- inside(I,C), joined(C,D), free(D).
inside(I,(R,C)) :- meets(I,(R,C)), turn(I,Rows,Columns), meets(I,(Rows-R,Columns-C)).

% Test

% A region has one dot, and looks the same after half a turn about it.
:- clue(I,_), inside(I,C), joined(C,D), not inside(I,D).

% No border runs through a dot or its region.
:- clue(I,_), inside(I,C), fence(C,D), inside(I,D).

% Each cell shares its region with a dot, and with the cell opposite that.
:- free(C), not inside(_,C).

% Display

#show fence/2.
