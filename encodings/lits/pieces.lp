% Lists every way to lay a piece in each room, and chooses one of them.
%
% It has the input and output of rules.lp, and is run in the same way.

%@ default

#include "common/rooms.lp".

% Define: each form of a piece, by where its other three cells lie from the first

form(l, ((1,0),(2,0),(2,1); (1,0),(2,0),(2,-1); (0,1),(1,0),(2,0); (0,1),(1,1),(2,1))).
form(l, ((0,1),(0,2),(1,0); (0,1),(0,2),(1,2); (1,0),(1,1),(1,2); (1,0),(1,-1),(1,-2))).
form(i, ((0,1),(0,2),(0,3); (1,0),(2,0),(3,0))).
form(t, ((0,1),(0,2),(1,1); (1,-1),(1,0),(1,1); (1,0),(2,0),(1,1); (1,0),(2,0),(1,-1))).
form(s, ((0,1),(1,0),(1,-1); (0,1),(1,1),(1,2); (1,0),(1,1),(2,1); (1,0),(1,-1),(2,-1))).

free(C,Room) :- room(C,Room), not clue(C,x).
laid(Room,Shape,((R,C),(R+R1,C+C1),(R+R2,C+C2),(R+R3,C+C3))) :-
    free((R,C),Room), form(Shape,((R1,C1),(R2,C2),(R3,C3))).
fits(Room,Shape,(A,B,C,D)) :- laid(Room,Shape,(A,B,C,D)), free(B,Room), free(C,Room), free(D,Room).

% Generate

{ piece(Shape,Cells) : fits(Room,Shape,Cells) } = 1 :- room(Room).

% Define

part_of((A;B;C;D),Shape) :- piece(Shape,(A,B,C,D)).
shaded(C) :- part_of(C,_).

% The shaded cells are reached from the piece in the first room, and pass from piece to piece over the borders.
meet(One,Other; Other,One) :- border(C,D), shaded(C), shaded(D), room(C,One), room(D,Other).
reached(Room) :- Room = #min { R : room(R) }.
reached(Other) :- reached(One), meet(One,Other).

% Test

% No 2 × 2 square is all shaded.
:- shaded((R,C)), shaded((R,C+1)), shaded((R+1,C)), shaded((R+1,C+1)).

% Equal shapes do not touch.
:- border(C,D), part_of(C,Shape), part_of(D,Shape).

% The shaded cells are in one piece.
:- room(Room), not reached(Room).

% Display

#show shaded/1.
