% Different numbers from 1 to 9 with a given sum, as in a player's table of combinations.
%
% Input    in_sum(G,C)   the cell C belongs to the group G
%          sum_of(G,S)   the labels of G are to differ, and add up to S
% Defines  has_a_set(G)  the labels of G are one of the sets that do

#program lemmas.

% A set is a binary number, with the digit N-1 for its member N. It is built from its lowest member to its highest.
digit_set(0,0,0,0).
digit_set(Set + 2**(N-1),Length+1,Sum+N,N) :- digit_set(Set,Length,Sum,Highest), N = Highest+1..9.

sum_shape(G,Length,Sum) :- sum_of(G,Sum), Length = #count { C : in_sum(G,C) }.
sum_has(G,N) :- in_sum(G,C), label(C,N).

has_a_set(G) :- sum_shape(G,Length,Sum), digit_set(Set,Length,Sum,_),
                sum_has(G,N) : N = 1..9, Set & 2**(N-1) != 0;
                not sum_has(G,N) : N = 1..9, Set & 2**(N-1) = 0.
