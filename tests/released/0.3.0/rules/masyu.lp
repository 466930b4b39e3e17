% Masyu: draw one loop through every pearl. It goes straight through white pearls, and turns on black ones.
% It turns just before or after a white pearl, and goes straight both before and after a black one.
%
% Input   cell(C)    C = (Row,Column) is a cell
%         clue(C,V)  V is w for a white pearl, b for a black one, or x where C is no part of the grid
%         wall(C,D)  a wall parts C and D
% Output  step(C,D)  the loop joins the neighbours C < D
%
% Run     solve export grid.txt --puzzle masyu --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ guess
%@ clues    w b x
%@ alias    ○ w
%@ alias    ● b
%@ pearls   w b
%@ usual    10x10
%@ draw     grid as dashes
%@ address  pearls masyu mashu pearl
%@ pzprv3   clues steps

#include "common/loop.lp".
#defined clue/2.

% Define

straight((R,C)) :- step((R,C-1),(R,C)), step((R,C),(R,C+1)).
straight((R,C)) :- step((R-1,C),(R,C)), step((R,C),(R+1,C)).

% Test

% The loop passes through every pearl.
:- clue(C,(w;b)), not on_loop(C).

% The loop stays on the grid.
:- clue(C,x), on_loop(C).

% The loop goes straight through a white pearl.
:- clue(C,w), not straight(C).

% The loop turns just before a white pearl, or just after it.
:- clue(C,w), straight(D) : link(C,D).

% The loop turns on a black pearl.
:- clue(C,b), straight(C).

% The loop goes straight through the cells before and after a black pearl.
:- clue(C,b), link(C,D), not straight(D).

% Display

#show step/2.

% How a new Masyu is made. Only `solve generate` reads this, with rules.lp.

#program answer.

% Only a loop with room for many pearls can be told from all others. With --symmetry, a pearl needs its image.
pearl(C,w) :- straight(C), link(C,D), not straight(D).
pearl(C,b) :- on_loop(C), not straight(C), straight(D) : link(C,D).
usable(C) :- pearl(C,_), pearl(D,_) : image(C,D).
#heuristic usable(C). [1,true]

% Black pearls are rare unless some come first. On a large grid, those would too often clash.
#heuristic pearl(C,b) : luck(C,L), L < 15, size(H,W), H*W <= 150. [2,true]

% The loop comes into every square of 3 × 3 cells that the sketch leaves open.
square((R,C),(R..R+2,C..C+2)) :- cell((R,C)), cell((R+2,C+2)).
:- square(S,S), not on_loop(C) : square(S,C); not clue(C,x) : square(S,C).

varies(C,to(D)) :- link(C,D).

#program clues.

fits(C,V) :- pearl(C,V).

% Patterns that players of Masyu know by sight. Only hints read this.

#include "common/closing.lp".

#program lemmas.

heading(0,1; 1,0; 0,-1; -1,0).
goes((R,C),S-R,D-C; (S,D),R-S,C-D) :- step((R,C),(S,D)).
leg((R,C),Y,X) :- clue((R,C),b), goes((R,C),Y,X), goes((R+Y,C+X),Y,X).

% A black pearl has one straight leg of two steps across, and one up or down.
:- clue(P,b), (Y,X) = (0,1; 1,0), #count { 1 : leg(P,Y,X); -1 : leg(P,-Y,-X) } != 1.

% Three white pearls in a row: the loop crosses each of them, as it could not turn beside the middle one.
:- white_row((R,C),Y,X), K = -1..1, Way = (-1;1), not goes((R+K*Y,C+K*X),Way*X,Way*Y).
white_row((R,C),Y,X) :- (Y,X) = (0,1; 1,0), clue((R,C),w), clue((R-Y,C-X),w), clue((R+Y,C+X),w).

% A black pearl with white ones at both corners of one side: its leg cannot pass between them.
:- flanked(P,Y,X), goes(P,Y,X).
flanked((R,C),Y,X) :- clue((R,C),b), heading(Y,X), clue((R+Y+X,C+X+Y),w), clue((R+Y-X,C+X-Y),w).

% A black pearl in line with a gap and then two white ones: its leg cannot run into them.
:- faces_pair(P,Y,X), goes(P,Y,X).
faces_pair((R,C),Y,X) :- clue((R,C),b), heading(Y,X), clue((R+2*Y,C+2*X),w), clue((R+3*Y,C+3*X),w).

% Whatever is added below is a rule again.
#program base.
