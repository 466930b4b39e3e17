% Nonogram: shade cells so that each row and column has runs of the listed lengths, in that order. At least one unshaded
% cell lies between two runs.
%
% Input   cell(C)                   C = (Row,Column) is a cell
%         outside_list(Side,I,K,N)  run K of the column (top) or row (left) I has N cells; an empty line has the list 0
% Output  shaded(C)                 C is shaded
%
% Run     solve export grid.txt --puzzle nonogram --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ blocks   top-lists left-lists
%@ runs
%@ clues    0..
%@ walls    no
%@ name     picross
%@ usual    10x10
%@ address  lists nonogram

#defined outside_list/4.

% Generate

{ shaded(C) } :- cell(C).

% Define

% A line is a row or a column, and has places from 0.
length((left,0..H-1),W) :- size(H,W).
length((top,0..W-1),H)  :- size(H,W).
dark((left,R),C) :- shaded((R,C)).
dark((top,C),R)  :- shaded((R,C)).
run((Side,I),K,N) :- outside_list(Side,I,K,N).

% Read along the line. fits(Line,K,P): the places before P hold just the first K runs, and a gap after the last.
fits(Line,0,0) :- run(Line,1,_).
fits(Line,K,P+1) :- fits(Line,K,P), not dark(Line,P), length(Line,L), P <= L.
fits(Line,K,P) :- fits(Line,K-1,P), run(Line,K,0).
fits(Line,K,P+N+1) :- fits(Line,K-1,P), run(Line,K,N), length(Line,L), P+N <= L,
                      dark(Line,Q) : Q = P..P+N-1; not dark(Line,P+N).

matches(Line) :- length(Line,L), fits(Line,K,L+1), not run(Line,K+1,_).

% Test

% The runs of shaded cells in a row or column have the listed lengths, in that order.
:- outside_list(left,R,1,_), not matches((left,R)).

% The runs of shaded cells in a row or column have the listed lengths, in that order.
:- outside_list(top,C,1,_), not matches((top,C)).

% Display

#show shaded/1.
