% What players of Killer Sudoku know: all of Sudoku, the table of combinations, and the rule of 45.

#include "common/techniques-latin.lp".
#include "common/techniques-sums.lp".

#program techniques.

in_house(box(Box),C) :- box(C,Box).
in_sum(cage(Cage),C) :- room(C,Cage).
sum_of(cage(Cage),Sum) :- clue(At,Sum), room(At,Cage).

% Cages within the houses

allowed(H,N,C) :- home(H,N,C), not barred(C,N).
barred(C,N) :- sets(G,_), blank(G,C), candidate(C,N), not may_use(G,N).
item(barring(H,N),G) :- named(barring(H,N)), home(H,N,C), barred(C,N), in_sum(G,C).
region(cells(homes(H,N)),C) :- named(cells(homes(H,N))), home(H,N,C).

% Hidden single among cages: {H} needs {a(N)}, which only the {cells(homes(H,N))} can still take. No combination that
% is left for {all(barring(H,N))} has one, and that leaves one cell.
rule_in(3, label(C,N)) :- allowed(H,N,C), #count { D : allowed(H,N,D) } = 1, home(H,N,Other), barred(Other,N).

lies_in(G,H) :- sets(G,1..4), blank(G,Some), in_house(H,Some), in_house(H,C) : blank(G,C).
item(needed(G),N) :- named(needed(G)), must_use(G,N).

% Cage in a line or box: {G} needs {Task}, which is {any(possible(G))}. These cells lie in {H}, so no other cell there
% can hold {any(needed(G))}.
rule_out(3, label(C,N)) :- lies_in(G,H), must_use(G,N), home(H,N,C), not in_sum(G,C), task(G,Task).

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

% The innies are the cells that the enclosed cages leave over. The outies are those by which the other cages stick out.
% A player uses them only if they are few.
among(innies(A),C) :- inside(A,C), #count { D : inside(A,D) } <= 5.
among(outies(A),C) :- outside(A,C), #count { D : outside(A,D) } <= 5, covered(A).
covered(A) :- area_total(A,_), 0 = #count { C : in_area(A,C), in_sum(G,C), not sum_of(G,_) }.
balance(innies(A),A,Total,Cages,Total-Cages) :- among(innies(A),_), area_total(A,Total),
                                                Cages = #sum { Sum,G : enclosed(A,G), sum_of(G,Sum) }.
balance(outies(A),A,Total,Cages,Cages-Total) :- among(outies(A),_), area_total(A,Total),
                                                Cages = #sum { Sum,G : enters(A,G), sum_of(G,Sum) }.
story(innies(A),joined(" ","the cages within make",Cages)) :- balance(innies(A),_,_,Cages,_).
story(outies(A),joined(" ","the cages that reach in make",Cages)) :- balance(outies(A),_,_,Cages,_).
region(cells(Odd),C) :- named(cells(Odd)), among(Odd,C).

odd_blank(Odd,C) :- among(Odd,C), empty(C).
odd_to_go(Odd,K,Sum-Filled) :- balance(Odd,_,_,_,Sum), K = #count { C : odd_blank(Odd,C) }, 1 <= K, K <= 3,
                               Filled = #sum { N,C : among(Odd,C), drawn(label(C,N)) }.

last(Odd,label(C,Rest)) :- odd_to_go(Odd,1,Rest), odd_blank(Odd,C).
ending(Odd,joined(" ",cell(C),"holds the difference")) :- among(Odd,C), #count { D : among(Odd,D) } = 1.
ending(Odd,joined(" ","the",cells(Odd),"add up to the difference, and only one of them is empty")) :-
    among(Odd,_), #count { D : among(Odd,D) } > 1.

% Rule of 45: the total of {A} is {Total}, and {Story}. So {Ending}.
rule_in(3, Mark) :- last(Odd,Mark), balance(Odd,A,Total,_,_), single(A), story(Odd,Story), ending(Odd,Ending).

% Rule of 45: the total of {A} is {Total}, and {Story}. So {Ending}.
rule_in(4, Mark) :- last(Odd,Mark), balance(Odd,A,Total,_,_), story(Odd,Story), ending(Odd,Ending).

% The numbers with which two or three empty cells can make the rest.
together(C,N,D,M) :- odd_to_go(Odd,2..3,_), odd_blank(Odd,C), odd_blank(Odd,D), C < D, candidate(C,N), candidate(D,M),
                     not differ(C,D) : N = M.
makes(Odd,(C,N;D,M)) :- odd_to_go(Odd,2,Rest), odd_blank(Odd,C), odd_blank(Odd,D), together(C,N,D,M), N+M = Rest.
makes(Odd,(C,N;D,M;E,L)) :- odd_to_go(Odd,3,Rest), odd_blank(Odd,C), odd_blank(Odd,D), together(C,N,D,M),
                            odd_blank(Odd,E), D < E, L = Rest-N-M, together(D,M,E,L), together(C,N,E,L).
item(makers(Odd,C),N) :- named(makers(Odd,C)), makes(Odd,(C,N)).

% Rule of 45: the total of {A} is {Total}, and {Story}. So the {cells(Odd)} add up to {Sum}, which they can only if
% {C} is {any(makers(Odd,C))}.
rule_out(7, label(C,N)) :- odd_to_go(Odd,2..3,_), odd_blank(Odd,C), candidate(C,N), not makes(Odd,(C,N)),
                           balance(Odd,A,Total,_,Sum), story(Odd,Story).
