% How a new Nonogram is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting.lp".

#program answer.

% A cell is shaded if it and its neighbours are lucky, which makes blots. Scattered cells are harder.
lucky(C) :- luck(C,Own), not harder, #sum { L-45,D : abuts(C,D), luck(D,L); 2*(Own-45) } > 0.
lucky(C) :- luck(C,Own), harder, Own > 62.
#heuristic shaded(C) : lucky(C). [1,true]
#heuristic shaded(C) : cell(C), not lucky(C). [1,false]
marked(C) :- shaded(C).

% No line is empty, unless a sketch says so.
:- length(Line,_), not run(Line,_,_), not dark(Line,_).

varies(C,shaded) :- shaded(C).

#program clues.

begins(Line,P) :- dark(Line,P), not dark(Line,P-1).
spans(Line,P,1) :- begins(Line,P).
spans(Line,P,N+1) :- spans(Line,P,N), dark(Line,P+N).
stays(outside_list(Side,I,K,N)) :-
    spans((Side,I),P,N), not dark((Side,I),P+N), K = #count { Q : begins((Side,I),Q), Q <= P }.
stays(outside_list(Side,I,1,0)) :- length((Side,I),_), not dark((Side,I),_).

#program picture.

% With --from cat.png, as few cells as possible differ from the picture.
{ shaded(C) } :- cell(C).
figure(C) :- ink(C,N), N >= 50.
changed(C) :- figure(C), not shaded(C).
changed(C) :- shaded(C), not figure(C).
#minimize { 1@2,C : changed(C) }.

% A change shows least in a cell that is half dark, and beside cells that have its new colour.
beside((R,C),D) :- cell((R,C)), D = (R-1,C; R+1,C; R,C-1; R,C+1), cell(D).
alike(C,D) :- beside(C,D), figure(C), figure(D).
alike(C,D) :- beside(C,D), not figure(C), not figure(D).
#minimize { 1@1,C,D : changed(C), alike(C,D); |N-50|/17@1,C : changed(C), ink(C,N) }.

length((left,0..H-1),W; (top,0..W-1),H) :- size(H,W).
dark((left,R),C; (top,C),R) :- shaded((R,C)).

% The rival K swaps some places of a line. That can alter the runs only from the first of them to just after the last.
swaps(K,(left,R),C; K,(top,C),R) :- differs(K,(R,C)).
stretch(K,Line,First,Last+1) :-
    swaps(K,Line,_), First = #min { P : swaps(K,Line,P) }, Last = #max { P : swaps(K,Line,P) }.
version(own;rival).
filled(K,Line,own,P)   :- stretch(K,Line,First,End), P = First-1..End, dark(Line,P).
filled(K,Line,rival,P) :- filled(K,Line,own,P), not swaps(K,Line,P).
filled(K,Line,rival,P) :- swaps(K,Line,P), not dark(Line,P).

% Count the filled places of that stretch, and note which of them open a run. The clues must tell the two versions apart.
before(K,Line,V,First,0) :- stretch(K,Line,First,_), version(V).
before(K,Line,V,P+1,N)   :- before(K,Line,V,P,N), not filled(K,Line,V,P), stretch(K,Line,_,End), P < End.
before(K,Line,V,P+1,N+1) :- before(K,Line,V,P,N), filled(K,Line,V,P), stretch(K,Line,_,End), P < End.
reads(K,Line,V,N,opens)   :- before(K,Line,V,P,N), filled(K,Line,V,P), not filled(K,Line,V,P-1).
reads(K,Line,V,N,goes_on) :- before(K,Line,V,P,N), filled(K,Line,V,P), filled(K,Line,V,P-1).
told_apart(K) :- reads(K,Line,_,N,How), version(V), not reads(K,Line,V,N,How).
:- differs(K,_), not told_apart(K).
