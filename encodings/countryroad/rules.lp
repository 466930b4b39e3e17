% Country Road: draw one loop through the centres of cells, across and down, that never touches or crosses itself. It
% enters and leaves every room exactly once. A number counts the cells that the loop takes in its room. Of two cells
% with a room's border between them, the loop takes at least one.
%
% Input   cell(C)       C = (Row,Column) is a cell
%         room(C,Room)  C lies in Room
%         clue(C,V)     V is the number of C's room, or "?" for an unknown one
% Output  step(C,D)     the loop joins the neighbours C < D
%
% Run     solve export grid.txt --puzzle countryroad --to facts | CLINGOPATH=encodings clingo - rules.lp
%
% The option keeps clingo from turning small counts into plain rules, which takes longer here than it saves.
% Options --trans-ext=no

%@ blocks   clues rooms
%@ clues    1.. ?
%@ walls    no
%@ usual    10x10
%@ draw     clues 0.. ? as small
%@ address  borders+room-numbers country countryroad

#include "common/loop.lp".
#include "common/rooms.lp".

% Define

several_rooms :- #count { Room : room(Room) } > 1.
% The loop crosses a border from the cell C of a room to the cell D.
crosses(Room,C,D) :- step(C,D), border(C,D), room(C,Room).
crosses(Room,D,C) :- step(C,D), border(C,D), room(D,Room).

% Test

% The loop enters each room once, and leaves it once.
:- room(Room), several_rooms, #count { C,D : crosses(Room,C,D) } != 2.

% The loop crosses one border at most, if the grid is a single room.
:- room(Room), not several_rooms, #count { C,D : crosses(Room,C,D) } > 2.

% A number counts the cells that the loop takes in its room.
:- clue(C,N), N != "?", room(C,Room), #count { D : room(D,Room), on_loop(D) } != N.

% Of two neighbours with a border between them, the loop takes at least one.
:- border(C,D), not on_loop(C), not on_loop(D).

% Display

#show step/2.
