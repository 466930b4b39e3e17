% Fences that part the grid into regions.
%
% Chooses  fence(C,D)   a fence runs between C < D; those on the frame are always there
% Defines  joined(C,D)  no fence parts the neighbours C and D; both ways round

#include "grid.lp".
#include "frame.lp".
#defined clue/2.

{ fence(C,D) } :- edge(C,D).

joined(C,D; D,C) :- edge(C,D), not fence(C,D).
