% Ripple Effect: number each room from 1 up, with at least N cells between two Ns in a row or column.
%
% Input   cell(C)       C = (Row,Column) is a cell
%         room(C,Room)  C lies in Room
%         clue(C,N)     the number N is given in C
% Output  label(C,N)    C holds N
%
% Run     solve export grid.txt --puzzle ripple --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ blocks   clues rooms
%@ clues    1.. ?
%@ name     rippleeffect
%@ walls    no
%@ usual    8x8
%@ address  borders+numbers ripple hakyukoka

#include "common/numbered.lp".

% Test

% Two equal numbers in a row or column have at least that many cells between them.
:- label((R,C),N), Other = C+1..C+N, label((R,Other),N).

% Two equal numbers in a row or column have at least that many cells between them.
:- label((R,C),N), Other = R+1..R+N, label((Other,C),N).

% Display

#show label/2.

% How a new Ripple Effect is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting-small.lp".
#include "common/setting-borders.lp".

#program answer.

% A room has up to five cells, numbered from 1.
largest(5).
{ label(C,1..5) } = 1 :- cell(C), not sketched(rooms).
holds(I,N) :- piece(C,I), label(C,N).
:- exceeds(I,K), not holds(I,K+1).
:- holds(I,N), not exceeds(I,N-1).

#program clues.

fits(C,N) :- label(C,N).

% Whatever is added below is a rule again.
#program base.
