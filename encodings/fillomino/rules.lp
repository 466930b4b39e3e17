% Fillomino: write a number in every cell. Equal numbers that share a side belong to one region, and each region has as
% many cells as its number says. A region may hold one given number, several, or none.
%
% Input   cell(C)     C = (Row,Column) is a cell
%         clue(C,N)   the number N is given in C; a region may have any number of clues, or none
%         room(C,R)   with loose_border/2, any borders that are given, as common/rooms.lp takes them
% Output  label(C,N)  C holds N
%
% Run     solve export grid.txt --puzzle fillomino --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ clues    1.. ?
%@ walls    no
%@ usual    8x8
%@ draw     grid as dashes
%@ draw     labels as regions
%@ address  numbers+borders fillomino

#include "common/grid.lp".
#include "common/givens.lp".
#include "common/rooms.lp".

% Generate

given(C,N) :- clue(C,N), N != "?".
open(C) :- cell(C), not given(C,_).

% K clues N need some whole regions of N cells. A region with no clue may be as large as the room that they leave.
needs(N,(K+N-1)/N*N) :- given(_,N), size(H,W), N <= H*W, K = #count { C : given(C,N) }.
number(N) :- needs(N,_).
number(1..Room) :- Room = #sum { 1,C : cell(C); -Cells,N : needs(N,Cells) }.

% A cell holds one number.
{ label(C,N) : given(C,N); label(C,N) : open(C), number(N) } = 1 :- cell(C).

% Define

% The region of the clue I is followed just far enough to tell if it is too large.
part(I,N,I) :- given(I,N).
touches((A,B),N,(R,C)) :- part((A,B),N,From), next_to(From,(R,C)), |A-R| + |B-C| <= N.
part(I,N,C) :- touches(I,N,C), label(C,N).

% Any other region is followed from each of its cells.
same(C,D) :- edge(C,D), open(C), open(D), label(C,N), label(D,N).
alike(C,D; D,C) :- same(C,D).
region(C,C) :- open(C), not part(_,_,C).
region(C,E) :- region(C,D), alike(D,E).

% Test

% The region of a clue has as many cells as the clue says.
:- clue(I,N), N != "?", #count { C : part(I,N,C) } != N.

% A region with no clue has as many cells as its number says.
:- open(C), region(C,C), #sum { 1,D : region(C,D); -N : label(C,N) } != 0.

% The numbers on the two sides of a given border differ.
:- border(C,D), label(C,N), label(D,N).

% Display

#show label/2.
