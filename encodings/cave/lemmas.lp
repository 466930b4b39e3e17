% What follows in Cave because the cave and the rock cannot cross. Only hints read this.

#program lemmas.

square((R,C),(R+1,C+1),(R,C+1),(R+1,C)) :- cell((R,C)), cell((R+1,C+1)), cell((R,C+1)), cell((R+1,C)).

% No 2 × 2 square is chequered, as that would cut the cave in two or shut some rock in.
:- square(A,B,C,D), shaded(A), shaded(B), not shaded(C), not shaded(D).
:- square(A,B,C,D), shaded(C), shaded(D), not shaded(A), not shaded(B).
