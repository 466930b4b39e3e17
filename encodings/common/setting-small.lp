% Cuts the grid into small pieces, one after another in reading order, each of the size that it wishes if it can be.
%
% Input    largest(N)  no piece has more than N cells
%          wish(I,N)   the piece whose first cell is I would like to have N cells
% Defines  all that setting-pieces.lp does
%          area(I,N)   the piece of I has N cells

#include "setting-pieces.lp".

#program answer.

steps((A,B),(R,C),|A-R| + |B-C|) :-
    cell((A,B)), largest(N), R = A..A+N/2+1, C = B-N/2-1..B+N/2+1, cell((R,C)), (A,B) <= (R,C).
may_join(C,I) :- steps(I,C,K), largest(N), K < N, K <= N/2+1.

exceeds(I,K) :- may_join(I,I), largest(N), K = 0..N, #count { C : piece(C,I) } > K.
area(I,K+1) :- exceeds(I,K), not exceeds(I,K+1).
:- exceeds(I,N), largest(N).

turn((R,C),3 * ((H-R)*W - C)) :- cell((R,C)), size(H,W).
#heuristic area(I,N) : wish(I,N), turn(I,T). [T+1,true]
#heuristic piece(C,I) : steps(I,C,1), turn(I,T). [T,level]
#heuristic piece(C,I) : steps(I,C,K), K > 1, turn(I,T). [T-1,level]
