% What players of KenKen know: all of a Latin square, and the sets of numbers that make a cage's clue.

#include "common/techniques-latin.lp".

#program techniques.

region(cage(I),C) :- named(cage(I)), cage(I,C).

% The ways to fill a cage are listed once they are few enough to try. A list is (Last,Earlier), and ends in `none`.
option(C,N) :- could(label(C,N)).
tries(I,0,1) :- cage(I,_).
tries(I,K+1,Tries*Options) :- tries(I,K,Tries), Tries <= 750, slot(I,K,C), Options = #count { N : option(C,N) }.
tried(I,Cells) :- tries(I,Cells,_), not slot(I,Cells,_), cage(I,C), empty(C), not digit(10).

% A filling of the first K cells has a sum, or else a product, and a largest number.
adds(I,G,Op) :- goal(I,G,Op), Op = ("+";"-").
filling(I,Op,0,none,0,0) :- tried(I,_), adds(I,_,Op).
filling(I,Op,0,none,1,0) :- tried(I,_), goal(I,_,Op), not adds(I,_,Op).
slot(I,K,C) :- cage(I,C), K = #count { D : cage(I,D), D < C }.
larger(M,N,N) :- digit(N), M = 0..N.
larger(M,N,M) :- digit(M), digit(N), M > N.
longer(I,Op,K+1,(N,List),Value,N,Largest) :- filling(I,Op,K,List,Value,Most), slot(I,K,C), option(C,N),
                                             larger(Most,N,Largest).

% No filling goes on that is past its goal already, or can no longer reach it.
filling(I,"+",K,List,Sum+N,Largest) :- longer(I,"+",K,List,Sum,N,Largest), goal(I,G,"+"), tried(I,Cells), size(Side,_),
                                       Cells-K <= G-Sum-N <= (Cells-K) * Side.
filling(I,"-",K,List,Sum+N,Largest) :- longer(I,"-",K,List,Sum,N,Largest), size(Side,_), Sum+N <= 2*Side.
filling(I,"*",K,List,P*N,Largest)   :- longer(I,"*",K,List,P,N,Largest), goal(I,G,"*"), (G/P) \ N = 0,
                                       tried(I,Cells), #false : K = Cells, P*N != G.
filling(I,"/",K,List,P*N,Largest)   :- longer(I,"/",K,List,P,N,Largest), size(Side,_), P*N <= Side**2.

meets(I,"+",List) :- tried(I,Cells), goal(I,G,"+"), filling(I,"+",Cells,List,G,_).
meets(I,"*",List) :- tried(I,Cells), goal(I,G,"*"), filling(I,"*",Cells,List,G,_).
meets(I,"-",List) :- tried(I,Cells), goal(I,G,"-"), filling(I,"-",Cells,List,Sum,Largest), 2*Largest - Sum = G.
meets(I,"/",List) :- tried(I,Cells), goal(I,G,"/"), filling(I,"/",Cells,List,P,Largest), Largest**2 = G*P.

tail(I,List,Cells-1,List) :- meets(I,_,List), tried(I,Cells).
tail(I,List,K-1,Earlier) :- tail(I,List,K,(_,Earlier)), K > 0.
puts(I,List,C,N) :- tail(I,List,K,(N,_)), slot(I,K,C).
clashes(I,List) :- puts(I,List,(R,C),N), puts(I,List,(R,D),N), C < D.
clashes(I,List) :- puts(I,List,(R,C),N), puts(I,List,(S,C),N), R < S.
way(I,List) :- meets(I,_,List), not clashes(I,List).
workable(I,C,N) :- way(I,List), puts(I,List,C,N).

% The numbers of a way, without their order, are a bag: a number in base 8 whose digit N-1 counts the Ns.
bag(I,Op,Bag) :- way(I,List), meets(I,Op,List), Bag = #sum { 8**(N-1),C : puts(I,List,C,N) }.
few_bags(I) :- tried(I,_), #count { Op,Bag : bag(I,Op,Bag) } <= 5.
uses(I,N) :- workable(I,C,N), empty(C).
needs(I,N) :- uses(I,N), 0 = #count { List : way(I,List), not adds_new(I,List,N) }.
adds_new(I,List,N) :- way(I,List), puts(I,List,C,N), empty(C).

% Words: "2x6 or 3x4". A difference or a quotient begins with its largest number.
sign("+","+",1; "*","x",1; "-","-",-1; "/","/",-1).
item(bags(I),ordered(-Bag,joined(Sign,numbers(Bag,Order)))) :- named(bags(I)), bag(I,Op,Bag), sign(Op,Sign,Order).
item(numbers(Bag,Order),ordered((Order*N,Copy),N)) :- named(numbers(Bag,Order)), digit(N), Copy = 1..Bag / 8**(N-1) \ 8.
item(workable(I,C),N) :- named(workable(I,C)), workable(I,C,N).

blanks(I,K) :- tried(I,_), K = #count { C : cage(I,C), empty(C) }.

% One cell: {cage(I)} is a single cell, so its clue is its number.
rule_in(1, label(I,G)) :- goal(I,G,_), not slot(I,1,_).

% Last cell of a cage: with the numbers in it, and those in its rows and columns, {cage(I)} can only be {any(bags(I))}.
rule_in(2, label(C,N)) :- blanks(I,1), workable(I,C,N), empty(C), #count { M : workable(I,C,M) } = 1.

% Needed number: with the numbers that its cells can still take, {cage(I)} must be {any(bags(I))}. So it needs {a(N)},
% and only one of its empty cells can take that.
rule_in(3, label(C,N)) :- needs(I,N), few_bags(I), cage(I,C), candidate(C,N),
                          #count { D : cage(I,D), candidate(D,N) } = 1.

% Combination: with the numbers that its cells can still take, {cage(I)} must be {any(bags(I))}. Only one of these
% numbers can stand in {C}.
rule_in(3, label(C,N)) :- few_bags(I), cage(I,C), candidate(C,N), uses(I,N),
                          #count { M : candidate(C,M), uses(I,M) } = 1.

% Arrangement: with the numbers that its cells can still take, {cage(I)} must be {any(bags(I))}. Equal numbers cannot
% share a row or column, and every way to arrange them puts the same number in {C}.
rule_in(3, label(C,N)) :- few_bags(I), workable(I,C,N), empty(C), #count { M : workable(I,C,M) } = 1.

% Combination: with the numbers that its cells can still take, {cage(I)} must be {any(bags(I))}.
rule_out(3, label(C,N)) :- few_bags(I), cage(I,C), candidate(C,N), not uses(I,N).

% Locked number: {cage(I)} must be {any(bags(I))}. However these are arranged, it has {a(N)} in {H}, so no other
% cell there can hold {N}.
rule_out(4, label(E,N)) :- few_bags(I), needs(I,N), workable(I,C,N), home(H,N,C), home(H,N,E), not cage(I,E),
                           0 = #count { List : way(I,List), not reaches(I,List,H,N) }.

% Arrangement: {cage(I)} must be {any(bags(I))}. Its cells can take these only so that {C}
% is {any(workable(I,C))}.
rule_out(4, label(C,N)) :- few_bags(I), cage(I,C), candidate(C,N), uses(I,N), not workable(I,C,N).

% The rest must fit: with the numbers that they can still take, the other cells of {cage(I)} can make its clue only if
% {C} is {any(workable(I,C))}.
rule_out(6, label(C,N)) :- tried(I,_), cage(I,C), candidate(C,N), not workable(I,C,N).

reaches(I,List,H,N) :- few_bags(I), way(I,List), puts(I,List,C,N), in_house(H,C).
