% KenKen: fill the grid with the numbers from 1 up to its side, so that each stands once in every row and column. The
% numbers in a cage make its clue by the sign beside it: they add up or multiply to it, or else it is the largest of
% them minus, or divided by, the rest. Where there is no sign, any of the four may be meant. A number may repeat in a
% cage.
%
% Input   cell(C)         C = (Row,Column) is a cell
%         room(C,Cage)    C lies in Cage
%         clue(C,(N,Op))  the cage of C makes N by "+", "-", "*" or "/"; a bare N allows any of them
% Output  label(C,N)      C holds N
%
% Run     solve export grid.txt --puzzle kenken --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ blocks  clues rooms
%@ clues   1.. N+ N- N* N/
%@ alias   Nx N*
%@ alias   N× N*
%@ alias   N÷ N/
%@ alias   N− N-
%@ alias   N– N-
%@ name    calcudoku
%@ walls   no
%@ usual   6x6
%@ draw    clues 1.. N+ N- N* N/ as small

#include "common/latin.lp".
#defined clue/2.

% Generate

digit(1..N) :- size(N,_).

% A cell holds one number.
{ label(C,N) : digit(N) } = 1 :- cell(C).

% Define

% A cage is named after the cell I of its clue. Its cells have places from 0.
cage(I,C) :- clue(I,_), room(I,Room), room(C,Room).
place(I,K,C) :- cage(I,C), K = #count { D : cage(I,D), D < C }.
holds(I,N) :- cage(I,C), label(C,N).

goal(I,G,Op) :- clue(I,(G,Op)).
goal(I,G,("+";"-";"*";"/")) :- clue(I,G), not clue(I,(_,_)).

% A difference or a quotient starts from one number N of the cage, and takes away or divides by all the others.
made(I) :- goal(I,G,"+"), #sum { M,C : cage(I,C), label(C,M) } = G.
made(I) :- goal(I,G,"-"), holds(I,N), #sum { M,C : cage(I,C), label(C,M) } = N + (N-G).
product(I,G) :- goal(I,G,"*").
product(I,N * (N/G)) :- goal(I,G,"/"), holds(I,N), G > 0, N \ G = 0.

% Dividing the product by each number in turn must leave 1. Multiplying could overflow.
left(I,0,P) :- product(I,P).
left(I,K+1,P/N) :- left(I,K,P), place(I,K,C), label(C,N), P \ N = 0.
made(I) :- left(I,K,1), not place(I,K,_).

% Test

% The numbers in a cage make its clue.
:- clue(I,_), not made(I).

% Display

#show label/2.
