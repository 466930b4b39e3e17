% How a new Shikaku is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting-rectangles.lp".

#program layout.

% Rectangles have from 2 to 12 cells, or more in a harder puzzle, and one of those gets the clue.
shape(H,W,3) :- H = 2..6, W = 2..6, H*W <= 12.
shape(H,W,3) :- H = 2..8, W = 2..8, H*W = (16;18), harder.
shape(1,3..6,2; 3..6,1,2; 1,2,0; 2,1,0).
% Small numbers that fit several shapes leave the most doubt.
shape(H,W,6) :- (H,W) = (2,2; 1,4; 4,1; 2,3; 3,2; 1,6; 6,1), difficulty(hard).
{ marked(C) } :- cell(C).
:- area(I,_), #count { C : piece(C,I), marked(C) } != 1.
:- clue(C,_), not marked(C).
:- clue(C,N), N != "?", piece(C,I), not area(I,N).

fence((R,C),D) :- cell((R,C)), D = (R+1,C; R,C+1), not same((R,C),D).
fence(D,(R,C)) :- cell((R,C)), D = (R-1,C; R,C-1), not cell(D).

varies(C,marked) :- marked(C).

#program clues.

stays(clue(C,N)) :- marked(C), piece(C,I), area(I,N), not clue(C,_).
