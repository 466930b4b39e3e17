% Patterns that players of Slitherlink know by sight. Only hints read this.

#include "common/closing.lp".

#program lemmas.

% Fences by the corner that they start from, which is named after the cell below it and to its right.
runs((R,C),0,1) :- fence((R-1,C),(R,C)).
runs((R,C),1,0) :- fence((R,C-1),(R,C)).

% The second 3 lies one step (Y,X) from the first. The side between them runs the other way, (X,Y).
threes((R,C),Y,X) :- clue((R,C),3), (Y,X) = (0,1; 1,0), clue((R+Y,C+X),3).
unlike_threes((R,C),Y,X) :- threes((R,C),Y,X), Far = (0;2), not runs((R+Far*Y,C+Far*X),X,Y).
unlike_threes((R,C),Y,X) :- threes((R,C),Y,X), Beyond = (-1;1), runs((R+Y+Beyond*X,C+X+Beyond*Y),X,Y).

% The side between them is open only if the loop runs round just these two, so that no distant number is met.
unlike_threes((R,C),Y,X) :- threes((R,C),Y,X), not runs((R+Y,C+X),X,Y), clue((S,D),1..4), |S-R| + |D-C| > 2.

% Two 3s side by side: the loop takes their far sides and the one between them, and turns at both ends of that.
:- threes(Cell,Y,X), unlike_threes(Cell,Y,X).

diagonal_threes((R,C),X) :- clue((R,C),3), X = (-1;1), clue((R+1,C+X),3).
far_sides((R,C),X) :- diagonal_threes((R,C),X), runs((R,C),0,1), runs((R,C+(1-X)/2),1,0),
                      runs((R+2,C+X),0,1), runs((R+1,C+X+(1+X)/2),1,0).

% Two 3s corner to corner: each takes the two sides that lie away from the other.
:- diagonal_threes(Cell,X), not far_sides(Cell,X).
