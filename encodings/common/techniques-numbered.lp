% Techniques for rooms that are numbered from 1 up. Each room is a house.
%
% Input    apart(N,C,D)    the cells C and D cannot both hold N
% Defines  shut_out(H,N,C) an N in C would clash with every cell that could take the N of the room H

#include "techniques-houses.lp".

#program techniques.

drawn(label(C,N)) :- clue(C,N), mark(label(C,N)).

in_house(room(Room),C) :- room(C,Room).
house_needs(room(Room),N) :- needs(Room,N).

shut_out(H,N,C) :- home(H,N,Some), apart(N,Some,C), candidate(C,N), not in_house(H,C), apart(N,D,C) : home(H,N,D).

% One cell: {H} is a single cell, and every room starts at 1.
rule_in(1, label(C,1)) :- home(H,1,C), not house_needs(H,2).
