% What players of Slitherlink know: counting, the patterns of 3s, what corners tell, and inside and outside.

#include "common/techniques-closing.lp".
#include "common/techniques-sides.lp".

#program techniques.

% The points are the corners, each named after the cell below it and to its right.
point((R,C),corner((R,C))) :- size(H,W), R = 0..H, C = 0..W.
arm((R,C),1,M; (R,C+1),3,M) :- mark(M), M = fence((R-1,C),(R,C)).
arm((R,C),2,M; (R+1,C),0,M) :- mark(M), M = fence((R,C-1),(R,C)).
region(line(E),M) :- named(line(E)), piece(E,P), on(P,Way), arm(P,Way,M).

% Corner K of a cell lies between its sides K and K+1, from the top side round to the right. From there the arms K
% and K+1 lead away from the cell, and the other two run along it.
corner((R,C),0,(R,C+1); (R,C),1,(R+1,C+1); (R,C),2,(R+1,C); (R,C),3,(R,C)) :- cell((R,C)).
flank(C,K,M) :- corner(C,K,P), arm(P,(K+3) \ 4,M).
at_corner(C,K,M) :- flank(C,Side,M), K = (Side + (0;3)) \ 4.
away(K,(K + (0;1)) \ 4) :- K = 0..3.
number(C,N) :- clue(C,N), N = 0..4.

% Counting

lines(C,K) :- number(C,_), K = #count { Side : flank(C,Side,M), drawn(M) }.
unmet(C) :- number(C,N), lines(C,K), K < N.
unfinished_with(M) :- meets(_,_,_,M), unmet(C), not flank(C,_,M).

% At a glance, a number that has its lines gets no more.
ruled_out(M) :- number(C,N), lines(C,N), flank(C,_,M), not drawn(M).

% Just enough sides: {clue(C)} has only {count(N,side)} that the loop can still take.
rule_in(1, M) :- unmet(C), number(C,N), #count { Side : flank(C,Side,Any), could(Any) } = N, flank(C,_,M), open(M).

% Patterns of 3s

threes(C,K,D) :- number(C,3), K = (1;2), flank(C,K,M), flank(D,(K+2) \ 4,M), number(D,3).
% The loop could run round just these two cells, unless it must meet some other number.
more_to_meet(C,D) :- threes(C,_,D), number(E,1..4), not flank(C,_,M) : flank(E,_,M); not flank(D,_,M) : flank(E,_,M).

% Two 3s side by side: the loop must snake between the {cells(C,D)}. So it takes the side that they share, and the two
% far sides that run parallel to that.
rule_in(3, M) :- threes(C,K,D), more_to_meet(C,D), flank(C,(K;(K+2) \ 4),M).
rule_in(3, M) :- threes(C,K,D), more_to_meet(C,D), flank(D,K,M).

% Two 3s side by side: the loop must snake between the {cells(C,D)}, so it turns at both ends of the side that they
% share.
rule_out(3, M) :- threes(C,K,D), more_to_meet(C,D), corner(C,(K;K-1),P), flank(C,K,Shared), arm(P,Way,Shared),
                  arm(P,(Way+2) \ 4,M).

across(C,K,D) :- corner(C,K,P), corner(D,(K+2) \ 4,P).
past_twos(C,K,D) :- number(C,3), K = (1;2), across(C,K,D).
past_twos(C,K,E) :- past_twos(C,K,D), number(D,2), across(D,K,E).

% Two 3s on a diagonal: the {cells(C,D)} meet at a corner, or have only 2s between them. Each needs one line at the
% corner that faces the other, and can have no more there, so each takes its two far sides.
rule_in(3, M) :- past_twos(C,K,D), number(D,3), at_corner(C,(K+2) \ 4,M).
rule_in(3, M) :- past_twos(C,K,D), number(D,3), at_corner(D,K,M).

% Corners

