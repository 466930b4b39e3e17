% Shakashaka: blacken half of some cells, so that all white areas are rectangles. A clue counts the halves beside it.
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

% How a new Shakashaka is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting.lp".

#program answer.

% Some cells are black. The rest get as many triangles as they can, and more black cells where they must.
{ clue(C,x) } :- cell(C), not sketched(C).
#heuristic clue(C,x) : luck(C,L), L < 6. [200,true]
#heuristic clue(C,x) : luck(C,L), L >= 6. [1,false]
halved(C) :- label(C,_).
#heuristic halved(C) : luck(C,L). [L+2,true]
:- size(H,W), #count { C : clue(C,x), not sketched(C) } > H*W/6 + 3.
marked(C) :- clue(C,_).

varies(C,V) :- clue(C,V).
varies(C,V) :- label(C,V).

#program clues.

fits(clue(C,N)) :- clue(C,x), N = #count { D : abuts(C,D), label(D,_) }.

% Whatever is added below is a rule again.
#program base.
