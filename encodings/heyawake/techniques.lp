% What players of Heyawake know.

#include "common/techniques-apart.lp".

#program techniques.

region(room(Room),C) :- named(room(Room)), room(C,Room).

wants(Room,N) :- room_clue(Room,N), N != "?".
lacks(Room,N-K) :- wants(Room,N), K = #count { C : room(C,Room), black(C) }.

% At a glance, a room that has all its shaded cells gets no more.
has_all(Room) :- wants(Room,N), #count { C : room(C,Room), drawn(shaded(C)) } = N.
ruled_out(shaded(C)) :- has_all(Room), room(C,Room), not drawn(shaded(C)).

% A stretch crosses two borders, and so needs a shaded cell. It is bare while it has none.
stretch((First,Last),(First;Last)) :- run(First,_,Last).
stretch((First,Last),C) :- run(First,Way,Last), passes(First,Way,C).
bare(S) :- stretch(S,_), not black(C) : stretch(S,C).
saves(S,C) :- bare(S), stretch(S,C), free(C).
region(cells(stretch(S)),C) :- named(cells(stretch(S))), stretch(S,C).

% Three rooms: the {cells(stretch(S))} cross two borders, so one of them is shaded, and only one still can be.
rule_in(1, shaded(C)) :- saves(S,C), #count { D : saves(S,D) } = 1.

% Just enough room: {room(Room)} lacks {count(K,"shaded cell")}, and has only as many cells that can be shaded.
rule_in(1, shaded(C)) :- lacks(Room,K), #count { D : room(D,Room), free(D) } = K, room(C,Room), free(C).

% The ways to fill a room that has few undecided cells. A way is a binary number, with the digit I for the I-th of them.
few(Room) :- lacks(Room,K), K > 0, #count { C : room(C,Room), free(C) } <= 16.
seat(Room,I,C) :- few(Room), room(C,Room), free(C), I = #count { D : room(D,Room), free(D), D < C }.
next_seats(Room,I,Set) :- seat(Room,I,C), Set = #sum { 2**J : seat(Room,J,D), next_to(C,D) }.
partial(Room,0,0) :- few(Room).
partial(Room,Set+2**I,K+1) :- partial(Room,Set,K), lacks(Room,N), K < N, next_seats(Room,I,Near), 2**I > Set,
                              Set & Near = 0.
way(Room,Set) :- partial(Room,Set,K), lacks(Room,K).
uses(Room,Set,C) :- way(Room,Set), seat(Room,I,C), Set & 2**I != 0.
region(filling(Room,Set),C) :- named(filling(Room,Set)), uses(Room,Set,C).
item(fillings(Room),filling(Room,Set)) :- named(fillings(Room)), way(Room,Set).

% Tight fit: {room(Room)} lacks {count(N,"shaded cell")}, and they fit in only {ways(fillings(Room))} without sharing a
% side. Some cells are shaded in every way, or in none.
rule_in(3, shaded(C)) :- lacks(Room,N), seat(Room,_,C), uses(Room,Set,C) : way(Room,Set).
rule_out(3, shaded(C)) :- lacks(Room,N), seat(Room,_,C), not uses(Room,_,C).

% Beside every way: {room(Room)} lacks {count(N,"shaded cell")}. They fit in {ways(fillings(Room))}, and each of those
% shades a neighbour of {C}.
rule_out(4, shaded(C)) :- lacks(Room,N), borders(Room,_,C), free(C), borders(Room,Set,C) : way(Room,Set).
borders(Room,Set,D) :- uses(Room,Set,C), next_to(C,D).

compared(C,D) :- seat(Room,_,C), seat(Room,_,D), C < D.
parts(Room,Set) :- uses(Room,Set,C), uses(Room,Set,D), close_off(C,D).
parts(Room,Set) :- is_whole, at_edge(_), borders(Room,Set,C), uses(Room,Set,D) : next_to(C,D), not black(D).
safe(Room,Set) :- way(Room,Set), not parts(Room,Set).
risky(Room) :- parts(Room,_).
item(safe(Room),filling(Room,Set)) :- named(safe(Room)), safe(Room,Set).

% Nothing shut in: {room(Room)} lacks {count(N,"shaded cell")}. They fit in only {ways(safe(Room))} without sharing a
% side or parting the unshaded cells. Some cells are shaded in every way, or in none.
rule_in(4, shaded(C)) :- risky(Room), lacks(Room,N), seat(Room,_,C), uses(Room,Set,C) : safe(Room,Set).
rule_out(4, shaded(C)) :- risky(Room), lacks(Room,N), seat(Room,_,C), not uses(Room,Set,C) : safe(Room,Set).

compared(C,D) :- seat(Room,_,D), corner_to(D,C), free(C).
excludes(Room,Set,C) :- borders(Room,Set,C).
excludes(Room,Set,C) :- uses(Room,Set,D), close_off(C,D).
excludes(Room,Set,C) :- is_whole, at_edge(_), borders(Room,Set,Inner), next_to(Inner,C), free(C), not uses(Room,Set,C),
                        uses(Room,Set,D) : next_to(Inner,D), D != C, not black(D).

% Against every way: {room(Room)} lacks {count(N,"shaded cell")}. They can lie in {ways(safe(Room))}. In each, a shaded
% cell in {C} would share a side with one of them, or part the unshaded cells together with them.
rule_out(5, shaded(C)) :- lacks(Room,N), excludes(Room,_,C), free(C), excludes(Room,Set,C) : safe(Room,Set).

% Shading C would leave the stretch S with this many cells that could be shaded, since C fills its room or lies beside.
blocks(C,D) :- free(C), next_to(C,D).
blocks(C,D) :- lacks(Room,1), room(C,Room), free(C), room(D,Room), C != D.
spares(C,S,K) :- blocks(C,D), saves(S,D), not saves(S,C), K = #count { E : saves(S,E), not blocks(C,E) }.

% Needed elsewhere: the {cells(stretch(S))} cross two borders and need a shaded cell. If {C} were shaded, none of them
% could be: each is known to be unshaded, lies beside that cell, or is in the room that it would fill.
rule_out(5, shaded(C)) :- spares(C,S,0).

cause(C,D,S) :- spares(C,S,1), saves(S,D), not blocks(C,D).
forces(C,D) :- cause(C,D,_).

% Closing off: if {C} were shaded, the {cells(stretch(S))}, which cross two borders, would need {D} shaded. These two
% would part the unshaded cells.
rule_out(5, shaded(C)) :- cause(C,D,S), close_off(C,D).

% Two stretches: if {C} were shaded, the {cells(stretch(S))} would need {D} shaded and the {cells(stretch(T))} would
% need {E}. These two would share a side, overfill a room, or part the unshaded cells.
rule_out(6, shaded(C)) :- cause(C,D,S), cause(C,E,T), D < E, blocks(D,E).
rule_out(6, shaded(C)) :- cause(C,D,S), cause(C,E,T), D < E, close_off(D,E).
