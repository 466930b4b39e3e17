% One connected region.
%
% Input  region(C)  the cell C belongs to the region, which may be empty

#include "grid.lp".
#include "first.lp".

point_of(region,C) :- region(C).
region_reached(C) :- first_of(region,C).
region_reached(D) :- region_reached(C), next_to(C,D), region(D).

% The region is in one piece.
:- region(C), not region_reached(C).
