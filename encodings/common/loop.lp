% One closed loop through the centres of some cells. It crosses no wall.
%
% Chooses  step(C,D)   the loop joins the neighbours C < D
% Defines  link(C,D)   the same, both ways round
%          on_loop(C)  the loop passes through C

#include "grid.lp".
#include "cycle.lp".

{ step(C,D) } :- edge(C,D).
line(C,D) :- step(C,D).
