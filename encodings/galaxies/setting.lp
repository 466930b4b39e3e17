% How a new Galaxies is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting.lp".

#program layout.

% A dot (Y,X) is measured in half cells, so that it takes the cell (R,C) to (Y-R,X-C).
under((2*R + V/2, 2*C + V\2),(R..R+V/2,C..C+V\2)) :- cell((R,C)), V = 0..3, cell((R+V/2,C+V\2)).
near((Y,X),(R,C)) :- under((Y,X),_), R = Y/2-3..Y/2+4, C = X/2-3..X/2+4, |2*R-Y| + |2*C-X| <= 7,
                     cell((R,C)), cell((Y-R,X-C)).
{ galaxy(C,Dot) : near(Dot,C) } = 1 :- cell(C).
dot(Dot) :- galaxy(_,Dot).
:- dot(Dot), under(Dot,C), not galaxy(C,Dot).
:- galaxy((R,C),(Y,X)), not galaxy((Y-R,X-C),(Y,X)).

attached(C,Dot) :- under(Dot,C), galaxy(C,Dot).
attached(D,Dot) :- attached(C,Dot), abuts(C,D), galaxy(D,Dot).
:- galaxy(C,Dot), not attached(C,Dot).

% Lucky dots come first, and their galaxies grow. There is a dot to every four to six cells.
turn((Y,X),(L+11) * (3 + Y\2*4 + X\2*14) \ 101) :- under((Y,X),_), luck((Y/2,X/2),L).
#heuristic dot(Dot) : turn(Dot,T), T > 92. [T,true]
#heuristic galaxy(D,Dot) : attached(C,Dot), abuts(C,D), luck(D,L), not harder. [L/2+1,true]
:- size(H,W), #count { Dot : dot(Dot) } > H*W/4 + 1.
:- size(H,W), #count { Dot : dot(Dot) } < H*W/6.

% In a harder puzzle, some galaxies first send long arms to far cells, which other galaxies could take too.
#heuristic galaxy((R,C),(Y,X)) : harder, near((Y,X),(R,C)), |2*R-Y| + |2*C-X| >= 5, 2*R != Y, 2*C != X,
                                 luck((R,C),L), (L + 7*Y + 13*X) \ 23 = 0. [200+L,true]

% With a half turn, the galaxy in the centre could take any cell. In an easy puzzle, other dots shut it in.
dotted(C) :- dot(Dot), under(Dot,C).
:- difficulty(easy), size(H,W), H > 4, W > 4, image((0,0),(H-1,W-1)), galaxy(C,(H-1,W-1)), abuts(C,D),
   not galaxy(D,(H-1,W-1)), not dotted(D).

:- dot((Y,X)), image((Y/2,X/2),(R,C)), image(((Y+1)/2,(X+1)/2),(S,D)), not dot((R+S,C+D)).
:- clue((R,C),V), not dot((2*R + V/2, 2*C + V\2)).

same(C,D) :- abuts(C,D), C < D, galaxy(C,Dot), galaxy(D,Dot).
fence((R,C),D) :- cell((R,C)), D = (R+1,C; R,C+1), not same((R,C),D).
fence(D,(R,C)) :- cell((R,C)), D = (R-1,C; R,C-1), not cell(D).

varies(C,Dot) :- galaxy(C,Dot).
varies(C,dot(Dot)) :- dot(Dot), under(Dot,C).

#program clues.

stays(clue((Y/2,X/2),Y\2*2 + X\2)) :- dot((Y,X)).
