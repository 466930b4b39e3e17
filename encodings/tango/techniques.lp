% What players of Tango know.

#program techniques.

drawn(label(C,S)) :- clue(C,S).

other(sun,moon; moon,sun).
holds(C,S) :- drawn(label(C,S)).
empty(C)   :- cell(C), not holds(C,_).
sign(C,D,Sign; D,C,Sign) :- edge_clue(C,D,Sign).

% A line is a row or a column, and has this many of each symbol.
in_line(row(R),(R,C); column(C),(R,C)) :- cell((R,C)).
half(row(R),W/2)    :- row(R), size(_,W).
half(column(C),H/2) :- column(C), size(H,_).
lacks(Line,S,Half-K) :- half(Line,Half), symbol(S), K = #count { C : in_line(Line,C), holds(C,S) }.

% Three cells follow each other, in this order.
three((R-Down,C-Right),(R,C),(R+Down,C+Right)) :-
    cell((R,C)), (Down,Right) = (0,1; 1,0; 0,-1; -1,0), cell((R-Down,C-Right)), cell((R+Down,C+Right)).

% Same: {C} holds {a(S)}, and the cell beyond its =, {D}, holds the same.
draw(1, label(D,S)) :- sign(C,D,"="), holds(C,S).

% Opposite: {C} holds {a(S)}, so the cell beyond its ×, {D}, holds {a(T)}.
draw(1, label(D,T)) :- sign(C,D,x), holds(C,S), other(S,T).

% Pair: the {cells(A,B)} both hold {a(S)}, and a third one may not follow at either end.
draw(1, label(C,T)) :- three(A,B,C), holds(A,S), holds(B,S), other(S,T), A < B.
draw(1, label(C,T)) :- three(C,A,B), holds(A,S), holds(B,S), other(S,T), A < B.

% Gap: the {cells(A,C)} both hold {a(S)}, so another between them would make three.
draw(1, label(B,T)) :- three(A,B,C), A < C, holds(A,S), holds(C,S), other(S,T).

% Full line: {Line} has its {count(Half,S)} already, so each of its other cells holds {a(T)}.
draw(2, label(C,T)) :- lacks(Line,S,0), half(Line,Half), other(S,T), in_line(Line,C), empty(C).

% Twins: the {cells(B,C)} are alike. If they were {S}s, they would make three with the {S} in {A}.
draw(3, label((B;C),T)) :- three(A,B,C), holds(A,S), sign(B,C,"="), other(S,T).

% Twins too many: the {cells(C,D)} are alike, but {Line} has room for only one more {S}.
draw(4, label((C;D),T)) :- lacks(Line,S,1), edge_clue(C,D,"="), in_line(Line,C), in_line(Line,D),
                           empty(C), empty(D), other(S,T).

% The empty cells C and D of a line have a × between them. In a chain of such signs, every second one is taken.
crossed(Line,C,D) :- edge_clue(C,D,x), empty(C), empty(D), in_line(Line,C), in_line(Line,D).
taken(Line,C,D)   :- crossed(Line,C,D), not crossed(Line,_,C).
taken(Line,C,D)   :- taken(Line,_,B), crossed(Line,B,C), crossed(Line,C,D).
in_pair(Line,C; Line,D) :- taken(Line,C,D).
region(cells(in_pair(Line)),C) :- named(cells(in_pair(Line))), in_pair(Line,C).

% Counting crosses: {Line} lacks {count(K,S)}. Each pair with a × among the {cells(in_pair(Line))} takes one, and that
% leaves none for its other cells.
draw(4, label(C,T)) :- lacks(Line,S,K), K > 0, #count { D : taken(Line,D,_) } = K, other(S,T),
                       in_line(Line,C), empty(C), not in_pair(Line,C).

% Last one: {Line} has room for only one more {S}. It is needed among the {cells(A,B,C)}, or they would be three {T}s.
draw(5, label(D,T)) :- lacks(Line,S,1), other(S,T), three(A,B,C), A < C, in_line(Line,A), in_line(Line,C),
                       not holds(A,S), not holds(B,S), not holds(C,S), in_line(Line,D), empty(D), D != A, D != B, D != C.
