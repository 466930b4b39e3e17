% Gives the path a direction, and counts along it how many of the numbers have been passed.
%
% Input and output are those of rules.lp.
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

% Define

% The latest number at or before the cell C is the Kth.
after(C,K) :- rank(C,K).
after(D,K) :- after(C,K), arc(C,D), not clue(D,_).

step(C,D) :- edge(C,D), arc(C,D).
step(C,D) :- edge(C,D), arc(D,C).

% Test

% The path is in one piece, and meets the numbers in order.
:- playable(C), #count { K : after(C,K) } != 1.
:- arc(C,D), rank(D,K), not after(C,K-1).

% There are two numbers at least.
:- not rank(_,2).

% Redundant: the path does not go there and back.
:- arc(C,D), arc(D,C).

% Display

#show step/2.
