% How a new Kakuro is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting.lp".

#program layout.

% The top row and the left column are black, and so are some other cells.
{ white((R,C)) } :- cell((R,C)), R > 0, C > 0, not clue((R,C),_).
#heuristic white(C) : luck(C,L), L < 24. [20,false]
#heuristic white(C) : luck(C,L), L >= 24. [19,true]

% Those are a quarter at most, three in ten on a tiny or a large grid, or a third in an easy puzzle.
% They form no square.
black((R,C)) :- cell((R,C)), R > 0, C > 0, not white((R,C)), not clue((R,C),_).
:- black((R,C)), black((R,C+1)), black((R+1,C)), black((R+1,C+1)).
:- size(H,W), #count { C : black(C) } > (H-1) * (W-1) / 4, not difficulty(easy), 50 < H*W < 100.
:- size(H,W), #count { C : black(C) } > (H-1) * (W-1) * 3/10, not difficulty(easy).
:- size(H,W), #count { C : black(C) } > (H-1) * (W-1) / 3.

% That pattern is symmetric within its black top and left.
:- image((R,C),(S,D)), white((R,C)), size(H,_), S = R, not image((0,0),(H-1,_)), not white((R,D+1)).
:- image((R,C),(S,D)), white((R,C)), size(H,_), image((0,0),(H-1,_)), not white((S+1,D+1)).

% A run has from two to seven cells, or to five in an easy puzzle.
% No inner row or column is all black, and the white cells are in one piece.
way(0,1; 1,0).
run((R,C),(Y,X),(R,C)) :- white((R,C)), way(Y,X), not white((R-Y,C-X)).
run(First,(Y,X),(R+Y,C+X)) :- run(First,(Y,X),(R,C)), white((R+Y,C+X)).
:- white((R,C)), way(Y,X), not white((R-Y,C-X)), not white((R+Y,C+X)).
:- cell((R,C)), way(Y,X), white((R+K*Y,C+K*X)) : K = 0..7.
:- cell((R,C)), way(Y,X), difficulty(easy), white((R+K*Y,C+K*X)) : K = 0..5.
:- cell((R,0)), R > 0, not white((R,_)).
:- cell((0,C)), C > 0, not white((_,C)).
reached((1,C)) :- white((1,C)), not white((1,Before)) : Before = 1..C-1.
reached(D) :- reached(C), abuts(C,D), white(D).
:- white(C), not reached(C).
:- not white(_).

% Numbers differ within a run. Sums that are very low or very high can be made in few ways.
{ label(C,1..9) } = 1 :- white(C).
:- run(First,Way,First), N = 1..9, #count { C : run(First,Way,C), label(C,N) } > 1.
#heuristic label(C,N) : luck(C,L), L \ 2 = 0, N = 1..4. [10-N,true]
#heuristic label(C,N) : luck(C,L), L \ 2 = 1, N = 6..9. [N,true]

% So as many runs as possible have only the lowest numbers, or only the highest, skipping one at most.
% Any other run is vague. longer(First,Way,K) says that a run has more than K cells.
holds(First,Way,N) :- run(First,Way,C), label(C,N).
longer(First,(Y,X),K) :- run(First,(Y,X),(R,C)), First = (A,B), K = R-A + C-B.
loose(First,Way,low)  :- holds(First,Way,N), not longer(First,Way,N-2), N > 2.
loose(First,Way,high) :- holds(First,Way,N), not longer(First,Way,8-N), N < 8.
vague(First,Way) :- loose(First,Way,low), loose(First,Way,high).
:- vague(First,Way), not longer(First,Way,2), difficulty(easy).
#heuristic vague(First,Way) : luck(First,_), way(Y,X), Way = (Y,X). [15,false]

% A sketch's sums hold.
:- clue((R,C),(Sum,_)), Sum != none, #sum { N,D : run((R+1,C),(1,0),D), label(D,N) } != Sum.
:- clue((R,C),(_,Sum)), Sum != none, #sum { N,D : run((R,C+1),(0,1),D), label(D,N) } != Sum.

varies(C,N) :- label(C,N).

#program clues.

total((R-Y,C-X),(Y,X),Sum) :- run((R,C),(Y,X),(R,C)), Sum = #sum { N,D : run((R,C),(Y,X),D), label(D,N) }.
says(C,Way,Sum) :- total(C,Way,Sum).
says(C,(Y,X),none) :- total(C,_,_), way(Y,X), not total(C,(Y,X),_).
stays(clue(C,(Down,Across))) :- says(C,(1,0),Down), says(C,(0,1),Across).
stays(clue(C,x)) :- cell(C), not white(C), not total(C,_,_).
