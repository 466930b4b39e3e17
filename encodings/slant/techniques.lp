% What players of Slant know: counting, what neighbouring numbers share, and that no loop may close.

#program techniques.

other("/","\\"; "\\","/").
number(P,N) :- corner_clue(P,N), N != "?".
% With the diagonal V, the cell C touches the corner P.
touches(P,C,V; Q,C,V) :- diagonal(C,V,P,Q), cell(C).
toward(P,C,label(C,V)) :- touches(P,C,V).
away(P,C,label(C,W)) :- touches(P,C,V), other(V,W).

empty(C) :- open(label(C,_)).
blank(P,C) :- number(P,_), touches(P,C,_), empty(C).
to_go(P,N-K,Blanks) :- number(P,N), Blanks = #count { C : blank(P,C) }, Blanks > 0,
                       K = #count { C : toward(P,C,M), drawn(M) }.

% Complete number: {clue(corner(P))} has all its lines, so the other cells round it point away.
rule_in(1, M) :- to_go(P,0,_), blank(P,C), away(P,C,M).

% Just enough cells: {clue(corner(P))} needs {count(K,more_line)}, and has only {count(K,empty_cell)} round it.
rule_in(1, M) :- to_go(P,K,K), blank(P,C), toward(P,C,M).

% Last diagonal: the other diagonal is ruled out for {C}.
rule_in(1, label(C,V)) :- open(label(C,V)), other(V,W), ruled_out(label(C,W)).

% Corners that diagonals join. Each group is told from its first corner.
joined(P,Q; Q,P) :- drawn(label(C,V)), diagonal(C,V,P,Q).
follower(Q) :- joined(P,Q), P < Q.
linked(P,P) :- joined(P,_), not follower(P).
linked(First,Q) :- linked(First,P), joined(P,Q), Q > First.
second(P) :- linked(P,P), linked(First,P), First < P.
group(First,P) :- linked(First,P), not second(First).
closes(C,V,P,Q) :- open(label(C,V)), diagonal(C,V,P,Q), group(First,P), group(First,Q).

% The diagonals on the way from P to Q, which is the only one.
trail(P,Q,P,P) :- named(chain(P,Q)).
trail(P,Q,At,Next) :- trail(P,Q,Before,At), At != Q, joined(At,Next), Next != Before.
route(P,Q,Before,Q) :- trail(P,Q,Before,Q).
route(P,Q,Before,At) :- route(P,Q,At,_), trail(P,Q,Before,At), Before != At.
region(chain(P,Q),C) :- route(P,Q,One,Other), touches(One,C,V), touches(Other,C,V).

% No loop: in {C}, one of the two diagonals would close a loop with {chain(P,Q)}.
rule_in(2, label(C,W)) :- closes(C,V,P,Q), other(V,W).

% Two corners side by side share two cells, each of which touches just one of them.
beside((R,C),Way,(R+Way,C+1-Way)) :- number((R,C),_), Way = 0..1, number((R+Way,C+1-Way),_).
shared(P,Q,C) :- beside(P,_,Q), touches(P,C,_), touches(Q,C,_).

% A line of numbers, which need so many more lines from cells that no two of them share.
pair(P,Way,Q,Shared) :- beside(P,Way,Q), to_go(P,_,_), to_go(Q,_,_), Shared = #count { C : shared(P,Q,C), empty(C) },
                        Shared > 0.
row_of(P,Way,P,K,Blanks,1) :- pair(P,Way,_,_), to_go(P,K,Blanks).
row_of(P,Way,R,K+More-Shared,Own+Blanks-2*Shared,Length+1) :- row_of(P,Way,Q,K,Own,Length), pair(Q,Way,R,Shared),
                                                              to_go(R,More,Blanks).
tight(P,Q,none,Length) :- row_of(P,_,Q,0,Own,Length), Own > 0, Length > 1.
tight(P,Q,all,Length) :- row_of(P,_,Q,Own,Own,Length), Own > 0, Length > 1.
member(P,Q,(R,C)) :- tight(P,Q,_,_), P = (Top,Left), Q = (Bottom,Right), R = Top..Bottom, C = Left..Right.
outer(P,Q,At,C) :- member(P,Q,At), blank(At,C), #count { Any : member(P,Q,Any), blank(Any,C) } = 1.
follows(P,Q,M) :- tight(P,Q,none,_), outer(P,Q,At,C), away(At,C,M).
follows(P,Q,M) :- tight(P,Q,all,_), outer(P,Q,At,C), toward(At,C,M).
region(cells(between(P,Q)),C) :- named(cells(between(P,Q))), member(P,Q,At), blank(At,C), not outer(P,Q,At,C).
item(numbers(P,Q),clue(corner(At))) :- named(numbers(P,Q)), member(P,Q,At).
needed(P,Q,Need) :- tight(P,Q,_,_), Need = #sum { K,At : member(P,Q,At), to_go(At,K,_) }.
upshot(none,"That is enough, so their other empty cells point away").
upshot(all,"For the rest they need all their other empty cells").

