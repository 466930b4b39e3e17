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
