% How new Masyus are made. Only `solve generate` reads this, with rules.lp.

#program answer.

% Only a loop with room for many pearls can be told from all others.
pearl(C,w) :- straight(C), link(C,D), not straight(D).
pearl(C,b) :- on_loop(C), not straight(C), straight(D) : link(C,D).
#heuristic pearl(C,V). [1,true]

% A loop that stays in a corner makes a dull puzzle.
:- Cells = #count { C : cell(C), not clue(C,x) }, #count { C : on_loop(C) } < Cells/3.

#program clues.

fits(C,V) :- pearl(C,V).
