% Hitori: shade some cells, so that no number is left unshaded twice in a row or column. Shaded cells share no side, and
% the unshaded cells are all joined through their sides.
%
% Input   cell(C)    C = (Row,Column) is a cell
%         clue(C,V)  V is a number, "?" for one that equals no other, or x where C is no part of the grid
% Output  shaded(C)  C is shaded
%
% Run     solve export grid.txt --puzzle hitori --to facts | CLINGOPATH=encodings clingo - rules.lp
%
% Where there is a choice, these options leave a cell unshaded.
% Options --heuristic=domain --dom-mod=false,show

%@ guess
%@ clues    0.. ? x
%@ walls    no
%@ usual    8x8
%@ address  base36 hitori
%@ pzprv3   clues shaded

#include "common/regions.lp".
#defined clue/2.

% Generate

{ shaded(C) } :- cell(C), not clue(C,x).

% Define

in_region(unshaded,C) :- cell(C), not shaded(C), not clue(C,x).
left(C,N) :- in_region(unshaded,C), clue(C,N), N != "?".

% Test

% Shaded cells are not neighbours.
:- shaded(C), next_to(C,D), shaded(D).

% No number is left twice in a row.
:- left((R,C),N), left((R,Other),N), C < Other.

% No number is left twice in a column.
:- left((R,C),N), left((Other,C),N), R < Other.

% The unshaded cells are in one piece.
:- cut_off(unshaded,C).

% Display

#show shaded/1.
