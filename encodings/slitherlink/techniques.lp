% What players of Slitherlink know: counting, the patterns of 3s, what corners tell, and inside and outside.

#include "common/techniques-closing.lp".
#include "common/techniques-sides.lp".

#program techniques.

% The points are the corners, each named after the cell below it and to its right.
point((R,C),corner((R,C))) :- size(H,W), R = 0..H, C = 0..W.
arm((R,C),1,M; (R,C+1),3,M) :- mark(M), M = fence((R-1,C),(R,C)).
arm((R,C),2,M; (R+1,C),0,M) :- mark(M), M = fence((R,C-1),(R,C)).
region(line(E),M) :- named(line(E)), piece(E,P), on(P,Way), arm(P,Way,M).

number(C,N) :- clue(C,N), N = 0..4.

% Corner K of a number lies between its sides K and K+1, from the top side round to the right. From there the arms K
% and K+1 lead away from the cell, and the other two run along it.
corner((R,C),0,(R,C+1); (R,C),1,(R+1,C+1); (R,C),2,(R+1,C); (R,C),3,(R,C)) :- number((R,C),_).
flank(C,K,M) :- corner(C,K,P), arm(P,(K+3) \ 4,M).
at_corner(C,K,M) :- flank(C,Side,M), K = (Side + (0;3)) \ 4.
away(K,(K + (0;1)) \ 4) :- K = 0..3.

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
snake(C,D,M) :- threes(C,K,D), more_to_meet(C,D), flank(C,(K;(K+2) \ 4),M).
snake(C,D,M) :- threes(C,K,D), more_to_meet(C,D), flank(D,K,M).
past_snake(C,D,M) :- threes(C,K,D), more_to_meet(C,D), corner(C,(K;K-1),P), flank(C,K,Shared), arm(P,Way,Shared),
                     arm(P,(Way+2) \ 4,M).

% Two 3s side by side: the loop must snake between the {cells(C,D)}. So it takes the side that they share, and the two
% far sides that run parallel to that.
rule_in(3, M) :- snake(C,D,M).

% Two 3s side by side: the loop must snake between the {cells(C,D)}, so it turns at both ends of the side that they
% share.
rule_out(3, M) :- past_snake(C,D,M).

across(C,K,D) :- corner(C,K,P), corner(D,(K+2) \ 4,P).
past_twos(C,K,D) :- number(C,3), K = (1;2), across(C,K,D).
past_twos(C,K,E) :- past_twos(C,K,D), number(D,2), across(D,K,E).
far_side(C,D,M) :- past_twos(C,K,D), number(D,3), at_corner(C,(K+2) \ 4,M).
far_side(C,D,M) :- past_twos(C,K,D), number(D,3), at_corner(D,K,M).

% Two 3s on a diagonal: the {cells(C,D)} meet at a corner, or have only 2s between them. Each needs one line at the
% corner that faces the other, and can have no more there, so each takes its two far sides.
rule_in(3, M) :- far_side(C,D,M).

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
takes(Way,K,Way/2**K \ 2) :- Way = 0..15, K = 0..3.
brings(Way,K,One+Other) :- takes(Way,K,One), takes(Way,(K+1) \ 4,Other).
open_corner(C,K,P) :- unmet(C), corner(C,K,P).
in_play(P) :- open_corner(_,_,P).
value(P,Way,0) :- in_play(P), Way = 0..3, not on(P,Way).
value(P,Way,1) :- in_play(P), Way = 0..3, not shut(P,Way).
side_value(C,K,V) :- open_corner(C,K,P), value(P,(K+3) \ 4,V).

% With so many lines of the cell at corner K, the two arms that lead away from it can have these values.
meeting(0,0,0; 2,0,0; 1,1,0; 1,0,1; 0,1,1).
leaves(C,K,Lines,One,Other) :- open_corner(C,K,P), value(P,K,One), value(P,(K+1) \ 4,Other), meeting(Lines,One,Other).
agrees(C,Top + 2*Right + 4*Bottom + 8*Left) :- side_value(C,0,Top), side_value(C,1,Right), side_value(C,2,Bottom),
                                               side_value(C,3,Left), number(C,Top+Right+Bottom+Left).
