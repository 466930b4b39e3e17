% What players of Country Road know: how the loop passes a room, and what an unused cell demands across a border.

#include "common/techniques-closing.lp".
#include "common/techniques-parity.lp".

#program techniques.

region(room(Room),C) :- named(room(Room)), room(C,Room).
number(Room,N) :- room_clue(Room,N), N != "?".
gate(Room,C,step(C,D); Other,D,step(C,D)) :- border(C,D), room(C,Room), room(D,Other), mark(step(C,D)), Room != Other.
% A border that ends inside a room is crossed twice by one line, so the count of gates would not hold there.
simple(Room) :- room(Room), several_rooms, 0 = #count { C,D : border(C,D), room(C,Room), room(D,Room) }.
across(C,D; D,C) :- border(C,D).

gates_taken(Room,K) :- simple(Room), K = #count { M : gate(Room,_,M), drawn(M) }.
cells_taken(Room,K) :- number(Room,_), K = #count { C : room(C,Room), on(C,_) }.
unfinished_with(M) :- meets(_,_,_,M), gates_taken(Room,0), not gate(Room,_,M).

% At a glance, a room that the loop has entered and left takes no more gates, and one with its number no more cells.
ruled_out(M) :- gates_taken(Room,2), gate(Room,_,M), not drawn(M).
ruled_out(M) :- number(Room,N), cells_taken(Room,N), room(C,Room), not on(C,_), arm(C,_,M).

usable(C) :- free(C,_).
usable(C) :- on(C,_).
needs_all(Room) :- number(Room,N), #count { C : room(C,Room), usable(C) } = N.
visited(C,joined(" ",room(Room),"needs all the cells that are left to it")) :- needs_all(Room), room(C,Room), usable(C).
visited(C,joined("",C," is on the loop, as its neighbour across the border (",D,") is not")) :-
    across(C,D), not usable(D), room(C,Room), not needs_all(Room).

% Two gates: the loop enters and leaves {room(Room)}, and only two ways across its border are left.
rule_in(1, M) :- simple(Room), #count { Any : gate(Room,_,Any), could(Any) } = 2, gate(Room,_,M), open(M).

% No way in and out: the loop passes {room(Room)} only once, and must take more of it than {C}. So the line that has
% entered there cannot leave it at once.
rule_out(2, M) :- gate(Room,C,In), drawn(In), simple(Room), more_than(Room,C), gate(Room,C,M).
more_than(Room,C) :- gate(Room,C,_), number(Room,N), N > 1.
more_than(Room,C) :- gate(Room,C,_), room(D,Room), D != C, wanted(D).

% One way inside: the loop passes {room(Room)} only once, and must take more of it than {C}. So {C}, which is on the
% loop, needs a line within the room, and has only one.
rule_in(2, M) :- wanted(C), more_than(Room,C), simple(Room), arm(C,_,M), open(M), not gate(Room,_,M),
                 #count { Any : arm(C,_,Any), could(Any), not gate(Room,_,Any) } = 1.

% One cell only: the loop takes just one cell of {room(Room)}, so no line runs within it.
rule_out(2, step(C,D)) :- number(Room,1), room(C,Room), mark(step(C,D)), room(D,Room).

% Two gates to one room: if the loop went twice between {room(Room)} and {room(Other)}, it would never reach a third.
rule_out(3, M) :- gate(Room,_,In), drawn(In), gate(Other,_,In), Room < Other, simple(Room), simple(Other),
                  gate(Room,_,M), gate(Other,_,M), #count { Any : room(Any) } > 2.

% The line that ends at E has entered a room, in which its other end lies, and the loop must still visit another.
returning(E,Room) :- tip(E,F), room(F,Room), not room(E,Room), gates_taken(Room,1).
untouched(Room) :- gates_taken(Room,0).

% Back into the room: one end of {line(E)} lies in {room(Room)}. If the other entered it too, neither could leave again,
% and the loop would close too early.
rule_out(4, M) :- returning(E,Room), untouched(_), arm(E,_,M), gate(Room,_,M).

% Of two cells across a border the loop takes one. If one of them cannot do without the other, it takes that other.
depends(C,D) :- across(C,D), not on(C,_), ahead(C,Way,D), free(C,Way), #count { Any : free(C,Any) } = 2.
visited(D,joined(" ","the loop must take one of two cells across a border, and cannot take",C,
                     "without its neighbour")) :-
    depends(C,D), room(D,Room), not needs_all(Room).

