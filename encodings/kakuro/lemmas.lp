% The table of combinations that players of Kakuro know by heart. Only hints read this.

#include "common/sets.lp".

#program lemmas.

sum_of((At,1,0),Sum) :- clue(At,(Sum,_)), Sum != none.
sum_of((At,0,1),Sum) :- clue(At,(_,Sum)), Sum != none.

in_sum(((R,C),Y,X),(R+Y,C+X)) :- sum_of(((R,C),Y,X),_), cell((R+Y,C+X)), not clue((R+Y,C+X),_).
in_sum((At,Y,X),(R+Y,C+X)) :- in_sum((At,Y,X),(R,C)), cell((R+Y,C+X)), not clue((R+Y,C+X),_).

% Only some sets of different numbers make up a run's clue.
:- clue(At,_), sum_of((At,Y,X),_), not has_a_set((At,Y,X)).
