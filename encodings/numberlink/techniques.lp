% What players of Numberlink can be sure of. Their other habits assume that the solution is unique, or fills the grid.

#include "common/techniques-closing.lp".
#include "common/techniques-steps.lp".

#program techniques.

never_closes.
terminal(C) :- end(C,_).
visited(C,"no cell stays empty") :- cell(C), not clue(C,_), fill = 1.

% The line that ends at E comes from the number N.
bears(E,N) :- piece(E,C), end(C,N).

% At a glance, two different numbers are not joined.
ruled_out(step(C,D)) :- mark(step(C,D)), end(C,N), end(D,M), N != M.

strangers(E,F,M) :- meets(E,_,F,M), bears(E,N), bears(F,Other), N != Other.
own_way(E,M) :- strangers(E,_,_), free(E,Way), arm(E,Way,M), not strangers(E,_,M).

% Other numbers: {line(E)} belongs to the {N}, and must not run into another number. So it has only one way left at {E}.
rule_in(2, M) :- own_way(E,M), #count { Any : own_way(E,Any) } = 1, bears(E,N), end(F,_) : strangers(E,F,_).

% Other numbers: {line(E)} belongs to the {N}, so it must not run into the {Other} at {F}.
rule_out(2, M) :- strangers(E,F,M), bears(E,N), end(F,Other).

% Other lines: {line(E)} belongs to the {N}, and must not run into another number or its line. So it has only one way
% left at {E}.
rule_in(4, M) :- own_way(E,M), #count { Any : own_way(E,Any) } = 1, bears(E,N).

% Other lines: {line(E)} and {line(F)} belong to different numbers, so they must not join.
rule_out(4, M) :- strangers(E,F,M), E < F.

% A cell with two ways would join the lines at their ends.
bridge(P,E,F) :- point(P,_), not on(P,_), not terminal(P), #count { Any : free(P,Any) } = 2,
                 free(P,Way), ahead(P,Way,E), free(P,Other), ahead(P,Other,F), E < F.

% No passage: {P} has only two ways, which lead to the different numbers of {line(E)} and {line(F)}. So it stays empty.
rule_out(4, M) :- bridge(P,E,F), bears(E,N), bears(F,Other), N != Other, arm(P,_,M).
