% What players of Tapa know. A pattern is a way to shade the eight cells round a clue, as rules.lp numbers them.

#include "common/techniques-joined.lp".

#program techniques.

sure(wall,C)  :- drawn(shaded(C)).
maybe(wall,C) :- could(shaded(C)).

% The clue in C may still have the pattern P.
fits(C,P) :- clue(C,V), suits(V,P), maybe(wall,D) : ring(C,I,D), dark(P,I);
             not sure(wall,D) : ring(C,I,D), not dark(P,I).
ways(C,K) :- clue(C,_), K = #count { P : fits(C,P) }.
region(cells(round(C)),D) :- named(cells(round(C))), ring(C,_,D), cell(D).
region(pattern(C,P),D) :- named(pattern(C,P)), ring(C,I,D), dark(P,I).
item(fitting(C),pattern(C,P)) :- named(fitting(C)), fits(C,P).

% Only one way: the runs of the clue in {C} fit into the {cells(round(C))} in just one way.
rule_in(1, shaded(D)) :- ways(C,1), fits(C,P), ring(C,I,D), dark(P,I).
rule_out(1, shaded(D)) :- ways(C,1), fits(C,P), ring(C,I,D), not dark(P,I).

% No pool: three cells of {square(S)} are shaded, so the fourth stays white.
rule_out(1, shaded(C)) :- in_square(S,C), #count { D : in_square(S,D), sure(wall,D) } = 3.

% Overlap: the runs of the clue in {C} fit into the {cells(round(C))} in {ways(fitting(C))}, which agree on some
% cells.
rule_in(2, shaded(D)) :- ways(C,K), K > 1, ring(C,I,D), dark(P,I) : fits(C,P).
rule_out(2, shaded(D)) :- ways(C,K), K > 1, ring(C,I,D), not dark(P,I) : fits(C,P).

% Way out: {piece(wall,First)} of the wall must join the rest, and can go on through only one cell.
rule_in(3, shaded(C)) :- way_out(wall,First,C).

% Shut in: white cells part the {cells(shut_in(wall))} from the wall.
rule_out(3, shaded(C)) :- shut_in(wall,C).

% A pattern would make a pool together with cells that are shaded already.
adds(C,P,D) :- fits(C,P), ring(C,I,D), dark(P,I).
pools(C,P)  :- adds(C,P,D), in_square(S,D), adds(C,P,E) : in_square(S,E), not sure(wall,E).
dry(C,P)    :- fits(C,P), not pools(C,P).
risky(C)    :- pools(C,_).
item(dry(C),pattern(C,P)) :- named(dry(C)), dry(C,P).

% Avoiding a pool: some ways to fit the clue in {C} into the {cells(round(C))} would complete a shaded square of
% 2 × 2 cells. Only {ways(dry(C))} would not.
rule_in(4, shaded(D)) :- risky(C), ring(C,I,D), dark(P,I) : dry(C,P).
rule_out(4, shaded(D)) :- risky(C), ring(C,I,D), not dark(P,I) : dry(C,P).

% Bottleneck: every way to join {piece(wall,Start)} of the wall to {piece(wall,First)} leads through {C}.
rule_in(5, shaded(C)) :- bottleneck(wall,C,First), start(wall,Start).

% Two clues share some cells, on which the pattern P of one disagrees with the pattern Q of the other.
shared(C,I,Other,J) :- ring(C,I,D), ring(Other,J,D), C != Other, open(shaded(D)).
clash(C,P,Other,Q) :- shared(C,I,Other,J), fits(C,P), fits(Other,Q), dark(P,I), not dark(Q,J).
clash(C,P,Other,Q) :- clash(Other,Q,C,P).
agreed(C,Other,P) :- shared(C,_,Other,_), dry(C,P), dry(Other,Q), not clash(C,P,Other,Q).
close(C,Other) :- shared(C,_,Other,_).
item(agreed(C,Other),pattern(C,P)) :- named(agreed(C,Other)), agreed(C,Other,P).

% Two clues: the clue in {C} must leave a way for the one in {Other}, and neither may make a pool. So it fits into the
% {cells(round(C))} in only {ways(agreed(C,Other))}.
rule_in(6, shaded(D)) :- close(C,Other), ring(C,I,D), dark(P,I) : agreed(C,Other,P).
rule_out(6, shaded(D)) :- close(C,Other), ring(C,I,D), not dark(P,I) : agreed(C,Other,P).