% Neighbours: {all(numbers(P,Q))} need {count(Need,more_line)} in all. Either way round, each of the
% {cells(between(P,Q))} between them gives one. {Upshot}.
rule_in(4, M) :- follows(P,Q,M), tight(P,Q,Kind,2), upshot(Kind,Upshot), needed(P,Q,Need).

% Row of numbers: {all(numbers(P,Q))} need {count(Need,more_line)} in all. Either way round, each of the
% {cells(between(P,Q))} between them gives one. {Upshot}.
rule_in(5, M) :- follows(P,Q,M), tight(P,Q,Kind,Length), Length > 2, upshot(Kind,Upshot), needed(P,Q,Need).

% A corner is cut off unless diagonals join it to the frame.
inner(P) :- corner(P), #count { C : touches(P,C,_) } = 4.
owner(First,P) :- group(First,P).
owner(P,P) :- corner(P), not joined(P,_).
adrift(First) :- owner(First,First), inner(P) : owner(First,P).
exits(First,Sum) :- adrift(First), Sum = #sum { K,P : owner(First,P), to_go(P,K,_);
                                                1,P,C : owner(First,P), not number(P,_), touches(P,C,_), empty(C) }.
region(corners(both(One,Other)),corner(P)) :- named(corners(both(One,Other))), owner((One;Other),P).

% Two 1s on a diagonal: a line between {clue(corner(P))} and {clue(corner(Q))} would complete both, and the diagonals
% round them would form a loop.
rule_in(4, label(C,W)) :- open(label(C,V)), diagonal(C,V,P,Q), number(P,1), number(Q,1), inner(P), inner(Q), other(V,W).

% Dead ends: one of the diagonals of {C} would join the {corners(both(One,Other))}, and leave them no way on. The
% diagonals round them would then form a loop.
rule_in(5, label(C,W)) :- open(label(C,V)), diagonal(C,V,P,Q), owner(One,P), owner(Other,Q), exits(One,1),
                          exits(Other,1),
                          One != Other, other(V,W).

% Twin cells. A number that needs one line from two cells side by side makes them lean the same way; so two such cells
% give one line to the corner on their other side too.
twins(P,C,D) :- to_go(P,1,2), blank(P,C), blank(P,D), C < D, touches(P,C,V), touches(P,D,W), V != W.
alike(C,D; D,C) :- twins(_,C,D).
alike(C,E) :- alike(C,D), twins(_,D,E), C != E.
alike(C,E) :- alike(C,D), twins(_,E,D), C != E.
one_of(P,C,D) :- blank(P,C), alike(C,D), C < D, blank(P,D), touches(P,C,V), touches(P,D,W), V != W.
both_of(P,C,D) :- blank(P,C), alike(C,D), C < D, blank(P,D), touches(P,C,V), touches(P,D,V).
region(cells(alike(C)),(C;D)) :- named(cells(alike(C))), alike(C,D).

% Twins: the numbers between the {cells(alike(C))} make them all lean the same way. So two of them give
% {clue(corner(P))} exactly one line, which {Upshot}.
rule_in(6, M) :- one_of(P,C,D), to_go(P,1,_), blank(P,E), E != C, E != D, away(P,E,M),
                 Upshot = "is all that it still needs".
rule_in(6, M) :- one_of(P,C,D), to_go(P,K,K+1), blank(P,E), E != C, E != D, toward(P,E,M),
                 Upshot = "leaves it needing its other cells".

% Twins: the numbers between the {cells(alike(C))} make them all lean the same way. So two of them give
% {clue(corner(P))} two lines or none, and it {Upshot}.
rule_in(6, M) :- both_of(P,C,D), to_go(P,1,_), away(P,(C;D),M), Upshot = "needs only one more".
rule_in(6, M) :- both_of(P,C,D), to_go(P,K,K+1), toward(P,(C;D),M), Upshot = "cannot spare two".
