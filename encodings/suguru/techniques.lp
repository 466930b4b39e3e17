% What players of Suguru know.

#include "common/techniques-numbered.lp".

#program techniques.

apart(N,C,D; N,D,C) :- touch(C,D), mark(label(C,N)), mark(label(D,N)).

% Common neighbour: the {N} of {H} must be in one of the {cells(homes(H,N))}. A cell that touches them all cannot
% hold {N}.
rule_out(3, label(C,N)) :- shut_out(H,N,C).

% The four cells round a corner all touch, so their numbers differ.
block((R,C),(R..R+1,C..C+1)) :- cell((R,C)), cell((R+1,C+1)).
in_trio(B,Fourth,C) :- block(B,Fourth), block(B,C), C != Fourth.
offered(B,Fourth,N) :- in_trio(B,Fourth,C), candidate(C,N).
trio(B,Fourth) :- offered(B,Fourth,_), #count { N : offered(B,Fourth,N) } = 3,
                  #count { C : in_trio(B,Fourth,C), empty(C) } = 3.
region(cells(trio(B,Fourth)),C) :- named(cells(trio(B,Fourth))), in_trio(B,Fourth,C).
item(offered(B,Fourth),N) :- named(offered(B,Fourth)), offered(B,Fourth,N).

% Three round a corner: the {cells(trio(B,Fourth))} all touch, and can hold only {all(offered(B,Fourth))}. They need all
% three, so the fourth cell at that corner, {Fourth}, can hold none of them.
rule_out(5, label(Fourth,N)) :- trio(B,Fourth), offered(B,Fourth,N).
