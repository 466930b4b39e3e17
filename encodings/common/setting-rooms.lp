% Makes the pieces of the grid its rooms, and lets the rules see them while the answer is drawn.
% That is the easy way. With setting-borders.lp alone, a setting restates what it needs, which grounds faster.

#include "setting-borders.lp".

#program answer.

room(C,I) :- piece(C,I).
