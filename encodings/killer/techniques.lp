% What players of Killer Sudoku know: all of Sudoku, the table of combinations, and the rule of 45.

#include "common/techniques-latin.lp".
#include "common/techniques-sums.lp".

#program techniques.

in_house(box(Box),C) :- box(C,Box).
in_sum(cage(Cage),C) :- room(C,Cage).
sum_of(cage(Cage),Sum) :- clue(At,Sum), room(At,Cage).

% The rule of 45. An area is a box, or up to four rows or columns side by side, so its total is known.

in_area(box(Box),C) :- box(C,Box).
in_area(rows(From,To),(From..To,C)) :- row(From), row(To), From <= To, To < From+4, column(C).
in_area(columns(From,To),(C,R)) :- in_area(rows(From,To),(R,C)).
area_total(A,Cells*(Side+1)/2) :- in_area(A,_), size(Side,Side), Cells = #count { C : in_area(A,C) }.
single(box(Box); rows(R,R); columns(R,R)) :- box(_,Box), row(R).

enters(A,G) :- in_area(A,C), in_sum(G,C), sum_of(G,_).
outside(A,C) :- enters(A,G), in_sum(G,C), not in_area(A,C).
enclosed(A,G) :- enters(A,G), in_area(A,C) : in_sum(G,C).
inside(A,C) :- in_area(A,C), not enclosed(A,G) : in_sum(G,C).

% The cells that the enclosed cages leave over are the innies, and those by which the other cages stick out are the outies.
among(innies(A),C) :- inside(A,C).
among(outies(A),C) :- outside(A,C), enters(A,_) , covered(A).
covered(A) :- area_total(A,_), 0 = #count { C : in_area(A,C), in_sum(G,C), not sum_of(G,_) }.
balance(innies(A),A,Total,Cages,Total-Cages) :- area_total(A,Total), Cages = #sum { Sum,G : enclosed(A,G), sum_of(G,Sum) }.
balance(outies(A),A,Total,Cages,Cages-Total) :- area_total(A,Total), Cages = #sum { Sum,G : enters(A,G), sum_of(G,Sum) }.
story(innies(A),joined(" ","the cages within make",Cages)) :- balance(innies(A),_,_,Cages,_).
story(outies(A),joined(" ","the cages that reach into it make",Cages)) :- balance(outies(A),_,_,Cages,_).
region(cells(Odd),C) :- named(cells(Odd)), among(Odd,C).

odd_blank(Odd,C) :- among(Odd,C), empty(C).
odd_to_go(Odd,K,Sum-Filled) :- balance(Odd,_,_,_,Sum), K = #count { C : odd_blank(Odd,C) }, 1 <= K, K <= 3,
                               Filled = #sum { N,C : among(Odd,C), drawn(label(C,N)) }.

% Rule of 45: the total of {A} is {Total}, and {Story}. The difference is the sum of the {cells(Odd)}, of which
% only one is empty.
draw(3, label(C,Rest)) :- odd_to_go(Odd,1,Rest), odd_blank(Odd,C), balance(Odd,A,Total,_,_), single(A), story(Odd,Story).

% Rule of 45: the total of {A} is {Total}, and {Story}. The difference is the sum of the {cells(Odd)}, of which
% only one is empty.
draw(4, label(C,Rest)) :- odd_to_go(Odd,1,Rest), odd_blank(Odd,C), balance(Odd,A,Total,_,_), story(Odd,Story).

% The numbers with which two or three empty cells can make the rest.
together(C,N,D,M) :- odd_to_go(Odd,2..3,_), odd_blank(Odd,C), odd_blank(Odd,D), C < D, candidate(C,N), candidate(D,M),
                     not rivals(N,C,D) : N = M.
makes(Odd,(C,N;D,M)) :- odd_to_go(Odd,2,Rest), odd_blank(Odd,C), odd_blank(Odd,D), together(C,N,D,M), N+M = Rest.
makes(Odd,(C,N;D,M;E,L)) :- odd_to_go(Odd,3,Rest), odd_blank(Odd,C), odd_blank(Odd,D), together(C,N,D,M),
                            odd_blank(Odd,E), D < E, L = Rest-N-M, together(D,M,E,L), together(C,N,E,L).
item(makers(Odd,C),N) :- named(makers(Odd,C)), makes(Odd,(C,N)).

% Rule of 45: the total of {A} is {Total}, and {Story}. So the {cells(Odd)} add up to {Sum}, which they can only if
% {C} is {any(makers(Odd,C))}.
rule_out(6, label(C,N)) :- odd_to_go(Odd,2..3,_), odd_blank(Odd,C), candidate(C,N), not makes(Odd,(C,N)),
                           balance(Odd,A,Total,_,Sum), story(Odd,Story).
