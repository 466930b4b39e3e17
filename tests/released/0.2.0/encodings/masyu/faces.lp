% Colours the squares between the cells' centres inside or outside the loop, so that a step is a change of colour.
%
% It has the input and output of rules.lp, and is run in the same way.
%
% Options --lookahead=atom,1 --eq=0

%@ default

#include "common/faces.lp".
#defined clue/2. #defined wall/2.

% Define

points(H,W) :- size(H,W).
white(R,C) :- clue((R,C),w).
black(R,C) :- clue((R,C),b).
likely(R,C) :- (R,C) = #min { Pearl : clue(Pearl,(w;b)) }.

step((R,C),(R,C+1)) :- across(R,C).
step((R,C),(R+1,C)) :- down(R,C).

% Test

% The loop goes straight through a white pearl, either across or down.
:- white(R,C), across(R,C), not across(R,C-1).
:- white(R,C), across(R,C-1), not across(R,C).
:- white(R,C), down(R,C), not down(R-1,C).
:- white(R,C), down(R-1,C), not down(R,C).
:- white(R,C), across(R,C), down(R,C).
:- white(R,C), not across(R,C), not down(R,C).

% It turns just before a white pearl, or just after it.
:- white(R,C), across(R,C-2), across(R,C), across(R,C+1).
:- white(R,C), down(R-2,C), down(R,C), down(R+1,C).

% A black pearl has one arm across and one arm up or down.
:- black(R,C), across(R,C), across(R,C-1).
:- black(R,C), down(R,C), down(R-1,C).
:- black(R,C), not across(R,C), not across(R,C-1).
:- black(R,C), not down(R,C), not down(R-1,C).

% Each arm is two steps long.
:- black(R,C), across(R,C), not across(R,C+1).
:- black(R,C), across(R,C-1), not across(R,C-2).
:- black(R,C), down(R,C), not down(R+1,C).
:- black(R,C), down(R-1,C), not down(R-2,C).

% The loop crosses no wall, and stays on the grid.
:- wall(C,D), step(C,D).
:- clue(C,x), step(C,_).
:- clue(C,x), step(_,C).

% Display

#show step/2.
