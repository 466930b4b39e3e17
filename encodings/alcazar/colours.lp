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
% Options --configuration=handy --heuristic=Berkmin --save-progress=1 --no-init-moms
% Options --restarts=x,100,1.5 --contraction=no --otfs=0 --reverse-arcs=0

#defined edge/2. #defined door/1. #defined given/2. #defined given_end/1. #defined loop/0. #defined lone/1.

% Generate

% Choose the steps, and the doors at which the route ends.
{ step(C,D) } :- edge(C,D).
{ end(C) } :- door(C), not lone(C).

% Define

% A step can be walked both ways.
link(C,D) :- step(C,D).
link(D,C) :- step(C,D).

% Reach the cells along the route, from the last one. clingo tends to decide the first cells first,
% and it has far less to work out again when the start lies in the part that is still open.
reached(C) :- C = #max { D : cell(D) }.
reached(D) :- reached(C), link(C,D).

% Colour the board like a chessboard, with 1 and -1. The surplus is the sum over all cells.
colour((R,K), 1 - 2*((R+K) \ 2)) :- cell((R,K)).
surplus(S) :- S = #sum { V,C : colour(C,V) }.

% Test

% The route comes into each cell and goes out again, by a step or by a door.
:- cell(C), not lone(C), #count { D : link(C,D); out : end(C) } != 2.

% It has no stray loop, and keeps what is drawn.
:- cell(C), not reached(C).
:- given(C,D), not step(C,D).
:- given_end(C), not end(C), not lone(C).

% A route alternates colours, so the surplus fixes those of its two ends: one of each if it is 0, else
% both of the commoner colour. The solver could not work this out quickly by itself.
%
%      1 -- -1 --  1        1 -- -1 --  1
%                  |                    |
%     -1 --  1 -- -1       -1 --  1 -- -1
%                           |
%                           1 -- -1 --  1
%       surplus 0            surplus 1
%
ends(V, 1 + V*S) :- V = (1;-1), surplus(S), not loop, not lone(_).
:- ends(V,N), #count { C : end(C), colour(C,V) } != N.
:- loop, not surplus(0).

% Redundant: no loop round a single square, unless that is the whole board.
large :- #count { C : cell(C) } > 4.
:- large, step((R,K),(R,K+1)), step((R,K),(R+1,K)), step((R+1,K),(R+1,K+1)), step((R,K+1),(R+1,K+1)).

% Display

#show step/2.
