% Zip: draw one path through the centres of cells, across and down, that visits every cell exactly once. It starts at
% the lowest number, meets the others in order, and ends at the highest. It crosses no wall.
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
