% Techniques for groups of cells whose numbers differ and add up to a given sum, such as a Kakuro's runs.
%
% Input    in_sum(G,C)       the cell C lies in G, which is a term that a sentence can name: cage(First)
%          sum_of(G,Sum)     the numbers of G add up to Sum
%          digit(N)          N is one of the numbers
% Defines  to_go(G,K,Rest)   the K empty cells of G must add up to Rest
%          possible(G,Set)   they could hold this set, for all that the filled cells of G tell
%          fitting(G,Set)    and the candidates of the empty cells leave room for it
%
% A set of numbers is written as a binary number, with the digit N for its member N.

#include "techniques-candidates.lp".

#program techniques.

region(G,C) :- named(G), in_sum(G,C).

% At a glance, a number is ruled out in the rest of its group.
sum_has(G,N) :- drawn(label(C,N)), in_sum(G,C).
ruled_out(label(C,N)) :- sum_has(G,N), in_sum(G,C), not drawn(label(C,N)).
differ(C,D) :- in_sum(G,C), in_sum(G,D), C != D.

blank(G,C) :- in_sum(G,C), empty(C).
to_go(G,K,Sum-Filled) :- sum_of(G,Sum), K = #count { C : blank(G,C) }, K > 0, Filled = #sum { N : sum_has(G,N) }.

% The table of combinations. With more than nine numbers it would be too long for a player, and stays empty.
table(0,0,0,0) :- not digit(10).
table(Set + 2**N,K+1,Sum+N,N) :- table(Set,K,Sum,Highest), digit(N), N > Highest.
combination(K,Sum,Set) :- table(Set,K,Sum,_).

possible(G,Set) :- to_go(G,K,Rest), K > 1, Used = #sum { 2**N : sum_has(G,N) }, combination(K,Rest,Set), Set & Used = 0.
may_use(G,N) :- possible(G,Set), digit(N), Set & 2**N != 0.
must_use(G,N) :- may_use(G,N), Set & 2**N != 0 : possible(G,Set).
sets(G,Count) :- possible(G,_), Count = #count { Set : possible(G,Set) }.

% Words: "16 in 2 cells", and "3 more in its 2 empty cells" once some are filled.
item(members(Set),N) :- named(members(Set)), digit(N), Set & 2**N != 0.
item(possible(G),ordered(-Set,joined("+",members(Set)))) :- named(possible(G)), possible(G,Set).
item(fitting(G),ordered(-Set,joined("+",members(Set)))) :- named(fitting(G)), fitting(G,Set).
item(usable(G),N) :- named(usable(G)), may_use(G,N).
task(G,joined(" ",Rest,"in",K,"cells")) :- to_go(G,K,Rest), not sum_has(G,_).
task(G,joined(" ",Rest,"more in its",K,"empty cells")) :- to_go(G,K,Rest), sum_has(G,_).
way(G,joined(" ","is",any(possible(G)))) :- sets(G,1..4).
way(G,joined(" ","can use only",any(usable(G)))) :- sets(G,Count), Count > 4.

% One cell: {G} is a single cell, with the sum {Sum}.
rule_in(1, label(C,Sum)) :- to_go(G,1,Sum), not sum_has(G,_), blank(G,C).

% Last cell of a sum: {G} adds up to {Sum}, and its filled cells make {Sum-Rest}.
rule_in(1, label(C,Rest)) :- to_go(G,1,Rest), sum_has(G,_), sum_of(G,Sum), blank(G,C).

% Needed number: {G} needs {Task}, which is {any(possible(G))}. So it needs {a(N)}, and only one of its cells can
% take that.
rule_in(3, label(C,N)) :- must_use(G,N), sets(G,1..4), task(G,Task), blank(G,C), candidate(C,N),
                          #count { D : blank(G,D), candidate(D,N) } = 1.

% Combination: {G} needs {Task}, which {Way}. Only one of these numbers can stand in {C}.
rule_in(3, label(C,N)) :- blank(G,C), candidate(C,N), may_use(G,N), #count { M : candidate(C,M), may_use(G,M) } = 1,
                          task(G,Task), way(G,Way).

