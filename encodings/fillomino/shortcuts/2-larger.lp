% The same as 1-small.lp, for regions with no clue of up to 20 cells. Beyond that, rules.lp decides.
%
% Options --heuristic=domain --lookahead=atom,1

#const radius = 10. [override]

#include "1-small.lp".

#show overflow/0.
