% Kuromasu: shade cells so that each number counts the cells that it sees in its row and column. It counts itself
% too. Shaded cells do not touch, and the rest are in one piece.
%
% Input   cell(C)    C = (Row,Column) is a cell
%         clue(C,V)  V is a number, or "?" for an unknown one
% Output  shaded(C)  C is shaded
%
% Run     solve export grid.txt --puzzle kuromasu --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ name     kurodoko
%@ clues    1.. ?
%@ walls    no
%@ usual    9x9
%@ draw     clues 0.. ? as circled
%@ address  numbers kurodoko kuromasu
%@ pzprv3   clues shaded

#include "common/regions.lp".
#include "common/sight.lp".
#defined clue/2.

% Generate

{ shaded(C) } :- cell(C), not clue(C,_).

% Define

in_region(unshaded,C) :- cell(C), not shaded(C).

looks(C,(n;s;e;w)) :- clue(C,N), N != "?".
opaque(C) :- shaded(C).

% Test

% Shaded cells are not neighbours.
:- shaded(C), next_to(C,D), shaded(D).

% The unshaded cells are in one piece.
:- cut_off(unshaded,C).

% A number counts the cells that it sees in its row and column, itself included.
:- clue(C,N), N != "?", #count { D : sees(C,D) } != N.

% Display

#show shaded/1.

% How a new Kuromasu is made. Only `solve generate` reads this, with rules.lp.

#program answer.

#heuristic shaded(C) : luck(C,L). [L,false]
#heuristic shaded(C) : luck(C,L), L < 35. [100@1,true]

varies(C,shaded) :- shaded(C).

#program clues.

view(C,(R,K),(0,1; 1,0; 0,-1; -1,0)) :- C = (R,K), cell(C), not shaded(C).
view(C,Next,(Down,Right)) :- view(C,(R,K),(Down,Right)), Next = (R+Down,K+Right), cell(Next), not shaded(Next).
fits(C,N) :- view(C,C,_), N = #count { D : view(C,D,_) }.

% Whatever is added below is a rule again.
#program base.
