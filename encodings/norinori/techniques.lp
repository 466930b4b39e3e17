% What players of Norinori know. A cell is free if it is undecided, and a half is a shaded cell that lacks its partner.

#program techniques.

black(C) :- drawn(shaded(C)).
lacks(Room,2-K) :- room(Room), K = #count { C : black(C), room(C,Room) }.
region(room(Room),C) :- named(room(Room)), room(C,Room).

% At a glance, a cell stays unshaded in a room that has its two, beside a domino, between two shaded cells, and where
% all its neighbours stay unshaded.
ruled_out(shaded(C)) :- lacks(Room,0), room(C,Room), not black(C).
ruled_out(shaded(E)) :- black(C), next_to(C,D), black(D), next_to(D,E), E != C.
ruled_out(shaded(D)) :- black(C), next_to(C,D), next_to(D,E), black(E), E != C.
ruled_out(shaded(C)) :- cell(C), ruled_out(shaded(D)) : next_to(C,D), not clue(D,x).

free(C) :- open(shaded(C)).
free(Room,C) :- free(C), room(C,Room).
space(Room,N) :- lacks(Room,K), K > 0, N = #count { C : free(Room,C) }.
half(C) :- black(C), not black(D) : next_to(C,D).
exit(C,D) :- half(C), next_to(C,D), free(D).
region(cells(exits(C)),D) :- named(cells(exits(C))), exit(C,D).

% Last cells: {room(Room)} still needs {count(K,"shaded cell")}, and has only {count(K,"free cell")}.
rule_in(1, shaded(C)) :- lacks(Room,K), space(Room,K), free(Room,C).

% Only partner: the shaded cell at {C} must become a domino, and has only one free neighbour.
rule_in(1, shaded(D)) :- exit(C,D), #count { E : exit(C,E) } = 1.

% The dominoes that could still be laid, from either end. Each keeps clear of the other shaded cells.
may_pair(C,D; D,C) :- exit(C,D).
may_pair(C,D) :- free(C), next_to(C,D), free(D), not exit(_,C), not exit(_,D).
too_many(C,D) :- may_pair(C,D), free(Room,C), free(Room,D), lacks(Room,1).
domino(C,D) :- may_pair(C,D), not too_many(C,D).

% No partner: {C} has no neighbour to make a domino with. Each is unshaded, lies beside a shaded cell, or would be one
% too many for the room.
rule_out(2, shaded(C)) :- free(C), not domino(C,_).

% Corner: the partner of the shaded cell at {C} is one of the two {cells(exits(C))}. A cell beside both would touch that
% domino.
rule_out(2, shaded(X)) :- exit(C,D), exit(C,E), D < E, #count { F : exit(C,F) } = 2, next_to(D,X), next_to(E,X).

% Partner within: the shaded cell at {C} can have its partner only in the {cells(exits(C))}. That partner is the last
% shaded cell of {room(Room)}, so the rest of the room stays unshaded.
rule_out(3, shaded(X)) :- exit(C,D), room(D,Room), lacks(Room,1), free(Room,X), not exit(C,X), room(E,Room) : exit(C,E).

% A domino starves a room if it leaves too few of its cells clear.
near(Room,C,D; Room,D,C) :- space(Room,1..6), free(Room,E), next_to(E,C), domino(C,D).
starves(Room,C,D) :- near(Room,C,D), lacks(Room,K),
                     #count { E : free(Room,E), E = (C;D); E : free(Room,E), not next_to(C,E), not next_to(D,E) } < K.
harmless(Room,C,D) :- starves(Room,C,_), domino(C,D), not starves(Room,C,D).

% Starved room: {room(Room)} still needs {count(K,"shaded cell")}. Any domino on {C} would border so many of its free
% cells that too few are left.
rule_out(3, shaded(C)) :- starves(Room,C,_), not harmless(Room,C,_), lacks(Room,K).

item(starving(Room,C),D) :- named(starving(Room,C)), starves(Room,C,D).

% Starved room: {room(Room)} still needs {count(K,"shaded cell")}. If the shaded cell at {C} paired with
% {any(starving(Room,C))}, that domino would leave the room too few free cells. So it has one partner left.
rule_in(3, shaded(D)) :- half(C), harmless(Room,C,D), #count { E : harmless(Room,C,E) } = 1, lacks(Room,K).

% A room gets a whole domino, or else two halves of dominoes that cross its border.
crossing(Room,C,D) :- free(Room,C), lacks(Room,2), domino(C,D), not room(D,Room).
way(Room,C,D) :- free(Room,C), lacks(Room,2), domino(C,D), room(D,Room).
way(Room,C,E) :- crossing(Room,C,D), crossing(Room,E,F), C != E, D != F,
                 not next_to(C,E), not next_to(D,F), not next_to(C,F), not next_to(D,E).

% Needed cell: {room(Room)} needs a whole domino, or halves of two that cross its border and keep clear of each other.
% Without {C}, it could have neither.
rule_in(4, shaded(C)) :- way(Room,C,_), #false : way(Room,D,E), D != C, E != C.

% No second cell: {room(Room)} needs a whole domino, or halves of two that cross its border and keep clear of each
% other. With {C} shaded, no second cell would do.
rule_out(4, shaded(C)) :- free(Room,C), lacks(Room,2), not way(Room,C,_).

% A domino also does harm if it borders all the cells where a half could find its partner.
harms(room(Room),C,D) :- starves(Room,C,D).
harms(Half,C,D; Half,D,C) :- exit(Half,E), next_to(E,C), domino(C,D), C != Half,
                             next_to(D,F) : exit(Half,F), not next_to(C,F).

% A cell that it spares is still lost to its room if each domino from there would touch this one.
beside(C,D,E) :- near(_,C,D), next_to((C;D),E).
lost(Room,C,D,E) :- near(Room,C,D), free(Room,E), not beside(C,D,E), beside(C,D,F) : domino(E,F).
usable(Room,C,D,E) :- lost(Room,C,D,_), free(Room,E), E = (C;D).
usable(Room,C,D,E) :- lost(Room,C,D,_), free(Room,E), not beside(C,D,E), not lost(Room,C,D,E).
harms(room(Room),C,D) :- lost(Room,C,D,_), lacks(Room,K), #count { E : usable(Room,C,D,E) } < K.

harmful(C,D) :- harms(_,C,D).
victim(C,D,Victim) :- harmful(C,D), Victim = #min { V : harms(V,C,D) }.
bearing((R,C),(S,D),Way) :- next_to((R,C),(S,D)), compass(S-R,D-C,Way).
compass(-1,0,"upwards"; 1,0,"downwards"; 0,-1,"to the left"; 0,1,"to the right").
item(harm(C),joined(" ",Way,"it would starve",Victim)) :- named(harm(C)), victim(C,D,Victim), bearing(C,D,Way).

% In the way: the domino of the shaded cell at {C} must leave room for others, but {all(harm(C))}. That leaves one
% direction.
rule_in(5, shaded(D)) :- exit(C,D), harmful(C,_), not harmful(C,D), harmful(C,E) : exit(C,E), E != D.

% In the way: a domino from {C} must leave room for others, but {all(harm(C))}. It has no other direction.
rule_out(5, shaded(C)) :- harmful(C,_), harmful(C,D) : domino(C,D).
