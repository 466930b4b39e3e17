% How players of Star Battle count. Only hints read this.

#program lemmas.

starred(C) :- label(C,star).
touched((R,C)) :- starred((R,C)), starred(D), D = (R-1..R+1,C-1..C+1), D != (R,C).

% A band is some rows or columns side by side.
in_band(rows(From,To),(R,C)) :- size(H,_), From = 0..H-1, To = From..H-1, R = From..To, cell((R,C)).
in_band(columns(From,To),(R,C)) :- size(_,W), From = 0..W-1, To = From..W-1, C = From..To, cell((R,C)).
band(B,To-From+1) :- in_band(B,_), B = (rows(From,To); columns(From,To)).

% The room that begins at {Room} needs space for its stars, {K} in all, which must not touch.
:- room(Room,Room), K = stars, #count { C : room(C,Room), starred(C), not touched(C) } != K.

% The stars of {B}, {K} in all, need space there without touching.
:- band(B,Lines), Lines <= 2, K = Lines*stars, #count { C : in_band(B,C), starred(C), not touched(C) } != K.

enters(B,Room) :- in_band(B,C), room(C,Room).
sticks_out(B,Room,C) :- enters(B,Room), room(C,Room), not in_band(B,C).
enclosed(B,Room) :- enters(B,Room), not sticks_out(B,Room,_).
spare(B,Lines-Rooms) :- band(B,Lines), Rooms = #count { Room : enclosed(B,Room) }, Rooms > 0, Lines-Rooms <= 1.
excess(B,Rooms-Lines) :- band(B,Lines), Rooms = #count { Room : enters(B,Room) }, Rooms-Lines <= 1.

% Of the stars of {B}, the rooms that lie wholly within take all but {K}, which must stand in the other cells there.
:- spare(B,N), K = N*stars,
   #count { C : in_band(B,C), room(C,Room), not enclosed(B,Room), starred(C), not touched(C) } != K.

% The rooms that cover {B} must put all their stars there but {K}, which stand in their cells outside.
:- excess(B,N), K = N*stars, #count { C : sticks_out(B,_,C), starred(C), not touched(C) } != K.
