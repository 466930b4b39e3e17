% Shakashaka: put black triangles in some white cells, each filling half of its cell from one corner. Every white area
% that is left is a rectangle or a square, either upright or tilted by 45 degrees. A number counts the triangles in the
% four cells that share a side with it.
%
% Input   cell(C)          C = (Row,Column) is a cell
%         clue(C,V)        C is black; V is its number, or x
% Output  label(C,Corner)  C has a black triangle in its nw, ne, se or sw corner
%
% Run     solve export grid.txt --puzzle shakashaka --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ clues    0..4 x
%@ alias    ? x
%@ alias    # x
%@ walls    no
%@ usual    10x10
%@ draw     clues 0..4 x as black
%@ draw     labels nw as triangle nw
%@ draw     labels ne as triangle ne
%@ draw     labels sw as triangle sw
%@ draw     labels se as triangle se
%@ address  digits shakashaka

#defined clue/2.

% Generate

open(C) :- cell(C), not clue(C,_).

% A cell holds one triangle at most.
{ label(C,(nw;ne;se;sw)) } <= 1 :- open(C).

% Define

beside((R,C),(R-1,C; R+1,C; R,C-1; R,C+1)) :- clue((R,C),N), N != x.

% Eight wedges of 45° lie round each point of the grid. A point is named after the cell below it and to its right.
%
%     \ 7 | 0 /
%     6 \ | / 1
%     ----+----
%     5 / | \ 2
%     / 4 | 3 \
%
% Each wedge lies along one side of a cell, and is white unless a triangle covers that side.
white((R,C),2; (R,C+1),5)     :- open((R,C)), not label((R,C),nw), not label((R,C),ne).
white((R,C+1),4; (R+1,C+1),7) :- open((R,C)), not label((R,C),ne), not label((R,C),se).
white((R+1,C+1),6; (R+1,C),1) :- open((R,C)), not label((R,C),se), not label((R,C),sw).
white((R+1,C),0; (R,C),3)     :- open((R,C)), not label((R,C),sw), not label((R,C),nw).

% An area is a rectangle if none of its angles has one wedge, three, or more than four.
begins(P,K) :- white(P,K), not white(P,(K+7)\8).
crooked(P) :- begins(P,K), not white(P,(K+1)\8).
crooked(P) :- begins(P,K), white(P,(K+2)\8), not white(P,(K+3)\8).
crooked(P) :- begins(P,K), white(P,(K+2)\8), white(P,(K+4)\8).

% Test

% A white area is a rectangle, so each of its corners is a right angle.
:- crooked(P).

% A number counts the triangles beside it.
:- clue(C,N), N != x, #count { D : beside(C,D), label(D,_) } != N.

% Display

#show label/2.
