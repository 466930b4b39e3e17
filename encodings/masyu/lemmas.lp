% Patterns that players of Masyu know by sight. Only hints read this.

#include "common/closing.lp".

#program lemmas.

heading(0,1; 1,0; 0,-1; -1,0).
goes((R,C),S-R,D-C; (S,D),R-S,C-D) :- step((R,C),(S,D)).
leg((R,C),Y,X) :- clue((R,C),b), goes((R,C),Y,X), goes((R+Y,C+X),Y,X).

% A black pearl has one straight leg, two cells long, across, and one up or down.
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
