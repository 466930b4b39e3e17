% Cuts the grid into pieces that grow from their heads. Lucky heads tend to take more.
%
% Input    span(N)  no cell is more than N steps from its head
% Defines  all that setting-pieces.lp does

#include "setting-pieces.lp".

#program answer.

steps((A,B),(R,C),|A-R| + |B-C|) :- cell((A,B)), span(N), R = A-N..A+N, C = B-N..B+N, cell((R,C)).
may_join(C,I) :- steps(I,C,K), span(N), K <= N.

#heuristic piece(C,I) : steps(I,C,K), K > 0, luck(I,L). [L + 5*(10-K), init]
#heuristic piece(C,I) : steps(I,C,K), K > 0. [1,sign]
