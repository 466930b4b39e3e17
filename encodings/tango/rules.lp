% Tango: put a sun or a moon in each cell. Every row and every column has as many suns as moons. Three suns or three
% moons never follow each other in a row or column. Two cells with = between them hold the same symbol, and two cells
% with × between them hold different ones.
%
% Input   cell(C)              C = (Row,Column) is a cell
%         clue(C,Symbol)       a sun or a moon is given in C
%         edge_clue(C,D,Sign)  "=" or x stands between the neighbours C < D
% Output  label(C,Symbol)      C holds a sun or a moon
%
% Run     solve export grid.txt --puzzle tango --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ blocks  clues across down
%@ clues   sun moon = x
%@ only    clues sun moon
%@ only    across = x
%@ only    down = x
%@ alias   S sun
%@ alias   s sun
%@ alias   M moon
%@ alias   m moon
%@ alias   × x
%@ walls   no
%@ usual   6x6

#include "common/lines.lp".
#defined clue/2.
#defined edge_clue/3.

% Generate

symbol(sun;moon).

% A cell holds a sun or a moon.
{ label(C,S) : symbol(S) } = 1 :- cell(C).

% Test

% A row or column has an even number of cells.
:- size(H,W), (H;W) \ 2 = 1.

% A given symbol stays in its cell.
:- clue(C,S), not label(C,S).

% Cells with = between them hold the same symbol.
:- edge_clue(C,D,"="), label(C,S), not label(D,S).

% Cells with × between them hold different symbols.
:- edge_clue(C,D,x), label(C,S), label(D,S).

% Three equal symbols never follow each other in a row.
:- label((R,C),S), label((R,C+1),S), label((R,C+2),S).

% Three equal symbols never follow each other in a column.
:- label((R,C),S), label((R+1,C),S), label((R+2,C),S).

% A row has as many suns as moons.
:- row(R), size(_,W), symbol(S), #count { C : label((R,C),S) } > W/2.

% A column has as many suns as moons.
:- column(C), size(H,_), symbol(S), #count { R : label((R,C),S) } > H/2.

% Display

#show label/2.
