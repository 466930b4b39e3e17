% Adds what players know: the two colours cannot cross, either in a 2 × 2 square or between places on the rim.
%
% It has the input and output of rules.lp, and is run in the same way.

%@ default

#include "yinyang/rules.lp".

% Redundant: no 2 × 2 square is a checkerboard.
:- label((R,C),One), label((R+1,C+1),One), label((R,C+1),Other), label((R+1,C),Other), One != Other.

% Redundant: round the rim, the colour changes twice at most.
rim((R,C),(R,C+1)) :- size(H,W), R = (0;H-1), C = 0..W-2.
rim((R,C),(R+1,C)) :- size(H,W), C = (0;W-1), R = 0..H-2.
changes(C,D) :- rim(C,D), label(C,One), label(D,Other), One != Other.
:- #count { C,D : changes(C,D) } > 2.
