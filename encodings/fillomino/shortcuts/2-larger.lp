% The same as 1-small.lp, for regions with no clue of up to 16 cells. Beyond that, rules.lp decides.
%
% Options --heuristic=domain --lookahead=atom,1

#const radius = 8. [override]

#include "1-small.lp".

#show overflow/0.
