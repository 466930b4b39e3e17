% Lists the rectangles that each clue could have, and picks some that cover every cell once (an exact cover).
%
% It has the input and output of rules.lp, and is run in the same way.

%@ default

#include "common/frame.lp".
#defined clue/2.

% Define: what is known before the search

% above(R,C,N): N clues lie in the rows before R and the columns before C. Four of these count those in a rectangle.
left(0..H-1,0,0) :- size(H,_).
left(R,C+1,N+1) :- left(R,C,N), clue((R,C),_).
left(R,C+1,N)   :- left(R,C,N), size(_,W), C < W, not clue((R,C),_).
above(0,0..W,0) :- size(_,W).
above(R+1,C,N+M) :- above(R,C,N), left(R,C,M).

shape(I,Rows,N/Rows) :- clue(I,N), N != "?", size(H,W), Rows = 1..H, N \ Rows = 0, N/Rows <= W.
shape(I,1..H,1..W)   :- clue(I,"?"), size(H,W).

% A rectangle is (Top,Left,Bottom,Right), of which the last two lie just outside it.
placed((R,C),(T,L,T+Rows,L+Columns)) :- shape((R,C),Rows,Columns), T = R-Rows+1..R, L = C-Columns+1..C.
fits(I,(T,L,B,R)) :- placed(I,(T,L,B,R)), above(B,R,All), above(T,R,North), above(B,L,West), above(T,L,Both),
                     All - North - West + Both = 1.

% Generate

{ picked(I,Rectangle) : fits(I,Rectangle) } = 1 :- clue(I,_).

% Define

inside(I,(T..B-1,L..R-1)) :- picked(I,(T,L,B,R)).

fence((R,C),(R,C+1)) :- inside(I,(R,C)), not inside(I,(R,C+1)).
fence((R,C),(R+1,C)) :- inside(I,(R,C)), not inside(I,(R+1,C)).

% Test

% Each cell lies in one rectangle.
:- cell(C), #count { I : inside(I,C) } != 1.
:- inside(_,C), not cell(C).

% Display

#show fence/2.