compass(0,ne; 1,se; 2,sw; 3,nw).
closed(C,K,P) :- unmet(C), corner(C,K,P), shut(P,K), shut(P,(K+1) \ 4).
reached(C,K,P) :- unmet(C), corner(C,K,P), away(K,Way), on(P,Way), not through(P).
entered(C,K,P) :- reached(C,K,P), away(K,Way), shut(P,Way).

% 3 in a corner: {clue(C)} has no way out at {corner(C,At)}. So the loop takes both sides there or neither, and
% a 3 cannot spare two.
rule_in(3, M) :- closed(C,K,_), compass(K,At), number(C,3), at_corner(C,K,M).

% 1 in a corner: {clue(C)} has no way out at {corner(C,At)}. So the loop takes both sides there or neither, and
% both would be too many.
rule_out(3, M) :- closed(C,K,_), compass(K,At), number(C,1), at_corner(C,K,M).

% Line into a 3: a line reaches {clue(C)} at {corner(C,At)}, so it can take only one side there. The 3 needs that one,
% and both of its far sides.
rule_in(4, M) :- reached(C,K,_), number(C,3), compass(K,At), at_corner(C,(K+2) \ 4,M).
rule_out(4, M) :- reached(C,K,P), number(C,3), compass(K,At), away(K,Way), arm(P,Way,M).

% Line into a 1: a line reaches {clue(C)} at {corner(C,At)}, and must go on along it. That leaves no line for its far
% sides.
rule_out(4, M) :- entered(C,K,_), compass(K,At), number(C,1), at_corner(C,(K+2) \ 4,M).

far_open(C,K,Open) :- reached(C,K,_), number(C,2), Open = #count { M : at_corner(C,(K+2) \ 4,M), could(M) }.

% Line into a 1: a line reaches {clue(C)} at {corner(C,At)}, and must go on along it. That uses up the 1, so the line at
% {corner(C,Far)} must turn away.
rule_in(4, M) :- entered(C,K,_), number(C,1), compass(K,At), reached(C,(K+2) \ 4,P), compass((K+2) \ 4,Far),
                 away((K+2) \ 4,Way), free(P,Way), arm(P,Way,M).

% Line into a 2: a line reaches {clue(C)} at {corner(C,At)}, so it can take only one side there. The other line must be
% one of the far sides, and only one of those is left.
rule_in(4, M) :- far_open(C,K,1), compass(K,At), at_corner(C,(K+2) \ 4,M), open(M).

% 2 in a corner: {clue(C)} has no way out at {corner(C,At)}. So the loop goes round that corner, or round the
% opposite one. Either way it comes to {corner(C,Next)}, where it has only one way to leave the cell.
rule_in(4, M) :- closed(C,K,_), compass(K,At), number(C,2), aside(K,L), compass(L,Next), corner(C,L,Q), away(L,Shut),
                 shut(Q,Shut), away(L,Way),
                 free(Q,Way), arm(Q,Way,M).

% All the ways to meet one number. A way is a binary number, with the digit K for a line on side K.
shape(Way,N) :- Way = 0..15, N = #count { K : K = 0..3, Way & 2**K != 0 }.
takes(Way,K,Way/2**K \ 2) :- shape(Way,_), K = 0..3.
brings(Way,K,One+Other) :- takes(Way,K,One), takes(Way,(K+1) \ 4,Other).
value(P,Way,0) :- ahead(P,Way,_), not on(P,Way).
value(P,Way,1) :- ahead(P,Way,_), not shut(P,Way).
side_value(C,K,V) :- corner(C,K,P), value(P,(K+3) \ 4,V).

% With so many lines of the cell at corner K, the two arms that lead away from it can have these values.
leaves(C,K,Lines,One,Other) :- corner(C,K,P), value(P,K,One), value(P,(K+1) \ 4,Other), Lines = 0..2,
                               Lines + One + Other = (0;2).
