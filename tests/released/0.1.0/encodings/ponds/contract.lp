% Hook and contract, grounded in rounds: near linear on every shape of water.
%
% Input   water(C)     the cell C = (Row,Column) is water
%         diagonal     cells that meet at a corner are joined too
% Output  pond(C,L)    C is in the pond that is named after the cell L
%
% Run     solve terrain.txt --encoding contract.lp
%         Stock clingo does not ground in rounds; leaders.lp is the form for it.

#defined water/1. #defined diagonal/0.

% Define

% A run is a stretch of water in one row, named after its first cell.
run((R,K),(R,K)) :- water((R,K)), not water((R,K-1)).
run((R,K+1),L) :- run((R,K),L), water((R,K+1)).

% Two runs touch if the first cell of one looks up or down at the other. The smaller comes first.
looks((R,K),(R+(-1;1),K))   :- run((R,K),(R,K)).
looks((R,K),(R+(-1;1),K-1)) :- run((R,K),(R,K)), diagonal.
touch(1,L,M) :- looks(L,C), run(C,M), L < M.
touch(1,M,L) :- looks(L,C), run(C,M), M < L.

more(1) :- touch(1,_,_).

#program round(t).

% Each node hooks on to its smallest neighbour, if that is smaller than itself.
node(t,L) :- touch(t,L,_).
node(t,M) :- touch(t,_,M).
hooks(t,M) :- touch(t,_,M).
hook(t,M,L) :- hooks(t,M), L = #min { N : touch(t,N,M) }.

% The hooks make trees, and each tree collapses into its root.
root(t,L,L) :- node(t,L), not hooks(t,L).
root(t,M,T) :- root(t,L,T), hook(t,M,L).

#program next(t).

% Roots touch where their trees did. While any do, there is another round.
touch(t+1,S,T) :- touch(t,L,M), root(t,L,S), root(t,M,T), S < T.
touch(t+1,T,S) :- touch(t,L,M), root(t,L,S), root(t,M,T), T < S.
more(t+1) :- touch(t+1,_,_).

#program finish.

% A run that never hooked names its pond, and the name passes down the hooks.
name(L,L) :- run(L,L), not hooks(_,L).
name(M,N) :- name(L,N), hook(_,M,L).
pond(C,N) :- run(C,L), name(L,N).

% Display

#show pond/2.
#defined hooks/2. #defined hook/3.
