% Killer Sudoku: fill in a Sudoku, so that the numbers in each cage differ and add up to its clue.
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

% How a new Killer Sudoku is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting-small.lp".
#include "common/setting-borders.lp".

#program answer.

% A cage has from two to five cells, whose numbers differ. The numbers are drawn first.
largest(5).
wish(I,2 + L*L/3300) :- luck(I,L), not harder.
wish(I,2 + (L+10)/32) :- luck(I,L), harder.
:- area(I,1), not size(1,1).
holds(I,N,C) :- piece(C,I), label(C,N).
:- head(I), digit(N), #count { C : holds(I,N,C) } > 1.
#heuristic label(C,N). [10000,level]

#program clues.

stays(clue(At,Sum)) :- corner(At,I), Sum = #sum { N,C : room(C,I), label(C,N) }.

% What players of Killer Sudoku know: the table of combinations, and the rule of 45. Only hints read this.

#include "common/sets.lp".

#program lemmas.

sum_of(At,Sum) :- clue(At,Sum), size(Side,Side), Side <= 9.
in_sum(At,C) :- clue(At,_), room(At,Cage), room(C,Cage).

% Only some sets of different numbers make up a cage's clue.
:- clue(At,_), sum_of(At,_), not has_a_set(At).

% An area is a box, or some rows or columns side by side. Its numbers have a known total.
in_area(box(Box),C) :- box(C,Box).
in_area(rows(From,To),(From..To,0..Side-1)) :- size(Side,Side), From = 0..Side-1, To = From..Side-1.
in_area(columns(From,To),(C,R)) :- in_area(rows(From,To),(R,C)).
area(A) :- in_area(A,_).
area_total(A,Cells*(Side+1)/2) :- area(A), size(Side,Side), Cells = #count { C : in_area(A,C) }.

enters(A,At) :- in_area(A,C), in_sum(At,C).
sticks_out(A,At,C) :- enters(A,At), in_sum(At,C), not in_area(A,C).
enclosed(A,At) :- enters(A,At), not sticks_out(A,At,_).
left_over(A,C) :- in_area(A,C), not enclosed(A,At) : in_sum(At,C).

inner_sum(A,Total-Known) :- area_total(A,Total), 1 <= #count { C : left_over(A,C) } <= 3,
                            Known = #sum { Sum,Cage : enclosed(A,At), clue(At,Sum), room(At,Cage) }.
outer_sum(A,Known-Total) :- area_total(A,Total), 1 <= #count { C : sticks_out(A,_,C) } <= 3,
                            Known = #sum { Sum,Cage : enters(A,At), clue(At,Sum), room(At,Cage) },
                            in_sum(_,C) : in_area(A,C).

% The total of {A} is known, and the cages that lie within leave {Sum} for the other cells.
:- inner_sum(A,Sum), #sum { N,C : left_over(A,C), label(C,N) } != Sum.

% The total of {A} is known, and the cages that cover it have {Sum} more, for their cells outside.
:- outer_sum(A,Sum), #sum { N,C : sticks_out(A,_,C), label(C,N) } != Sum.

% Whatever is added below is a rule again.
#program base.
