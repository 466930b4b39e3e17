% That a loop must not close too early, for the puzzles in which this is among the first things that a player learns.

#include "techniques-loop.lp".

#program techniques.

% No early loop: the two ends of {line(E)} must not join, as that loop would leave out the rest. So the end at {Place}
% has only one way left.
rule_in(2, M) :- only_way(E,M), point(E,Place).

% No early loop: the two ends of {line(E)} must not join, as that loop would leave out the rest.
rule_out(2, M) :- closes_early(E,F,M), E < F.
