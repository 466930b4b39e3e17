% Numberlink: join each pair of equal numbers by a line through the centres of cells, across and down. Lines do not
% branch or cross, and no cell is used twice. No line passes through a number.
%
% Input   cell(C)    C = (Row,Column) is a cell
%         clue(C,V)  V is a number, "?" for an end that is joined to another "?", or x where C is no part of the grid
%         wall(C,D)  a wall parts C and D
% Output  step(C,D)  a path joins the neighbours C < D
%
% Run     solve export grid.txt --puzzle numberlink --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ name     arukone
%@ guess
%@ clues    0.. ? x
%@ times    2
%@ usual    7x7
%@ draw     steps as colours
%@ address  numbers numlin numberlink

#const fill = 0.  % with 1, no cell may stay empty

#include "common/grid.lp".
#defined clue/2.

% Generate

{ step(C,D) } :- edge(C,D), not clue(C,x), not clue(D,x).

% Define

link(C,D) :- step(C,D).
link(D,C) :- step(C,D).

% A path carries the number at its end.
end(C,N) :- clue(C,N), N != x.
carries(C,N) :- end(C,N).
carries(D,N) :- carries(C,N), link(C,D).

% Test

% One path ends at each number.
:- end(C,_), #count { D : link(C,D) } != 1.

% Away from the numbers, a path neither ends nor branches.
:- link(C,_), not end(C,_), #count { D : link(C,D) } != 2.

% A path joins equal numbers.
:- end(C,N), carries(C,M), M != N.

% Every line leads to a number.
:- link(C,_), not carries(C,_).

% The paths fill every cell.
:- cell(C), fill = 1, not clue(C,_), not link(C,_).

% Display

#show step/2.
