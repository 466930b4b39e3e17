% Peel the footprint one ring at a time: the definition, as a least fixpoint. Grounding is cubic in the side.
%
% Input   covered(C)   the roof covers the cell C = (Row,Column)
% Output  depth(C,D)   the nearest open cell is D king moves from C
%
% Run     solve export roof.txt --to facts | clingo - erosion.lp

#defined covered/1.

% Define

% Every covered cell is in layer 1. A cell is in the next layer if all its neighbours are in this one.
layer(C,1) :- covered(C).
layer((R,K),D+1) :- layer((R,K),D),
                    layer((R-1,K-1),D), layer((R-1,K),D), layer((R-1,K+1),D),
                    layer((R,  K-1),D),                   layer((R,  K+1),D),
                    layer((R+1,K-1),D), layer((R+1,K),D), layer((R+1,K+1),D).

% A cell's depth is its last layer.
depth(C,D) :- layer(C,D), not layer(C,D+1).

% Display

#show depth/2.
