% How a new Norinori is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting-large.lp".
#include "common/setting-borders.lp".

#program answer.

% The dominoes are drawn first, close together. Each room grows from a shaded cell.
span(4).
marked(C) :- shaded(C).
#heuristic shaded(C) : luck(C,L). [L+200,true]
:- cell(C), not shaded(C), not sketched(C), not sketched(rooms), not shaded(D) : abuts(C,D).
:- head(I), not shaded(I).
:- head(I), #count { C : piece(C,I), shaded(C) } != 2.

% Few dominoes can swing about one of their cells, and none so that each room still has its two.
alone(C,B) :- abuts(C,B), shaded(B), not shaded(C), not shaded(D) : abuts(C,D), D != B.
swings(A,C) :- alone(C,B), abuts(B,A), shaded(A).
:- swings(A,C), piece(A,I), piece(C,I).
#heuristic alone(C,B). [400,false]
