% One round of hooking, then reachability among the leaders that are left. Stock clingo runs it.
%
% Input   water(C)     the cell C = (Row,Column) is water
%         diagonal     cells that meet at a corner are joined too
% Output  pond(C,L)    C is in the pond that is named after the cell L
%
% Run     solve export terrain.txt --to facts | clingo - leaders.lp

#defined water/1. #defined diagonal/0.

% Define

% A run is a stretch of water in one row, named after its first cell.
run((R,K),(R,K)) :- water((R,K)), not water((R,K-1)).
run((R,K+1),L) :- run((R,K),L), water((R,K+1)).

% Two runs touch if the first cell of one looks up or down at the other. The smaller comes first.
looks((R,K),(R+(-1;1),K))   :- run((R,K),(R,K)).
looks((R,K),(R+(-1;1),K-1)) :- run((R,K),(R,K)), diagonal.
touch(L,M) :- looks(L,C), run(C,M), L < M.
touch(M,L) :- looks(L,C), run(C,M), M < L.

% Each run follows the first run above it, up to a leader that has none.
follows(M) :- touch(_,M).
hook(M,L) :- follows(M), L = #min { N : touch(N,M) }.
leader(L,L) :- run(L,L), not follows(L).
leader(M,T) :- leader(L,T), hook(M,L).

% Leaders meet where their followers touch.
meet(S,T) :- touch(L,M), leader(L,S), leader(M,T), S != T.
meet(T,S) :- meet(S,T).

% A leader that meets no smaller one spreads its name to all the larger ones that it can reach.
smaller(T) :- meet(S,T), S < T.
reaches(S,S) :- leader(S,S), not smaller(S).
reaches(S,U) :- reaches(S,T), meet(T,U), S < U.

% The one that no other reaches names the pond.
beaten(T) :- reaches(S,T), S < T.
name(T,S) :- reaches(S,T), not beaten(S).
pond(C,S) :- run(C,L), leader(L,T), name(T,S).

% Display

#show pond/2.