% A way closes a loop if its open sides lead from one end of a line, at corner K, round to the other end.
ends_at(C,K,Length) :- partial(E), tip(E,F), corner(C,K,E), corner(C,L,F), Length = (L-K+4) \ 4.
round_from(C,K,Length,(K+(1..Length)) \ 4) :- ends_at(C,K,Length).
open_side(C,Side) :- ends_at(C,_,_), flank(C,Side,M), open(M).
all_open(C,K,Length) :- ends_at(C,K,Length), open_side(C,Side) : round_from(C,K,Length,Side).
closing(C,Way) :- all_open(C,K,Length), agrees(C,Way), takes(Way,Side,1) : round_from(C,K,Length,Side).
barred(C,K,Lines) :- open_corner(C,K,_), Lines = 0..2, not leaves(C,K,Lines,_,_).
spoilt(C,Way) :- barred(C,K,Lines), brings(Way,K,Lines), agrees(C,Way).
works(C,Way) :- agrees(C,Way), not closing(C,Way), not spoilt(C,Way).
ways(C,K) :- unmet(C), K = #count { Way : works(C,Way) }.
item(workable(C),lines(C,Way)) :- named(workable(C)), works(C,Way).
region(lines(C,Way),M) :- named(lines(C,Way)), takes(Way,Side,1), flank(C,Side,M), open(M).

% The values that occur in the ways that work: of the cell's side K, and of the arm that leads away from its corner K.
side_is(C,K,V) :- works(C,Way), takes(Way,K,V).
corner_has(C,K,Lines) :- works(C,Way), brings(Way,K,Lines).
arm_is(C,K,K,One; C,K,(K+1) \ 4,Other) :- corner_has(C,K,Lines), leaves(C,K,Lines,One,Other).
side_must_be(C,K,V) :- side_is(C,K,V), not side_is(C,K,1-V).
arm_must_be(C,K,Way,V) :- arm_is(C,K,Way,V), not arm_is(C,K,Way,1-V).

% Always used: try each way to draw the lines of {clue(C)}. Only {ways(workable(C))} {plural(K,makes,make)} no dead end,
% no branch and no early loop. A side of it that is always taken can be drawn.
rule_in(5, M) :- side_must_be(C,Side,1), flank(C,Side,M), ways(C,K).

% Way out: however the loop meets {clue(C)} without a dead end, a branch or an early loop, a line must lead away from
% {corner(C,At)}, and has one way to do so.
rule_in(5, M) :- arm_must_be(C,K,Way,1), corner(C,K,P), arm(P,Way,M), compass(K,At).

% Never used: try each way to draw the lines of {clue(C)}. Only {ways(workable(C))} {plural(K,makes,make)} no dead end,
% no branch and no early loop.
rule_out(5, M) :- side_must_be(C,Side,0), flank(C,Side,M), ways(C,K).
rule_out(5, M) :- arm_must_be(C,Corner,Way,0), corner(C,Corner,P), arm(P,Way,M), ways(C,K).

% Along a diagonal, each number tells the next how many lines it may have at the corner that they share.
% `passes(C,K,Lines)`: the cell C, for all that lies behind it on the diagonal, can have so many lines at its corner K.
feeds(C,K,D) :- unmet(C), across(C,K,D), unmet(D).
fed(D,K) :- feeds(_,K,D).
passes(C,K,Lines) :- corner_has(C,K,Lines), not fed(C,K).
passes(D,K,Lines) :- admits(_,K,D,Way), brings(Way,K,Lines).
beside(0,(0;2); 1,1; 2,0).
allows(C,K,D,Lines) :- passes(C,K,Own), feeds(C,K,D), beside(Own,Lines).
admits(C,K,D,Way) :- allows(C,K,D,Lines), works(D,Way), brings(Way,(K+2) \ 4,Lines).
keeps(C,K,D,Side,V) :- admits(C,K,D,Way), takes(Way,Side,V).
settles(C,K,D,M,V) :- keeps(C,K,D,Side,V), not keeps(C,K,D,Side,1-V), flank(D,Side,M), open(M).

amount(C,K,D,Words) :- settles(C,K,D,_,_), Counts = #sum { 2**Lines : allows(C,K,D,Lines) }, in_words(Counts,Words).
in_words(1,"neither"; 2,"exactly one"; 3,"at most one"; 4,"both"; 5,"both or neither"; 6,"at least one").
region(diagonal(C,K),C) :- named(diagonal(C,K)).
region(diagonal(C,K),Behind) :- region(diagonal(C,K),D), fed(D,K), across(D,(K+2) \ 4,Behind).
region(sides(facing(D,K)),M) :- named(sides(facing(D,K))), at_corner(D,(K+2) \ 4,M).

% Shared corner: what the loop needs for the numbers on {diagonal(C,K)} leaves it {Words} of the two
% {sides(facing(D,K))}. With that, {clue(D)} needs a side that is still open.
rule_in(6, M) :- settles(C,K,D,M,1), amount(C,K,D,Words).

% Shared corner: what the loop needs for the numbers on {diagonal(C,K)} leaves it {Words} of the two
% {sides(facing(D,K))} of {clue(D)}.
rule_out(6, M) :- settles(C,K,D,M,0), amount(C,K,D,Words).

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
