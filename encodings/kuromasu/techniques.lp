% What players of Kuromasu know.

#include "common/techniques-apart.lp".
#include "common/techniques-sight.lp".

#program techniques.

% Shading D would keep the end of an arm unshaded, and so lengthen that arm by at least More.
lengthens(D,C,Way,More) :- end(C,Way,End), next_to(End,D), free(D), seen(C,Way,L), not ahead(C,Way,L+2,D),
                           Next = #min { M : arm(C,Way,M), M > L }, arm(C,Way,Next), More = Next-L.
lengthens(D,C,Way,1) :- end(C,Way,_), seen(C,Way,L), ahead(C,Way,L+2,D), free(D).
gain(D,C,K) :- lengthens(D,C,_,_), K = #sum { More,Way : lengthens(D,C,Way,More) }.

% Diagonal: {clue(C)} sees the {cells(seen(C))}, and needs {K} more. Shading {D} would keep its neighbours unshaded,
% and the number would see at least {More} more.
rule_out(4, shaded(D)) :- gain(D,C,More), slack(C,K), More > K.

% If that gives the number all that it needs, its other arms end where they are.
cause(D,End,C) :- gain(D,C,K), slack(C,K), end(C,Way,End), End != D, not lengthens(D,C,Way,_).
cause(D,End,C) :- gain(D,C,K), slack(C,K), lengthens(D,C,Way,More), seen(C,Way,L), ahead(C,Way,L+More+1,End), free(End),
                  End != D.
forces(D,End) :- cause(D,End,_).

% Closing off: shading {D} would keep its neighbours unshaded, and {clue(C)} would see enough. Its view would end at
% {End}, and these two shaded cells would part the unshaded ones.
rule_out(5, shaded(D)) :- cause(D,End,C), close_off(D,End).

% A number that needs one more cell ends all its arms but one.
compared(D,E) :- slack(C,1), end(C,_,D), end(C,_,E), D < E.

% One more: {clue(C)} needs one more cell. Its view cannot end at both of the {cells(D,E)}, as they would part the
% unshaded cells. So it sees one of those, and no further elsewhere.
rule_in(5, shaded(End)) :- slack(C,1), end(C,_,D), end(C,_,E), D < E, close_off(D,E), end(C,_,End), End != D, End != E.
