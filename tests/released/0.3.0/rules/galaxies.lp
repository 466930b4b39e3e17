% Galaxies: cut the grid into regions with one dot each, which look the same after half a turn about it.
%
% Input   cell(C)     C = (Row,Column) is a cell
%         clue(C,V)   a dot lies in C (0), on its right side (1), on its lower side (2) or on the corner between (3)
% Output  fence(C,D)  a region ends between C < D, one of which may lie outside the grid
%
% Run     solve export grid.txt --puzzle galaxies --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ clues    0..3
%@ walls    no
%@ name     tentaisho spiralgalaxies
%@ usual    7x7
%@ draw     grid as dashes
%@ draw     fences as borders
%@ draw     clues 0 as dot
%@ draw     clues 1 as dot e
%@ draw     clues 2 as dot s
%@ draw     clues 3 as dot se
%@ address  dots tentaisho

#include "common/fenced.lp".

% Define

% A dot lies on one, two or four cells. Half a turn about it takes (R,C) to (Rows-R,Columns-C).
under((R,C),(R..R+V/2,C..C+V\2)) :- clue((R,C),V).
turn((R,C),2*R+V/2,2*C+V\2) :- clue((R,C),V).
free(C) :- cell(C), not under(_,C).

% The region of the dot I grows from it, by a cell and its opposite at a time.
inside(I,C) :- under(I,C).
meets(I,D) :- inside(I,C), joined(C,D), free(D).
inside(I,(R,C)) :- meets(I,(R,C)), turn(I,Rows,Columns), meets(I,(Rows-R,Columns-C)).

% Test

% A region has one dot, and looks the same after half a turn about it.
:- clue(I,_), inside(I,C), joined(C,D), not inside(I,D).

% No fence runs through a dot or its region.
:- clue(I,_), inside(I,C), fence(C,D), inside(I,D).

% Each cell shares its region with a dot, and with the cell opposite that.
:- free(C), not inside(_,C).

% Display

#show fence/2.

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
#heuristic galaxy(D,Dot) : attached(C,Dot), abuts(C,D), luck(D,L). [L/2+1,true]
:- size(H,W), #count { Dot : dot(Dot) } > H*W/4 + 1.
:- size(H,W), #count { Dot : dot(Dot) } < H*W/6.

:- dot((Y,X)), image((Y/2,X/2),(R,C)), image(((Y+1)/2,(X+1)/2),(S,D)), not dot((R+S,C+D)).
:- clue((R,C),V), not dot((2*R + V/2, 2*C + V\2)).

same(C,D) :- abuts(C,D), C < D, galaxy(C,Dot), galaxy(D,Dot).
fence((R,C),D) :- cell((R,C)), D = (R+1,C; R,C+1), not same((R,C),D).
fence(D,(R,C)) :- cell((R,C)), D = (R-1,C; R,C-1), not cell(D).

varies(C,Dot) :- galaxy(C,Dot).

#program clues.

stays(clue((Y/2,X/2),Y\2*2 + X\2)) :- dot((Y,X)).

% Whatever is added below is a rule again.
#program base.
