% How players of Star Battle count. Only hints read this.

#program lemmas.

starred(C) :- label(C,star).
touched((R,C)) :- starred((R,C)), starred(D), D = (R-1..R+1,C-1..C+1), D != (R,C).

% A band is some rows or columns side by side.
in_band(rows(From,To),(R,C)) :- size(H,_), From = 0..H-1, To = From..H-1, R = From..To, cell((R,C)).
in_band(columns(From,To),(R,C)) :- size(_,W), From = 0..W-1, To = From..W-1, C = From..To, cell((R,C)).
band(B,To-From+1) :- in_band(B,_), B = (rows(From,To); columns(From,To)).

% A room must have space for its stars, each with empty cells all round.
:- room(Room,Room), #count { C : room(C,Room), starred(C), not touched(C) } != stars.

% One line, or two side by side, must have space for their stars, each with empty cells all round.
:- band(B,Lines), Lines <= 2, #count { C : in_band(B,C), starred(C), not touched(C) } != Lines*stars.

enters(B,Room) :- in_band(B,C), room(C,Room).
sticks_out(B,Room,C) :- enters(B,Room), room(C,Room), not in_band(B,C).
enclosed(B,Room) :- enters(B,Room), not sticks_out(B,Room,_).
spare(B,Lines-Rooms) :- band(B,Lines), Rooms = #count { Room : enclosed(B,Room) }, Rooms > 0, Lines-Rooms <= 1.
excess(B,Rooms-Lines) :- band(B,Lines), Rooms = #count { Room : enters(B,Room) }, Rooms-Lines <= 1.

% The rooms that lie within {B} take their share of the stars there, and the other cells get the rest.
:- spare(B,N), #count { C : in_band(B,C), room(C,Room), not enclosed(B,Room), starred(C), not touched(C) } != N*stars.

% The rooms that cover {B} have their share of stars there, and only the rest outside.
:- excess(B,N), #count { C : sticks_out(B,_,C), starred(C), not touched(C) } != N*stars.
