% What players of Battleships know.

#program techniques.

drawn(shaded(C)) :- clue(C,V), V != "~".

% At a glance, there is water at the corners of a ship cell, round a circle, and behind the round side of an end.
ruled_out(shaded((R+Down,C+Right))) :- drawn(shaded((R,C))), Down = (-1;1), Right = (-1;1).
ruled_out(shaded(D)) :- clue(C,o), next_to(C,D).
ruled_out(shaded((R-Down,C-Right))) :- clue((R,C),V), goes_on(V,Down,Right).

afloat(C) :- drawn(shaded(C)).
free(C)   :- open(shaded(C)).
maybe(C)  :- afloat(C).
maybe(C)  :- free(C).

% A row or a column wants N ship cells, and lacks K of them.
in_line(row(R),(R,C); column(C),(R,C)) :- cell((R,C)).
wants(row(R),N)    :- outside_clue(left,R,N).
wants(column(C),N) :- outside_clue(top,C,N).
lacks(Line,N-K) :- wants(Line,N), K = #count { C : in_line(Line,C), afloat(C) }.
region(cells(free(Line)),C) :- named(cells(free(Line))), in_line(Line,C), free(C).

% End piece: the ship goes on from the flat side of the piece in {(R,C)}.
rule_in(1, shaded((R+Down,C+Right))) :- clue((R,C),V), goes_on(V,Down,Right).

% Empty line: {Line} has no ship cells.
rule_out(1, shaded(C)) :- wants(Line,0), in_line(Line,C).

% Full line: {Line} has its {count(N,"ship cell")} already, so the rest of it is water.
rule_out(1, shaded(C)) :- lacks(Line,0), wants(Line,N), N > 0, in_line(Line,C).

% Just enough room: {Line} lacks {count(K,"ship cell")}, and only the {cells(free(Line))} can still be part of a ship.
rule_in(2, shaded(C)) :- lacks(Line,K), #count { D : in_line(Line,D), free(D) } = K, in_line(Line,C), free(C).

heading(horizontally,0,1; vertically,1,0).

% Middle piece: the ship through {(R,C)} has no room to lie {Blocked}, so it lies {Way} and goes on to both sides.
rule_in(2, shaded((R+Side*Down,C+Side*Right))) :-
       clue((R,C),m), heading(Way,Down,Right), heading(Blocked,Right,Down), Side = (-1;1),
       End = (-1;1), not maybe((R+End*Right,C+End*Down)).

% A hull is a line of ship cells that is as long as it has been drawn. One of a single cell counts as horizontal.
begun((R,C),Way,1) :- afloat((R,C)), heading(Way,Down,Right), not afloat((R-Down,C-Right)).
begun((R,C),Way,L+1) :- begun((R,C),Way,L), heading(Way,Down,Right), afloat((R+L*Down,C+L*Right)).
hull(C,Way,L) :- begun(C,Way,L), L > 1, not begun(C,Way,L+1).
hull(C,horizontally,1) :- afloat(C), not afloat(D) : next_to(C,D).

% The cells of a ship that would begin in (R,C), and the cells that it would touch.
spans((R,C),Way,L,(R+K*Down,C+K*Right)) :-
    cell((R,C)), heading(Way,Down,Right), L = 1..5, cell((R+(L-1)*Down,C+(L-1)*Right)), K = 0..L-1.
touches(First,Way,L,D) :- spans(First,Way,L,(R,C)), D = (R-1..R+1,C-1..C+1), cell(D), not spans(First,Way,L,D).
region(ship(First,Way,L),C) :- named(ship(First,Way,L)), spans(First,Way,L,C).

% A hull may grow into the cell D. One that cannot is a finished ship. The fleet misses K ships of the length L.
grows(First,Way,L,D) :- hull(First,Way,L), spans(First,Way,L,C), next_to(C,D), free(D).
finished(First,Way,L) :- hull(First,Way,L), not grows(First,Way,L,_).
missing(L,N-K) :- fleet(L,N), K = #count { First : finished(First,_,L) }.
wanted(L) :- missing(L,K), K > 0.

% Longest ship: no longer ship is missing, so {ship(First,Way,L)} ends after {count(L,cell)}.
rule_out(3, shaded(D)) :- grows(First,Way,L,D), M <= L : wanted(M).

% Too short: no more ships of {count(L,cell)} are missing, and {ship(First,Way,L)} can grow in only one way.
rule_in(3, shaded(D)) :- grows(First,Way,L,D), not wanted(L), #count { E : grows(First,Way,L,E) } = 1.

% No more circles: no more ships of one cell are missing, and {C} has only water beside it.
rule_out(3, shaded(C)) :- free(C), not wanted(1), not maybe(D) : next_to(C,D).

% Too long: a ship cell in {C} would join the cells beside it into a ship longer than any that is missing.
rule_out(4, shaded(C)) :- grows(One,_,L,C), grows(Other,_,M,C), One < Other, K <= L+M : wanted(K).

% Corners: {Line} lacks {count(K,"ship cell")} among the {cells(free(Line))}. A ship cell in {(R,C)} would touch so many
% of them at its corners that too few were left.
rule_out(5, shaded((R,C))) :-
    free((R,C)), Line = (row(R-1); row(R+1); column(C-1); column(C+1)), lacks(Line,K),
    #count { (S,D) : in_line(Line,(S,D)), free((S,D)), (|S-R|,|D-C|) != (1,1) } < K.

% A berth is a place where a missing ship could lie, without adding more to its line than that lacks.
too_many(First,Way,L) :- wanted(L), spans(First,Way,L,First), in_line(Line,First), lacks(Line,K),
                         #count { C : spans(First,Way,L,C), in_line(Line,C), free(C) } > K.
berth(First,Way,L) :- wanted(L), L > 1, spans(First,Way,L,First), not finished(First,Way,L), not too_many(First,Way,L),
                      maybe(C) : spans(First,Way,L,C); not afloat(D) : touches(First,Way,L,D).
berths(L,B) :- wanted(L), L > 1, B = #count { First,Way : berth(First,Way,L) }.
region(cells(berths(L)),C) :- named(cells(berths(L))), berth(First,Way,L), spans(First,Way,L,C).

% Few berths: the fleet misses {count(K,ship)} of {L} cells. There {plural(B,is,are)} only {count(B,place)} for one,
% within the {cells(berths(L))}, and some cells are covered whichever is used.
rule_in(6, shaded(C)) :- berths(L,B), missing(L,K), free(C),
                         #count { First,Way : berth(First,Way,L), not spans(First,Way,L,C) } < K.

% Beside every berth: the fleet misses {count(K,ship)} of {L} cells. There {plural(B,is,are)} only {count(B,place)} for
% one, within the {cells(berths(L))}, and some cells are touched whichever is used.
rule_out(6, shaded(C)) :- berths(L,B), missing(L,K), free(C),
                          #count { First,Way : berth(First,Way,L), not touches(First,Way,L,C) } < K.
