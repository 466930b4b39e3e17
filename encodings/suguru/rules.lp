% Suguru: fill every room with the numbers from 1 up to its size, once each. Equal numbers never touch, not even
% diagonally.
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
%@ address  borders+numbers+blocked suguru

#include "common/numbered.lp".

% Define

touch((R,C),D) :- cell((R,C)), D = (R,C+1; R+1,C-1; R+1,C; R+1,C+1), cell(D).

% Test

% Equal numbers do not touch, not even at a corner.
:- touch(C,D), label(C,N), label(D,N).

% Display

#show label/2.
