% Pairs: shade cells, no two of them neighbours. A white pearl has a shaded neighbour, and a black one has none.
% A number counts the shaded cells beside it, and an arrow those in its direction.
%@ clues    0..4 w b Nn ? x
%@ walls    no
%@ pearls   w b
%@ address  numbers pairs twins
%@ default
#include "common/grid.lp".
#include "common/sight.lp".

{ shaded(C) } :- cell(C), not clue(C,_).
looks(C,n) :- clue(C,(_,n)).

% Shaded cells are not neighbours.
:- edge(C,D), shaded(C), shaded(D).
:- clue(C,w), not shaded(D) : next_to(C,D).
:- clue(C,b), next_to(C,D), shaded(D).
:- clue(C,N), N = 0..4, #count { D : next_to(C,D), shaded(D) } != N.
:- clue(C,(N,n)), #count { D : sees(C,D), shaded(D) } != N.
#show shaded/1.
