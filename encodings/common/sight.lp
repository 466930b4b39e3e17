% Lines of sight along rows and columns. They end at the edge of the grid, or before an opaque cell.
%
% Input    looks(C,Way)  the cell C looks to the n, s, e or w
%          opaque(C)     nothing is seen in C or behind it
% Defines  sees(C,D)     C sees the cell D, which may be C itself

#defined opaque/1.

compass(n,-1,0; s,1,0; e,0,1; w,0,-1).

ray(C,Down,Right,C) :- looks(C,Way), compass(Way,Down,Right).
ray(C,Down,Right,Next) :- ray(C,Down,Right,(R,K)), Next = (R+Down,K+Right), cell(Next), not opaque(Next).
sees(C,D) :- ray(C,_,_,D).
