% Numberlink: join each pair of equal numbers by a path. Paths do not meet.
%
% Input   cell(C)    C = (Row,Column) is a cell
%         clue(C,V)  V is a number, "?" for an end that is joined to another "?", or x where C is no part of the grid
%         wall(C,D)  a wall parts C and D
% Output  step(C,D)  a path joins the neighbours C < D
%
% Run     solve export grid.txt --puzzle numberlink --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ name     arukone
%@ guess
%@ clues    0.. ? x
%@ times    2
%@ usual    7x7
%@ draw     steps as colours
%@ address  numbers numlin numberlink

#const fill = 0.  % with 1, no cell may stay empty

#include "common/grid.lp".
#defined clue/2.

% Generate

{ step(C,D) } :- edge(C,D), not clue(C,x), not clue(D,x).

% Define

link(C,D) :- step(C,D).
link(D,C) :- step(C,D).

% A path carries the number at its end.
end(C,N) :- clue(C,N), N != x.
carries(C,N) :- end(C,N).
carries(D,N) :- carries(C,N), link(C,D).

% Test

% One path ends at each number.
:- end(C,_), #count { D : link(C,D) } != 1.

% Elsewhere a path neither ends nor branches.
:- link(C,_), not end(C,_), #count { D : link(C,D) } != 2.

% A path joins equal numbers.
:- end(C,N), carries(C,M), M != N.

% Every line leads to a number.
:- link(C,_), not carries(C,_).

% The paths fill every cell.
:- cell(C), fill = 1, not clue(C,_), not link(C,_).

% Display

#show step/2.

% How a new Numberlink is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting-small.lp".

#program layout.

% The grid is cut into paths of three cells or more. None touches itself, so its neighbours in a piece are its steps.
largest(14).
wish(I,6 + L/12) :- luck(I,L).
step(C,D) :- same(C,D), C < D.
:- cell(C), #count { D : same(C,D) } > 2.
marked(C) :- cell(C), #count { D : same(C,D) } < 2.
ended(I) :- marked(C), piece(C,I).
:- head(I), not ended(I).
:- head(I), not clue(I,x), not exceeds(I,2).

% A sketch's pairs, gaps and walls hold.
:- clue(C,_), not marked(C).
:- clue(C,x), same(C,_).
:- same(C,D), wall(C,D).
named(I,N) :- clue(C,N), N != "?", piece(C,I).
:- named(I,N), named(I,M), N != M.
:- named(I,N), named(J,N), I != J, N != x.

#program clues.

% New pairs are numbered on from those of the sketch.
highest(M) :- M = #max { 0; N : named(_,N), N != x }.
number(I,N) :- named(I,N).
number(I,M+K) :- head(I), not named(I,_), highest(M), K = #count { J : head(J), not named(J,_), J <= I }.
stays(clue(C,N)) :- marked(C), piece(C,I), number(I,N).

% Whatever is added below is a rule again.
#program base.
