% Undirected steps and reachability, helped by the chessboard argument.
%
% Input   cell(C)       the cell C = (Row,Column) must be visited
%         edge(C,D)     no wall parts the neighbours C < D
%         door(C)       C has a door
%         given(C,D)    this step is already drawn
%         given_end(C)  the path is already drawn through a door of C
%         loop          a closed loop is wanted, not a route from door to door
%         lone(C)       C is the only cell and has two doors: a route by itself
% Output  step(C,D)     the route joins C and D
%
% Run     solve export board.txt --to facts | clingo - colours.lp [the options below]
% Options --configuration=handy --heuristic=Vmtf --save-progress=1 --no-init-moms
% Options --restarts=x,100,1.5 --contraction=no

#defined edge/2. #defined door/1. #defined given/2. #defined given_end/1. #defined loop/0. #defined lone/1.

% Generate

% Choose the steps, and the doors at which the route ends.
{ step(C,D) } :- edge(C,D).
{ end(C) } :- door(C), not lone(C).

% Define

% A step can be walked both ways.
link(C,D) :- step(C,D).
link(D,C) :- step(C,D).

% Corner (R,K) is the top left corner of cell (R,K), on the board or not. Neighbouring corners are
% joined unless a step runs between them.
bounds(H+1,W+1) :- H = #max { R : cell((R,_)) }, W = #max { K : cell((_,K)) }.
corner((0..H,0..W)) :- bounds(H,W).
joined((R,K),(R+1,K)) :- corner((R,K)), corner((R+1,K)), not step((R,K-1),(R,K)).
joined((R,K),(R,K+1)) :- corner((R,K)), corner((R,K+1)), not step((R-1,K),(R,K)).

% Reach the corners from outside the board. Those inside a loop stay out of reach, and clingo
% then learns just "not this loop", which is far less to learn than when it follows the route.
reached((0,0)).
reached(Q) :- reached(P), joined(P,Q).
reached(P) :- reached(Q), joined(P,Q).

% The one loop of a loop puzzle turns round the bottom right corner of the first cell.
reached((R+1,K+1)) :- loop, (R,K) = #min { C : cell(C) }.

% Colour the board like a chessboard, with 1 and -1. The surplus is the sum over all cells.
colour((R,K), 1 - 2*((R+K) \ 2)) :- cell((R,K)).
surplus(S) :- S = #sum { V,C : colour(C,V) }.

% Test

% The route comes into each cell and goes out again, by a step or by a door.
:- cell(C), not lone(C), #count { D : link(C,D); out : end(C) } != 2.

% It has no stray loop, and keeps what is drawn.
:- corner(P), not reached(P).
:- given(C,D), not step(C,D).
:- given_end(C), not end(C), not lone(C).

% A route alternates colours, so the surplus fixes those of its two ends: one of each if it is 0, else
% both of the commoner colour. The solver could not work this out quickly by itself.
ends(V, 1 + V*S) :- V = (1;-1), surplus(S), not loop, not lone(_).
:- ends(V,N), #count { C : end(C), colour(C,V) } != N.
:- loop, not surplus(0).

% Redundant: no loop round a single square, unless that is the whole board.
large :- #count { C : cell(C) } > 4.
:- large, step((R,K),(R,K+1)), step((R,K),(R+1,K)), step((R+1,K),(R+1,K+1)), step((R,K+1),(R+1,K+1)).

% Display

#show step/2.