agrees(C,Way) :- unmet(C), number(C,N), shape(Way,N), side_value(C,K,V) : takes(Way,K,V).
% A way closes a loop if its open sides lead from one end of a line, at corner K, round to the other end.
ends_at(C,K,Length) :- partial(E), tip(E,F), corner(C,K,E), corner(C,L,F), Length = (L-K+4) \ 4.
round_from(C,K,Length,(K+(1..Length)) \ 4) :- ends_at(C,K,Length).
open_side(C,Side) :- ends_at(C,_,_), flank(C,Side,M), open(M).
all_open(C,K,Length) :- ends_at(C,K,Length), open_side(C,Side) : round_from(C,K,Length,Side).
closing(C,Way) :- all_open(C,K,Length), agrees(C,Way), takes(Way,Side,1) : round_from(C,K,Length,Side).
works(C,Way) :- agrees(C,Way), not closing(C,Way), leaves(C,K,Lines,_,_) : brings(Way,K,Lines).
occurs(C,M,V) :- works(C,Way), takes(Way,K,V), flank(C,K,M).
occurs(C,M,One) :- works(C,Way), brings(Way,K,Lines), leaves(C,K,Lines,One,_), corner(C,K,P), arm(P,K,M).
occurs(C,M,Other) :- works(C,Way), brings(Way,K,Lines), leaves(C,K,Lines,_,Other), corner(C,K,P), arm(P,(K+1) \ 4,M).
ways(C,K) :- works(C,_), K = #count { Way : works(C,Way) }.

% Always used: try each way to draw the lines of {clue(C)}. Only {count(K,way)} {plural(K,makes,make)} no dead end, no
% branch and no early loop. A side of it that is always taken can be drawn.
rule_in(5, M) :- occurs(C,M,1), not occurs(C,M,0), flank(C,_,M), ways(C,K).

% Way out: however the loop meets {clue(C)} without a dead end, a branch or an early loop, a line must lead away from
% {corner(C,At)}, and has one way to do so.
rule_in(5, M) :- occurs(C,M,1), not occurs(C,M,0), not flank(C,_,M), corner(C,K,P), arm(P,_,M), compass(K,At).

% Never used: try each way to draw the lines of {clue(C)}. Only {count(K,way)} {plural(K,makes,make)} no dead end, no
% branch and no early loop.
rule_out(5, M) :- occurs(C,M,0), not occurs(C,M,1), ways(C,K).

% Along a diagonal, each number tells the next how many lines it may have at the corner that they share.
% `passes(C,K,Lines)`: the cell C, for all that lies behind it on the diagonal, can have so many lines at its corner K.
fed(C,K) :- unmet(C), across(C,(K+2) \ 4,Behind), unmet(Behind), K = 0..3.
passes(C,K,Lines) :- works(C,Way), brings(Way,K,Lines), not fed(C,K).
passes(D,K,Lines) :- admits(_,K,D,Way), brings(Way,K,Lines).
allows(C,K,D,Lines) :- passes(C,K,Own), across(C,K,D), Lines = 0..2, Own + Lines = (0;2).
admits(C,K,D,Way) :- allows(C,K,D,Lines), works(D,Way), brings(Way,(K+2) \ 4,Lines).
keeps(C,K,D,M,V) :- admits(C,K,D,Way), takes(Way,Side,V), flank(D,Side,M).

amount(C,K,D,Words) :- allows(C,K,D,_), Counts = #sum { 2**Lines : allows(C,K,D,Lines) }, in_words(Counts,Words).
in_words(1,"neither"; 2,"exactly one"; 3,"at most one"; 4,"both"; 5,"both or neither"; 6,"at least one").
region(diagonal(C,K),C) :- named(diagonal(C,K)).
region(diagonal(C,K),Behind) :- region(diagonal(C,K),D), fed(D,K), across(D,(K+2) \ 4,Behind).
region(sides(facing(D,K)),M) :- named(sides(facing(D,K))), at_corner(D,(K+2) \ 4,M).

