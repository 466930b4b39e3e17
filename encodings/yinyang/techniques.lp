% What players of Yin-Yang know.

#include "common/techniques-joined.lp".

#program techniques.

drawn(label(C,S)) :- clue(C,S).

other(w,b; b,w).
colour(w,white; b,black).
sure(S,C)  :- drawn(label(C,S)).
maybe(S,C) :- cell(C), other(S,T), not sure(T,C).
empty(C)   :- cell(C), not sure(_,C).

% The cells A and B lie on one diagonal of the square Q, and C and D on the other.
is_whole :- size(H,W), H > 1, W > 1, #count { C : cell(C) } = H*W.
diagonal((R,C),(R+Y,C+X),(R+1-Y,C+1-X),(R+Y,C+1-X),(R+1-Y,C+X)) :- in_square((R,C),_), Y = 0..1, X = 0..1.

% No square: three stones of {square(Q)} are {Colour}, so the fourth is not.
rule_in(1, label(A,T)) :- diagonal(Q,A,B,C,D), sure(S,B), sure(S,C), sure(S,D), other(S,T), colour(S,Colour).

% No chequers: {square(Q)} may not have one colour on each diagonal, as one colour would cut the other in two.
rule_in(1, label(A,S)) :- is_whole, diagonal(Q,A,B,C,D), sure(T,B), sure(S,C), sure(S,D), other(S,T).

% Way out: {piece(S,First)} must join the other {Colour} stones, and can go on through only one cell.
rule_in(2, label(C,S)) :- way_out(S,First,C), colour(S,Colour).

% D follows C clockwise round the rim. An arc is the empty cells that follow a stone there.
rim((0,C),(0,C+1); (H-1,C+1),(H-1,C)) :- is_whole, size(H,W), C = 0..W-2.
rim((R+1,0),(R,0); (R,W-1),(R+1,W-1)) :- is_whole, size(H,W), R = 0..H-2.
arc(From,D) :- sure(_,From), rim(From,D), empty(D).
arc(From,D) :- arc(From,C), rim(C,D), empty(D).
on_rim(S) :- rim(C,_), sure(S,C).
region(cells(arc(From)),C) :- named(cells(arc(From))), arc(From,C).

% Rim: round the rim, each colour makes just one stretch. The {cells(arc(From))} lie between two {Colour} stones, and
% the other colour is elsewhere on the rim.
rule_in(2, label(C,S)) :- arc(From,Last), rim(Last,To), sure(S,From), sure(S,To), other(S,T), on_rim(T),
                          colour(S,Colour),
                          arc(From,C).

% Shut in: a {Colour} stone in the {cells(shut_in(S))} could not join the others.
rule_in(3, label(C,T)) :- shut_in(S,C), other(S,T), colour(S,Colour).

% If C had the colour S, the square Q would give its last empty cell A the colour T.
forced(C,S,A,T,Q) :- diagonal(Q,A,C,D,E), empty(A), empty(C), sure(S,D), sure(S,E), other(S,T).
forced(C,S,A,T,Q) :- diagonal(Q,A,B,D,E), (C,F) = (D,E; E,D), empty(A), empty(C), sure(S,B), sure(S,F), other(S,T).
forced(C,S,A,T,Q) :- is_whole, diagonal(Q,A,C,D,E), empty(A), empty(C), sure(T,D), sure(T,E), other(S,T).
forced(C,S,A,S,Q) :- is_whole, diagonal(Q,A,B,D,E), (C,F) = (D,E; E,D), empty(A), empty(C), sure(T,B), sure(S,F),
                     other(S,T).

% Two squares: if {C} were {Colour}, no stone would fit in {A}. No square may have one colour or be chequered. A
% white stone would spoil {square(One)}, and a black one {square(Other)}.
rule_in(4, label(C,T)) :- forced(C,S,A,b,One), forced(C,S,A,w,Other), other(S,T), colour(S,Colour).

% Bottleneck: every way to join the {Colour} {piece(S,Start)} to {piece(S,First)} leads through {C}.
rule_in(4, label(C,S)) :- bottleneck(S,C,First), start(S,Start), colour(S,Colour).

% Two exits: {piece(T,First)} can go on only through {C} or {A}. If the first were {Colour}, the second would have to be
% too, or {square(Q)} would be chequered.
rule_in(5, label(C,T)) :- forced(C,S,A,S,Q), other(S,T), in_pieces(T), exit(T,First,C), exit(T,First,A),
                          #count { D : exit(T,First,D) } = 2, colour(S,Colour).
