% What players of Binairo and Takuzu know.

#include "common/techniques-binary.lp".

#program techniques.

symbol(N) :- digit(N).

% The cell C of a line faces the cell D of a parallel line that is complete.
complete(Line) :- lines_differ, half(Line,_), not empty(C) : in_line(Line,C).
faces(row(R),row(S),(R,C),(S,C))       :- complete(row(S)), cell((R,C)), R != S.
faces(column(C),column(D),(R,C),(R,D)) :- complete(column(D)), cell((R,C)), C != D.

% Twin lines: {Line} has room for only one more {S}. If that stood in {C}, the line would be the same as {Other}.
rule_in(4, label(C,T)) :- has_room(Line,S,1), other(S,T), faces(Line,Other,C,D), empty(C), holds(D,S),
                          holds(F,S) : faces(Line,Other,E,F), holds(E,S).
