% What techniques need to know of a single loop, or of a path that may close no loop at all.
%
% Input    never_closes         it is a path
%          unfinished_with(M)   a clue would still be unmet if the line M were the last
% Defines  closes_early(E,F,M)  M would join the two ends of one line, and leave out something
%          only_way(E,M)        apart from that, M is the one way that the loose end E has left

#include "techniques-lines.lp".

#defined never_closes/0. #defined unfinished_with/1.

#program techniques.

wanted(P) :- on(P,_).
wanted(P) :- visited(P,_).
all_wanted(K) :- K = #count { P : wanted(P) }.

% The line that ends at E leaves out so many of the points that the loop must have.
lacks(E,All-Own) :- tip(E,_), all_wanted(All), Own = #count { P : piece(E,P), wanted(P) }.
partial(E) :- lacks(E,K), K > 0.
partial(E) :- tip(E,_), never_closes.

closes_early(E,F,M) :- meets(E,_,F,M), tip(E,F), partial(E).
closes_early(E,F,M) :- meets(E,_,F,M), tip(E,F), unfinished_with(M).
only_way(E,M) :- closes_early(E,_,Shut), free(E,Way), arm(E,Way,M), M != Shut, #count { Any : free(E,Any) } = 2.

% A point between the two ends of one line, which would close it by joining both.
between(P,E,Way,Other) :- tip(E,F), E < F, loose(F), free(E,Out), ahead(E,Out,P), not on(P,_), opposite(Out,Way),
                          free(P,Other), ahead(P,Other,F), not terminal(P).
closes_at(P,E,Way,Other) :- between(P,E,Way,Other), never_closes.
closes_at(P,E,Way,Other) :- between(P,E,Way,Other), lacks(E,K), K > 1.
closes_at(P,E,Way,Other) :- between(P,E,Way,Other), lacks(E,1), not wanted(P).

% Not both ends: {Why}, and {Place} has three ways left. Two of them lead to the two ends of {line(E)}, and it cannot
% take both, or they would close a loop too early.
draw(4, M) :- closes_at(P,E,Way,Other), visited(P,Why), #count { Any : free(P,Any) } = 3, free(P,Third), Third != Way,
              Third != Other, arm(P,Third,M), point(P,Place).

% No way back: if {line(E)} went on to {Place}, it could only come back to its other end, and close a loop too early.
rule_out(4, M) :- closes_at(P,E,Way,Other), #count { Any : free(P,Any) } = 2, arm(P,(Way;Other),M), point(P,Place).