% Combination: {G} needs {Task}, which {Way}.
rule_out(3, label(C,N)) :- sets(G,_), blank(G,C), candidate(C,N), not may_use(G,N), task(G,Task), way(G,Way).

% The empty cells take the numbers of a set one after another. `taken` and `left` are the sets that the first
% I cells can take, going forwards from the first cell and backwards from the last.
turn(G,I,C) :- possible(G,_), to_go(G,2..5,_), blank(G,C), I = #count { D : blank(G,D), D <= C }.
taken(G,0,0) :- turn(G,1,_).
taken(G,I+1,Set + 2**N) :- taken(G,I,Set), turn(G,I+1,C), candidate(C,N), may_use(G,N), Set & 2**N = 0.
fitting(G,Set) :- possible(G,Set), to_go(G,K,_), taken(G,K,Set).
left(G,K,Set) :- fitting(G,Set), to_go(G,K,_), K <= 5.
works(G,I,N,Set - 2**N) :- left(G,I,Set), turn(G,I,C), candidate(C,N), Set & 2**N != 0, taken(G,I-1,Set - 2**N).
left(G,I-1,Set) :- works(G,I,_,Set).
workable(G,C,N) :- works(G,I,N,_), turn(G,I,C).

% For a longer group it must do that each cell can take some member of the set, and each member has some cell.
offers(G,C,Set) :- to_go(G,6..9,_), blank(G,C), Set = #sum { 2**N : candidate(C,N) }.
offered(G,Set) :- to_go(G,6..9,_), Set = #sum { 2**N : blank(G,C), candidate(C,N) }.
roughly_fitting(G,Set) :- offered(G,All), possible(G,Set), Set & All = Set, Own & Set != 0 : offers(G,_,Own).
fitting(G,Set) :- roughly_fitting(G,Set).
workable(G,C,N) :- roughly_fitting(G,Set), blank(G,C), candidate(C,N), Set & 2**N != 0.

fits(G,N) :- workable(G,_,N).
must_fit(G,N) :- fits(G,N), Set & 2**N != 0 : fitting(G,Set).
few_fit(G) :- fitting(G,_), #count { Set : fitting(G,Set) } <= 5.
first_taker(G,N,C) :- must_fit(G,N), C = #min { D : workable(G,D,N) }.
region(cells(takers(G,N)),C) :- named(cells(takers(G,N))), workable(G,C,N).
item(workable(G,C),N) :- named(workable(G,C)), workable(G,C,N).

% Needed number: {G} needs {Task}. With the numbers that its cells can still take, that must be {any(fitting(G))}. So it
% needs {a(N)}, and only one of its cells can take that.
rule_in(4, label(C,N)) :- must_fit(G,N), few_fit(G), task(G,Task), blank(G,C), candidate(C,N),
                          #count { D : blank(G,D), candidate(D,N) } = 1.

% Fitting combination: {G} needs {Task}. With the numbers that its cells can still take, that must be {any(fitting(G))}.
rule_out(4, label(C,N)) :- few_fit(G), blank(G,C), candidate(C,N), not fits(G,N), task(G,Task).

% No partner: {G} needs {Task}. With {N} in {C}, its other cell would have to be {Rest-N}, which is ruled out there.
rule_out(4, label(C,N)) :- to_go(G,2,Rest), turn(G,_,C), candidate(C,N), fits(G,N), not workable(G,C,N), task(G,Task).

% Locked number: {G} needs {Task}, which must be {any(fitting(G))}. So one of the {cells(takers(G,N))} holds {N}, and
% {N} cannot stand where it would clash with them all.
rule_out(5, label(E,N)) :- must_fit(G,N), few_fit(G), task(G,Task), first_taker(G,N,C), differ(C,E), candidate(E,N),
                           not in_sum(G,E), differ(D,E) : workable(G,D,N).

% The rest must add up: {G} needs {Task}. With the numbers that they can still take, the other cells can make the rest
% only if {C} is {any(workable(G,C))}.
rule_out(7, label(C,N)) :- turn(G,_,C), candidate(C,N), not workable(G,C,N), task(G,Task).
