% Tapa: shade cells to make one wall, joined side to side, with no shaded square of 2 × 2 cells. Cells with numbers stay
% white. The numbers describe the eight cells round their own: each is the length of one unbroken run of shaded cells
% there, in any order, with at least one white cell between two runs. A 0 means that none of the eight is shaded.
%
% Input   cell(C)    C = (Row,Column) is a cell
%         clue(C,V)  V lists the runs round C, as the digits of a number such as 113, or as a tuple such as (1,1,3)
% Output  shaded(C)  C is part of the wall
%
% Run     solve export grid.txt --puzzle tapa --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ clues  0..8 11..15 22..24 33 111..113 122 1111 N,N N,N,N N,N,N,N
%@ walls  no
%@ usual  10x10

#include "common/regions.lp".
#defined clue/2.

% Generate

{ shaded(C) } :- cell(C), not clue(C,_).

% Define

in_region(wall,C) :- shaded(C).

% The eight cells round a clue have the places 0 to 7, clockwise.
place(0,-1,-1; 1,-1,0; 2,-1,1; 3,0,1; 4,1,1; 5,1,0; 6,1,-1; 7,0,-1).
ring((R,C),I,(R+Down,C+Right)) :- clue((R,C),_), place(I,Down,Right).

% A pattern is one of the 256 ways to shade them, with one bit for each place. It has a run of N from the place I.
dark(P,I) :- P = 0..255, I = 0..7, P & 2**I != 0.
begun(P,I,1)   :- dark(P,I), not dark(P,(I+7)\8).
begun(P,I,N+1) :- begun(P,I,N), dark(P,(I+N)\8).
run(P,I,N) :- begun(P,I,N), not begun(P,I,N+1).
run(255,0,8).

% The K-th number of the clue V is N.
number(V,K,V / 10**K \ 10)         :- clue(_,V), V <= 1111, K = 0..3, V >= 10**K.
number(V,0,A; V,1,B)               :- clue(_,V), V = (A,B).
number(V,0,A; V,1,B; V,2,C)        :- clue(_,V), V = (A,B,C).
number(V,0,A; V,1,B; V,2,C; V,3,D) :- clue(_,V), V = (A,B,C,D).

% A pattern suits a clue if it has as many runs of each length as the clue asks for.
asks(V,N,Runs) :- number(V,_,N), Runs = #count { K : number(V,K,N) }.
has(P,N,Runs)  :- run(P,_,N), Runs = #count { I : run(P,I,N) }.
suits(V,P) :- asks(V,N,Runs), has(P,N,Runs), has(P,M,R) : asks(V,M,R); asks(V,M,R) : has(P,M,R).
suits(0,0).

% The cells round the clue in C are shaded in the pattern P.
shows(C,P) :- clue(C,V), suits(V,P), shaded(D) : ring(C,I,D), dark(P,I); not shaded(D) : ring(C,I,D), not dark(P,I).

% Test

% The numbers in a cell are the lengths of the shaded runs round it.
:- clue(C,_), ring(C,I,D), shaded(D), not shows(C,P) : dark(P,I), clue(C,V), suits(V,P).

% The numbers in a cell are the lengths of the shaded runs round it.
:- clue(C,_), ring(C,I,D), not shaded(D), not shows(C,P) : clue(C,V), suits(V,P), not dark(P,I).

% No square of 2 × 2 cells is all shaded.
:- shaded((R,C)), shaded((R,C+1)), shaded((R+1,C)), shaded((R+1,C+1)).

% The wall is in one piece.
:- cut_off(wall,C).

% Display

#show shaded/1.
