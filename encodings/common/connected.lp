% One connected region.
%
% Input  region(C)  the cell C belongs to the region, which may be empty

#include "regions.lp".

in_region(region,C) :- region(C).

% The region is in one piece.
:- cut_off(region,C).
