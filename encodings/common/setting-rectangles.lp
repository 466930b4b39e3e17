% Cuts the grid into rectangles, which are laid down in a random order.
%
% Input    shape(Rows,Columns,Weight)  a rectangle may have this shape; from 1 to 10, a greater weight is more often met
% Defines  piece(C,I)                  the cell C lies in the rectangle whose first cell is I
%          area(I,N)                   that has N cells
%          same(C,D)                   the neighbours C and D lie in one rectangle

#include "setting.lp".

#program answer.

{ rectangle((R,C),H,W) } :- cell((R,C)), not sketched(rooms), shape(H,W,_), cell((R+H-1,C+W-1)).
piece((R..R+H-1,C..C+W-1),(R,C)) :- rectangle((R,C),H,W).
area(I,H*W) :- rectangle(I,H,W).

:- cell(I), #count { H,W : rectangle(I,H,W) } > 1.
:- cell(C), not sketched(rooms), #count { I : piece(C,I) } != 1.
:- piece(C,_), not cell(C).

same(C,D; D,C) :- abuts(C,D), C < D, piece(C,I), piece(D,I).
same(C,D) :- abuts(C,D), sketched(rooms), room(C,I), room(D,I).

#heuristic rectangle(I,H,W) : cell(I), luck(I,L), shape(H,W,Weight). [(L+7) * (31*H + 17*W*W) \ 101 + 10*Weight, true]

varies(C,with(D)) :- same(C,D).
