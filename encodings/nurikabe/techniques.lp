% What players of Nurikabe know.

#include "common/techniques-joined.lp".

#program techniques.

sure(sea,C)  :- drawn(shaded(C)).
maybe(sea,C) :- could(shaded(C)).
land(C) :- cell(C), not could(shaded(C)), not clue(C,x).
free(C) :- open(shaded(C)).

% An island is named after the cell of its clue. It lacks K cells, unless its size is unknown, and may grow at a shore.
island(I,I) :- clue(I,V), V != x.
island(I,D) :- island(I,C), next_to(C,D), land(D).
lacks(I,N-K) :- clue(I,N), N != x, N != "?", K = #count { C : island(I,C) }.
shore(I,D) :- island(I,C), next_to(C,D), free(D).
region(island(I),C) :- named(island(I)), island(I,C).

% Complete island: {island(I)} has its {count(N,cell)}, so the sea surrounds it.
rule_in(1, shaded(C)) :- lacks(I,0), clue(I,N), shore(I,C).

% Between islands: land in {C} would join {island(I)} and {island(J)}.
rule_in(1, shaded(C)) :- shore(I,C), shore(J,C), I < J.

% No pool: three cells of {square(S)} are sea, so the fourth is land.
rule_out(1, shaded(C)) :- in_square(S,C), #count { D : in_square(S,D), sure(sea,D) } = 3.

% Way out: {piece(sea,First)} of the sea must join the rest, and can go on through only one cell.
rule_in(2, shaded(C)) :- way_out(sea,First,C).

% One way to grow: {island(I)} lacks {count(K,cell)}, and can go on through only one cell.
rule_out(2, shaded(C)) :- lacks(I,K), K > 0, shore(I,C), #count { D : shore(I,D) } = 1.

% Land that has no clue yet is stray.
sure(stray,C)  :- land(C), not island(_,C).
maybe(stray,C) :- free(C).

% Stray land: {piece(stray,First)} of land must join a number, and can go on through only one cell.
rule_out(2, shaded(C)) :- exit(stray,First,C), #count { D : exit(stray,First,D) } = 1.

% Last cell: {island(I)} lacks one cell, which is one of the {cells(One,Other)}. Either way, {C} lies beside it.
rule_in(3, shaded(C)) :- lacks(I,1), shore(I,One), shore(I,Other), One < Other, #count { D : shore(I,D) } = 2,
                         next_to(One,C), next_to(Other,C), free(C).

% An island may take the cell C without touching another, and then has Left more to spend. Beyond 30, none are counted.
taken(J,D) :- island(J,C), next_to(C,D).
allowed(I,C) :- near(I,C), not sure(sea,C), not clue(C,_), I = J : taken(J,C).
near((A,B),(R,C)) :- clue((A,B),N), N != x, cell((R,C)), |A-R| + |B-C| < N.
budget(I,K)    :- lacks(I,K), 0 < K <= 30.
budget(I,many) :- lacks(I,K), K > 30.
budget(I,many) :- clue(I,"?").
spend(K,K-1; many,many) :- K = 1..30.
reaches(I,C,K) :- budget(I,K), island(I,C).
reaches(I,D,Left) :- reaches(I,C,K), spend(K,Left), next_to(C,D), allowed(I,D), not island(I,D).
reaches(I,C) :- reaches(I,C,_).
region(cells(reach(I)),C) :- named(cells(reach(I))), reaches(I,C), not island(I,C).
lost(C) :- free(C), not reaches(_,C).
region(cells(lost),C) :- lost(C).

% Out of reach: no island can grow as far as the {cells(lost)} without touching another.
rule_in(3, shaded(C)) :- lost(C).

% Inland: sea in the {cells(shut_in(sea))} could not join the rest.
rule_out(3, shaded(C)) :- shut_in(sea,C).

% Bottleneck: every way to join {piece(sea,Start)} of the sea to {piece(sea,First)} leads through {C}.
rule_in(4, shaded(C)) :- bottleneck(sea,C,First), start(sea,Start).

