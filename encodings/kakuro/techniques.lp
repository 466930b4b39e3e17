% What players of Kakuro know: the table of combinations, and what two runs leave for the cell where they cross.

#include "common/techniques-sums.lp".

#program techniques.

digit(1..9).
in_sum(run(Way,First),C) :- run(Way,First,C).
sum_of(run(Way,First),Sum) :- total(_,Way,First,Sum).

crossing(C,run(across,One),run(down,Other)) :- run(across,One,C), run(down,Other,C).
shared(C,N) :- crossing(C,Across,Down), candidate(C,N), may_use(Across,N), may_use(Down,N).

% Crossing runs: {Across} needs {Task}, which {Way}. And {Down} needs {OtherTask}, which {OtherWay}. Only one number
% suits both where they cross.
rule_in(2, label(C,N)) :- shared(C,N), #count { M : shared(C,M) } = 1, crossing(C,Across,Down),
                          task(Across,Task), way(Across,Way), task(Down,OtherTask), way(Down,OtherWay).
