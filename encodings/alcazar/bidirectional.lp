% Each edge is walked one way, the other way or not at all, and only one direction of a route counts.
% After the bidirectional Hamiltonian cycle encoding of Takahiro Hirate and Mutsunori Banbara
% (github.com/banbaralab/hcr), who run it under the trendy configuration.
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
% Run     solve export board.txt --to facts | clingo - bidirectional.lp --configuration=trendy
% Options --configuration=trendy

#defined edge/2. #defined door/1. #defined given/2. #defined given_end/1. #defined loop/0. #defined lone/1.

% Generate

% The outside is one more node, joined to every door, so that the route becomes a cycle.
node(C) :- cell(C), not lone(C).
node(outside) :- not loop, not lone(_).
joined(C,D) :- edge(C,D).
joined(C,outside) :- door(C), not lone(C).

{ arc(C,D); arc(D,C) } 1 :- joined(C,D).

% Define

% The cycle starts outside; a loop starts anywhere.
origin(outside) :- node(outside).
origin(C) :- loop, C = #min { D : cell(D) }.
reached(C) :- origin(C).
reached(D) :- reached(C), arc(C,D).

% Forget the direction.
uses(C,D) :- joined(C,D), 1 { arc(C,D); arc(D,C) }.
step(C,D) :- edge(C,D), uses(C,D).

% Test

% One arc leaves each node and one enters it.
:- node(C), #count { D : arc(C,D) } != 1.
:- node(D), #count { C : arc(C,D) } != 1.

% The cycle is in one piece, and keeps what is drawn.
:- node(C), not reached(C).
:- given(C,D), not step(C,D).
:- given_end(C), not uses(C,outside), not lone(C).

% Of a cycle's two directions, keep the one that sets out for the smaller cell.
:- origin(S), arc(S,C), arc(D,S), D < C.

% Display

#show step/2.
