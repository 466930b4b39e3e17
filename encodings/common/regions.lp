% Finds the cells that are cut off from the rest of their region. A region with none is in one piece.
%
% Input    in_region(S,C)  the cell C belongs to the region named S
% Defines  cut_off(S,C)    no way within S leads to C from the first cell of S

#include "grid.lp".
#include "first.lp".

point_of(S,C) :- in_region(S,C).

% Touching and reaching are two steps, since one rule for both would ground in quadratic time.
region_touches(S,C) :- first_of(S,C).
region_touches(S,D) :- region_reached(S,C), next_to(C,D).
region_reached(S,C) :- region_touches(S,C), in_region(S,C).

cut_off(S,C) :- in_region(S,C), not region_reached(S,C).
