% No reachability: clingo's #edge directive forbids the stray loops.
% After Bomanson, Gebser, Janhunen, Kaufmann and Schaub, "Answer Set Programming Modulo Acyclicity", 2015.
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
% Run     solve export board.txt --to facts | clingo - acyclic.lp --project

#defined edge/2. #defined door/1. #defined given/2. #defined given_end/1. #defined loop/0. #defined lone/1.

% Generate

% Walk each edge one way at most. A route has one entrance and one exit.
{ arc(C,D); arc(D,C) } 1 :- edge(C,D).
{ enter(C) : door(C) } = 1 :- not loop.
{ leave(C) : door(C) } = 1 :- not loop.

% Define

% A loop may close at one cell.
closes(C) :- loop, C = #min { D : cell(D) }.

% Forget the direction.
step(C,D) :- edge(C,D), 1 { arc(C,D); arc(D,C) }.

% Test

% The route leaves each cell once and arrives at it once. Its entrance is not its exit too.
:- cell(C), #count { D : arc(C,D); out : leave(C) } != 1.
:- cell(D), #count { C : arc(C,D); in : enter(D) } != 1.
:- enter(C), leave(C), not lone(C).

% The arcs make no other cycle.
#edge (C,D) : arc(C,D), not closes(D).

% The route keeps what is drawn.
:- given(C,D), not step(C,D).
:- given_end(C), not enter(C), not leave(C).

% Display

#show step/2.
