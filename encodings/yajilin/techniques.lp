% What players of Yajilin know: where the shaded cells of a clue fit, and that the loop takes every other cell.

#include "common/techniques-closing.lp".
#include "common/techniques-parity.lp".

#program techniques.

plain(C) :- cell(C), not clue(C,_).
dark(C) :- drawn(shaded(C)).
may_shade(C) :- open(shaded(C)).
visited(C,"a cell that is not shaded lies on the loop") :- ruled_out(shaded(C)).

counts(C,N) :- clue(C,(N,_)), size(H,W), N = 0..H+W.
in_view(C,D) :- counts(C,_), sees(C,D), plain(D).
region(line_of_sight(C),D) :- named(line_of_sight(C)), in_view(C,D).
to_go(C,N-K) :- counts(C,N), K = #count { D : in_view(C,D), dark(D) }.

% At a glance, the loop keeps off clues and shaded cells. No cell is shaded on it, beside a shaded one, or in sight of a
% clue that has its number.
ruled_out(M) :- clue(C,_), arm(C,_,M).
ruled_out(M) :- dark(C), arm(C,_,M).
ruled_out(shaded(C)) :- on(C,_).
ruled_out(shaded(D)) :- dark(C), next_to(C,D), plain(D).
ruled_out(shaded(D)) :- to_go(C,0), in_view(C,D), not dark(D).

% Dead end: the loop cannot pass through {C}, as it has no two ways there.
rule_in(1, shaded(C)) :- may_shade(C), not free(C,_).

% The open cells in sight of a clue lie in stretches. Every second cell of a stretch can be shaded at most.
heading(C,Way) :- counts(C,_), clue(C,(_,(n;s))), Way = 2.
heading(C,Way) :- counts(C,_), clue(C,(_,(e;w))), Way = 1.
spare(C,D) :- to_go(C,K), K > 0, in_view(C,D), may_shade(D).
continues(C,D,E) :- spare(C,D), heading(C,Way), ahead(D,Way,E), spare(C,E).
depth(C,D,D,0) :- spare(C,D), not continues(C,_,D).
depth(C,First,E,K+1) :- depth(C,First,D,K), continues(C,D,E).
stretch(C,First,K+1) :- depth(C,First,D,K), not continues(C,D,_).
tight(C,K) :- to_go(C,K), K > 0, #sum { (Length+1)/2,First : stretch(C,First,Length) } = K.

% Just enough room: {clue(C)} needs {count(K,more_shaded_cell)}, and has only {count(K,open_cell)} in its
% {line_of_sight(C)}.
rule_in(1, shaded(D)) :- spare(C,D), to_go(C,K), #count { E : spare(C,E) } = K.

% Every other cell: {clue(C)} needs {K} more in its {line_of_sight(C)}, and no more would fit, as shaded cells do not
% touch. So each stretch of an odd number of open cells is shaded at both ends, and at every second cell between.
rule_in(2, shaded(D)) :- tight(C,K), stretch(C,First,Length), Length \ 2 = 1, depth(C,First,D,I), I \ 2 = 0.

% Beside a narrow cell: {D} has only two ways. If the cell at the end of one were shaded, {D} could be neither shaded
% nor on the loop.
rule_out(3, shaded(E)) :- plain(D), not on(D,_), #count { Any : free(D,Any) } = 2, free(D,Way), ahead(D,Way,E).

% A stretch of an even number of cells falls into pairs.
pair(C,D,E) :- tight(C,_), stretch(C,First,Length), Length \ 2 = 0, depth(C,First,D,I), I \ 2 = 0, continues(C,D,E).

% One of two: {clue(C)} needs {K} more in its {line_of_sight(C)}, and no more would fit. So one of the {cells(D,E)} is
% shaded, and no line joins them.
rule_out(4, step(D,E)) :- pair(C,D,E), to_go(C,K).

% Of two clues that point the same way, the one behind sees all that the other does.
behind(C,D) :- counts(C,_), counts(D,_), clue(C,(_,Way)), clue(D,(_,Way)), sees(C,D), C != D.
only_for(C,D,E) :- behind(C,D), spare(C,E), not in_view(D,E).
difference(C,D,K-L) :- behind(C,D), to_go(C,K), to_go(D,L).
region(cells(only_for(C,D)),E) :- named(cells(only_for(C,D))), only_for(C,D,E).

% Two arrows: {clue(C)} sees all that {clue(D)} sees, and needs {K} more than that one. Only the {cells(only_for(C,D))}
% between them are open.
rule_in(3, shaded(E)) :- difference(C,D,K), only_for(C,D,E), #count { Any : only_for(C,D,Any) } = K.

% Two arrows: {clue(C)} sees all that {clue(D)} sees, and needs no more than that one. So none of the
% {cells(only_for(C,D))} between them is shaded.
rule_out(3, shaded(E)) :- difference(C,D,0), only_for(C,D,E).

% A shaded cell puts all its neighbours on the loop. Two of them that lie round a corner from each other may both need
% the cell in that corner.
needs_all(C,D) :- may_shade(C), next_to(C,D), plain(D), not on(D,_), ahead(D,Back,C), free(D,Back),
                  #count { Any : free(D,Any) } = 3.
needs_all(C,D) :- may_shade(C), next_to(C,D), loose(D), ahead(D,Back,C), free(D,Back), #count { Any : free(D,Any) } = 2.
forced(C,D,E) :- needs_all(C,D), free(D,Way), ahead(D,Way,E), E != C.

% Crowded corner: if {C} were shaded, the {cells(D,F)} would both need a line to {E}, which has room for only one.
rule_out(5, shaded(C)) :- forced(C,D,E), forced(C,F,E), D < F, loose(E).

% Small loop: if {C} were shaded, {D} would have to join the two ends of {line(E)}, and close a loop too early.
rule_out(5, shaded(C)) :- closes_at(D,E,Way,Other), needs_all(C,D), ahead(D,Third,C), Third != Way, Third != Other.
