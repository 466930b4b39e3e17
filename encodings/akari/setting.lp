% How a new Akari is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting.lp".

#program answer.

% About one cell in five is black, but no square of 2 × 2 cells.
{ clue(C,x) } :- cell(C), not sketched(C).
#heuristic clue(C,x) : luck(C,L), L < 22. [1,true]
#heuristic clue(C,x) : luck(C,L), L >= 22. [1,false]
:- clue((R,C),x), clue((R,C+1),x), clue((R+1,C),x), clue((R+1,C+1),x), not sketched((R,C)).
marked(C) :- clue(C,_).

varies(C,V) :- clue(C,V).
varies(C,V) :- label(C,V).

#program clues.

fits(clue(C,N)) :- clue(C,x), N = #count { D : abuts(C,D), label(D,lamp) }.
