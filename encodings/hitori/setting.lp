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

% Equal numbers that stand side by side, or with one cell between them, are easy starts. A hard puzzle has few.
gives_away((R,C)) :- number((R,C),N), number((R,C+1; R,C+2; R+1,C; R+2,C),N).
:- difficulty(hard), size(H,W), #count { C : gives_away(C), not sketched(C) } > H*W/16 + 1.
:- difficulty(medium), size(H,W), #count { C : gives_away(C), not sketched(C) } > H*W/10 + 2.

varies(C,N) :- number(C,N).

#program clues.

stays(clue(C,N)) :- number(C,N).
