% What players of Tapa know. A pattern is a way to shade the eight cells round a clue, as rules.lp numbers them.

#program techniques.

black(C) :- drawn(shaded(C)).
maybe(C) :- could(shaded(C)).

% A square of 2 × 2 cells is named after its top left cell.
in_square((R,C),(R..R+1,C..C+1)) :- cell((R,C)), cell((R+1,C+1)).
region(square(S),C) :- named(square(S)), in_square(S,C).

% The clue in C may still have the pattern P.
fits(C,P) :- clue(C,V), suits(V,P), maybe(D) : ring(C,I,D), dark(P,I); not black(D) : ring(C,I,D), not dark(P,I).
ways(C,K) :- clue(C,_), K = #count { P : fits(C,P) }.
region(cells(round(C)),D) :- named(cells(round(C))), ring(C,_,D), cell(D).

% Only one way: the runs of the clue in {C} fit into the {cells(round(C))} in just one way.
draw(1, shaded(D))     :- ways(C,1), fits(C,P), ring(C,I,D), dark(P,I).
rule_out(1, shaded(D)) :- ways(C,1), fits(C,P), ring(C,I,D), not dark(P,I).

% No pool: three cells of {square(S)} are shaded, so the fourth stays white.
rule_out(1, shaded(C)) :- in_square(S,C), #count { D : in_square(S,D), black(D) } = 3.

% Overlap: the runs of the clue in {C} fit into the {cells(round(C))} in {K} ways, which agree on some cells.
draw(2, shaded(D))     :- ways(C,K), K > 1, ring(C,I,D), dark(P,I) : fits(C,P).
rule_out(2, shaded(D)) :- ways(C,K), K > 1, ring(C,I,D), not dark(P,I) : fits(C,P).

% The shaded cells so far make pieces, which must all be joined. A piece is named after its first cell.
joined(C,C) :- black(C), not black(D) : next_to(C,D), D < C.
joined(First,D) :- joined(First,C), next_to(C,D), black(D).
later(First) :- joined(First,C), C < First.
piece(First,C) :- joined(First,C), not later(First).
exit(First,D) :- piece(First,C), next_to(C,D), open(shaded(D)).
region(piece(First),C) :- named(piece(First)), piece(First,C).

% Way out: {piece(First)} of the wall must join the rest, and can go on through only one cell.
draw(3, shaded(D)) :- exit(First,D), #count { E : exit(First,E) } = 1, piece(Other,Other), Other != First.

start(C) :- piece(C,C), C <= D : piece(D,D).
reached(C) :- start(C).
reached(D) :- reached(C), next_to(C,D), maybe(D).
region(cells(unreached),C) :- open(shaded(C)), not reached(C).

% Shut in: white cells part the {cells(unreached)} from the wall at {Start}.
rule_out(3, shaded(C)) :- start(Start), open(shaded(C)), not reached(C).

% A pattern would make a pool together with cells that are shaded already.
adds(C,P,D) :- fits(C,P), ring(C,I,D), dark(P,I).
pools(C,P)  :- adds(C,P,D), in_square(S,D), adds(C,P,E) : in_square(S,E), not black(E).
dry(C,P)    :- fits(C,P), not pools(C,P).
dry_ways(C,K) :- pools(C,_), K = #count { P : dry(C,P) }.

% Avoiding a pool: some ways to fit the clue in {C} into the {cells(round(C))} would complete a shaded square of
% 2 × 2 cells. That leaves {count(K,way)}.
draw(4, shaded(D))     :- dry_ways(C,K), ring(C,I,D), dark(P,I) : dry(C,P).
rule_out(4, shaded(D)) :- dry_ways(C,K), ring(C,I,D), not dark(P,I) : dry(C,P).

% The wall could reach D from its start without passing through the cell Gate.
gate(Gate) :- exit(_,Gate).
bypassed(Gate,C) :- gate(Gate), start(C).
bypassed(Gate,D) :- bypassed(Gate,C), next_to(C,D), maybe(D), D != Gate.
parted(Gate,First) :- gate(Gate), piece(First,First), not bypassed(Gate,First).

% Bottleneck: every way to join {piece(Start)} of the wall to {piece(First)} leads through {Gate}.
draw(5, shaded(Gate)) :- start(Start), parted(Gate,First), First <= Other : parted(Gate,Other).

% Two clues share some cells, on which the pattern P of one disagrees with the pattern Q of the other.
shared(C,I,Other,J) :- ring(C,I,D), ring(Other,J,D), C != Other, open(shaded(D)).
clash(C,P,Other,Q) :- shared(C,I,Other,J), fits(C,P), fits(Other,Q), dark(P,I), not dark(Q,J).
clash(C,P,Other,Q) :- clash(Other,Q,C,P).
agreed(C,Other,P) :- shared(C,_,Other,_), dry(C,P), dry(Other,Q), not clash(C,P,Other,Q).
agreed_ways(C,Other,K) :- shared(C,_,Other,_), K = #count { P : agreed(C,Other,P) }.

% Two clues: the clue in {C} must leave a way for the one in {Other}, and neither may make a pool. So it fits into the
% {cells(round(C))} in only {count(K,way)}.
draw(6, shaded(D))     :- agreed_ways(C,Other,K), ring(C,I,D), dark(P,I) : agreed(C,Other,P).
rule_out(6, shaded(D)) :- agreed_ways(C,Other,K), ring(C,I,D), not dark(P,I) : agreed(C,Other,P).
