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
