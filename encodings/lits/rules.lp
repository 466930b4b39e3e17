% LITS: in every room, shade four cells that form an L, an I, a T or an S, turned or mirrored in any way. Two shapes
% with the same letter share no side. All shaded cells are joined through their sides, and no 2 × 2 square is all
% shaded.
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
%@ address  borders lits lits/c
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
