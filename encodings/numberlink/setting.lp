% How a new Numberlink is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting.lp".

#program layout.

% Published puzzles have a pair to every ten cells or so, and an easy one gets one more.
% New pairs are numbered on from those of a sketch.
sketched_pair(N) :- clue(_,N), N != x, N != "?".
highest(M) :- M = #max { 0; N : sketched_pair(N) }.
new_pair(M+1..M+H*W/12+2) :- highest(M), size(H,W), not large.
new_pair(M+1..M+H*W/12+3) :- highest(M), size(H,W), not large, difficulty(easy).
new_pair(N) :- home(N,_).
pair(N) :- sketched_pair(N).
pair(N) :- new_pair(N).

% On a large grid such long paths are too hard to find. There each new pair keeps near a home cell of its own.
large :- size(H,W), H*W > 100, H > 4, W > 4.
home(M+1 + R*W + C,(R,C)) :- large, highest(M), size(_,W), cell((R,C)), R \ 3 = 0, C \ 2 = 0.
may_use(C,N) :- cell(C), pair(N), not home(N,_).
may_use((R,C),N) :- home(N,(A,B)), R = A-3..A+3, C = B-3..B+3.

% Paths fill the grid. None touches itself, so neighbours on one path are joined by a step.
{ on(C,N) : may_use(C,N) } = 1 :- cell(C), not clue(C,x).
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

% Paths go on for as long as they can.
#heuristic link(C,D) : abuts(C,D). [1,sign]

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
