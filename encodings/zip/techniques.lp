% What players of Zip know: cells with few ways, that no loop may close, and that the numbers come in order.

#include "common/techniques-closing.lp".
#include "common/techniques-steps.lp".

#program techniques.

never_closes.
terminal(C) :- end(C).
visited(C,"every cell must be visited") :- cell(C), not clue(C,x).

% The number that a line has met last, on its way to the loose end E.
back(E,Way,Q) :- loose(E), not clue(E,_), on(E,Way), ahead(E,Way,Q).
back(E,Next,R) :- back(E,Way,Q), not clue(Q,_), on(Q,Next), Next != (Way+2) \ 4, ahead(Q,Next,R).
last(E,N) :- loose(E), clue(E,N).
last(E,N) :- back(E,_,Q), clue(Q,N).
in_order(N,M; M,N) :- follows(N,M).
out_of_order(E,F,M,N,L) :- meets(E,_,F,M), last(E,N), last(F,L), not in_order(N,L).

% Wrong order: {line(E)} comes from the {N}, and cannot join a line from the {L}. So its end at {E} has only one way left.
draw(2, M) :- out_of_order(E,_,Shut,N,L), #count { Any : free(E,Any) } = 2, arm(E,_,M), M != Shut.

% Wrong order: {line(E)} comes from the {N} and {line(F)} from the {L}, and those numbers do not follow each other.
rule_out(2, M) :- out_of_order(E,F,M,N,L), E < F.

anchored(E) :- loose(E), piece(E,C), terminal(C).
cells_of(E,K) :- anchored(E), K = #count { C : piece(E,C) }.

% Not yet: {line(E)} and {line(F)} come from the two ends of the path. If they met now, it would miss the other cells.
rule_out(2, M) :- meets(E,_,F,M), E < F, cells_of(E,K), cells_of(F,L), all_wanted(All), K+L < All.

% A cell with three ways, two of which lead to lines that must not be joined.
clash(P,E,F,Third) :- free(P,Way), not on(P,_), not clue(P,_), #count { Any : free(P,Any) } = 3, ahead(P,Way,E), last(E,N),
                      free(P,Other), ahead(P,Other,F), E < F, last(F,L), not in_order(N,L),
                      free(P,Third), Third != Way, Third != Other.

% Not both: {P} has three ways left. Two lead to {line(E)} and {line(F)}, whose numbers do not follow each other, so it
% cannot take both.
draw(4, M) :- clash(P,E,F,Third), arm(P,Third,M).
