% Techniques for shaded cells that share no side, among unshaded cells that must all be joined.
%
% Input    forces(C,D)     if C were shaded, its neighbours would stay unshaded, and so D would have to be shaded
%          compared(C,D)   the puzzle wants to know whether C and D could both be shaded
% Defines  black(C)        C is shaded
%          white(C)        C is known to stay unshaded
%          free(C)         C is undecided
%          close_off(C,D)  to shade both of these compared cells would part the unshaded cells

#program techniques.

% At a glance, the neighbours of a shaded cell stay unshaded.
ruled_out(shaded(D)) :- drawn(shaded(C)), next_to(C,D).

black(C) :- drawn(shaded(C)).
free(C)  :- open(shaded(C)).
white(C) :- cell(C), not could(shaded(C)), not clue(C,x).

% Shaded cells that meet at their corners make a chain, which is named after its first cell. All that reach the edge of
% the grid count as the one chain `edge`. A chain must never close into a loop.
corner_to((R,C),(R+Y,C+X)) :- cell((R,C)), Y = (-1;1), X = (-1;1), cell((R+Y,C+X)).
at_edge((R,C)) :- cell((R,C)), size(H,W), H > 1, W > 1, R * C * (H-1-R) * (W-1-C) = 0.
is_whole :- size(H,W), #count { C : cell(C), not clue(C,x) } = H*W, not wall(_,_).

linked(edge,C) :- black(C), at_edge(C).
linked(C,C)    :- black(C), not black(D) : corner_to(C,D), D < C.
linked(From,D) :- linked(From,C), corner_to(C,D), black(D).
renamed(From)  :- linked(From,C), linked(Other,C), Other < From.
chain(First,C) :- linked(First,C), not renamed(First).

% The undecided cell C would join a chain by way of the cell D, or of the edge itself.
meets(C,First,D)   :- is_whole, free(C), corner_to(C,D), chain(First,D).
meets(C,edge,edge) :- is_whole, free(C), at_edge(C).

% These cells are joined to the cell From through corners.
branch(From,From) :- named(cells(chain(One,Other))), From = (One;Other), black(From).
branch(From,D)    :- branch(From,C), corner_to(C,D), black(D).
region(cells(chain(One,Other)),C) :- named(cells(chain(One,Other))), From = (One;Other), branch(From,C).

% No wall: shading {C} would complete a wall with the shaded {cells(chain(One,Other))}, from edge to edge. That would
% part the unshaded cells.
rule_out(2, shaded(C)) :- meets(C,edge,One), meets(C,edge,Other), One < Other.

% No ring: shading {C} would close a ring with the shaded {cells(chain(One,Other))}, and shut unshaded cells in.
rule_out(2, shaded(C)) :- meets(C,First,One), meets(C,First,Other), One < Other, First != edge.

close_off(C,D) :- compared(C,D), corner_to(C,D), meets(C,First,_), meets(D,First,_).
close_off(C,D) :- compared(C,D), C != D, meets(C,One,_), meets(D,One,_), meets(C,Other,_), meets(D,Other,_),
                  One < Other.

compared(C,D) :- forces(C,D).
compared(D,E) :- forces(C,D), forces(C,E), D < E.
