% What players of Masyu know: how the loop meets each pearl, the patterns of pearls, and that it must not close early.

#include "common/techniques-loop.lp".
#include "common/techniques-parity.lp".

#program techniques.

white(C) :- clue(C,w).
black(C) :- clue(C,b).
visited(C,"the loop must meet every pearl") :- clue(C,(w;b)).
axis(0,"up and down"; 1,"across").

% At a glance, the loop keeps off holes, goes straight through a white pearl, and turns on a black one.
ruled_out(M) :- clue(C,x), arm(C,_,M).
ruled_out(M) :- white(C), on(C,Way), aside(Way,Side), arm(C,Side,M).
ruled_out(M) :- black(C), on(C,Way), opposite(Way,Back), arm(C,Back,M).

% The two steps of a black pearl's leg, and those through a white pearl.
leg(C,Way,M) :- black(C), arm(C,Way,M).
leg(C,Way,M) :- black(C), ahead(C,Way,D), arm(D,Way,M).
passage(C,Way \ 2,M) :- white(C), arm(C,Way,M).

% White pearl: the loop goes straight through the pearl at {C}, and one way is blocked there.
rule_in(1, M) :- white(C), not on(C,_), shut(C,Way), passage(C,(Way+1) \ 2,M).

% Black pearl: the line from the pearl at {C} must go straight on through the next cell.
rule_in(1, M) :- black(C), on(C,Way), leg(C,Way,M).

no_room(C,Way) :- black(C), shut(C,Way).
no_room(C,Way) :- black(C), ahead(C,Way,D), shut(D,Way).
no_room(C,Way) :- black(C), ahead(C,Way,D), aside(Way,Side), on(D,Side).
no_room(C,Way) :- black(C), ahead(C,Way,D), black(D).
item(blocked(C),Word) :- named(blocked(C)), no_room(C,Way), opposite(Way,Back), leg(C,Back,M), open(M),
                         way(Way,_,_,Word).

% Black pearl: the pearl at {C} needs two straight legs, each two cells long: one across, and one up or down. It has no
% room for one that goes {any(blocked(C))}.
rule_in(1, M) :- no_room(C,Way), opposite(Way,Back), leg(C,Back,M).

% Three white pearls: if the loop ran along the {cells(B,C,D)}, it could not turn beside the middle one. So it crosses
% each.
rule_in(2, M) :- white(C), ahead(C,Way,B), white(B), Way < 2, ahead(C,Way+2,D), white(D), passage((B;C;D),1-Way,M).

% Coming from C this way, the loop could not turn in the next cell.
no_turn(C,Way) :- white(C), ahead(C,Way,D), white(D).
no_turn(C,Way) :- white(C), ahead(C,Way,D), on(D,Way).
no_turn(C,Way) :- white(C), ahead(C,Way,D), shut(D,(Way+1) \ 4), shut(D,(Way+3) \ 4).

% No room to turn: if the loop went {Along} through the white pearl at {C}, it could turn on neither side of it.
rule_in(2, M) :- no_turn(C,Way), no_turn(C,Way+2), axis(Way,Along), passage(C,1-Way,M).

must_turn(C,D,Way) :- no_turn(C,Back), on(C,Back), opposite(Back,Way), on(C,Way), ahead(C,Way,D).

% White pearl: the loop goes straight on one side of the pearl at {C}, so it must turn on the other, at {D}. Only one
% turn is left there.
rule_in(2, M) :- must_turn(C,D,Way), aside(Way,Side), shut(D,Side), opposite(Side,Other), arm(D,Other,M).

% White pearl: the loop goes straight on one side of the pearl at {C}, so it must turn on the other.
rule_out(2, M) :- must_turn(C,D,Way), arm(D,Way,M).

% Black between whites: a leg of the black pearl at {C} cannot pass between the white {cells(One,Other)}, as the loop
% would then have to touch itself to turn beside them. So it goes the opposite way.
rule_in(3, M) :- black(C), ahead(C,Way,D), ahead(D,(Way+1) \ 4,One), white(One), ahead(D,(Way+3) \ 4,Other),
                 white(Other), opposite(Way,Back), leg(C,Back,M).

% Black facing whites: a leg of the black pearl at {C} would run straight into the white pearl at {E}. The loop could
% not turn behind that, at {F}, either. So the leg goes the opposite way.
rule_in(3, M) :- black(C), ahead(C,Way,D), ahead(D,Way,E), no_turn(E,Way), ahead(E,Way,F), opposite(Way,Back),
                 leg(C,Back,M).

% Where a leg would end, the loop must be able to go on.
crowded(C,Way,E) :- black(C), free(C,Way), ahead(C,Way,D), ahead(D,Way,E), black(E), on(E,Way).
crowded(C,Way,E) :- black(C), free(C,Way), ahead(C,Way,D), ahead(D,Way,E), white(E), shut(E,Way).

% Blocked leg: a leg of the black pearl at {C} that went {Word} could not go on at the pearl in {E}. So it goes the
% opposite way.
rule_in(3, M) :- crowded(C,Way,E), way(Way,_,_,Word), opposite(Way,Back), leg(C,Back,M).

% No early loop: the two ends of {line(E)} must not join, as that loop would leave out the rest. So the end at {E} has
% only one way left.
rule_in(4, M) :- only_way(E,M).

% No early loop: the two ends of {line(E)} must not join, as that loop would leave out the rest.
rule_out(4, M) :- closes_early(E,F,M), E < F.

% No early loop: a leg of the black pearl at {C} that went {Word} would close {line(C)}, and leave out the rest. So it
% goes the opposite way.
rule_in(4, M) :- black(C), tip(C,E), free(C,Way), ahead(C,Way,D), not on(D,_), ahead(D,Way,E), lacks(C,K), K > 1,
                 way(Way,_,_,Word), opposite(Way,Back), leg(C,Back,M).

% No early loop: going {Along} through the white pearl at {C} would close {line(E)}, and leave out the rest.
rule_in(4, M) :- closes_at(C,E,Way,Back), white(C), opposite(Way,Back), axis(Way \ 2,Along), passage(C,(Way+1) \ 2,M).
