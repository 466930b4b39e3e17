% LITS: shade an L, I, T or S of four cells in every room. Equal shapes do not touch, even if turned or mirrored.
% All shaded cells are in one piece, with no 2 × 2 square.
%
% Input   cell(C)       C = (Row,Column) is a cell
%         room(C,Room)  C lies in Room
%         clue(C,x)     C may not be shaded
% Output  shaded(C)     C is shaded
%
% Run     solve export grid.txt --puzzle lits --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ blocks   clues? rooms
%@ clues    x
%@ walls    no
%@ usual    10x10
%@ address  borders lits
%@ pzprv3   rooms shaded

#include "common/rooms.lp".
#include "common/regions.lp".

% Generate

{ shaded(C) } :- cell(C), not clue(C,x).

% Define

in_region(shaded,C) :- shaded(C).

% Shaded neighbours in one room are joined. An L, I, T or S has three joins.
joined(C,D; D,C) :- inner(C,D), shaded(C), shaded(D).
whole(Room) :- room(Room), #count { C,D : room(C,Room), joined(C,D), C < D } = 3.

% A shape is known by what its cells do: go straight, bend, or fork.
arm((R,C),Row-R,Column-C) :- joined((R,C),(Row,Column)).
does(C,straight) :- arm(C,Down,Right), arm(C,-Down,-Right).
does(C,bend) :- arm(C,_,0), arm(C,0,_).
does(C,fork) :- does(C,straight), does(C,bend).
has(Room,What) :- does(C,What), room(C,Room).

shape(Room,l) :- has(Room,straight), has(Room,bend), not has(Room,fork).
shape(Room,i) :- has(Room,straight), not has(Room,bend).
shape(Room,t) :- has(Room,fork).
shape(Room,s) :- has(Room,bend), not has(Room,straight).
part_of(C,Shape) :- whole(Room), shape(Room,Shape), room(C,Room), shaded(C).

% Test

% No 2 × 2 square is all shaded.
:- shaded((R,C)), shaded((R,C+1)), shaded((R+1,C)), shaded((R+1,C+1)).

% Equal shapes do not touch.
:- border(C,D), part_of(C,Shape), part_of(D,Shape).

% A room has four shaded cells.
:- room(Room), #count { C : room(C,Room), shaded(C) } != 4.

% The shaded cells of a room form an L, I, T or S.
:- room(Room), not whole(Room).

% The shaded cells are in one piece.
:- cut_off(shaded,C).

% Display

#show shaded/1.

% How a new LITS is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting-large.lp".
#include "common/setting-borders.lp".

#program answer.

% The shapes are drawn first, close together. Each room grows from the first cell of its own.
span(5).
marked(C) :- shaded(C).
form(l, ((1,0),(2,0),(2,1); (1,0),(2,0),(2,-1); (0,1),(1,0),(2,0); (0,1),(1,1),(2,1))).
form(l, ((0,1),(0,2),(1,0); (0,1),(0,2),(1,2); (1,0),(1,1),(1,2); (1,0),(1,-1),(1,-2))).
form(i, ((0,1),(0,2),(0,3); (1,0),(2,0),(3,0))).
form(t, ((0,1),(0,2),(1,1); (1,-1),(1,0),(1,1); (1,0),(2,0),(1,1); (1,0),(2,0),(1,-1))).
form(s, ((0,1),(1,0),(1,-1); (0,1),(1,1),(1,2); (1,0),(1,1),(2,1); (1,0),(1,-1),(2,-1))).
{ laid(I,Shape,Form) : form(Shape,Form) } = 1 :- head(I).
covers((R,C),(R,C; R+R1,C+C1; R+R2,C+C2; R+R3,C+C3)) :- laid((R,C),_,((R1,C1),(R2,C2),(R3,C3))).
:- covers(I,C), not piece(C,I).
:- covers(_,C), not shaded(C).
:- shaded(C), not covers(_,C), not sketched(rooms).
#heuristic head(I) : luck(I,L). [L+300,true]
#heuristic laid(I,Shape,Form) : head(I), form(Shape,Form). [200,level]

% The rules keep equal shapes apart.
laid(I,Shape) :- laid(I,Shape,_).
part_of(C,Shape) :- covers(I,C), laid(I,Shape).
border(C,D) :- edge(C,D), not same(C,D).

% An unshaded cell gives rise to rivals, unless it would fill a square with cells of two rooms. So there are few
% others, and if possible they do not lie beside their own room's shape.
hemmed((R,C),(R+Y,C+X),(R+Y,C; R,C+X)) :-
    cell((R,C)), Y = (-1;1), X = (-1;1), shaded((R+Y,C)), shaded((R,C+X)), shaded((R+Y,C+X)).
barred(C) :- hemmed(C,Opposite,D), not same(D,Opposite).
loose(C) :- cell(C), not shaded(C), not barred(C).
tempts(C) :- loose(C), same(C,D), shaded(D).
#heuristic loose(C). [250,false]
#heuristic tempts(C). [100,false]

varies(C,shaded) :- shaded(C).

% What players of LITS know by sight. Only hints read this.

#program lemmas.

pooled((R..R+1,C..C+1)) :- shaded((R,C)), shaded((R,C+1)), shaded((R+1,C)), shaded((R+1,C+1)).
meets_another(Room) :- room((R,C),Room), shaded((R,C)), D = (R-1,C; R+1,C; R,C-1; R,C+1), shaded(D), not room(D,Room).

% The shape of a room completes no 2 × 2 square.
:- room(Room), #count { C : room(C,Room), pooled(C) } > 0.

% The shape of a room touches that of another.
:- room(Room), #count { Other : room(Other) } > 1, not meets_another(Room).

% Whatever is added below is a rule again.
#program base.
