% How a new Nurikabe is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting.lp".

#program layout.

% The sea is in one piece, and has no pool. It is followed from the first square of 2 × 2 cells.
{ shaded(C) } :- cell(C), not clue(C,_).
:- shaded((R,C)), shaded((R,C+1)), shaded((R+1,C)), shaded((R+1,C+1)).
point_of(C) :- shaded(C), C <= (1,W), size(_,W).
sea(C) :- point_of(C), not point_of(D) : cell(D), D < C.
sea(D) :- sea(C), abuts(C,D), shaded(D).
:- shaded(C), not sea(C).

% Each island has one marked cell, and up to seven in all.
land(C) :- cell(C), not shaded(C), not clue(C,x).
{ marked(C) } :- land(C).
island(I,I) :- marked(I).
island((A,B),(R,C)) :- island((A,B),D), abuts(D,(R,C)), land((R,C)), |A-R| + |B-C| <= 4.
:- island(I,C), abuts(C,D), land(D), not island(I,D).
:- land(C), #count { I : island(I,C) } != 1.
:- marked(I), not clue(I,_), #count { C : island(I,C) } > 7.
:- marked(I), not clue(I,_), difficulty(easy), #count { C : island(I,C) } > 4.
#heuristic shaded(C). [-1,sign]
#heuristic marked(C). [-1,sign]

% There are not too many islands, and few have just one cell.
:- size(H,W), not gentler, #count { C : marked(C), not clue(C,_) } > H*W/6 + 2.
:- size(H,W), plain, #count { C : marked(C), not clue(C,_) } > H*W/7 + 1.
single(C) :- marked(C), not clue(C,_), not land(D) : abuts(C,D).
:- size(H,W), #count { C : single(C) } > H*W/30 + 1, not difficulty(easy).
:- size(H,W), #count { C : single(C) } > H*W/15 + 1.

:- clue(I,N), N != x, not marked(I).
:- clue(I,N), N != x, N != "?", #count { C : island(I,C) } != N.

varies(C,marked) :- marked(C).
varies(C,shaded) :- shaded(C).

#program clues.

stays(clue(I,N)) :- marked(I), not clue(I,_), N = #count { C : island(I,C) }.
