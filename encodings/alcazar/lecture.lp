% For a first lecture: count the outside as one more place, and the path becomes a cycle through all places.
%
% Input   cell(C)       the cell C = (Row,Column) must be visited
%         edge(C,D)     no wall parts the neighbours C < D
%         door(C)       C has a door
%         given(C,D)    this step is already drawn
%         given_end(C)  the path is already drawn through a door of C
%         loop          a closed loop is wanted, not a route from door to door
%         lone(C)       C is the only cell and has two doors: a route by itself
% Output  step(C,D)     the path joins the neighbours C < D
%
% Run     solve export board.txt --to facts | clingo - lecture.lp --project

#defined edge/2. #defined door/1. #defined given/2. #defined given_end/1. #defined loop/0. #defined lone/1.

% The places, and the ways between them.
place(C)       :- cell(C).
place(outside) :- not loop.
way(C,D; D,C)             :- edge(C,D).
way(C,outside; outside,C) :- door(C).

% Generate: leave every place by one way, and arrive by one.
{ go(P,Q) : way(P,Q) } = 1 :- place(P).
{ go(P,Q) : way(P,Q) } = 1 :- place(Q).

% Define: the places that the cycle reaches from the first cell, and its steps without their direction.
reached(C) :- C = #min { D : cell(D) }.
reached(Q) :- reached(P), go(P,Q).
step(C,D)  :- edge(C,D), 1 { go(C,D); go(D,C) }.

% Test: the cycle reaches every place, never turns straight back, and keeps what is drawn.
:- place(P), not reached(P).
:- go(P,Q), go(Q,P), not lone(_).
:- given(C,D), not step(C,D).
:- given_end(C), not go(C,outside), not go(outside,C).

#show step/2.
