% Akari: place lamps in white cells so that every white cell is lit. A lamp shines along its row and its column, up to
% the first black cell. No lamp may shine on another. A number counts the lamps in the four cells that share a side with
% it.
%
% Input   cell(C)        C = (Row,Column) is a cell
%         clue(C,V)      C is black; V is its number, or x
% Output  label(C,lamp)  C holds a lamp, which shines along its row and column up to a black cell
%
% Run     solve export grid.txt --puzzle akari --to facts | CLINGOPATH=encodings clingo - rules.lp
%
% The option makes the search place lamps before it rules them out, which lights an open grid without a conflict.
% Options --sign-def=pos

%@ clues    0..4 x
%@ alias    ? x
%@ alias    # x
%@ walls    no
%@ name     lightup
%@ usual    10x10
%@ draw     clues 0..4 x as black
%@ draw     labels lamp as lamp
%@ address  digits lightup akari bijutsukan

#include "common/runs.lp".

% Generate

{ label(C,lamp) } :- white(C).

% Define

lit(Way,First) :- run(Way,First,C), label(C,lamp).
beside((R,C),(R-1,C; R+1,C; R,C-1; R,C+1)) :- clue((R,C),N), N != x.

% Test

% Every white cell is lit.
:- white(C), not lit(Way,First) : run(Way,First,C).

% No lamp shines on another.
:- run(Way,First,First), #count { C : run(Way,First,C), label(C,lamp) } > 1.

% A number counts the lamps beside it.
:- clue(C,N), N != x, #count { D : beside(C,D), label(D,lamp) } != N.

% Display

#show label/2.
