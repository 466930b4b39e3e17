% What players of Cave know.

#include "common/techniques-joined.lp".
#include "common/techniques-sight.lp".

#program techniques.

sure(rock,C)  :- drawn(shaded(C)).
maybe(rock,C) :- could(shaded(C)).
sure(cave,C)  :- cell(C), not could(shaded(C)).
maybe(cave,C) :- cell(C), not drawn(shaded(C)).

% All that lies outside the grid counts as one more place of rock.
at_edge(C) :- cell(C), #count { D : next_to(C,D) } < 4.
beside(outside,C; C,outside) :- at_edge(C).
sure(rock,outside).
maybe(rock,outside).
narrow(rock,C) :- at_edge(C), exit(rock,First,C), First != outside.

% The cells A and B lie on one diagonal of the square S, and C and D on the other.
is_whole :- size(H,W), #count { C : cell(C) } = H*W.
diagonal((R,C),(R+Y,C+X),(R+1-Y,C+1-X),(R+Y,C+1-X),(R+1-Y,C+X)) :- is_whole, in_square((R,C),_), Y = 0..1, X = 0..1.

% No chequers: {square(S)} may not have rock on one diagonal and cave on the other, as one would cut the other off.
rule_in(1, shaded(A)) :- diagonal(S,A,B,C,D), sure(cave,B), sure(rock,C), sure(rock,D).
rule_out(1, shaded(A)) :- diagonal(S,A,B,C,D), sure(rock,B), sure(cave,C), sure(cave,D).

% Way to the edge: {piece(rock,First)} of rock must reach the edge, and can go on through only one cell.
rule_in(2, shaded(C)) :- way_out(rock,First,C), First != outside.

% Way out: {piece(cave,First)} of the cave must join the rest, and can go on through only one cell.
rule_out(2, shaded(C)) :- way_out(cave,First,C).

% Inside the cave: rock in the {cells(shut_in(rock))} could not reach the edge.
rule_out(3, shaded(C)) :- shut_in(rock,C).

% Behind the rock: rock parts the {cells(shut_in(cave))} from the cave.
rule_in(3, shaded(C)) :- shut_in(cave,C).

% Bottleneck of rock: every way from {piece(rock,First)} of rock to the edge leads through {C}.
rule_in(4, shaded(C)) :- bottleneck(rock,C,First).

% Bottleneck: every way to join {piece(cave,Start)} of the cave to {piece(cave,First)} leads through {C}.
rule_out(4, shaded(C)) :- bottleneck(cave,C,First), start(cave,Start).

% A number that needs one more cell cannot see both A and B.
too_many(C,A,B) :- slack(C,1), end(C,_,A), end(C,_,B), A != B.
too_many(C,A,B) :- slack(C,1), end(C,Way,A), seen(C,Way,K), ahead(C,Way,K+2,B).

% Along the rock: {clue(C)} needs only one more cell. If it saw {A}, it would see {B} too, or {square(S)} would have
% rock on one diagonal and cave on the other.
rule_in(5, shaded(A)) :- too_many(C,A,B), diagonal(S,B,Rock,One,Other), (A,Cave) = (One,Other; Other,One),
                         sure(rock,Rock), sure(cave,Cave).

% Round the corner: {clue(C)} needs only one more cell. It sees one of the {cells(A,B)}, or {square(S)} would have rock
% on one diagonal and cave on the other. So it sees no further elsewhere.
rule_in(5, shaded(End)) :- slack(C,1), end(C,_,A), end(C,_,B), A < B, diagonal(S,C,Cave,A,B), sure(cave,Cave),
                           end(C,_,End), End != A, End != B.
rule_in(5, shaded(End)) :- slack(C,1), end(C,_,A), end(C,_,B), A < B, diagonal(S,C,Cave,B,A), sure(cave,Cave),
                           end(C,_,End), End != A, End != B.
