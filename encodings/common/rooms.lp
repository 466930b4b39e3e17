% Rooms, and the borders between them.
%
% Input    room(C,Room)       the cell C lies in Room, which is named after its first cell
%          clue(C,V)          C has the clue V
% Defines  room(Room)         Room is a room
%          room_clue(Room,V)  one of its cells has the clue V
%          border(C,D)        the neighbours C < D lie in different rooms
%          inner(C,D)         the neighbours C < D lie in the same room

#defined room/2. #defined clue/2.

room(Room) :- room(_,Room).
room_clue(Room,V) :- clue(C,V), room(C,Room).

rooms_at((R,C),D,One,Other) :- room((R,C),One), room(D,Other), D = (R,C+1; R+1,C).
inner(C,D) :- rooms_at(C,D,Room,Room).
border(C,D) :- rooms_at(C,D,One,Other), One != Other.
