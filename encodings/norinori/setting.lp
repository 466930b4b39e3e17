% How a new Norinori is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting-large.lp".
#include "common/setting-borders.lp".

#program answer.

% The more dominoes there are, the easier a puzzle is to solve, and to make.
packed :- gentler.
packed :- image(_,_).
packed :- size(H,W), H*W < 80.
packed :- size(H,W), H*W > 100.

% The dominoes are drawn first. Each room grows from a shaded cell.
span(5) :- not packed.
span(4) :- packed.
marked(C) :- shaded(C).
wanted(C) :- luck(C,L), L >= 80.
wanted(C) :- cell(C), packed.
#heuristic shaded(C) : luck(C,L), wanted(C). [L+200,true]
#heuristic shaded(C) : luck(C,L), not wanted(C). [L+200,false]
:- cell(C), not shaded(C), not sketched(C), not sketched(rooms), not shaded(D) : abuts(C,D).
:- head(I), not shaded(I).
:- head(I), #count { C : piece(C,I), shaded(C) } != 2.

% Published puzzles have a room to every five cells.
:- size(H,W), not packed, #count { C : shaded(C) } > 2 * (H*W/5 + 1).

% Few dominoes can swing about one of their cells, and none so that each room still has its two.
alone(C,B) :- abuts(C,B), shaded(B), not shaded(C), not shaded(D) : abuts(C,D), D != B.
swings(A,C) :- alone(C,B), abuts(B,A), shaded(A).
:- swings(A,C), piece(A,I), piece(C,I).
#heuristic alone(C,B). [150,false]
#heuristic alone(C,B) : abuts(C,B), packed. [400@1,false]
