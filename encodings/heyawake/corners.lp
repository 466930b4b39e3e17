% Counts the corners that a room's shaded cells touch, which tells early how a crowded room must be packed.
%
% Join each shaded cell to its corners, and take the whole frame as one corner. A cycle in that graph would cut the
% unshaded cells in two. So it is a forest, and has fewer edges than nodes, also within each room.
%
% It has the input and output of rules.lp, and is run in the same way.
%
% The option keeps clingo from turning small counts into plain rules, which takes longer here than it saves.
% Options --trans-ext=no

%@ default

#include "heyawake/rules.lp".

% Define

% A cycle may go round a hole in the grid.
hole :- size(H,W), #count { C : cell(C) } < H*W.
crowded(Room,N) :- room_clue(Room,N), N != "?", N > 3, not hole.

corner(Room,(R,C),(R+(0;1),C+(0;1))) :- crowded(Room,_), room((R,C),Room).
inside((R,C)) :- corner(_,_,(R,C)), size(H,W), 0 < R < H, 0 < C < W.
node(Room,C,P) :- corner(Room,C,P), inside(P).
node(Room,C,frame) :- corner(Room,C,P), not inside(P).

% A cell on the frame has fewer than four edges.
saves(C,4-Edges) :- crowded(Room,_), room(C,Room), Edges = #count { P : node(Room,C,P) }.
touched(Room,P) :- node(Room,C,P), shaded(C).

% Test

% Redundant: the N shaded cells and the corners that they touch outnumber their edges.
:- crowded(Room,N), #sum { 1,P : touched(Room,P); Saved,C,cell : room(C,Room), saves(C,Saved), shaded(C) } <= 3*N.
