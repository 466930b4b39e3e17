% What players of Zip know: cells with few ways, that no loop may close, and that the numbers come in order.

#include "common/techniques-closing.lp".
#include "common/techniques-steps.lp".

#program techniques.

never_closes.
terminal(C) :- end(C).
visited(C,"every cell must be visited") :- cell(C), not clue(C,x).

% At a glance, two numbers that do not follow each other are not joined.
ruled_out(step(C,D)) :- mark(step(C,D)), clue(C,N), clue(D,M), not in_order(N,M).

% Next number: {clue(C)} lies beside {clue(D)}, and has no other way left that could lead there.
rule_in(2, M) :- clue(C,N), in_order(N,L), clue(D,L), free(C,Way), ahead(C,Way,D), arm(C,Way,M), not detour(C,D).
detour(C,D) :- clue(C,_), clue(D,_), next_to(C,D), next_to(C,E), not clue(E,_), ahead(C,Way,E), not shut(C,Way).

% The number that a line has met last, on its way to the loose end E.
back(E,Way,Q) :- loose(E), not clue(E,_), on(E,Way), ahead(E,Way,Q).
back(E,Next,R) :- back(E,Way,Q), not clue(Q,_), on(Q,Next), Next != (Way+2) \ 4, ahead(Q,Next,R).
last(E,N) :- loose(E), clue(E,N).
last(E,N) :- back(E,_,Q), clue(Q,N).
last(E,N) :- clue(E,N), number(N), not on(E,_).
in_order(N,M; M,N) :- follows(N,M).
region(line(E),E) :- named(line(E)).
out_of_order(E,F,M,N,L) :- last(E,N), free(E,Way), ahead(E,Way,F), last(F,L), not in_order(N,L), arm(E,Way,M).
own_way(E,M) :- out_of_order(E,_,_,_,_), free(E,Way), arm(E,Way,M), not out_of_order(E,_,M,_,_).

item(due(N),L) :- named(due(N)), in_order(N,L).
item(wrong(E),L) :- named(wrong(E)), out_of_order(E,_,_,_,L).

% Wrong order: {line(E)} comes from the {N}, so it must lead to the {any(due(N))}, and not to the {any(wrong(E))}. Its
% end at {E} has only one way left.
rule_in(2, M) :- loose(E), own_way(E,M), #count { Any : own_way(E,Any) } = 1, last(E,N).

% Wrong order: {clue(E)} must not lead to the {any(wrong(E))}, and that leaves it just two ways.
rule_in(2, M) :- not loose(E), own_way(E,M), #count { Any : own_way(E,Any) } = 2.

% Wrong order: a line between {E} and {F} would lead from the {N} to the {L}, and those numbers do not follow each
% other.
rule_out(2, M) :- out_of_order(E,F,M,N,L), E < F.

anchored(E) :- loose(E), piece(E,C), terminal(C).
cells_of(E,K) :- anchored(E), K = #count { C : piece(E,C) }.

% Not yet: {line(E)} and {line(F)} come from the two ends of the path. If they met now, it would miss the other cells.
rule_out(2, M) :- meets(E,_,F,M), E < F, cells_of(E,K), cells_of(F,L), all_wanted(All), K+L < All.

% A cell with three ways, two of which lead to lines that must not be joined.
clash(P,E,F,Third) :- free(P,Way), not on(P,_), not clue(P,_), #count { Any : free(P,Any) } = 3, ahead(P,Way,E),
                      last(E,N),
                      free(P,Other), ahead(P,Other,F), E < F, last(F,L), not in_order(N,L),
                      free(P,Third), Third != Way, Third != Other.

% Not both: {P} has three ways left. Two lead, through {E} and {F}, to numbers that do not follow each other, so it
% cannot take both.
rule_in(4, M) :- clash(P,E,F,Third), arm(P,Third,M).
