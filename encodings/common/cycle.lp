% Lines between points form one closed loop. The points may be cells, or the corners of cells.
%
% Input    line(P,Q)   a line joins the points P and Q, each a (Row,Column) from 0
% Defines  link(P,Q)   the same, both ways round
%          on_loop(P)  the loop passes through P

#include "first.lp".

link(P,Q) :- line(P,Q).
link(Q,P) :- line(P,Q).
on_loop(P) :- link(P,_).

% The loop neither ends nor branches.
:- on_loop(P), #count { Q : link(P,Q) } != 2.

point_of(loop,P) :- on_loop(P).
loop_reached(P) :- first_of(loop,P).
loop_reached(Q) :- loop_reached(P), link(P,Q).

% There is a loop.
:- not on_loop(_).

% There is only one loop.
:- on_loop(P), not loop_reached(P).
