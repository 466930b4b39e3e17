% How a new Shakashaka is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting.lp".

#program answer.

% Some cells are black, and more in a gentler puzzle.
% The rest get as many triangles as they can, and more black cells where they must.
{ clue(C,x) } :- cell(C), not sketched(C).
#heuristic clue(C,x) : luck(C,L), L < 6. [200,true]
#heuristic clue(C,x) : luck(C,L), L < 13, gentler. [200@1,true]
#heuristic clue(C,x) : luck(C,L), L >= 6. [1,false]
halved(C) :- label(C,_).
#heuristic halved(C) : luck(C,L). [L+2,true]
:- size(H,W), #count { C : clue(C,x), not sketched(C) } > H*W/7 + 4.
% As in published puzzles, black cells stand alone or in pairs.
:- clue(C,x), not sketched(C), plain, size(H,W), H > 4, W > 4, #count { D : abuts(C,D), clue(D,x) } > 1.
marked(C) :- clue(C,_).

varies(C,V) :- clue(C,V).
varies(C,V) :- label(C,V).

#program clues.

fits(clue(C,N)) :- clue(C,x), N = #count { D : abuts(C,D), label(D,_) }.

% A gentler puzzle keeps all its numbers.
fewest(H*W) :- size(H,W), gentler.
