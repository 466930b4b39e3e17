% Techniques for lines through the centres of cells, which are drawn as step/2.

#include "techniques-lines.lp".

#program techniques.

through_centres.
point(C,C) :- cell(C).
arm(C,Way,step(C,D)) :- mark(step(C,D)), ahead(C,Way,D).
arm(D,Way,step(C,D)) :- mark(step(C,D)), ahead(D,Way,C).

region(line(E),P) :- named(line(E)), piece(E,P), cell(P).
