% How a new Yajilin is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting.lp".

#program answer.

% One cell in seven is a clue, or one in six if a level or a symmetry is wanted.
% A clue points along two cells at least.
{ clue(C,"?") } :- cell(C), not sketched(C).
#heuristic clue(C,"?") : luck(C,L), L < 11. [3,true]
#heuristic clue(C,"?") : luck(C,L), L >= 11. [2,false]
#heuristic shaded(C) : luck(C,L). [1,true]
:- size(H,W), #count { C : clue(C,"?"), not sketched(C) } > H*W/6 + 2.
:- size(H,W), #count { C : clue(C,"?"), not sketched(C) } > H*W/7 + 1, plain.
{ points((R,C),Way) : compass(Way,Down,Right), cell((R+2*Down,C+2*Right)) } = 1 :- clue((R,C),"?").
marked(C) :- clue(C,_).

% The loop comes into every square of 2 × 3 cells that the sketch leaves open.
block((R,C,Y),(R..R+Y,C..C+3-Y)) :- cell((R,C)), Y = 1..2, cell((R+Y,C+3-Y)).
:- block(B,_), not on_loop(C) : block(B,C); not sketched(C) : block(B,C).

varies(C,Way) :- points(C,Way).
varies(C,shaded) :- shaded(C).

#program clues.

stays(clue((R,C),(N,Way))) :- points((R,C),Way), compass(Way,Down,Right), size(H,W),
                              N = #count { K : K = 1..H+W, shaded((R+K*Down,C+K*Right)) }.
