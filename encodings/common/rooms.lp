% Rooms, and the borders between them.
%
% Input    room(C,Room)       the cell C lies in Room, which is named after its first cell
%          loose_border(C,D)  a border parts the neighbours C < D, although they lie in one room
%          clue(C,V)          C has the clue V
% Defines  room(Room)         Room is a room
%          room_clue(Room,V)  one of its cells has the clue V
%          border(C,D)        a border parts the neighbours C < D
%          inner(C,D)         no border parts the neighbours C < D

#defined room/2. #defined loose_border/2. #defined clue/2.

room(Room) :- room(_,Room).
room_clue(Room,V) :- clue(C,V), room(C,Room).

rooms_at((R,C),D,One,Other) :- room((R,C),One), room(D,Other), D = (R,C+1; R+1,C).
inner(C,D) :- rooms_at(C,D,Room,Room), not loose_border(C,D).
border(C,D) :- rooms_at(C,D,One,Other), One != Other.
border(C,D) :- loose_border(C,D).
