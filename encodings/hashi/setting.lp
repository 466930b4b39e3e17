% How a new Hashi is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting.lp".

#program request.

refused("an island needs another to bridge to; 3x3 has puzzles") :- size(1,1).

#program layout.

% About one cell in four is an island, or more in a harder puzzle, and no two are neighbours.
{ marked(C) } :- cell(C).
#heuristic marked(C) : harder, luck(C,L), L < 70. [1@1,true]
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

% An island with a double bridge on every side gives itself away, so harder puzzles have fewer double bridges.
#heuristic step(C,D,1) : harder, abuts(C,D), luck(C,L), L \ 3 > 0. [1@1,true]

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
