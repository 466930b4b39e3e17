% Yajilin: shade some cells, and draw one loop through all the others that have no clue.
%
% Input   cell(C)    C = (Row,Column) is a cell
%         clue(C,V)  V = (N,Way) counts N shaded cells to the n, s, e or w; any other clue only blocks its cell
% Output  step(C,D)  the loop joins the neighbours C < D
%         shaded(C)  C is shaded
%
% Run     solve export grid.txt --puzzle yajilin --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ clues    Nn Ns Ne Nw ?n ?s ?e ?w ? x
%@ walls    no
%@ address  arrows yajilin yajirin

#include "common/loop.lp".
#defined clue/2.

% Define

shaded(C) :- cell(C), not clue(C,_), not on_loop(C).

sees((R,C),(0..R-1,C))   :- clue((R,C),(_,n)).
sees((R,C),(R+1..H-1,C)) :- clue((R,C),(_,s)), size(H,_).
sees((R,C),(R,0..C-1))   :- clue((R,C),(_,w)).
sees((R,C),(R,C+1..W-1)) :- clue((R,C),(_,e)), size(_,W).

% Test

% The loop avoids the clues.
:- clue(C,_), on_loop(C).

% Shaded cells are not neighbours.
:- edge(C,D), shaded(C), shaded(D).

% A clue counts the shaded cells in its direction.
:- clue(C,(N,_)), #count { D : sees(C,D), shaded(D) } != N.

% Display

#show step/2.
#show shaded/1.
