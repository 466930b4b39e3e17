% Finds the answer of a puzzle that has only one. It loses answers of other puzzles, so it never counts.
%
% If there is only one answer, no corner can be flipped upwards either. So what 2-taut.lp says of upper corners
% holds for the lower ones too.
%
% Options --trans-ext=dynamic --heuristic=domain --solve-limit=50000

#include "2-taut.lp".

:- corner((R,C),-1,Right), free((R-1,C+Right)), not corner((R-1,C+Right),-1,Right).
