% Techniques for houses. A house is a set of cells that has each of its numbers exactly once, such as a Sudoku's row.
%
% Input    in_house(H,C)     the cell C lies in H, which is a term that a sentence can name: row(R), box(First)
%          house_needs(H,N)  the number N stands exactly once in H
% Defines  home(H,N,C)      C  is one of the empty cells that could take the N of H
%          homes(H,N,K)      N has K homes in H

#include "techniques-candidates.lp".

#program techniques.

region(H,C) :- named(H), in_house(H,C).

% At a glance, a number is ruled out in the rest of its houses.
house_has(H,N) :- drawn(label(C,N)), in_house(H,C).
ruled_out(label(C,N)) :- house_has(H,N), in_house(H,C), not drawn(label(C,N)).

lacks(H,N) :- house_needs(H,N), not house_has(H,N).
home(H,N,C) :- lacks(H,N), in_house(H,C), candidate(C,N).
homes(H,N,K) :- lacks(H,N), K = #count { C : home(H,N,C) }.
differ(C,D) :- in_house(H,C), in_house(H,D), C != D.
region(cells(homes(H,N)),C) :- named(cells(homes(H,N))), home(H,N,C).

% Singles

nearly_full(H) :- lacks(H,_), #count { N : lacks(H,N) } = 1, not may_stay_empty.

% Last cell: {H} has one empty cell left, and lacks only {N}.
rule_in(1, label(C,N)) :- nearly_full(H), home(H,N,C).

blocks(H,N,D) :- named(blocking(H,N)), in_house(H,C), empty(C), shuts(D,N,C).
region(cells(blocks(H,N)),D) :- named(cells(blocks(H,N))), in_house(H,C), empty(C), shuts(D,N,C).
item(blocking(H,N),joined(""," See where the ",N," in ",cell(D)," rules it out.")) :-
    blocks(H,N,D), #count { Any : blocks(H,N,Any) } = 1.
item(blocking(H,N),joined(""," See where the ",N,"s in the ",cells(blocks(H,N))," rule it out.")) :-
    blocks(H,N,_), #count { Any : blocks(H,N,Any) } > 1.
item(blocking(H,N),"") :- named(blocking(H,N)), not blocks(H,N,_).

% Hidden single: {H} needs {a(N)}, and only one of its cells can still take it.{all(blocking(H,N))}
rule_in(2, label(C,N)) :- homes(H,N,1), home(H,N,C).

% Locked candidates

common(H,Other,C) :- in_house(H,C), in_house(Other,C), H != Other.
overlap(H,Other,2..K) :- common(H,Other,_), K = #count { C : common(H,Other,C) }.
locked(H,N,Other) :- homes(H,N,K), overlap(H,Other,K), in_house(Other,C) : home(H,N,C).

% Locked candidates: the {N} of {H} must be in one of the {cells(homes(H,N))}. They all lie in {Other}, so no other
% cell there can hold {N}.
rule_out(4, label(C,N)) :- locked(H,N,Other), in_house(Other,C), not in_house(H,C).

% Naked subsets: some cells have only as many candidates between them as they are cells.
% A set of numbers is written as a binary number, with the digit N for its member N. That has room for 30 numbers.

sets_fit :- not house_needs(_,31).

narrow(H,C,Set) :- sets_fit, in_house(H,C), choices(C,2..4), Set = #sum { 2**N : candidate(C,N) }.
member(Set,N) :- naked(_,Set,_), house_needs(_,N), Set & 2**N != 0.
item(numbers(Set),N) :- named(numbers(Set)), house_needs(_,N), Set & 2**N != 0.

pooled(H,Set,1) :- narrow(H,_,Set).
pooled(H,Set?More,K+1) :- pooled(H,Set,K), K < 3, narrow(H,_,More), Set & More != 0.
naked(H,Set,K) :- pooled(H,Set,_), K = #count { N : house_needs(H,N), Set & 2**N != 0 }, K <= 4,
                  #count { C : narrow(H,C,Own), Own ? Set = Set } = K.
within(H,Set,C) :- naked(H,Set,_), narrow(H,C,Own), Own ? Set = Set.
beyond(H,Set,K,label(C,N)) :- naked(H,Set,K), member(Set,N), home(H,N,C), not within(H,Set,C).
region(cells(within(H,Set)),C) :- named(cells(within(H,Set))), within(H,Set,C).

% Naked pair: in {H}, the two {cells(within(H,Set))} can hold only {all(numbers(Set))}. They need both, so no other
% cell there can hold either.
rule_out(5, Mark) :- beyond(H,Set,2,Mark).

% Naked triple: in {H}, the three {cells(within(H,Set))} can hold only {all(numbers(Set))}. They need all three, so no
% other cell there can hold any of them.
rule_out(6, Mark) :- beyond(H,Set,3,Mark).

% Hidden subsets: some numbers have only as many homes between them as they are numbers.

scarce(H,N) :- sets_fit, homes(H,N,2..4).
group(H,2**N,N,1) :- scarce(H,N).
group(H,Set+2**M,M,K+1) :- group(H,Set,N,K), K < 4, scarce(H,M), M > N,
                           #count { C : home(H,L,C), (Set+2**M) & 2**L != 0 } <= 4.
housing(H,Set,C) :- group(H,Set,_,K), K > 1, home(H,N,C), Set & 2**N != 0.
intruder(H,Set,K,label(C,N)) :- group(H,Set,_,K), #count { D : housing(H,Set,D) } = K,
                                housing(H,Set,C), candidate(C,N), Set & 2**N = 0.
region(cells(housing(H,Set)),C) :- named(cells(housing(H,Set))), housing(H,Set,C).

% Hidden pair: in {H}, {all(numbers(Set))} fit only in the two {cells(housing(H,Set))}, so these hold nothing else.
rule_out(5, Mark) :- intruder(H,Set,2,Mark).

% Hidden triple: in {H}, {all(numbers(Set))} fit only in the three {cells(housing(H,Set))}, so these hold nothing else.
rule_out(6, Mark) :- intruder(H,Set,3,Mark).

% Naked quad: in {H}, the four {cells(within(H,Set))} can hold only {all(numbers(Set))}. They need all four, so no
% other cell there can hold any of them.
rule_out(6, Mark) :- beyond(H,Set,4,Mark).

% Hidden quad: in {H}, {all(numbers(Set))} fit only in the four {cells(housing(H,Set))}, so these hold nothing else.
rule_out(6, Mark) :- intruder(H,Set,4,Mark).
