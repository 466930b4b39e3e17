% What players of Numberlink know. Most of it rests on the setters' conventions, which lemmas.lp calls `tidy`.

#include "common/techniques-closing.lp".
#include "common/techniques-steps.lp".

#program techniques.

never_closes.
terminal(C) :- end(C,_).
visited(C,"no cell stays empty") :- cell(C), not clue(C,_), fill = 1.
visited(C,"by custom the lines fill the grid") :- cell(C), not clue(C,_), fill != 1, tidy.

% The line that ends at E comes from the number N.
bears(E,N) :- piece(E,C), end(C,N).

% At a glance, two different numbers are not joined.
ruled_out(step(C,D)) :- mark(step(C,D)), end(C,N), end(D,M), N != M.

% Same number: by custom no line touches itself. {E} and {F} lie side by side and both belong to the {N}, so they join.
rule_in(1, M) :- tidy, meets(E,_,F,M), E < F, bears(E,N), bears(F,N).

% A line turns at P. The cell inside that bend may not go back towards either arm of it.
inside_bend(P,Q,M) :- tidy, on(P,Way), on(P,(Way+1) \ 4), ahead(P,Way,A), ahead(A,(Way+1) \ 4,Q),
                      arm(Q,((Way+2) \ 4; (Way+3) \ 4),M).

% Corner: the line turns at {P}, and by custom makes no U-turn. So {Q}, inside that bend, must turn the same way.
rule_in(2, M) :- inside_bend(P,Q,_), not terminal(Q), arm(Q,_,M), not inside_bend(P,Q,M),
                 #count { Any : inside_bend(P,Q,Any) } = 2.

region(cells(square(S)),(C;D)) :- named(cells(square(S))), square(S,(C,D)).

% No U-turn: by custom no line touches itself, and a third line among the {cells(square(S))} would make one.
rule_out(2, step(C,D)) :- tidy, square(S,(C,D)), #count { A,B : square(S,(A,B)), drawn(step(A,B)) } = 2.

strangers(E,F,M) :- meets(E,_,F,M), bears(E,N), bears(F,Other), N != Other.
own_way(E,M) :- strangers(E,_,_), free(E,Way), arm(E,Way,M), not strangers(E,_,M).

% Other numbers: {line(E)} belongs to the {N}, and must not run into another number. So it has only one way left at {E}.
rule_in(2, M) :- own_way(E,M), #count { Any : own_way(E,Any) } = 1, bears(E,N), end(F,_) : strangers(E,F,_).

% Other numbers: {line(E)} belongs to the {N}, so it must not run into the {Other} at {F}.
rule_out(2, M) :- strangers(E,F,M), bears(E,N), end(F,Other).

% Other lines: {line(E)} belongs to the {N}, and must not run into another number or its line. So it has only one way
% left at {E}.
rule_in(4, M) :- own_way(E,M), #count { Any : own_way(E,Any) } = 1, bears(E,N).

% Other lines: {line(E)} and {line(F)} belong to different numbers, so they must not join.
rule_out(4, M) :- strangers(E,F,M), E < F.

% A cell with two ways would join the lines at their ends.
bridge(P,E,F) :- point(P,_), not on(P,_), not terminal(P), #count { Any : free(P,Any) } = 2,
                 free(P,Way), ahead(P,Way,E), free(P,Other), ahead(P,Other,F), E < F.

% No passage: {P} has only two ways, which lead to the different numbers of {line(E)} and {line(F)}. So it stays empty.
rule_out(4, M) :- bridge(P,E,F), bears(E,N), bears(F,Other), N != Other, arm(P,_,M).

% Not both numbers: {Why}, and {P} has three ways left. Two of them lead to the {N} and the {Other}, which it must not
% join. So it takes the third.
rule_in(4, M) :- visited(P,Why), not on(P,_), #count { Any : free(P,Any) } = 3, free(P,Way), ahead(P,Way,E), bears(E,N),
                 free(P,Second), ahead(P,Second,F), bears(F,Other), N < Other,
                 free(P,Third), Third != Way, Third != Second, arm(P,Third,M).

% The cells that the number N has so far, apart from its loose ends.
body(N,P) :- bears(E,N), piece(E,P), P != E.

% No touching: by custom no line touches itself, so {line(E)} cannot go on to {Q}, beside another cell of its own.
rule_out(3, M) :- tidy, loose(E), free(E,Way), ahead(E,Way,Q), arm(E,Way,M), next_to(Q,P), piece(E,P), through(P).
rule_out(3, M) :- tidy, bears(E,N), free(E,Way), ahead(E,Way,Q), arm(E,Way,M), next_to(Q,P), body(N,P), not bears(Q,N).

% Where the number N could go from its loose end E, if it began with the line M.
first_step(E,N,M,Q) :- bears(E,N), N != "?", free(E,Way), arm(E,Way,M), ahead(E,Way,Q).
roams(E,N,M,Q) :- first_step(E,N,M,Q).
roams(E,N,M,R) :- roams(E,N,M,Q), passable(N,Q), onward(Q,R), R != E.
onward(Q,R) :- free(Q,Way), ahead(Q,Way,R), not numbered(Q).
onward(Q,R) :- tip(Q,R), not numbered(Q).
numbered(Q) :- bears(Q,_).
touching(N,Q) :- tidy, body(N,P), next_to(P,Q).
passable(N,Q) :- bears(_,N), onward(Q,_), not touching(N,Q).
region(cells(beyond(E,M)),Q) :- named(cells(beyond(E,M))), roams(E,N,M,Q), passable(N,Q).
leads_home(E,M) :- roams(E,N,M,Q), bears(Q,N).

manner("could reach") :- not tidy.
manner("could reach, without touching itself against the custom,") :- tidy.

% Wrong way: beyond {Q}, {line(E)} {Could} only the {cells(beyond(E,M))}, and never the other {N}.
rule_out(5, M) :- first_step(E,N,M,Q), passable(N,Q), not leads_home(E,M), manner(Could).
