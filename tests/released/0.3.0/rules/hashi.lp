% Hashi: join all islands by straight bridges, single or double, that do not cross. A number counts the bridges of
% its island.
%
% Input   cell(C)      C = (Row,Column) is a cell
%         clue(C,V)    C is an island, and V is its number, or "?" for an unknown one
% Output  step(C,D,N)  N bridges run between the neighbouring cells C < D
%
% Run     solve export grid.txt --puzzle hashi --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ name     hashiwokakero bridges
%@ clues    1..8 ?
%@ walls    no
%@ lines    2
%@ usual    9x9
%@ draw     grid as nothing
%@ draw     clues 0.. ? as circled
%@ address  numbers hashikake hashi bridges

#defined clue/2.

% Define: where a bridge may go

island(I) :- clue(I,_).
water(C) :- cell(C), not island(C).

after((R,C),right,(R,C+1); (R,C),down,(R+1,C)) :- cell((R,C)).

% The island I looks over the water to the right and downwards, and may see the island J.
sees(I,Way,D) :- island(I), after(I,Way,D).
sees(I,Way,D) :- sees(I,Way,C), water(C), after(C,Way,D).
faces(I,Way,J) :- sees(I,Way,J), island(J).

% Generate

% Two islands are joined by one bridge, by two, or by none.
{ step(I,D,1..2) } 1 :- faces(I,Way,_), after(I,Way,D).

% Define: a bridge goes straight on over the water

step(C,D,N) :- step(B,C,N), water(C), after(B,Way,C), after(C,Way,D).
bridges(I,J,N; J,I,N) :- faces(I,Way,J), after(I,Way,D), step(I,D,N).

reached(I) :- I = #min { J : island(J) }.
reached(J) :- reached(I), bridges(I,J,_).

% Test

% A number counts the bridges of its island.
:- clue(I,V), V != "?", #sum { N,J : bridges(I,J,N) } != V.

% Bridges do not cross.
:- water((R,C)), step((R,C),(R,C+1),_), step((R,C),(R+1,C),_).

% The bridges join all islands.
:- island(I), not reached(I).

% Display

#show step/3.

% How a new Hashi is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting.lp".

#program layout.

% About one cell in four is an island, and no two are neighbours.
{ marked(C) } :- cell(C).
#heuristic marked(C) : luck(C,L), L < 45. [1,true]
#heuristic marked(C) : luck(C,L), L >= 45. [-1,sign]
:- marked(C), abuts(C,D), marked(D).

% Bridges go straight over the water, and do not cross.
{ step(C,D,1..2) } 1 :- abuts(C,D), C < D.
#heuristic step(C,D,2) : abuts(C,D), luck(C,L), L \ 2 = 0. [1,false]
#heuristic step(C,D,1) : abuts(C,D), luck(C,L), L \ 4 = 1. [1,false]
bridge((R,C),(S-R,D-C),N; (S,D),(R-S,C-D),N) :- step((R,C),(S,D),N).
:- bridge(C,(Y,X),N), not marked(C), not bridge(C,(-Y,-X),N).
:- bridge(C,(0,1),_), bridge(C,(1,0),_), not marked(C).

% They join all islands, of which some lie on each side of the grid.
reached((0,C)) :- marked((0,C)), not marked((0,Before)) : Before = 0..C-1.
reached((R+Y,C+X)) :- reached((R,C)), bridge((R,C),(Y,X),_).
:- marked(C), not reached(C).
:- size(H,_), R = (0;H-1), not marked((R,_)).
:- size(_,W), C = (0;W-1), not marked((_,C)).

:- clue(C,_), not marked(C).
:- clue(C,V), V != "?", #sum { N,Way : bridge(C,Way,N) } != V.

varies(C,(Way,N)) :- bridge(C,Way,N).

#program clues.

stays(clue(C,V)) :- marked(C), not clue(C,_), V = #sum { N,Way : bridge(C,Way,N) }.

% Whatever is added below is a rule again.
#program base.
