% Fences part the grid into regions, each with one clue.
%
% Input    clue(I,_)    a region is named after the cell I of its clue
%          grows(I,C)   the region I is followed on from its cell C; leave out only what breaks another rule
% Chooses  fence(C,D)   a fence runs between C < D; those on the frame are always there
% Defines  inside(I,C)  the cell C lies in the region I

#include "grid.lp".
#include "frame.lp".
#defined clue/2.

{ fence(C,D) } :- edge(C,D).

inside(I,I) :- clue(I,_).
inside(I,D) :- grows(I,C), edge(C,D), not fence(C,D).
inside(I,C) :- grows(I,D), edge(C,D), not fence(C,D).

% Every cell shares its region with a clue.
:- cell(C), not inside(_,C).

% No region has two clues.
:- clue(I,_), inside(I,C), clue(C,_), C != I.

% A fence parts two different regions.
:- clue(I,_), inside(I,C), edge(C,D), inside(I,D), fence(C,D).