% Shared corner: what the loop needs for the numbers on {diagonal(C,K)} leaves it {Words} of the two
% {sides(facing(D,K))}. With that, {clue(D)} needs a side that is still open.
rule_in(6, M) :- keeps(C,K,D,M,1), not keeps(C,K,D,M,0), amount(C,K,D,Words).

% Shared corner: what the loop needs for the numbers on {diagonal(C,K)} leaves it {Words} of the two
% {sides(facing(D,K))} of {clue(D)}.
rule_out(6, M) :- keeps(C,K,D,M,0), not keeps(C,K,D,M,1), amount(C,K,D,Words).

% Inside and outside

region(cells(side(Root,Odd)),C) :- named(cells(side(Root,Odd))), side_of(Root,C,Odd), cell(C).
coloured(Root,Odd) :- side_of(Root,C,Odd), cell(C).
colouring(Root,joined(" ","the",cells(side(Root,0)),"lie on one side of the loop, and the",
                      cells(side(Root,1)),"on the other")) :-
    coloured(Root,0), coloured(Root,1), Root != outside.
colouring(Root,joined(" ","the",cells(side(Root,0)),"all lie on one side of the loop")) :-
    coloured(Root,0), not coloured(Root,1), Root != outside.
colouring(outside,joined(" ","the",cells(side(outside,1)),"lie inside the loop, and the",
                         cells(side(outside,0)),"outside")) :-
    coloured(outside,0), coloured(outside,1).
colouring(outside,joined(" ","the",cells(side(outside,0)),"lie outside the loop")) :- coloured(outside,0),
    not coloured(outside,1).
colouring(outside,joined(" ","the",cells(side(outside,1)),"lie inside the loop")) :- coloured(outside,1),
    not coloured(outside,0).

% Inside and outside: by the lines and crosses so far, {Colouring}. A line must run wherever the inside meets the
% outside.
rule_in(7, M) :- decided(Root,M,1), colouring(Root,Colouring).

% Inside and outside: by the lines and crosses so far, {Colouring}. No line runs between two cells on the same side.
rule_out(7, M) :- decided(Root,M,0), colouring(Root,Colouring).

% Two open sides of a number, with related cells beyond them.
beyond(C,M,F) :- unmet(C), flank(C,_,M), open(M), parts(M,C,F).
beyond(C,M,F) :- unmet(C), flank(C,_,M), open(M), parts(M,F,C).
twins(C,M,N,Root,One^Other) :- beyond(C,M,F), beyond(C,N,G), M < N, side_of(Root,F,One), side_of(Root,G,Other).
to_go(C,N-K,Open) :- unmet(C), number(C,N), lines(C,K), Open = #count { M : flank(C,_,M), open(M) }.

% Same side: {Colouring}. So the loop takes both of the {sides(M,N)} or neither, and {clue(C)} cannot spare two.
rule_in(8, (M;N)) :- twins(C,M,N,Root,0), to_go(C,K,K+1), colouring(Root,Colouring).

% Same side: {Colouring}. So the loop takes both of the {sides(M,N)} or neither, and {clue(C)} needs only one more.
rule_out(8, (M;N)) :- twins(C,M,N,Root,0), to_go(C,1,_), colouring(Root,Colouring).

% Opposite sides: {Colouring}. So the loop takes just one of the {sides(M,N)}, and {clue(C)} needs all its other
% open sides.
rule_in(8, O) :- twins(C,M,N,Root,1), to_go(C,K,K+1), flank(C,_,O), O != M, O != N, colouring(Root,Colouring).

% Opposite sides: {Colouring}. So the loop takes just one of the {sides(M,N)}, which is all that {clue(C)} still needs.
rule_out(8, O) :- twins(C,M,N,Root,1), to_go(C,1,_), flank(C,_,O), O != M, O != N, colouring(Root,Colouring).