% Just enough room: {island(I)} lacks {count(K,cell)}, and can reach only the {cells(reach(I))}.
rule_out(4, shaded(C)) :- lacks(I,K), K > 0, #count { D : reaches(I,D), not island(I,D) } = K, reaches(I,C).

% The island could reach C without taking the cell Gate of its shore.
gate(I,Gate) :- budget(I,_), shore(I,Gate), reaches(I,Gate).
avoids(I,Gate,C,K) :- gate(I,Gate), budget(I,K), island(I,C).
avoids(I,Gate,D,Left) :- avoids(I,Gate,C,K), spend(K,Left), next_to(C,D), allowed(I,D), not island(I,D), D != Gate.
avoids(I,Gate,C) :- avoids(I,Gate,C,_).
region(cells(avoiding(I,Gate)),C) :- named(cells(avoiding(I,Gate))), avoids(I,Gate,C).

% Too little room: {island(I)} needs {N} cells. Without {Gate}, it could have only the {cells(avoiding(I,Gate))}.
rule_out(4, shaded(Gate)) :- gate(I,Gate), clue(I,N), N != "?", #count { C : avoids(I,Gate,C) } < N.

% A goal needs land that only one island can give it: it is stray land, or a square that must not become a pool.
goal(land(C),C)   :- sure(stray,C).
dry(S)            :- in_square(S,C), not maybe(sea,C).
goal(square(S),C) :- in_square(S,C), not dry(S), free(C).
rival(G,I) :- goal(G,C), reaches(I,C).
claims(I,G) :- rival(G,I), I = J : rival(G,J).
needs(land(C),"is land without a number") :- goal(land(C),_).
needs(square(S),"must not become a pool") :- goal(square(S),_).
shown(land(C),C)           :- goal(land(C),_).
shown(square(S),square(S)) :- goal(square(S),_).

% Claimed: only {island(I)} can reach the land in {C}, so the sea parts that from {island(J)}.
rule_in(5, shaded(D)) :- claims(I,land(C)), next_to(C,D), shore(J,D), J != I.

% Pocket: if {island(I)} took {C}, then {D} would be sea between it and {island(J)}, with no way to the other sea.
rule_in(5, shaded(C)) :- shore(I,C), next_to(C,D), shore(J,D), J != I, sure(sea,_), not maybe(sea,E) : next_to(D,E),
                         E != C.

% Only route: {Place} {Why}, and only {island(I)} can reach it. Every way there leads through {Gate}.
rule_out(5, shaded(Gate)) :- claims(I,G), shown(G,Place), needs(G,Why), gate(I,Gate), not avoids(I,Gate,C) : goal(G,C).

% On its way to a goal, the island could branch off at (R,C) with this many cells to spare.
spare(I,G,(R,C),Left-|R-A|-|C-B|) :- claims(I,G), goal(G,(A,B)), reaches(I,(R,C),Left), Left != many,
                                     Left >= |R-A| + |C-B|.
branch(I,G,C,K) :- spare(I,G,C,K).
branch(I,G,C,K) :- spare(I,G,From,K), island(I,From), island(I,C).
branch(I,G,D,K-1) :- branch(I,G,C,K), K > 0, next_to(C,D), allowed(I,D).
forgone(I,G,C) :- claims(I,G), not budget(I,many), reaches(I,C), free(C), not branch(I,G,C,_), I = J : reaches(J,C).
region(cells(forgone(I,G)),C) :- named(cells(forgone(I,G))), forgone(I,G,C).

% Stretched: {Place} {Why}, and only {island(I)} can reach it. Then that island has too few cells left for the
% {cells(forgone(I,G))}, which no other can reach, so they belong to the sea.
rule_in(6, shaded(C)) :- forgone(I,G,C), shown(G,Place), needs(G,Why).

