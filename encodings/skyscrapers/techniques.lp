% What players of Skyscrapers know: all of a Latin square, and what a clue says about the order of the towers.

#include "common/techniques-latin.lp".

#program techniques.

drawn(label(C,N)) :- clue(C,N), digit(N).
may_stay_empty :- size(Side,_), not digit(Side).

% A view is the line of one clue, which counts K towers. The patterns below are for lines with no empty cells.
view(outside(Side,I),K) :- outside_clue(Side,I,K), digit(K), not may_stay_empty.
along(outside(Side,I),Depth+1,C) :- ahead(Side,I,Depth,C).
line(outside(Side,I),row(I)) :- outside_clue(Side,I,_), Side = (left;right).
line(outside(Side,I),column(I)) :- outside_clue(Side,I,_), Side = (top;bottom).
facing(One,Other) :- line(One,Line), line(Other,Line), One != Other.
top(N) :- size(N,_).

% One tower: {V} is 1. The tallest tower of {Line} must hide all the others.
rule_in(1, label(C,N)) :- view(V,1), along(V,1,C), top(N), line(V,Line).

% Staircase: {V} sees all {N} towers of {Line}, so they rise one by one.
rule_in(1, label(C,Depth)) :- view(V,N), top(N), along(V,Depth,C), line(V,Line).

% Facing clues: {Line} has the clues {K} ({V}) and {L} ({W}). Only the {N} is seen from both ends, so they see every
% tower between them, and the {N} is the last that each sees.
rule_in(2, label(C,N)) :- view(V,K), facing(V,W), V < W, view(W,L), top(N), K+L = N+1, along(V,K,C), line(V,Line).

% Two towers: {V} is 2, and the {N} stands at the far end of {Line}. The first tower must hide all those in between.
rule_in(2, label(C,N-1)) :- view(V,2), top(N), along(V,N,Last), drawn(label(Last,N)), along(V,1,C), line(V,Line).

% Two towers: {V} is 2, and the first tower of {Line} is the 1. The second must hide all the rest.
rule_in(2, label(C,N)) :- view(V,2), along(V,1,First), drawn(label(First,1)), along(V,2,C), top(N), line(V,Line).

% Behind a tower there are only so many taller ones, so a tall tower must stand far enough from a large clue.
too_near(V,label(C,N)) :- view(V,K), along(V,Depth,C), candidate(C,N), top(Top), Depth + Top - N < K.
too_near(label(C,N)) :- too_near(_,label(C,N)).
far_enough(H,N,C) :- top(N), home(H,N,C), not too_near(label(C,N)).
item(keeping_off(H,N),V) :- named(keeping_off(H,N)), home(H,N,C), too_near(V,label(C,N)).

% Tallest tower: {H} needs its {N}, and nothing is seen behind that. So it must leave room in front for the other towers
% that a clue sees. By {all(keeping_off(H,N))}, only one cell is left for it.
rule_in(3, label(C,N)) :- far_enough(H,N,C), #count { D : far_enough(H,N,D) } = 1, home(H,N,Other), Other != C.

% Too tall too soon: {V} must see {K} towers in {Line}. A tall one near the front would leave too few to be seen.
rule_out(3, Mark) :- too_near(V,Mark), view(V,K), line(V,Line).

% With a clue of 2, the first tower hides all between it and the tallest.
hides(V,First,Depth) :- view(V,2), top(N), along(V,Depth,C), drawn(label(C,N)), along(V,1,First), Depth > 2.
first_at_most(V,Most) :- hides(V,First,_), Most = #max { N : could(label(First,N)) }.

% First hides the rest: {V} is 2, so the tower in {First} must be taller than the {count(Depth-2,tower)} between it and
% the tallest of {Line}.
rule_out(3, label(First,N)) :- hides(V,First,Depth), candidate(First,N), N < Depth-1, line(V,Line).
rule_out(3, label(First,N)) :- hides(V,First,Depth), candidate(First,N), along(V,2..Depth-1,C), drawn(label(C,M)),
                               M > N,
                               line(V,Line).
rule_out(3, label(C,N)) :- hides(V,First,Depth), first_at_most(V,Most), along(V,2..Depth-1,C), candidate(C,N),
                           N >= Most,
                           line(V,Line).

% The orders of a line's towers are listed once it has six empty cells at most.
% An order is a list (Last,Earlier) that ends in `none`. It has used a set of heights, written in binary.
gaps(V,Gaps) :- view(V,_), Gaps = #count { C : along(V,_,C), empty(C) }.
tried(V) :- gaps(V,1..6), sets_fit.
order(V,0,none,0,0,0) :- tried(V).
order(V,Depth+1,(N,List),Used + 2**N,Tallest,Seen) :- order(V,Depth,List,Used,Tallest,Seen), along(V,Depth+1,C),
                                                      could(label(C,N)), N < Tallest, Used & 2**N = 0.
