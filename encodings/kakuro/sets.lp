% Picks for each run one of the sets of numbers that make its sum, as a player does with a table of combinations.
%
% It has the input and output of rules.lp, and is run in the same way.
%
% The option keeps clingo from turning small counts into plain rules, which takes longer here than it saves.
% Options --trans-ext=no

%@ default

#include "common/runs.lp".

% Define: what is known before the search

total((down,(R+1,C)),Sum)   :- clue((R,C),(Sum,_)), Sum != none.
total((across,(R,C+1)),Sum) :- clue((R,C),(_,Sum)), Sum != none.
in((Way,First),C) :- run(Way,First,C).
shape(Run,Length,Sum) :- total(Run,Sum), Length = #count { C : in(Run,C) }.

% A set is a binary number, with the digit N-1 for its member N. It is built from its lowest member to its highest.
set(0,0,0,0).
set(Set + 2**(N-1),Length+1,Sum+N,N) :- set(Set,Length,Sum,Highest), N = Highest+1..9.
member(Length,Sum,Set,N) :- shape(_,Length,Sum), set(Set,Length,Sum,_), N = 1..9, Set & 2**(N-1) != 0.

unusable(C,N) :- shape(Run,Length,Sum), N = 1..9, not member(Length,Sum,_,N), in(Run,C).

% Generate

{ label(C,N) : N = 1..9, not unusable(C,N) } = 1 :- white(C).
{ picked(Run,Set) : set(Set,Length,Sum,_) } = 1 :- shape(Run,Length,Sum).

% Define

wanted(Run,N) :- picked(Run,Set), shape(Run,Length,Sum), member(Length,Sum,Set,N).
present(Run,N) :- in(Run,C), label(C,N).

% Test

% A run holds the members of its set, and no others.
:- wanted(Run,N), not present(Run,N).
:- present(Run,N), total(Run,_), not wanted(Run,N).

% No number stands twice in a run.
:- in(Run,_), N = 1..9, #count { C : in(Run,C), label(C,N) } > 1.

% Display

#show label/2.
