% Yajilin: shade some cells, and draw one loop through all the others that have no clue.
%
% Input   cell(C)    C = (Row,Column) is a cell
%         clue(C,V)  V = (N,Way) counts N shaded cells to the n, s, e or w; any other clue blocks its cell,
%                    and no arrow looks past "@"
% Output  step(C,D)  the loop joins the neighbours C < D
%         shaded(C)  C is shaded
%
% Run     solve export grid.txt --puzzle yajilin --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ guess
%@ clues    Nn Ns Ne Nw ?n ?s ?e ?w ? x @
%@ alias    N↑ Nn
%@ alias    N↓ Ns
%@ alias    N→ Ne
%@ alias    N← Nw
%@ walls    no
%@ usual    10x10
%@ address  arrows yajilin yajirin
%@ pzprv3   clues shaded steps

#include "common/loop.lp".
#include "common/sight.lp".
#defined clue/2.

% Generate

{ shaded(C) } :- cell(C), not clue(C,_).

% Define

looks(C,Way) :- clue(C,(_,Way)).
opaque(C) :- clue(C,"@").

% Test

% The loop avoids the clues.
:- clue(C,_), on_loop(C).

% The loop avoids the shaded cells.
:- shaded(C), on_loop(C).

% The loop enters and leaves each cell that is not shaded and has no clue.
:- cell(C), not clue(C,_), not shaded(C), #count { D : link(C,D) } < 2.

% Shaded cells are not neighbours.
:- shaded(C), next_to(C,D), shaded(D).

% A clue counts the shaded cells in its direction.
:- clue(C,(N,_)), #count { D : sees(C,D), shaded(D) } != N.

% Display

#show step/2.
#show shaded/1.

% How a new Yajilin is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting.lp".

#program answer.

% About one cell in eight is a clue, which points along two cells at least.
{ clue(C,"?") } :- cell(C), not sketched(C).
#heuristic clue(C,"?") : luck(C,L), L < 12. [3,true]
#heuristic clue(C,"?") : luck(C,L), L >= 12. [2,false]
#heuristic shaded(C) : luck(C,L). [1,true]
:- size(H,W), #count { C : clue(C,"?"), not sketched(C) } > H*W/6 + 1.
{ points((R,C),Way) : compass(Way,Down,Right), cell((R+2*Down,C+2*Right)) } = 1 :- clue((R,C),"?").
marked(C) :- clue(C,_).

% The loop comes into every square of 2 × 3 cells that the sketch leaves open.
block((R,C,Y),(R..R+Y,C..C+3-Y)) :- cell((R,C)), Y = 1..2, cell((R+Y,C+3-Y)).
:- block(B,_), not on_loop(C) : block(B,C); not sketched(C) : block(B,C).

varies(C,Way) :- points(C,Way).
varies(C,shaded) :- shaded(C).

#program clues.

stays(clue((R,C),(N,Way))) :- points((R,C),Way), compass(Way,Down,Right), size(H,W),
                              N = #count { K : K = 1..H+W, shaded((R+K*Down,C+K*Right)) }.

% What players of Yajilin know by sight. Only hints read this.

#include "common/closing.lp".

#program lemmas.

% Whatever is added below is a rule again.
#program base.