% The ways to finish an island that has few cells within reach. Each of those has a bit, and a way is a sum of bits.
cramped(I) :- lacks(I,1..6), #count { C : reaches(I,C), not island(I,C) } <= 12.
spot(I,C) :- cramped(I), reaches(I,C), not island(I,C).
bit(I,C,2**K) :- spot(I,C), K = #count { D : spot(I,D), D < C }.
ashore(I,D) :- cramped(I), island(I,C), next_to(C,D).
close(I,D) :- ashore(I,D).
close(I,D) :- spot(I,C), next_to(C,D).
bits_beside(I,D,Bits) :- close(I,D), not island(I,D), not sure(sea,D), not clue(D,_),
                         Bits = #sum { Bit : next_to(D,C), bit(I,C,Bit) }.
grown(I,0,K) :- cramped(I), lacks(I,K).
grown(I,Way+Bit,K-1) :- grown(I,Way,K), K > 0, bit(I,C,Bit), Way & Bit = 0, ashore(I,C).
grown(I,Way+Bit,K-1) :- grown(I,Way,K), K > 0, bit(I,C,Bit), Way & Bit = 0, bits_beside(I,C,Bits), Way & Bits != 0.
takes(I,Way,C) :- grown(I,Way,0), bit(I,C,Bit), Way & Bit != 0.

% A way floods the cells beside it, and those that no other island can reach.
contested(I,C) :- spot(I,C), reaches(J,C), J != I.
floods(I,Way,D) :- grown(I,Way,0), bits_beside(I,D,Bits), Way & Bits != 0, not takes(I,Way,D).
floods(I,Way,D) :- grown(I,Way,0), bits_beside(I,D,_), ashore(I,D), not takes(I,Way,D).
floods(I,Way,C) :- grown(I,Way,0), spot(I,C), not contested(I,C), not takes(I,Way,C).

% A way fails if it floods land, makes a pool, or shuts in a cell or a piece of the sea.
spoilt(I,Way) :- floods(I,Way,C), land(C).
spoilt(I,Way) :- floods(I,Way,C), in_square(S,C), not dry(S), floods(I,Way,D) : in_square(S,D), not sure(sea,D).
spoilt(I,Way) :- floods(I,Way,C), start(sea,_), takes(I,Way,D) : next_to(C,D), maybe(sea,D).
spoilt(I,Way) :- takes(I,Way,C), exit(sea,First,C), in_pieces(sea), takes(I,Way,D) : exit(sea,First,D).
unspoilt(I,Way) :- grown(I,Way,0), not spoilt(I,Way).

% More ways than these are too many for a player to go through.
few_ways(I) :- cramped(I), #count { Way : unspoilt(I,Way) } <= 8.
sound(I,Way) :- few_ways(I), unspoilt(I,Way).
sometimes(I,C,land) :- sound(I,Way), takes(I,Way,C).
sometimes(I,C,sea) :- sound(I,Way), floods(I,Way,C), free(C).
flooded(I,C) :- sometimes(I,C,sea), not sometimes(I,C,land), floods(I,Way,C) : sound(I,Way).
item(shapes(I),shape(I,Way)) :- named(shapes(I)), sound(I,Way).
region(shape(I,Way),C) :- named(shape(I,Way)), takes(I,Way,C).
item(flooded(I),C) :- named(flooded(I)), flooded(I,C).

% Island shapes: {island(I)} lacks {count(K,cell)}. Without making a pool, stranding land or shutting in some sea, it
% can grow in only {ways(shapes(I))}. The sea then gets {all(flooded(I))} in any case.
rule_in(7, shaded(C)) :- flooded(I,C), lacks(I,K).

% Island shapes: {island(I)} lacks {count(K,cell)}. Without making a pool, stranding land or shutting in some sea, it
% can grow in only {ways(shapes(I))}. A cell that it takes in any case is land.
rule_out(7, shaded(C)) :- sometimes(I,C,land), lacks(I,K), takes(I,Way,C) : sound(I,Way).
