% How a new Nonogram is made. Only `solve generate` reads this, with rules.lp.

#program answer.

% A cell is shaded if it and its neighbours are lucky, which makes blots. No line is empty.
lucky((R,C)) :- cell((R,C)), #sum { L-45,D : luck(D,L), D = (R,C; R-1,C; R+1,C; R,C-1; R,C+1); L-45 : luck((R,C),L) } > 0.
#heuristic shaded(C) : lucky(C). [1,true]
#heuristic shaded(C) : cell(C), not lucky(C). [1,false]
:- length(Line,_), not run(Line,_,_), not dark(Line,_).
:- image(C,D), shaded(C), not shaded(D).

varies(C,shaded) :- shaded(C).

#program clues.

begins(Line,P) :- dark(Line,P), not dark(Line,P-1).
spans(Line,P,1) :- begins(Line,P).
spans(Line,P,N+1) :- spans(Line,P,N), dark(Line,P+N).
stays(outside_list(Side,I,K,N)) :-
    spans((Side,I),P,N), not dark((Side,I),P+N), K = #count { Q : begins((Side,I),Q), Q <= P }.
