% Suguru: number each room from 1 up to its size, so that equal numbers never touch, not even at a corner.
%
% Input   cell(C)       C = (Row,Column) is a cell
%         room(C,Room)  C lies in Room
%         clue(C,N)     the number N is given in C
% Output  label(C,N)    C holds N
%
% Run     solve export grid.txt --puzzle suguru --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ blocks   clues rooms
%@ clues    1.. ?
%@ name     tectonic
%@ walls    no
%@ usual    6x6
%@ address  borders+numbers suguru

#include "common/numbered.lp".

% Define

touch((R,C),D) :- cell((R,C)), D = (R,C+1; R+1,C-1; R+1,C; R+1,C+1), cell(D).

% Test

% Equal numbers do not touch, not even at a corner.
:- touch(C,D), label(C,N), label(D,N).

% Display

#show label/2.

% How a new Suguru is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting-small.lp".
#include "common/setting-borders.lp".

#program answer.

% Most rooms have five cells, numbered from 1.
largest(5).
{ label(C,1..5) } = 1 :- cell(C), not sketched(rooms).
holds(I,N) :- piece(C,I), label(C,N).
:- exceeds(I,K), not holds(I,K+1).
:- holds(I,N), not exceeds(I,N-1).
:- Cells = #count { C : cell(C) }, #count { I : head(I) } > Cells/4 + 1.

#program clues.

fits(C,N) :- label(C,N).

% Whatever is added below is a rule again.
#program base.
