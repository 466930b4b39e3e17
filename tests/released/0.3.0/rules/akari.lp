% Akari: place lamps that light every white cell, but not each other. A number counts the lamps beside it.
%
% Input   cell(C)        C = (Row,Column) is a cell
%         clue(C,V)      C is black; V is its number, or x
% Output  label(C,lamp)  C holds a lamp, which shines along its row and column up to a black cell
%
% Run     solve export grid.txt --puzzle akari --to facts | CLINGOPATH=encodings clingo - rules.lp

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

% How a new Akari is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting.lp".

#program answer.

% About one cell in five is black, but no square of 2 × 2 cells.
{ clue(C,x) } :- cell(C), not sketched(C).
#heuristic clue(C,x) : luck(C,L), L < 22. [1,true]
#heuristic clue(C,x) : luck(C,L), L >= 22. [1,false]
:- clue((R,C),x), clue((R,C+1),x), clue((R+1,C),x), clue((R+1,C+1),x), not sketched((R,C)).
marked(C) :- clue(C,_).

varies(C,V) :- clue(C,V).
varies(C,V) :- label(C,V).

#program clues.

fits(clue(C,N)) :- clue(C,x), N = #count { D : abuts(C,D), label(D,lamp) }.

% Whatever is added below is a rule again.
#program base.
