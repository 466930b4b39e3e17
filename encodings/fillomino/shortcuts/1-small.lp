% Counts the regions that have no clue only up to a small size. If a larger one can be, it shows `overflow`.
%
% So it loses no answer unnoticed, and its grounding is linear where that of rules.lp is quadratic.
%
% The option tries each atom both ways before the search, as a player would, which settles most of a large grid.
% Options --heuristic=domain --lookahead=atom,1

#const radius = 5.  % regions with no clue are counted up to twice this size

#include "common/grid.lp".
#include "common/rooms.lp".
#defined clue/2.

% Define: what is known before the search

given(C,N) :- clue(C,N), N != "?".
open(C) :- cell(C), not given(C,_).
onto(C,D) :- next_to(C,D), open(D).

% The region of the clue I can reach C with K cells to spare. The highest K tells in which ring round I it lies.
spare(I,N,I,N-1) :- given(I,N), size(H,W), N <= H*W.
beyond(I,N,D,K-1) :- spare(I,N,C,K), K > 0, next_to(C,D).
spare(I,N,C,K) :- beyond(I,N,C,K), open(C).
spare(I,N,C,K) :- beyond(I,N,C,K), given(C,N).
ring(I,C,K) :- spare(I,N,C,K), not spare(I,N,C,K+2).
near(I,C) :- ring(I,C,_).
may(C,N) :- spare(_,N,C,_).

% A region with no clue lies within the radius of its middle cell.
steps(A,A,0) :- open(A).
steps(A,D,K+1) :- steps(A,C,K), K < radius, onto(C,D).
around(A,C) :- steps(A,C,_).

% Generate

% A cell lies in the region of a clue, or is free and has a hidden number. The highest stands for all larger ones.
clued(C,N) :- given(C,N).
{ clued(C,N) : may(C,N); free(C) } = 1 :- open(C).
{ hidden(C,1..2*radius+1) } = 1 :- free(C).

% Define

label(C,N) :- clued(C,N).
label(C,N) :- hidden(C,N).
overflow :- hidden(_,2*radius+1).

% The region of a clue grows from it.
touches(I,N,D) :- part(I,N,C), next_to(C,D).
part(I,N,I) :- given(I,N).
part(I,N,C) :- touches(I,N,C), near(I,C), clued(C,N).
taken(C,N) :- part(_,N,C).
beside(D,N) :- clued(C,N), onto(C,D).
enters(I,K) :- ring(I,C,K), part(I,_,C).

% Each free cell sees the piece of its region that lies around it.
offers(C,D,N) :- hidden(C,N), onto(C,D), C < D.
same(C,D) :- offers(C,D,N), hidden(D,N).
link(C,D; D,C) :- same(C,D).
piece(A,A) :- free(A).
piece(A,D) :- piece(A,C), link(C,D), around(A,D).
leaks(A) :- piece(A,C), link(C,D), not around(A,D).
at_least(A,N) :- open(A), N = 1..2*radius+1, #count { C : piece(A,C) } >= N.
full(A) :- hidden(A,N), at_least(A,N).
full(D) :- full(C), link(C,D).

% Test

% The region of a clue has as many cells as it says, and is all that there is of its number nearby.
:- given(I,N), #count { C : part(I,N,C) } != N.
:- touches(I,N,C), not near(I,C), clued(C,N).
:- clued(C,N), not taken(C,N).
:- hidden(C,N), N <= 2*radius, beside(C,N).

% Seen from some cell, a region with no clue is large enough. From none is it too large.
:- free(C), not full(C).
:- hidden(A,N), at_least(A,N+1).
:- hidden(A,N), N <= 2*radius, at_least(A,N), leaks(A).

% The numbers on the two sides of a given border differ.
:- border(C,D), clued(C,N), clued(D,N).
:- border(C,D), hidden(C,N), hidden(D,N), N <= 2*radius.

% Redundant: a region that lacks room within a ring must enter it. So one with a single exit takes that.
:- spare(I,N,I,N-1), K = 0..N-2, not enters(I,K), #count { C : ring(I,C,J), J > K, part(I,N,C) } < N.

% Redundant: the regions fill the grid. Each is counted at its first clue.
later(I) :- part(J,_,I), given(I,_), J < I.
:- Cells = #count { C : cell(C) }, #sum { N,I : spare(I,N,I,N-1), not later(I); 1,C : free(C) } != Cells.

% Redundant: linked cells have the same number, and only a 1 stands alone.
:- link(C,D), hidden(C,N), not hidden(D,N).
:- link(C,_), not free(C).
:- hidden(C,1), link(C,_).
:- hidden(C,N), N > 1, not link(C,_).

% Answers within the bound come first.
#heuristic overflow. [1,false]

% Display

#show label/2.
#show overflow/0.
