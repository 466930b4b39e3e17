% Star Battle: place the same number of stars in every row, column and room. That number is {stars}. Stars never touch,
% not even diagonally.
%
% Input   cell(C)        C = (Row,Column) is a cell
%         room(C,Room)   C lies in Room
% Output  label(C,star)  C holds a star
%
% Run     solve export grid.txt --puzzle starbattle --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ blocks   rooms
%@ size     stars
%@ name     queens
%@ walls    no
%@ usual    8x8
%@ draw     labels star as star
%@ address  constant+borders starbattle

#const stars = 1.  % in each row, column and room

#include "common/lines.lp".

% Generate

{ label(C,star) } :- cell(C).

% Test

% Each row and column has the set number of stars.
:- row(R), #count { C : label((R,C),star) } != stars.

% Each row and column has the set number of stars.
:- column(C), #count { R : label((R,C),star) } != stars.

% Each room has the set number of stars.
:- room(Room,Room), #count { C : room(C,Room), label(C,star) } != stars.

% Stars do not touch, so a square of 2 × 2 cells holds one at most.
:- cell((R,C)), #count { D : D = (R..R+1,C..C+1), label(D,star) } > 1.

% Display

#show label/2.
