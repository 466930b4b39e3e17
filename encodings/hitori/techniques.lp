% What players of Hitori know.

#include "common/techniques-apart.lp".

#program techniques.

number(C,N) :- clue(C,N), N != x, N != "?".
twins((R,C),(R,D),row(R))    :- number((R,C),N), number((R,D),N), C != D.
twins((R,C),(S,C),column(C)) :- number((R,C),N), number((S,C),N), R != S.

% Once only: {clue(C)} stays unshaded, so every other {N} in its row and column is shaded.
rule_in(1, shaded(D)) :- white(C), twins(C,D,_), number(C,N).

% Pair: the equal {cells(C,D)} cannot both be shaded, so one of them is the {N} of {Line}, and any other is shaded.
rule_in(1, shaded(E)) :- twins(C,D,Line), edge(C,D), twins(C,E,Line), E != D, number(C,N).

% Sandwich: one of the equal {cells((R,C),(S,D))} must be shaded, so the cell between them is not.
rule_out(1, shaded(((R+S)/2,(C+D)/2))) :- twins((R,C),(S,D),_), S-R + D-C = 2.

forces(C,E) :- free(C), next_to(C,D), free(D), twins(D,E,_), free(E), E != C.
cause(C,E,D) :- forces(C,E), next_to(C,D), twins(D,E,_).

% Two pairs: shading {C} would keep the {cells(One,Other)} unshaded. Then the equal {cells(D,E)} would be shaded side by
% side.
rule_out(4, shaded(C)) :- cause(C,D,One), cause(C,E,Other), edge(D,E).

% Closing off: shading {C} would keep {clue(D)} unshaded, so {clue(E)} would be shaded. These two shaded cells would
% part the unshaded ones.
rule_out(4, shaded(C)) :- cause(C,E,D), close_off(C,E).

compared(D,E) :- free(C), twins(C,D,_), twins(C,E,_), free(D), free(E), D < E.

% Two twins: if {clue(C)} stayed, the equal {cells(D,E)} would both be shaded, and would part the unshaded cells.
rule_in(4, shaded(C)) :- twins(C,D,_), twins(C,E,_), close_off(D,E).

% Closing off twice: shading {C} would keep the {cells(One,Other)} unshaded. Then the equal {cells(D,E)} would be
% shaded, and would part the unshaded cells.
rule_out(5, shaded(C)) :- cause(C,D,One), cause(C,E,Other), D < E, close_off(D,E).

compared(C,D) :- free(C), twins(D,E,_), free(D), free(E), corner_to(C,D).
compared(C,E) :- free(C), twins(D,E,_), free(D), free(E), next_to(C,D).
clash(C,D) :- close_off(C,D).
clash(C,D) :- free(C), next_to(C,D).

% Either twin: one of the equal {cells(D,E)} must be shaded. With either, a shaded cell in {C} would share a side or
% part the unshaded cells.
rule_out(5, shaded(C)) :- twins(D,E,_), D < E, free(D), free(E), clash(C,D), clash(C,E).
