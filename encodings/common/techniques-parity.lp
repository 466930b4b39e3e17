% A loop through the centres of cells leaves any area as often as it enters it.

#include "techniques-steps.lp".
#include "techniques-sides.lp".

#program techniques.

% The line M is the only open way between two areas. A sentence names the smaller one.
reach(M,Start,Start) :- named(area(M)), arm(Start,_,M).
reach(M,Start,Q) :- reach(M,Start,P), free(P,Way), not arm(P,Way,M), ahead(P,Way,Q).
extent(M,Start,K) :- reach(M,Start,Start), K = #count { P : reach(M,Start,P) }.
region(area(M),P) :- extent(M,Start,K), extent(M,Other,L), (K,Start) < (L,Other), reach(M,Start,P).

% Odd ends: loose ends pair up, and {area(M)} has an odd number of them. It has only one way out, so a line
% must leave there.
rule_in(6, M) :- decided(_,M,1).

% Even ends: loose ends pair up, and {area(M)} has an even number of them. It has only one way out, and a line that
% left could not come back.
rule_out(6, M) :- decided(_,M,0).
