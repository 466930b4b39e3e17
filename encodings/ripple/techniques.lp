% What players of Ripple Effect know.

#include "common/techniques-numbered.lp".

#program techniques.

apart(N,(R,C),D; N,D,(R,C)) :- mark(label((R,C),N)), Far = 1..N, D = (R,C+Far; R+Far,C), mark(label(D,N)).

% Too near to all: the {N} of {H} must be in one of the {cells(homes(H,N))}. A cell that is in line with each of
% them, and at most {count(N,cell)} away, cannot hold {N}.
rule_out(4, label(C,N)) :- shut_out(H,N,C).
