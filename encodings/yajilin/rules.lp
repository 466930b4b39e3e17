% Yajilin: shade some empty cells, and draw one loop through the centres of all the other empty cells, across and down.
% The loop never touches or crosses itself, and avoids the clues. Shaded cells share no side. A clue counts the shaded
% cells in the direction of its arrow, up to the edge of the grid.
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
