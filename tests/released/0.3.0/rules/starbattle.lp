% Star Battle: place stars that do not touch, the same number in each row, column and room. With one it is Queens.
%
% Input   cell(C)        C = (Row,Column) is a cell
%         room(C,Room)   C lies in Room
% Output  label(C,star)  C holds a star
%
% Run     solve export grid.txt --puzzle starbattle --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ blocks   rooms
%@ size     stars
%@ name     queens
%@ walls    no
%@ usual    8x8
%@ draw     labels star as star
%@ address  constant+borders starbattle

#const stars = 1.  % in each row, column and room

#include "common/lines.lp".

% Generate

{ label(C,star) } :- cell(C).

% Test

% Each row and column has the set number of stars.
:- row(R), #count { C : label((R,C),star) } != stars.

% Each row and column has the set number of stars.
:- column(C), #count { R : label((R,C),star) } != stars.

% Each room has the set number of stars.
:- room(Room,Room), #count { C : room(C,Room), label(C,star) } != stars.

% Stars do not touch, so a square of 2 × 2 cells holds one at most.
:- cell((R,C)), #count { D : D = (R..R+1,C..C+1), label(D,star) } > 1.

% Display

#show label/2.

% How a new Star Battle is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting-large.lp".
#include "common/setting-borders.lp".

#program answer.

% The stars are drawn first. Each room grows from its first star, and takes the nearest others.
span(5+stars).
marked(C) :- label(C,star).
#heuristic label(C,star). [300,level]
#heuristic piece(C,I) : steps(I,C,K), K > 0, label(C,star), label(I,star). [250-K,true]
:- head(I), not label(I,star).
:- piece(C,I), label(C,star), C < I.
:- piece(C,I), label(C,star), steps(I,C,K), K > 2*stars + 1.
:- head(I), #count { C : piece(C,I), label(C,star) } != stars.

% A room of one or two cells would give its star away.
:- head(I), size(Side,_), Side > 4, #count { C : piece(C,I) } < 3.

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

% Whatever is added below is a rule again.
#program base.