order(V,Depth+1,(N,List),Used + 2**N,N,Seen+1) :- order(V,Depth,List,Used,Tallest,Seen), along(V,Depth+1,C),
                                                  could(label(C,N)), N > Tallest, view(V,K), top(Top),
                                                  Seen+1 + Top-N >= K, Seen+1 + (Top-N+Top-1)/Top <= K.
fits(V,List) :- order(V,Top,List,_,_,K), top(Top), view(V,K).
listed(V) :- tried(V), #count { List : fits(V,List) } <= 40.

% A list is read back from the far end, which counts the towers that the facing clue sees.
tail(V,List,Top,List,0,0) :- listed(V), fits(V,List), top(Top).
tail(V,List,Depth-1,Earlier,N,Seen+1) :- tail(V,List,Depth,(N,Earlier),Tallest,Seen), N > Tallest.
tail(V,List,Depth-1,Earlier,Tallest,Seen) :- tail(V,List,Depth,(N,Earlier),Tallest,Seen), N < Tallest.
height(V,List,Depth,N) :- tail(V,List,Depth,(N,_),_,_).

% A case is one clue, or a clue together with the one that faces it.
works(alone(V),V,List) :- listed(V), fits(V,List).
works(both(V,W),V,List) :- tail(V,List,0,none,_,Seen), facing(V,W), view(W,Seen), V < W.
case(Case,V,Line,Orders) :- works(Case,V,_), line(V,Line), Orders = #count { List : works(Case,V,List) }.
workable(Case,C,N) :- works(Case,V,List), height(V,List,Depth,N), along(V,Depth,C).
settled(Case,C,N) :- workable(Case,C,N), empty(C), #count { M : workable(Case,C,M) } = 1.
unworkable(Case,label(C,N)) :- case(Case,V,_,_), along(V,_,C), candidate(C,N), not workable(Case,C,N).

% Words: each order is written from the left or from the top.
item(clues(alone(V)),V) :- named(clues(alone(V))).
item(clues(both(V,W)),(V;W)) :- named(clues(both(V,W))).
item(orders(Case),joined("-",towers(V,List))) :- named(orders(Case)), works(Case,V,List).
item(towers(V,List),ordered(C,N)) :- named(towers(V,List)), height(V,List,Depth,N), along(V,Depth,C).

% One order: to suit {all(clues(Case))} and what is ruled out, {Line} must read {any(orders(Case))}.
rule_in(4, label(C,N)) :- case(Case,_,Line,1), settled(Case,C,N).

% Few orders: to suit {all(clues(Case))} and what is ruled out, {Line} must read {any(orders(Case))}. An empty cell
% on which these orders agree can be filled.
rule_in(4, label(C,N)) :- case(Case,_,Line,2..3), settled(Case,C,N).

% Few orders: to suit {all(clues(Case))} and what is ruled out, {Line} must read {any(orders(Case))}.
rule_out(4, Mark) :- case(Case,_,Line,1..3), unworkable(Case,Mark).

% Several orders: to suit {all(clues(Case))} and what is ruled out, {Line} must read {any(orders(Case))}. An empty
% cell on which all these orders agree can be filled.
rule_in(5, label(C,N)) :- case(Case,_,Line,4..6), settled(Case,C,N).

% Several orders: to suit {all(clues(Case))} and what is ruled out, {Line} must read {any(orders(Case))}.
rule_out(5, Mark) :- case(Case,_,Line,4..6), unworkable(Case,Mark).

% Where the orders are too many to list, it is enough to know which heights the first cells of a line can use, and how
% many of them are seen. A state is (Used,Tallest,Seen), and it is `good` if the line can be finished from there.
state(V,0,(0,0,0)) :- view(V,_), top(Top), Top <= 9.
next(V,Depth,(Used,Tallest,Seen),N,(Used + 2**N,Tallest,Seen)) :-
    state(V,Depth-1,(Used,Tallest,Seen)), along(V,Depth,C), could(label(C,N)), N < Tallest, Used & 2**N = 0.
next(V,Depth,(Used,Tallest,Seen),N,(Used + 2**N,N,Seen+1)) :-
    state(V,Depth-1,(Used,Tallest,Seen)), along(V,Depth,C), could(label(C,N)), N > Tallest, view(V,K), Seen < K.
state(V,Depth,After) :- next(V,Depth,_,_,After).
good(V,(Used,Top,K)) :- state(V,Top,(Used,Top,K)), top(Top), view(V,K).
good(V,Before) :- good(V,After), next(V,_,Before,_,After).
occurs(V,C,N) :- good(V,After), next(V,Depth,_,N,After), along(V,Depth,C).

% Trying the orders: {V} must see {count(K,tower)} in {Line}. Go through the orders that do so with what is ruled out
% there, and some heights turn out never to stand in some cells.
rule_out(7, label(C,N)) :- good(V,(0,0,0)), along(V,_,C), candidate(C,N), not occurs(V,C,N), view(V,K), line(V,Line).
