% One closed loop on a lattice of points, found by colouring the squares between them inside or outside.
% A line is a change of colour. That tells the solver early when a stretch of the loop can no longer close.
%
%     (R,C) ── across(R,C) ── (R,C+1)
%       │
%   down(R,C)   inside(R,C)
%       │
%    (R+1,C)
%
% Input    points(H,W)   there are H rows of W points
%          likely(R,C)   some points, of which at least one is on the loop; the fewer, the faster
% Defines  across(R,C)   the loop leaves the point (R,C) to the right
%          down(R,C)     the loop leaves it downwards

#include "first.lp".
#defined likely/2.

% Generate

{ inside(0..H-2,0..W-2) } :- points(H,W).

% Define

across(R,C)   :- inside(R,C), not inside(R-1,C).
across(R+1,C) :- inside(R,C), not inside(R+1,C).
down(R,C)     :- inside(R,C), not inside(R,C-1).
down(R,C+1)   :- inside(R,C), not inside(R,C+1).

% Follow the loop from one of its points.
start(R,C) :- likely(R,C).
start(0..H-1,0..W-1) :- points(H,W), not likely(_,_).
point_of(loop,(R,C)) :- start(R,C), across(R,C-(0;1)).
point_of(loop,(R,C)) :- start(R,C), down(R,C).

reached(R,C)   :- first_of(loop,(R,C)).
reached(R,C+1) :- reached(R,C), across(R,C).
reached(R,C-1) :- reached(R,C), across(R,C-1).
reached(R+1,C) :- reached(R,C), down(R,C).
reached(R-1,C) :- reached(R,C), down(R-1,C).

% Test

% There is a loop, and only one.
:- not point_of(loop,_).
:- across(R,C), not reached(R,C).
:- down(R,C), not reached(R,C).

% The loop does not branch. One of these would do; all four act sooner.
:- across(R,C), across(R,C-1), down(R,C).
:- across(R,C), across(R,C-1), down(R-1,C).
:- down(R,C), down(R-1,C), across(R,C).
:- down(R,C), down(R-1,C), across(R,C-1).

% Redundant: the loop does not end. This holds before any colour is known.
:- across(R,C),   not across(R,C-1), not down(R,C), not down(R-1,C).
:- across(R,C-1), not across(R,C),   not down(R,C), not down(R-1,C).
:- down(R,C),     not down(R-1,C),   not across(R,C), not across(R,C-1).
:- down(R-1,C),   not down(R,C),     not across(R,C), not across(R,C-1).
