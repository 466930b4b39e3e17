% Gives an island only the cells near its clue, and tries each cell both ways before the search begins.
%
% It has the input and output of rules.lp, and is run in the same way.
%
% The option is that trial. It repeats what a player does: suppose, meet a contradiction, and conclude the opposite.
% Options --lookahead=atom,1

%@ default

#const measured = 100.  % distances are followed in islands up to this size
#const narrow = 100.    % a sea of fewer cells than this is counted
#const large = 12.      % chains of islands are followed if one island has this size

#include "common/grid.lp".
#include "common/first.lp".
#defined clue/2.

% Define: what is known before the search

% An island is named after the cell of its clue. Those of unknown size could go anywhere, so they share one name.
sized(I,N) :- clue(I,N), N != x, N != "?".
name(I,I) :- sized(I,_).
name(I,unsized) :- clue(I,"?").

% A cell beside a clue can belong to no other island. A cell beside two belongs to none.
free(C) :- cell(C), not clue(C,_).
shore(I,C) :- name(I,_), next_to(I,C).
strait(C) :- shore(I,C), shore(J,C), I < J.
way(C,D) :- next_to(C,D), free(D), not shore(_,D).

% The island I may take the cell C.
near(I,N,C) :- sized(I,N), N > 1, shore(I,C), free(C), not strait(C).
near((A,B),N,(R,C)) :- near((A,B),N,From), way(From,(R,C)), |A-R| + |B-C| < N.
may(I,C) :- near(I,_,C).
may(unsized,C) :- name(I,unsized), shore(I,C), free(C), not strait(C).
may(unsized,D) :- may(unsized,C), way(C,D).
open(C) :- may(_,C).
far(C) :- free(C), not open(C).

% Generate

shaded(C) :- far(C).
{ shaded(C) } :- open(C).

% Define

% An island grows from its clue over the cells that are not shaded.
touches(I,C) :- name(Clue,I), shore(Clue,C), may(I,C).
touches(I,D) :- part(I,C), next_to(C,D), may(I,D).
part(I,C) :- touches(I,C), not shaded(C).

% The sea spreads from one cell, if possible one that is shaded from the start.
point_of(sea,C) :- far(C).
point_of(sea,C) :- shaded(C), not far(_).
wet(C) :- first_of(sea,C).
wet(D) :- sea(C), next_to(C,D), free(D).
sea(C) :- wet(C), shaded(C).

% Test

% Each cell is sea or part of one island, and the sea surrounds each island.
:- open(C), #count { I : part(I,C); sea : shaded(C) } != 1.
:- part(I,C), next_to(C,D), free(D), not may(I,D), not shaded(D).

% An island has as many cells as its clue says, and no second clue.
:- sized(I,N), #count { C : part(I,C) } != N-1.
:- shore(_,J), name(J,_).

% Islands of unknown size are told apart by a number, whose binary digits spread over them.
rank(I,K) :- name(I,unsized), K = #count { J : name(J,unsized), J < I }.
one(I,B) :- rank(I,K), B = 0..20, K & 2**B != 0.
marked(C,B) :- one(I,B), shore(I,C), part(unsized,C).
marked(D,B) :- marked(C,B), next_to(C,D), part(unsized,D).
:- rank(I,_), shore(I,C), marked(C,B), not one(I,B).

% The sea is in one piece, and has no pool of 2 × 2 cells.
:- shaded(C), not sea(C).
:- shaded((R,C)), shaded((R,C+1)), shaded((R+1,C)), shaded((R+1,C+1)).

% Redundant: the way from a clue to a cell of its island is shorter than the clue. At C there are K steps to spare.
spare(C,N-2) :- sized(I,N), N <= measured, shore(I,C), part(I,C).
arrives(D,K-1) :- spare(C,K), K > 0, way(C,D).
spare(C,K) :- arrives(C,K), not shaded(C).
:- part(I,C), sized(I,N), N <= measured, not spare(C,_).

% Redundant: the clues give the size of the sea, and a small sea spans few rows and columns.
small_sea(S) :- S = #sum { 1,C : free(C); 1-N,I : sized(I,N) }, S < narrow, not clue(_,"?").
spans(row,R) :- small_sea(_), shaded((R,_)).
spans(column,C) :- small_sea(_), shaded((_,C)).
:- small_sea(S), #count { C : shaded(C) } != S.
:- small_sea(S), #count { Axis,At : spans(Axis,At) } > S+1.
:- spans(Axis,At), spans(Axis,Later), At+1 < Later, not spans(Axis,At+1).

% Redundant: islands that meet at their corners form chains. A chain that reached the border twice, or closed on
% itself, would cut the sea in two. So an island has one tie to the border at most: its own, or through a neighbour.
rim((0,C),(0,C+1))     :- size(H,W), C = 0..W-2.
rim((R,W-1),(R+1,W-1)) :- size(H,W), R = 0..H-2.
rim((H-1,C+1),(H-1,C)) :- size(H,W), C = 0..W-2.
rim((R+1,0),(R,0))     :- size(H,W), R = 0..H-2.

use_chains :- sized(_,N), N >= large, not clue(_,x).
holds(I,I) :- use_chains, sized(I,_).
holds(I,C) :- use_chains, sized(I,_), part(I,C).
above(I,J) :- holds(I,(R,C)), holds(J,(R+1,C+(-1;1))), I != J.
meet(I,J;J,I) :- above(I,J).
leaves_border(I,C) :- holds(I,C), rim(C,D), shaded(D).
tied(J,I) :- leaves_border(I,_), meet(I,J).
tied(K,J) :- tied(J,I), meet(J,K), K != I.
:- sized(J,_), #count { own,C : leaves_border(J,C); through,I : tied(J,I) } > 1.

% Redundant: a large island spans many rows and columns, so it has a long coast, which a small sea may not provide.
% Each row of it adds a cell to the coast on the left and one on the right, unless the island reaches that border.
% Each column then does so above and below. The coast is sea, but for one corner of each other island at most.
longest_coast(S+Islands-1) :- small_sea(S), Islands = #count { I : sized(I,_) }.
big(I,N) :- use_chains, small_sea(_), sized(I,N), N >= large.
lines(row,H; column,W) :- size(H,W).
lies_in(I,row,R; I,column,C) :- big(I,_), holds(I,(R,C)).
extends(I,Axis,K) :- big(I,_), lines(Axis,All), K = 1..All, #count { At : lies_in(I,Axis,At) } >= K.
margins(I,Axis,K) :- big(I,_), lines(Axis,All), K = 0..2, #count { At : At = (0;All-1), not lies_in(I,Axis,At) } >= K.
:- big(I,N), size(H,W), Rows = 1..H, Columns = 1..W, Rows*Columns < N,
   not extends(I,row,Rows+1), not extends(I,column,Columns+1).
:- extends(I,row,Rows), extends(I,column,Columns), margins(I,column,Sides), margins(I,row,Ends),
   longest_coast(Most), Rows*Sides + (Columns+Sides)*Ends > Most.

% Display

#show shaded/1.
