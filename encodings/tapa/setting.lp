% How a new Tapa is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting.lp".

#program answer.

% The wall takes about half of the grid, and comes near every cell.
#heuristic shaded(C) : luck(C,L), L < 55. [L,true]
#heuristic shaded(C) : luck(C,L), L >= 55. [100-L,false]
:- cell((R,C)), cell((R+1,C+1)), not shaded(D) : D = (R..R+1,C..C+1).

varies(C,shaded) :- shaded(C).

#program clues.

% The pattern round a white cell, as rules.lp numbers them.
round((R,C),P) :- cell((R,C)), not shaded((R,C)), P = #sum { 2**I : place(I,Down,Right), shaded((R+Down,C+Right)) }.

% Its runs are the digits of the clue, with the longest last.
longer(P,I,K) :- round(_,P), run(P,I,N), K = #count { J : run(P,J,M), (M,J) > (N,I) }.
fits(C,V) :- round(C,P), V = #sum { N * 10**K,I : run(P,I,N), longer(P,I,K) }.
