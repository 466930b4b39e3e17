% Each room is numbered from 1 up to its size.
%
% Input    room(C,Room)  the cell C lies in Room
% Chooses  label(C,N)    C holds N

#include "givens.lp".

needs(Room,1..Size) :- room(Room,Room), Size = #count { C : room(C,Room) }.

% A cell holds one number, from 1 up to the size of its room.
{ label(C,N) : needs(Room,N) } = 1 :- room(C,Room).

% A room holds each number from 1 up to its size once.
:- needs(Room,N), #count { C : room(C,Room), label(C,N) } != 1.
