% Nurikabe: shade a connected sea round islands that each hold one clue, their size. The sea has no 2 × 2 pool.
%
% Input   cell(C)    C = (Row,Column) is a cell
%         clue(C,V)  V is a number, "?" for an unknown one, or x where C is no part of the grid
% Output  shaded(C)  C is sea
%
% Run     solve export grid.txt --puzzle nurikabe --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ guess
%@ clues    1.. ? x
%@ walls    no
%@ usual    10x10
%@ address  numbers nurikabe
%@ pzprv3   clues

#include "common/regions.lp".
#defined clue/2.

% Generate

{ shaded(C) } :- cell(C), not clue(C,_).

% Define

in_region(sea,C) :- shaded(C).
land(C) :- cell(C), not shaded(C), not clue(C,x).

% An island is named after the cell of its clue.
island(I,I) :- clue(I,V), V != x.
island(I,D) :- island(I,C), next_to(C,D), land(D).

% Test

% The sea has no pool of 2 × 2 cells.
:- shaded((R,C)), shaded((R,C+1)), shaded((R+1,C)), shaded((R+1,C+1)).

% The sea is in one piece.
:- cut_off(sea,C).

% Every island has a clue.
:- land(C), not island(_,C).

% No island has two clues.
:- island(I,C), clue(C,_), C != I.

% An island has as many cells as its clue says.
:- clue(I,N), N != x, N != "?", #count { C : island(I,C) } != N.

% Display

#show shaded/1.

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
:- size(H,W), not difficulty(easy), not difficulty(medium), #count { C : marked(C), not clue(C,_) } > H*W/7 + 2.
single(C) :- marked(C), not clue(C,_), not land(D) : abuts(C,D).
:- size(H,W), #count { C : single(C) } > H*W/30 + 1, not difficulty(easy).
:- size(H,W), #count { C : single(C) } > H*W/15 + 1.

:- clue(I,N), N != x, not marked(I).
:- clue(I,N), N != x, N != "?", #count { C : island(I,C) } != N.

varies(C,marked) :- marked(C).
varies(C,shaded) :- shaded(C).

#program clues.

stays(clue(I,N)) :- marked(I), not clue(I,_), N = #count { C : island(I,C) }.

% Whatever is added below is a rule again.
#program base.
