% The distance transform in two sweeps: a least fixpoint with two atoms a cell, so grounding is linear.
%
% Input   covered(C)   the roof covers the cell C = (Row,Column)
% Output  depth(C,D)   the nearest open cell is D king moves from C
%
% Run     solve export roof.txt --to facts | clingo - sweeps.lp

#defined covered/1.

% Define

% Both sweeps start from the open cells that touch the footprint.
shore((R+(-1..1),K+(-1..1))) :- covered((R,K)), not inland((R,K)).
inland((R,K)) :- covered((R,K)), covered((R-1,K)), covered((R+1,K)), covered((R,K-1)), covered((R,K+1)).
down(C,0) :- shore(C), not covered(C).
up(C,0)   :- shore(C), not covered(C).

% Downwards, a cell is one further than the nearest of the four neighbours that come before it.
% The smaller of two numbers X and Y is (X+Y-|X-Y|)/2.
down((R,K),1+(X+Y-|X-Y|)/2) :- covered((R,K)),
    down((R,K-1),A), down((R-1,K-1),B), down((R-1,K),C), down((R-1,K+1),D),
    X = (A+B-|A-B|)/2, Y = (C+D-|C-D|)/2.

% Upwards, the same with the other four, unless the first sweep found a shorter way.
up((R,K),(Z+E-|Z-E|)/2) :- covered((R,K)), down((R,K),E),
    up((R,K+1),A), up((R+1,K+1),B), up((R+1,K),C), up((R+1,K-1),D),
    X = (A+B-|A-B|)/2, Y = (C+D-|C-D|)/2, Z = 1+(X+Y-|X-Y|)/2.

depth(C,D) :- up(C,D), D > 0.

% Display

#show depth/2.
