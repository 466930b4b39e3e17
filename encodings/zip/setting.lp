% How new Zips are made. Only `solve generate` reads this, with rules.lp.

#program answer.

% The ends of the path always have a number.
{ clue(C,1) : cell(C) } = 1.
{ clue(C,H*W) : cell(C) } = 1 :- size(H,W).

% A path that turns often makes a better puzzle.
turns((R,C)) :- link((R,C),(R,_)), link((R,C),(_,C)).
#heuristic turns(C) : luck(C,L), L < 60. [1,true]

#program clues.

% Any cell may show how far along the path it lies.
arrives(C,C,1) :- clue(C,1).
arrives(D,C,N+1) :- arrives(C,Before,N), link(C,D), D != Before.
fits(C,N) :- arrives(C,_,N).

#program print.

% The numbers that are left count 1, 2, 3 and so on.
printed(C,K) :- clue(C,N), N != x, K = #count { M : clue(_,M), M <= N }.
