% How a new Cave is made. Only `solve generate` reads this, with rules.lp.

#program answer.

% The cave winds through the whole grid: no square of 3 × 3 cells is all cave, or all rock.
square((R,C),(R..R+2,C..C+2)) :- cell((R,C)), cell((R+2,C+2)).
:- square(S,S), shaded(C) : square(S,C).
:- square(S,S), not shaded(C) : square(S,C); not clue(C,_) : square(S,C).

% Redundant: cave and rock cannot cross.
:- shaded((R,C)), shaded((R+1,C+K)), K = (-1;1), in_region(cave,(R+1,C)), in_region(cave,(R,C+K)).

#heuristic shaded(C) : luck(C,L), L < 60. [-1,sign]

varies(C,shaded) :- shaded(C).

#program clues.

view(C,(R,K),(0,1; 1,0; 0,-1; -1,0)) :- C = (R,K), cell(C), not shaded(C).
view(C,Next,(Down,Right)) :- view(C,(R,K),(Down,Right)), Next = (R+Down,K+Right), cell(Next), not shaded(Next).
fits(C,N) :- view(C,C,_), N = #count { D : view(C,D,_) }.

% Published puzzles have mostly small numbers, and those tell most.
favours(clue(C,N)) :- fits(C,N), N <= 5.
