% KenKen: put each number once in each row and column, so that each cage makes its clue by +, -, * or /.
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

% How a new KenKen is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting-small.lp".
#include "common/setting-borders.lp".

#program answer.

% A cage has up to four cells, and few have just one. The numbers are drawn first.
largest(4).
wish(I,2 + L*L/4000) :- luck(I,L), not harder.
wish(I,2 + (L+15)/40) :- luck(I,L), harder.
:- area(I,1), harder.
:- size(Side,_), #count { I : area(I,1) } > Side/3 + 1.
#heuristic label(C,N). [10000,level]

#program clues.

member(I,K,N) :- room(C,I), label(C,N), K = #count { D : room(D,I), D < C }.
so_far(I,0,N,N) :- member(I,0,N).
so_far(I,K+1,Sum+N,Product*N) :- so_far(I,K,Sum,Product), member(I,K+1,N).
pair(I,A,B) :- member(I,K,A), member(I,1-K,B), A > B, not member(I,2,_).

% Luck picks one of the operations that a cage allows. The later in this list, the likelier.
allows(I,1,(Sum,"+"); I,2,(Product,"*")) :- so_far(I,K,Sum,Product), K > 0, not member(I,K+1,_).
allows(I,3,(A-B,"-")) :- pair(I,A,B).
allows(I,4,(A/B,"/")) :- pair(I,A,B), A \ B = 0.
allows(I,1,N) :- member(I,0,N), not member(I,1,_).
stays(clue(At,V)) :- corner(At,I), luck(At,L), (_,V) = #max { ((L+3) * (7*K+4) \ 5 + K, W) : allows(I,K,W) }.

% Whatever is added below is a rule again.
#program base.
