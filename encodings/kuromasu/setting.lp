% How a new Kuromasu is made. Only `solve generate` reads this, with rules.lp.

#program answer.

#heuristic shaded(C) : luck(C,L). [L,false]
#heuristic shaded(C) : luck(C,L), L < 35. [100@1,true]

varies(C,shaded) :- shaded(C).

#program clues.

view(C,(R,K),(0,1; 1,0; 0,-1; -1,0)) :- C = (R,K), cell(C), not shaded(C).
view(C,Next,(Down,Right)) :- view(C,(R,K),(Down,Right)), Next = (R+Down,K+Right), cell(Next), not shaded(Next).
fits(C,N) :- view(C,C,_), N = #count { D : view(C,D,_) }.

% Published puzzles have mostly small numbers, and those tell most.
favours(clue(C,N)) :- fits(C,N), N <= 5.