% The passes through a small room are listed. A pass is a set of the room's cells, written in binary, with its two ends.
seat(Room,C,K) :- simple(Room), #count { D : room(D,Room) } <= 9, room(C,Room), K = #count { D : room(D,Room), D < C }.
door(Room,C) :- seat(Room,C,_), gate(Room,C,M), could(M).
busy(Room) :- seat(Room,C,_), free(C,_).
inner_line(Room,C,D,M) :- busy(Room), seat(Room,C,_), arm(C,Way,M), could(M), ahead(C,Way,D), room(D,Room).
pass(Room,C,C,2**K,1,none) :- busy(Room), door(Room,C), seat(Room,C,K).
pass(Room,First,D,Set + 2**K,Length+1,(M,Lines)) :- pass(Room,First,C,Set,Length,Lines), inner_line(Room,C,D,M),
                                                    seat(Room,D,K), Set & 2**K = 0, not number(Room,Length).
must_have(Room,Set) :- busy(Room), Set = #sum { 2**K : seat(Room,C,K), wanted(C) }.
long_enough(Room,1..9) :- room(Room), not number(Room,_).
long_enough(Room,N) :- number(Room,N).
whole(Room,(First,Last,Set,Lines)) :- pass(Room,First,Last,Set,Length,Lines), long_enough(Room,Length), First <= Last,
                                      door(Room,Last), must_have(Room,Must), Set & Must = Must.
rest(Room,Pass,Lines) :- whole(Room,Pass), Pass = (_,_,_,Lines).
rest(Room,Pass,Lines) :- rest(Room,Pass,(_,Lines)).
runs(Room,Pass,M) :- rest(Room,Pass,(M,_)).
ends_at(Room,(First,Last,Set,Lines),(First;Last)) :- whole(Room,(First,Last,Set,Lines)).
spoilt(Room,Pass) :- whole(Room,Pass), inner_line(Room,_,_,M), drawn(M), not runs(Room,Pass,M).
spoilt(Room,Pass) :- whole(Room,Pass), gate(Room,C,M), drawn(M), not ends_at(Room,Pass,C).
spoilt(Room,Pass) :- whole(Room,Pass), Pass = (C,C,_,_), #count { M : gate(Room,C,M), could(M) } < 2.
spoilt(Room,Pass) :- ends_at(Room,Pass,C), Pass = (First,Last,_,_), First != Last,
                     #count { M : gate(Room,C,M), drawn(M) } = 2.
fine(Room,Pass) :- whole(Room,Pass), not spoilt(Room,Pass).
item(passes(Room),pass(Room,Pass)) :- named(passes(Room)), fine(Room,Pass).
region(pass(Room,Pass),M) :- named(pass(Room,Pass)), runs(Room,Pass,M).
region(pass(Room,(C,C,Set,none)),C) :- named(pass(Room,(C,C,Set,none))).
passes(Room,K) :- fine(Room,_), K = #count { Pass : fine(Room,Pass) }.
some_run(Room,M) :- fine(Room,Pass), runs(Room,Pass,M).
some_end(Room,C) :- fine(Room,Pass), ends_at(Room,Pass,C).

% Through a room: the loop passes {room(Room)} in one piece, from border to border. Only one way through it suits its
% number, its lines, and the cells that must be on the loop.
rule_in(3, M) :- passes(Room,1), some_run(Room,M).

always_run(Room,M) :- some_run(Room,M), open(M), runs(Room,Pass,M) : fine(Room,Pass).

% Through a room: the loop passes {room(Room)} in one piece, from border to border. Only {ways(passes(Room))}
% through it suit its number, its lines, and the cells that must be on the loop. What they share can be drawn.
rule_in(3, M) :- passes(Room,2..3), always_run(Room,M).

% Through a room: the loop passes {room(Room)} in one piece, from border to border. There are {K} ways through it that
% suit its number, its lines, and the cells that must be on the loop. What they share can be drawn.
rule_in(4, M) :- passes(Room,K), K > 3, always_run(Room,M).

% Out of a room: the loop passes {room(Room)} in one piece, from border to border. Every such way through it ends at
% {C}, which has only one way across the border.
rule_in(4, M) :- some_end(Room,C), gate(Room,C,M), open(M), #count { Any : gate(Room,C,Any), could(Any) } = 1,
                 ends_at(Room,Pass,C) : fine(Room,Pass).

% Through a room: the loop passes {room(Room)} in one piece, from border to border. Only {ways(passes(Room))}
% through it {plural(K,suits,suit)} its number, its lines, and the cells that must be on the loop.
rule_out(4, M) :- passes(Room,K), inner_line(Room,_,_,M), not some_run(Room,M).
rule_out(4, M) :- passes(Room,K), gate(Room,C,M), not some_end(Room,C).
