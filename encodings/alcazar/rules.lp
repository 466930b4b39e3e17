% Alcazar: draw one path that enters by a door, visits every cell exactly once, and leaves by another door. It goes
% across and down through the centres of cells, and crosses no wall. Any further doors stay unused.
%
% A board with no doors wants one closed loop.
%
% Input   cell(C)       the cell C = (Row,Column) must be visited
%         edge(C,D)     no wall parts the neighbours C < D
%         door(C)       C has a door
%         given(C,D)    this step is already drawn
%         given_end(C)  the path is already drawn through a door of C
%         loop          a closed loop is wanted, not a route from door to door
%         lone(C)       C is the only cell and has two doors: a route by itself
% Output  step(C,D)     the path joins the neighbours C < D
%         leaves(C)     the path goes through a door of C
%
% Run     solve export board.txt --to facts | clingo - rules.lp

%@ doors

#defined edge/2. #defined door/1. #defined given/2. #defined given_end/1. #defined loop/0. #defined lone/1.

% Generate

{ step(C,D) } :- edge(C,D).
{ leaves(C) } :- door(C), not lone(C).

% Define

% The ways that the path takes out of a cell: to a neighbour, or through a door.
link(C,D; D,C) :- step(C,D).
link(C,outside) :- leaves(C).

% A route sets out from a door, and a loop from its first cell.
reached(C) :- leaves(C).
reached(C) :- loop, C = #min { D : cell(D) }.
reached(D) :- reached(C), link(C,D), cell(D).

% Test

% The path needs two ways at every cell, one in and one out.
:- cell(C), not lone(C), #count { D : link(C,D) } < 2.

% A cell that has its two lines takes no more.
:- cell(C), #count { D : link(C,D) } > 2.

% The path uses two doors.
:- not loop, not lone(_), #count { C : leaves(C) } != 2.

% The path is in one piece.
:- cell(C), not lone(C), not reached(C).

% The path keeps the lines that are given.
:- given(C,D), not step(C,D).

% The path keeps the doors that are given.
:- given_end(C), not lone(C), not leaves(C).

% Display

#show step/2.
#show leaves/1.
