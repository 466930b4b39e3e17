% Colours the squares between the cells' centres inside or outside the loop, so that a step is a change of colour.
%
% It has the input and output of rules.lp, and is run in the same way.
%
% Options --trans-ext=dynamic --lookahead=atom,1 --eq=0

%@ default

#include "common/faces.lp".
#include "common/sight.lp".
#defined clue/2.

% Generate

free(R,C) :- cell((R,C)), not clue((R,C),_).
{ dark(R,C) } :- free(R,C).

% Define

points(H,W) :- size(H,W).

% Of two free cells side by side, at least one is on the loop.
likely(R,C+(0;1)) :- (R,C) = #min { (Row,Column) : free(Row,Column), free(Row,Column+1) }.

blocked(R,C) :- clue((R,C),_).
blocked(R,C) :- dark(R,C).

looks(C,Way) :- clue(C,(_,Way)).
opaque(C) :- clue(C,"@").

step((R,C),(R,C+1)) :- across(R,C).
step((R,C),(R+1,C)) :- down(R,C).
shaded((R,C)) :- dark(R,C).

% Test

% The loop avoids clues and shaded cells.
:- blocked(R,C), across(R,C-(0;1)).
:- blocked(R,C), down(R-(0;1),C).

% It takes two sides of every other cell, so no three are left out.
:- free(R,C), not dark(R,C), not across(R,C), not across(R,C-1), not down(R-Up,C), Up = 0..1.
:- free(R,C), not dark(R,C), not down(R,C), not down(R-1,C), not across(R,C-Left), Left = 0..1.

% Shaded cells are not neighbours.
:- dark(R,C), dark(R+1,C).
:- dark(R,C), dark(R,C+1).

% A clue counts the shaded cells in its direction.
:- clue(C,(N,_)), #count { D : sees(C,D), shaded(D) } != N.

% Display

#show step/2.
#show shaded/1.
