% Ripple Effect: fill every room with the numbers from 1 up to its size, once each. Two equal numbers in a row or column
% have at least that many cells between them: two 3s have three cells or more.
%
% Input   cell(C)       C = (Row,Column) is a cell
%         room(C,Room)  C lies in Room
%         clue(C,N)     the number N is given in C
% Output  label(C,N)    C holds N
%
% Run     solve export grid.txt --puzzle ripple --to facts | CLINGOPATH=encodings clingo - rules.lp
%
% The option keeps clingo from turning small counts into plain rules, which takes longer here than it saves.
% Options --trans-ext=no

%@ blocks   clues rooms
%@ clues    1.. ?
%@ name     rippleeffect
%@ walls    no
%@ usual    8x8
%@ address  borders+numbers+blocked ripple hakyukoka

#include "common/numbered.lp".

% Test

% Two equal numbers in a row or column have at least that many cells between them.
:- label((R,C),N), Other = C+1..C+N, label((R,Other),N).

% Two equal numbers in a row or column have at least that many cells between them.
:- label((R,C),N), Other = R+1..R+N, label((Other,C),N).

% Display

#show label/2.
