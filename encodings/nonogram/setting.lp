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
