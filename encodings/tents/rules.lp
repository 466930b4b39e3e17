% Tents: give every tree a tent of its own, in an empty cell that shares a side with it. There are no other tents, and a
% tent may also stand beside another's tree. Tents never touch, not even diagonally. A number counts the tents in its
% row or column.
%
% Input   cell(C)                 C = (Row,Column) is a cell
%         clue(C,x)               C holds a tree
%         outside_clue(Side,I,N)  the column (top) or row (left) I has N tents
% Output  label(C,tent)           C holds a tent
%
% Run     solve export grid.txt --puzzle tents --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ blocks   top left clues
%@ clues    0.. x
%@ alias    T x
%@ alias    t x
%@ only     clues x
%@ only     top 0..
%@ only     left 0..
%@ walls    no
%@ usual    8x8
%@ draw     clues x as tree
%@ draw     labels tent as tent
%@ address  counts+trees tents

#include "common/grid.lp".
#defined clue/2.
#defined outside_clue/3.

% Generate

site(Tree,C) :- clue(Tree,x), next_to(Tree,C), not clue(C,_).
{ label(C,tent) } :- cell(C), not clue(C,_).

% Each tree has one tent of its own beside it.
{ owns(Tree,C) : site(Tree,C), label(C,tent) } = 1 :- clue(Tree,x).

% Test

% Each tent belongs to one tree beside it.
:- label(C,tent), #count { Tree : owns(Tree,C) } != 1.

% Tents do not touch, so a square of 2 × 2 cells holds one at most.
:- cell((R,C)), #count { D : D = (R..R+1,C..C+1), label(D,tent) } > 1.

% A number counts the tents in its row or column.
:- outside_clue(left,R,N), #count { C : label((R,C),tent) } != N.

% A number counts the tents in its row or column.
:- outside_clue(top,C,N), #count { R : label((R,C),tent) } != N.

% Numbers stand outside the grid, and only trees in it.
:- clue(C,V), V != x.

% Display

#show label/2.
