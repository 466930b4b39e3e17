% Labels each path with its number in binary, so that the grounding grows with the digits and not with the pairs.
%
% It has the input and output of rules.lp, and is run in the same way.
%
% Options --trans-ext=dynamic

%@ default

#include "common/grid.lp".
#defined clue/2.

% Define: the pairs are numbered from 0

end(C,N) :- clue(C,N), N != x.
number(N) :- end(_,N).
rank(N,K) :- number(N), K = #count { M : number(M), M < N }.
digit(B) :- rank(_,K), B = 0..20, 2**B <= K.
free(C) :- cell(C), not clue(C,_).

% Generate

{ step(C,D) } :- edge(C,D), not clue(C,x), not clue(D,x).
{ used(C) } :- free(C).
{ bit(C,B) } :- free(C), digit(B).

% Define

link(C,D) :- step(C,D).
link(D,C) :- step(C,D).

bit(C,B) :- end(C,N), rank(N,K), digit(B), K & 2**B != 0.

reached(C) :- end(C,_).
reached(D) :- reached(C), link(C,D).

% Test

% One path ends at each number. A cell in use has two steps, and any other has none.
:- end(C,_), #count { D : link(C,D) } != 1.
:- used(C), #count { D : link(C,D) } != 2.
:- link(C,_), free(C), not used(C).

% The label stays the same along a path. An empty cell has the label 0.
:- link(C,D), bit(C,B), not bit(D,B).
:- bit(C,_), free(C), not used(C).

% Every line leads to a number.
:- used(C), not reached(C).

% Display

#show step/2.
