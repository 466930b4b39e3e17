% What players of Tango know.

#include "common/techniques-binary.lp".

#program techniques.

sign(C,D,Sign; D,C,Sign) :- edge_clue(C,D,Sign).

% Same: {C} holds {a(S)}, and the cell beyond its =, {D}, holds the same.
rule_in(1, label(D,S)) :- sign(C,D,"="), holds(C,S).

% Opposite: {C} holds {a(S)}, so the cell beyond its ×, {D}, holds {a(T)}.
rule_in(1, label(D,T)) :- sign(C,D,x), holds(C,S), other(S,T).

% Twins: the {cells(B,C)} are alike. If they were {S}s, they would make three with the {S} in {A}.
rule_in(3, label((B;C),T)) :- three(A,B,C), holds(A,S), sign(B,C,"="), other(S,T).

% Twins too many: the {cells(C,D)} are alike, but {Line} has room for only one more {S}.
rule_in(4, label((C;D),T)) :- has_room(Line,S,1), edge_clue(C,D,"="), in_line(Line,C), in_line(Line,D),
                              empty(C), empty(D), other(S,T).

% The empty cells C and D of a line have a × between them. In a chain of such signs, every second one is taken.
crossed(Line,C,D) :- edge_clue(C,D,x), empty(C), empty(D), in_line(Line,C), in_line(Line,D).
taken(Line,C,D)   :- crossed(Line,C,D), not crossed(Line,_,C).
taken(Line,C,D)   :- taken(Line,_,B), crossed(Line,B,C), crossed(Line,C,D).
in_pair(Line,C; Line,D) :- taken(Line,C,D).
region(cells(in_pair(Line)),C) :- named(cells(in_pair(Line))), in_pair(Line,C).

% Counting crosses: {Line} lacks {count(K,S)}. Each pair with a × among the {cells(in_pair(Line))} takes one, and that
% leaves none for its other cells.
rule_in(4, label(C,T)) :- has_room(Line,S,K), K > 0, #count { D : taken(Line,D,_) } = K, other(S,T),
                          in_line(Line,C), empty(C), not in_pair(Line,C).
