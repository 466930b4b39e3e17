% Gives the path a direction, and notes in each cell which of the numbers it has passed.
%
% It has the input and output of rules.lp, and is run in the same way.
%
% Options --trans-ext=dynamic

%@ default

#include "common/grid.lp".
#defined clue/2.

% Define: the numbers are ranked from 1

playable(C) :- cell(C), not clue(C,x).
rank(C,K) :- clue(C,N), N != x, K = #count { M : clue(_,M), M != x, M <= N }.
first(C) :- rank(C,1).
last(C) :- rank(C,K), not rank(_,K+1).
way(C,D) :- next_to(C,D), playable(C), playable(D), not last(C), not first(D).

% Generate

% The path leaves each cell but the last, and enters each but the first.
{ arc(C,D) : way(C,D) } = 1 :- playable(C), not last(C).
{ arc(C,D) : way(C,D) } = 1 :- playable(D), not first(D).

% The path has met the Kth number by the time it leaves the cell C.
{ past(C,K) } :- playable(C), not clue(C,_), rank(Number,K), not first(Number), not last(Number).
past(C,2..K) :- rank(C,K).

% Define

reached(C) :- rank(C,_).
reached(D) :- reached(C), arc(C,D).

step(C,D) :- edge(C,D), arc(C,D).
step(C,D) :- edge(C,D), arc(D,C).

% Test

% The numbers are met in order: each in its own cell, and for good.
:- past(C,K), K > 2, not past(C,K-1).
:- arc(C,D), past(C,K), not past(D,K).
:- arc(C,D), past(D,K), not past(C,K), not rank(D,K).
:- arc(C,D), rank(D,K), past(C,K).

% The path is in one piece.
:- playable(C), not reached(C).

% There are two numbers at least.
:- playable(_), not rank(_,2).

% Redundant: the path does not go there and back.
:- arc(C,D), arc(D,C).

% Display

#show step/2.
