% Gives each dot only the cells that it could reach together with their opposites, and picks a dot for each cell.
%
% It has the input and output of rules.lp, and is run in the same way.

%@ default

#include "common/grid.lp".
#include "common/frame.lp".
#defined clue/2.

% Define: what is known before the search

under((R,C),(R..R+V/2,C..C+V\2)) :- clue((R,C),V).
turn((R,C),2*R+V/2,2*C+V\2) :- clue((R,C),V).
free(C) :- cell(C), not under(_,C).

near(I,D) :- under(I,C), next_to(C,D).
near(I,D) :- pair(I,C,_), next_to(C,D).
pair(I,(R,C),Opposite) :- near(I,(R,C)), free((R,C)), turn(I,Rows,Columns),
                          Opposite = (Rows-R,Columns-C), free(Opposite).

% Generate

{ takes(I,C) } :- pair(I,C,Opposite), C < Opposite.

% Define

inside(I,C) :- under(I,C).
inside(I,(C;Opposite)) :- takes(I,C), pair(I,C,Opposite).

touches(I,D) :- under(I,C), next_to(C,D), pair(I,D,_).
touches(I,D) :- reached(I,C), next_to(C,D), pair(I,D,_).
reached(I,C) :- touches(I,C), inside(I,C).

fence(C,D) :- inside(I,C), edge(C,D), not inside(I,D).

% Test

% Each cell belongs to one dot, and is joined to it.
:- cell(C), #count { I : inside(I,C) } != 1.
:- takes(I,C), not reached(I,C).

% A dot lies within the grid.
:- under(_,C), not cell(C).

% Display

#show fence/2.
