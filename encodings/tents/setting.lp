% How a new Tents is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting.lp".

#program answer.

% About one cell in five has a tree.
{ clue(C,x) } :- cell(C).
:- Cells = #count { C : cell(C) }, not Cells/6 <= #count { C : clue(C,x) } <= Cells/5 + 1.
:- Cells = #count { C : cell(C) }, Cells >= 64, #count { C : clue(C,x) } > Cells/5.
#heuristic label(C,tent) : luck(C,L). [L,true]
marked(C) :- clue(C,x).

varies(C,V) :- clue(C,V).
varies(C,V) :- label(C,V).

#program clues.

count(outside_clue(left,R,N)) :- cell((R,_)), N = #count { C : label((R,C),tent) }.
count(outside_clue(top,C,N))  :- cell((_,C)), N = #count { R : label((R,C),tent) }.

% Only a hard puzzle leaves some out, and a quarter at most.
stays(Clue) :- count(Clue), not difficulty(hard).
fits(Clue)  :- count(Clue), difficulty(hard).
fewest((H+W) * 3/4) :- size(H,W).
