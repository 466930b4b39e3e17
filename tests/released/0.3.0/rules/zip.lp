% Zip: draw one path through every cell, which meets the numbers in order, from the first to the last.
%
% Input   cell(C)    C = (Row,Column) is a cell
%         clue(C,V)  V is a number, or x where C is no part of the grid
%         wall(C,D)  a wall parts C and D
% Output  step(C,D)  the path joins the neighbours C < D
%
% Run     solve export grid.txt --puzzle zip --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ guess
%@ clues    0.. x
%@ times    1
%@ keep     ends
%@ usual    6x6
%@ draw     clues 0.. as circled

#include "common/grid.lp".
#defined clue/2.

% Generate

{ step(C,D) } :- edge(C,D), not clue(C,x), not clue(D,x).

% Define

link(C,D) :- step(C,D).
link(D,C) :- step(C,D).

number(N) :- clue(_,N), N != x.
follows(N,M) :- number(N), M = #min { K : number(K), K > N }, number(M).
end(C) :- clue(C,N), number(N), not follows(_,N).
end(C) :- clue(C,N), number(N), not follows(N,_).

% A leg of the path sets out from the number N, and goes on up to the next clue.
leg(N,D) :- clue(C,N), link(C,D).
leg(N,D) :- leg(N,C), link(C,D), not clue(C,_).

% Test

% The path ends at the first number and at the last.
:- end(C), #count { D : link(C,D) } != 1.

% The path passes once through every other cell.
:- cell(C), not end(C), not clue(C,x), #count { D : link(C,D) } != 2.

% From each number the path leads to the next.
:- follows(N,M), clue(C,M), not leg(N,C).

% The path is in one piece.
:- cell(C), not clue(C,_), not leg(_,C).

% Display

#show step/2.

% How new Zips are made. Only `solve generate` reads this, with rules.lp.

#program answer.

% The ends of the path always have a number.
{ clue(C,1) : cell(C) } = 1.
{ clue(C,H*W) : cell(C) } = 1 :- size(H,W).

% A path that turns often makes a better puzzle.
turns((R,C)) :- link((R,C),(R,_)), link((R,C),(_,C)).
#heuristic turns(C) : luck(C,L), L < 60. [1,true]

#program clues.

% Any cell may show how far along the path it lies.
arrives(C,C,1) :- clue(C,1).
arrives(D,C,N+1) :- arrives(C,Before,N), link(C,D), D != Before.
fits(C,N) :- arrives(C,_,N).

#program print.

% The numbers that are left count 1, 2, 3 and so on.
printed(C,K) :- clue(C,N), N != x, K = #count { M : clue(_,M), M <= N }.

% Whatever is added below is a rule again.
#program base.
