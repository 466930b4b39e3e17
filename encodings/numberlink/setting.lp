% How a new Numberlink is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting.lp".

#program layout.

% Published puzzles have a pair to every ten cells or so. New pairs are numbered on from those of a sketch.
sketched_pair(N) :- clue(_,N), N != x, N != "?".
highest(M) :- M = #max { 0; N : sketched_pair(N) }.
most_pairs(H*W/12 + 2) :- size(H,W).
new_pair(M+1..M+K) :- highest(M), most_pairs(K).
pair(N) :- sketched_pair(N).
pair(N) :- new_pair(N).

% Paths fill the grid. None touches itself, so neighbours on one path are joined by a step.
{ on(C,N) : pair(N) } = 1 :- cell(C), not clue(C,x).
step(C,D) :- abuts(C,D), C < D, on(C,N), on(D,N).
link(C,D; D,C) :- step(C,D).
:- link(C,D), on(C,N), not on(D,N).
:- on(C,_), not 1 <= #count { D : link(C,D) } <= 2.

% A path has two ends, which are not neighbours, and no loop has its number.
marked(C) :- on(C,_), #count { D : link(C,D) } < 2.
end(C,N) :- marked(C), on(C,N).
:- pair(N), #count { C : end(C,N) } > 2.
:- link(C,D), marked(C), marked(D), not sketched(C).
reached(C) :- marked(C).
reached(D) :- reached(C), link(C,D).
:- on(C,_), not reached(C).

% A path that turns round an empty corner could cut it, so there are few turns.
#heuristic link(C,D) : abuts(C,D), luck(C,L). [1,sign]

% A sketch's pairs and walls hold.
:- clue(C,N), N != x, not marked(C).
:- clue(C,N), sketched_pair(N), not on(C,N).
:- link(C,D), wall(C,D).

varies(C,to(D)) :- link(C,D).

#program clues.

% The new pairs get their numbers in reading order.
first(N,C) :- new_pair(N), end(_,N), C = #min { D : end(D,N) }.
number(N,N) :- sketched_pair(N).
number(N,M+K) :- first(N,C), highest(M), K = #count { D : first(_,D), D <= C }.
stays(clue(C,K)) :- end(C,N), number(N,K).
