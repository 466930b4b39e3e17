% Skyscrapers: put a tower in every cell, so that each height from 1 up stands once in every row and column. A clue
% outside the grid counts the towers that are seen from there along its row or column. A taller tower hides all lower
% ones behind it.
%
% Input   cell(C)                 C = (Row,Column) is a cell
%         outside_clue(Side,I,N)  N towers are seen along the row or column I from the top, bottom, left or right
%         clue(C,N)               the height N is given in C
% Output  label(C,N)              the tower in C has the height N
%
% Run     solve export grid.txt --puzzle skyscrapers --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ blocks   top bottom left right clues?
%@ size     tallest
%@ clues    1.. ?
%@ walls    no
%@ usual    5x5
%@ address  outside+numbers skyscrapers building skyscraper

#const tallest = 0.  % 0 is the side of the grid; with less than that, some cells stay empty

#include "common/latin.lp".
#include "common/givens.lp".
#defined outside_clue/3.

% Generate

digit(N) :- size(Side,_), N = 1..Side, N <= tallest.
digit(1..N) :- size(N,_), tallest = 0.

% A cell holds one tower.
{ label(C,N) : digit(N) } = 1 :- cell(C), size(Side,_), digit(Side).

% A cell holds one tower at most.
{ label(C,N) : digit(N) } <= 1 :- cell(C), size(Side,_), not digit(Side).

% Define

% The cell that lies K steps ahead of a clue.
ahead(top,C,R,(R,C))        :- cell((R,C)), outside_clue(top,C,_).
ahead(left,R,C,(R,C))       :- cell((R,C)), outside_clue(left,R,_).
ahead(bottom,C,H-1-R,(R,C)) :- cell((R,C)), outside_clue(bottom,C,_), size(H,_).
ahead(right,R,W-1-C,(R,C))  :- cell((R,C)), outside_clue(right,R,_), size(_,W).

% A tower hides all behind it that are no taller.
hidden(Side,I,K+1,1..N) :- ahead(Side,I,K,C), label(C,N).
hidden(Side,I,K+1,N) :- ahead(Side,I,K,_), hidden(Side,I,K,N).
seen(Side,I,K) :- ahead(Side,I,K,C), label(C,N), not hidden(Side,I,K,N).

% Test

% A row has room for all the heights.
:- size(Side,_), tallest > Side.

% A clue counts the towers that are seen from it, where taller ones hide lower ones.
:- outside_clue(Side,I,N), N != "?", #count { K : seen(Side,I,K) } != N.

% Display

#show label/2.
