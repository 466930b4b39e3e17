% Techniques for a grid of two symbols, in which each takes half of a line and three alike never follow each other.
%
% Input    symbol(S)            S is one of the two
% Defines  holds(C,S)           the cell C holds S
%          empty(C)             C holds nothing yet
%          other(S,T)           T is the symbol that S is not
%          in_line(Line,C)      C lies in Line, which is row(R) or column(C)
%          has_room(Line,S,K)   Line may get K more of S
%          three(A,B,C)         these cells follow each other, in either direction

#program techniques.

drawn(label(C,S)) :- clue(C,S).

other(S,T) :- symbol(S), symbol(T), S != T.
holds(C,S) :- drawn(label(C,S)).
empty(C)   :- cell(C), not holds(C,_).

in_line(row(R),(R,C); column(C),(R,C)) :- cell((R,C)).
half(row(R),(W+1)/2)    :- row(R), size(_,W).
half(column(C),(H+1)/2) :- column(C), size(H,_).
has_room(Line,S,Half-K) :- half(Line,Half), symbol(S), K = #count { C : in_line(Line,C), holds(C,S) }.

three((R-Down,C-Right),(R,C),(R+Down,C+Right)) :-
    cell((R,C)), (Down,Right) = (0,1; 1,0; 0,-1; -1,0), cell((R-Down,C-Right)), cell((R+Down,C+Right)).

% Pair: the {cells(A,B)} both hold {a(S)}, and a third one may not follow at either end.
rule_in(1, label(C,T)) :- three(A,B,C), holds(A,S), holds(B,S), other(S,T), A < B.
rule_in(1, label(C,T)) :- three(C,A,B), holds(A,S), holds(B,S), other(S,T), A < B.

% Gap: the {cells(A,C)} both hold {a(S)}, so another between them would make three.
rule_in(1, label(B,T)) :- three(A,B,C), A < C, holds(A,S), holds(C,S), other(S,T).

% Full line: half of {Line} holds {a(S)} already, so each of its other cells holds {a(T)}.
rule_in(2, label(C,T)) :- has_room(Line,S,0), other(S,T), in_line(Line,C), empty(C).

% The three cells from A to C have no S yet, and need one.
needy(Line,S,A,C) :- three(A,B,C), A < C, in_line(Line,A), in_line(Line,C), symbol(S),
                     not holds(A,S), not holds(B,S), not holds(C,S).

% Last one: {Line} has room for only one more {S}. It is needed among the {cells(A,B,C)}, or they would be three {T}s.
% So the empty cells in the rest of the line are {T}s.
rule_in(4, label(D,T)) :- has_room(Line,S,1), other(S,T), needy(Line,S,A,C), three(A,B,C),
                          in_line(Line,D), empty(D), not A <= D <= C.

% A series is some needy threes that do not overlap. It is listed backwards, by the first cell of each.
series(Line,S,(A,end),C,1) :- needy(Line,S,A,C), has_room(Line,S,2..3).
series(Line,S,(A,Rest),C,K+1) :- series(Line,S,Rest,Last,K), has_room(Line,S,N), K < N, needy(Line,S,A,C), A > Last.
listed(Line,S,List,List) :- series(Line,S,List,_,K), has_room(Line,S,K).
listed(Line,S,List,Rest) :- listed(Line,S,List,(_,Rest)).
covered(Line,S,List,(A;B;C)) :- listed(Line,S,List,(A,_)), needy(Line,S,A,C), three(A,B,C).
region(cells(series(Line,S,List)),C) :- named(cells(series(Line,S,List))), covered(Line,S,List,C).

% Spoken for: {Line} has room for only {K} more {S}s. The {cells(series(Line,S,List))} make {K} groups of three, and
% each needs one, or it would be three {T}s.
rule_in(5, label(D,T)) :- listed(Line,S,List,List), has_room(Line,S,K), other(S,T),
                          in_line(Line,D), empty(D), not covered(Line,S,List,D).
