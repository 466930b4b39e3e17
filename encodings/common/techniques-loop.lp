% What techniques need to know of a single loop, or of a path that may close no loop at all.
%
% Input    never_closes         it is a path
%          through_centres      its points are cells
%          unfinished_with(M)   a clue would still be unmet if the line M were the last
% Defines  closes_early(E,F,M)  M would join the two ends of one line, and leave out something
%          only_way(E,M)        apart from that, M is the one way that the loose end E has left

#include "techniques-lines.lp".

#defined never_closes/0. #defined through_centres/0. #defined unfinished_with/1.

#program techniques.

wanted(P) :- touched(P).
wanted(P) :- visited(P,_).
all_wanted(K) :- K = #count { P : wanted(P) }.

% The line that ends at E leaves out so many of the points that the loop must have.
lacks(E,All-Own) :- tip(E,_), not never_closes, all_wanted(All), Own = #count { P : piece(E,P), wanted(P) }.
partial(E) :- lacks(E,K), K > 0.
partial(E) :- tip(E,_), never_closes.

closes_early(E,F,M) :- meets(E,_,F,M), tip(E,F), partial(E).
closes_early(E,F,M) :- meets(E,_,F,M), tip(E,F), unfinished_with(M).
only_way(E,M) :- closes_early(E,_,Shut), free(E,Way), arm(E,Way,M), M != Shut, #count { Any : free(E,Any) } = 2.

% A point between the two ends of one line, which would close it by joining both.
between(P,E,Way,Other) :- tip(E,F), E < F, next_point(E,Out,P), next_point(F,Back,P), not touched(P), not terminal(P),
                          opposite(Out,Way), opposite(Back,Other).
closes_at(P,E,Way,Other) :- between(P,E,Way,Other), never_closes.
closes_at(P,E,Way,Other) :- between(P,E,Way,Other), lacks(E,K), K > 1.
closes_at(P,E,Way,Other) :- between(P,E,Way,Other), lacks(E,1), not wanted(P).

% Not both ends: {Why}, and {Place} has three ways left. Two of them lead to the two ends of {line(E)}, and it cannot
% take both, or they would close a loop too early.
rule_in(4, M) :- closes_at(P,E,Way,Other), visited(P,Why), #count { Any : free(P,Any) } = 3, free(P,Third),
                 others(Way,Other,Third), arm(P,Third,M), point(P,Place).

% No way back: if {line(E)} went on to {Place}, it could only come back to its other end, and close a loop too early.
rule_out(4, M) :- closes_at(P,E,Way,Other), #count { Any : free(P,Any) } = 2, arm(P,(Way;Other),M), point(P,Place).

% The loose end F can only go to one end or the other of the line that ends at X. So that line and its own, whose other
% end is E, will be one. They must not be joined a second time.
joining(F,E,X) :- tip(F,E), #count { Any : free(F,Any) } = 2, meets(F,_,One,_), meets(F,_,Other,_), tip(One,Other),
                  X = (One;Other), loose(E), X != E.
bound(F,E,X) :- joining(F,E,X), never_closes.
bound(F,E,X) :- joining(F,E,X), lacks(E,K), lacks(X,L), all_wanted(All), K + L > All + 1.
rejoins(P,F,X,Way,Other) :- bound(F,E,X), next_point(E,Out,P), next_point(X,Back,P), not touched(P), not terminal(P),
                            opposite(Out,Way), opposite(Back,Other).

% Bound to join: at {Place}, {line(F)} can only go on into {line(X)}. Joining them a second time would close a loop too
% early.
rule_out(5, M) :- bound(F,E,X), meets(E,_,X,M), point(F,Place).

% Bound to join: at {Place}, {line(F)} can only go on into {line(X)}. So {Between} must not join them a second time. But
% {Why}, and it has only one other way.
rule_in(5, M) :- rejoins(P,F,X,Way,Other), visited(P,Why), #count { Any : free(P,Any) } = 3, free(P,Third),
                 others(Way,Other,Third), arm(P,Third,M), point(F,Place), point(P,Between).

% Four points in a square. Two on one diagonal are loose ends, and each of the other two cannot do without one of them.
three_ways(P) :- next_point(_,_,P), visited(P,_), not touched(P), not terminal(P), #count { Any : free(P,Any) } = 3.
needy(P,Way,Spare) :- three_ways(P), free(P,Way), free(P,(Way+1) \ 4), others(Way,(Way+1) \ 4,Spare), free(P,Spare).
needy(P,Way,none) :- loose(P), #count { Any : free(P,Any) } = 2, free(P,Way), free(P,(Way+1) \ 4).
corner_of(P,E,F,Spare) :- needy(P,Way,Spare), next_point(E,(Way+2) \ 4,P), next_point(F,(Way+3) \ 4,P).
square(P,Q,E,F,Spare) :- corner_of(P,E,F,Spare), corner_of(Q,F,E,_), through_centres.

% Two for two: the {cells(One,Other)} each need a line to one of the {loose_ends(End,OtherEnd)}, which have room for one
% line each. So they get one each, and any other line that they need must go elsewhere.
rule_in(5, M) :- square(P,Q,E,F,Spare), arm(P,Spare,M), (One,Other) = (P,Q; Q,P), One < Other,
                 (End,OtherEnd) = (E,F; F,E), End < OtherEnd.

% Two for two: the {cells(P,Q)} each need a line to one of the {loose_ends(E,F)}, which have room for one line each. So
% those ends can go nowhere else.
rule_out(5, M) :- square(P,Q,E,F,_), P < Q, End = (E;F), next_point(End,Way,Next), Next != P, Next != Q,
                  arm(End,Way,M).
