% How a new Hitori is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting.lp".

#program answer.

% No further cell could be shaded, or that would be a second solution.
#heuristic shaded(C) : luck(C,L). [L+1,true]
marked(C) :- shaded(C).

% The numbers that are left differ, and each shaded one repeats one of them.
{ number(C,1..N) } = 1 :- cell(C), not clue(C,(x;"?")), size(H,W), N = #max { H; W }.
:- clue(C,N), N != x, N != "?", not number(C,N).
stands((row,R),N,C; (column,C),N,R) :- number((R,C),N), not shaded((R,C)).
:- stands(Line,N,_), #count { P : stands(Line,N,P) } > 1.
:- shaded((R,C)), number((R,C),N), not stands((row,R),N,_), not stands((column,C),N,_).

varies(C,N) :- number(C,N).

#program clues.

stays(clue(C,N)) :- number(C,N).
