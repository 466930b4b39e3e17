% Killer Sudoku: fill the grid with the numbers from 1 up to its side, so that each stands once in every row, column and
% box. The numbers in a dashed cage are all different, and add up to the small clue in its corner.
%
% Input   cell(C)       C = (Row,Column) is a cell
%         box(C,Box)    C lies in Box
%         room(C,Cage)  C lies in Cage
%         clue(C,Sum)   the cage of C has this sum
% Output  label(C,N)    C holds N
%
% Run     solve export grid.txt --puzzle killer --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ blocks  clues rooms
%@ clues   1..
%@ boxes
%@ name    killersudoku
%@ walls   no
%@ usual   9x9
%@ draw    rooms as cages
%@ draw    clues 1.. as small

#include "common/latin.lp".
#defined box/2.
#defined clue/2.

% Define

digit(1..N) :- size(N,_).

% Generate

% A cell holds one number.
{ label(C,N) : digit(N) } = 1 :- cell(C).

% Test

% Each number stands once in each box.
:- box(Box,Box), digit(N), #count { C : box(C,Box), label(C,N) } != 1.

% No number stands twice in a cage.
:- room(Cage,Cage), digit(N), #count { C : room(C,Cage), label(C,N) } > 1.

% The numbers in a cage add up to its clue.
:- clue(At,Sum), room(At,Cage), #sum { N,C : room(C,Cage), label(C,N) } != Sum.

% Display

#show label/2.
