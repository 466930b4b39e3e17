% What players of Galaxies know. A galaxy is named after the clue of its dot. Two cells are opposite if half a turn
% about the dot swaps them.

#program techniques.

side(C,D,fence(C,D); D,C,fence(C,D)) :- edge(C,D).
opposite(I,(R,C),(Rows-R,Columns-C)) :- turn(I,Rows,Columns), free((R,C)), free((Rows-R,Columns-C)).
opposite(I,(R,C),(Rows-R,Columns-C)) :- turn(I,Rows,Columns), under(I,(R,C)).

% At a glance, a galaxy owns the cells under its dot, those that crosses join to them, and the cells opposite these.
% No line runs between two of its cells; under the dot, that needs no cross.
owns(I,C) :- under(I,C).
owns(I,D) :- owns(I,C), side(C,D,Side), ruled_out(Side).
owns(I,D) :- owns(I,C), opposite(I,C,D).
ruled_out(fence(C,D)) :- owns(I,C), edge(C,D), owns(I,D), free((C;D)).
region(galaxy(I),C) :- named(galaxy(I)), owns(I,C).

% The side from C to D leads out of the galaxy I, and the side from E to F lies opposite.
facing(I,C,D,(Rows-R,Columns-K),(Rows-S,Columns-L)) :-
    owns(I,C), next_to(C,D), not owns(I,D), turn(I,Rows,Columns), C = (R,K), D = (S,L).
closed(E,F) :- facing(_,_,_,E,F), side(E,F,Side), drawn(Side).
closed(E,F) :- facing(_,_,_,E,F), not cell(F).

meets(I,J,C,D) :- owns(I,C), side(C,D,Side), not drawn(Side), owns(J,D), I != J.
item(neighbours(I),galaxy(J)) :- named(neighbours(I)), meets(I,J,_,_).

% Different dots: each region has only one dot, so a line parts {galaxy(I)} from {all(neighbours(I))}.
rule_in(1, fence(C,D)) :- meets(I,_,C,D).

region(border(I),side(E,F)) :- named(border(I)), facing(I,C,D,E,F), closed(E,F), side(C,D,Side), not drawn(Side).

% Mirror: {galaxy(I)} ends at {border(I)}, and looks the same after half a turn about its dot. So it ends on the
% opposite side too.
rule_in(1, fence(C,D)) :- facing(I,C,D,E,F), closed(E,F).

% A galaxy may take a cell if no other owns it or its opposite.
unowned(C) :- cell(C), not owns(_,C).
may_take(I,C) :- unowned(C), opposite(I,C,D), unowned(D).
growing(I) :- owns(I,C), side(C,D,Side), may_take(I,D), not drawn(Side).
only_taker(I,C) :- may_take(I,C), growing(I), #count { J : may_take(J,C), growing(J) } = 1.
claims(I,D) :- owns(I,C), next_to(C,D), only_taker(I,D).
region(cells(claims(I)),C) :- named(cells(claims(I))), claims(I,C).

% Only one opposite: no galaxy but {galaxy(I)} can take the {cells(claims(I))}. Any other is shut in, or would need
% an opposite cell that is taken or off the grid.
rule_out(3, fence(C,D)) :- claims(I,C), next_to(C,D), owns(I,D).

% A galaxy reaches the cells that it may take and can get to without crossing a line, on either side of its dot.
enters(I,D) :- reaches(I,C), side(C,D,Side), may_take(I,D), not drawn(Side).
reaches(I,C) :- owns(I,C).
reaches(I,C) :- enters(I,C), opposite(I,C,D), enters(I,D).
lone(I,C) :- enters(I,C), reaches(I,C), #count { J : reaches(J,C) } = 1.

% The lone cells that are joined to a galaxy through other lone cells.
gains(I,D) :- owns(I,C), next_to(C,D), lone(I,D).
gains(I,D) :- gains(I,C), next_to(C,D), lone(I,D).
held(I,C) :- gains(I,C).
held(I,C) :- gains(I,_), owns(I,C).
region(cells(gains(I)),C) :- named(cells(gains(I))), gains(I,C).

% Only one dot: no galaxy but {galaxy(I)} can take the {cells(gains(I))}. Any other cannot get there, or would need an
% opposite cell that is taken or off the grid.
rule_out(4, fence(C,D)) :- gains(I,C), next_to(C,D), held(I,D).

% A lone cell further off still brings its opposite with it, which no other galaxy can then have.
distant(I,C) :- lone(I,C), not gains(I,C).
bypass(I,Gate,C) :- gate(I,Gate), owns(I,C).
bypass(I,Gate,D) :- bypass(I,Gate,C), side(C,D,Side), reaches(I,D), not drawn(Side), D != Gate, not opposite(I,Gate,D).
gate(I,Gate) :- distant(I,_), owns(I,C), next_to(C,Gate), reaches(I,Gate), unowned(Gate).
beyond(I,Gate,C) :- gate(I,Gate), distant(I,C), not bypass(I,Gate,C).

% Corridor: only {galaxy(I)} can take {Far}. Every way there leads through {Gate} or the cell opposite, so it takes
% both.
rule_out(7, fence(C,Gate)) :- beyond(I,Gate,Far), Far <= Other : beyond(I,Gate,Other); owns(I,C), next_to(C,Gate).

% Far cell: only {galaxy(I)} can take {Far}, so it takes the opposite {C} too. A line then parts that cell from
% {galaxy(J)}.
rule_in(7, fence(C,D)) :- distant(I,Far), opposite(I,Far,C), next_to(C,D), owns(J,D), J != I.

item(out_of_reach(I,C),D) :- named(out_of_reach(I,C)), next_to(C,D), not reaches(I,D).

% Far cell: no galaxy but {galaxy(I)} can get to {C} with an opposite cell that is free. It cannot take
% {any(out_of_reach(I,C))}, so a line runs in between.
rule_in(7, fence(C,D)) :- distant(I,C), next_to(C,D), not reaches(I,D).

item(takers(C),galaxy(I)) :- named(takers(C)), reaches(I,C).

% No common dot: {C} can belong only to {any(takers(C))}, and its neighbour {D} only to {any(takers(D))}.
rule_in(8, fence(C,D)) :- edge(C,D), not reaches(I,D) : reaches(I,C).
