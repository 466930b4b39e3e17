% Every cell reaches the others of its pond, and the smallest names it. Grounding is quadratic in a pond's size.
%
% Input   water(C)     the cell C = (Row,Column) is water
%         diagonal     cells that meet at a corner are joined too
% Output  pond(C,L)    C is in the pond that is named after the cell L
%
% Run     solve export terrain.txt --to facts | clingo - reach.lp

#defined water/1. #defined diagonal/0.

% Define

% Water touches the water at its sides, and perhaps at its corners.
move((0,1; 1,0; 0,-1; -1,0)).
move((1,1; 1,-1; -1,1; -1,-1)) :- diagonal.
touches((R,K),(R+A,K+B)) :- water((R,K)), move((A,B)), water((R+A,K+B)).

reaches(C,C) :- water(C).
reaches(C,E) :- reaches(C,D), touches(D,E).

% A pond is named after its first cell.
follower(C) :- reaches(C,D), D < C.
pond(C,L) :- reaches(L,C), not follower(L).

% Display

#show pond/2.
