% Looks only for paths that are pulled taut and lie as low as they can. It loses answers, so it never counts.
%
% Look inside a corner of a path, at the cell on the diagonal. If the path turns back into that cell, it can be cut
% short. If the cell is empty, the corner can be flipped into it. Cut and flip downwards for as long as you can, and
% inside every upper corner lies a clue, or a corner that points the same way.
%
%     ┌───
%     │ ┌─
%     │ │ 3
%
% Options --trans-ext=dynamic --heuristic=domain --solve-limit=1000000

#include "../bits.lp".

% The path leaves the cell downwards (1) or upwards (-1), and to the right (1) or the left (-1).
corner((R,C),Down,Right) :- link((R,C),(R+Down,C)), link((R,C),(R,C+Right)), Down = (-1;1), Right = (-1;1).

:- corner((R,C),1,Right), free((R+1,C+Right)), not corner((R+1,C+Right),1,Right).

% No path turns straight back.
:- step((R,C),(R,C+1)), step((R+1,C),(R+1,C+1)), step((R,C+Side),(R+1,C+Side)), Side = 0..1.
:- step((R,C),(R+1,C)), step((R,C+1),(R+1,C+1)), step((R+Side,C),(R+Side,C+1)), Side = 0..1.

% Most puzzles leave few cells empty, or none.
#heuristic used(C) : free(C). [1,true]
