% How a new Heyawake is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting-rectangles.lp".
#include "common/setting-borders.lp".

#program answer.

% The rooms are rectangles, and the rules see their borders. An easy puzzle has smaller ones.
shape(H,W,4) :- H = 2..4, W = 2..4, H*W <= 12, not difficulty(easy).
shape(H,W,2) :- H = 2..3, W = 2..3, difficulty(easy).
shape(1,2..4,2; 2..4,1,2; 1,1,0).
border(C,D) :- edge(C,D), not same(C,D).
inner(C,D) :- edge(C,D), same(C,D).
:- same(C,D), image(C,E), image(D,F), not same(E,F).
:- size(H,W), #count { I : area(I,_) } > H*W/4 + 2, not difficulty(easy).
:- size(H,W), #count { I : area(I,_) } > H*W/3 + 1, H*W > 30.
:- size(H,W), #count { I : area(I,_) } > H*W*2/5 + 2.
#heuristic shaded(C). [1,true]

varies(C,shaded) :- shaded(C).

#program clues.

fits(At,N) :- corner(At,I), N = #count { C : room(C,I), shaded(C) }.

% An easy puzzle keeps all its numbers.
fewest(H*W) :- size(H,W), difficulty(easy).
