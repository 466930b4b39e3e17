% The textbook encoding: one arc out of each cell, one arc in, and every cell reached.
% After the Hamiltonian cycle program (ham.lp) in Potassco's guide and examples.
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
% Run     solve export board.txt --to facts | clingo - directed.lp --project

#defined edge/2. #defined door/1. #defined given/2. #defined given_end/1. #defined loop/0. #defined lone/1.

% Generate

next_to(C,D) :- edge(C,D).
next_to(D,C) :- edge(C,D).

% The route goes on from each cell to one neighbour or out by its door, and arrives likewise.
{ arc(C,D) : next_to(C,D); leave(C) : door(C) } = 1 :- cell(C).
{ arc(C,D) : next_to(C,D); enter(D) : door(D) } = 1 :- cell(D).

% Define

% The route starts at its entrance; a loop starts anywhere.
reached(C) :- enter(C).
reached(C) :- loop, C = #min { D : cell(D) }.
reached(D) :- reached(C), arc(C,D).

% Forget the direction.
step(C,D) :- edge(C,D), arc(C,D).
step(C,D) :- edge(C,D), arc(D,C).

% Test

% There is one entrance, and it is not the exit too. A loop does not just go there and back.
:- not loop, #count { C : enter(C) } != 1.
:- enter(C), leave(C), not lone(C).
:- loop, #count { C : cell(C) } < 3.

% The route is in one piece, and keeps what is drawn.
:- cell(C), not reached(C).
:- given(C,D), not step(C,D).
:- given_end(C), not enter(C), not leave(C).

% Display

#show step/2.
