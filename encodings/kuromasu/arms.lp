% Follows each arm of a number only as far as it could reach, and spreads the unshaded cells from a clue.
%
% It has the input and output of rules.lp, and is run in the same way.

%@ default

#include "common/grid.lp".
#include "common/first.lp".
#defined clue/2.

% Generate

{ shaded(C) } :- cell(C), not clue(C,_).

% Define

% An arm of the number N is followed for N steps, which is one too many.
way(-1,0; 1,0; 0,-1; 0,1).
arm(C,Down,Right,C,N) :- clue(C,N), N != "?", way(Down,Right).
arm(C,Down,Right,Next,Left-1) :- arm(C,Down,Right,(R,K),Left), Left > 0,
                                 Next = (R+Down,K+Right), cell(Next), not shaded(Next).

point_of(start,C) :- clue(C,_).
point_of(start,C) :- cell(C), not shaded(C), not clue(_,_).
reached(C) :- first_of(start,C).
reached(D) :- reached(C), next_to(C,D), not shaded(D).

% Test

% Shaded cells are not neighbours.
:- edge(C,D), shaded(C), shaded(D).

% A number counts the cells that it sees in its row and column, itself included.
:- clue(C,N), N != "?", #count { D : arm(C,_,_,D,_) } != N.

% The unshaded cells are in one piece.
:- cell(C), not shaded(C), not reached(C).

% Display

#show shaded/1.
