% What players of Nonogram know. Each technique looks at one line: a row or a column, whose places count from 0.

#program techniques.

line(row(R),W)    :- outside_list(left,R,1,_), size(_,W).
line(column(C),H) :- outside_list(top,C,1,_), size(H,_).
place(row(R),C,(R,C); column(C),R,(R,C)) :- cell((R,C)).
listed(row(R),K,N)    :- outside_list(left,R,K,N).
listed(column(C),K,N) :- outside_list(top,C,K,N).

% A 0 in a list is no run, so the runs are numbered again without it.
block(Line,K,N) :- listed(Line,I,N), N > 0, K = #count { J : listed(Line,J,M), M > 0, J <= I }.
blocks(Line,Count) :- line(Line,_), Count = #count { K : block(Line,K,_) }.
total(Line,Sum)    :- line(Line,_), Sum = #sum { N,K : block(Line,K,N) }.

% At a glance, a line that has all its shaded cells gets no more.
black(Line,P) :- place(Line,P,C), drawn(shaded(C)).
finished(Line) :- total(Line,Sum), #count { P : black(Line,P) } = Sum.
ruled_out(shaded(C)) :- finished(Line), place(Line,_,C), not drawn(shaded(C)).

% The run K would fit from the place P, if it were alone.
maybe(Line,P) :- place(Line,P,C), could(shaded(C)).
unfinished(Line) :- place(Line,_,C), open(shaded(C)), line(Line,_).
holds(Line,N,P) :- unfinished(Line), block(Line,_,N), line(Line,L), maybe(Line,P), P + N <= L,
                   not black(Line,P-1), not black(Line,P+N), maybe(Line,Q) : Q = P+1..P+N-1.

% The places before P can hold just the first K runs and a gap, and those from P on can hold just the runs from K on.
before(Line,0,0) :- unfinished(Line).
before(Line,K,P+1) :- before(Line,K,P), not black(Line,P), line(Line,L), P <= L.
before(Line,K,P+N+1) :- before(Line,K-1,P), block(Line,K,N), holds(Line,N,P).
after(Line,Count+1,L+1) :- unfinished(Line), blocks(Line,Count), line(Line,L).
after(Line,K,P-1) :- after(Line,K,P), not black(Line,P-1), P > 0.
after(Line,K-1,P-N-1) :- after(Line,K,P), block(Line,K-1,N), holds(Line,N,P-N-1).

% The run K can begin at P, and then lies somewhere from First to Last.
begins(Line,K,P) :- before(Line,K-1,P), block(Line,K,N), holds(Line,N,P), after(Line,K+1,P+N+1).
range(Line,K,First,Last+N-1) :- begins(Line,K,First), block(Line,K,N), First = #min { P : begins(Line,K,P) },
                                Last = #max { P : begins(Line,K,P) }.
region(cells(Line,First,Last),C) :- named(cells(Line,First,Last)), place(Line,First..Last,C).

exact(Line) :- total(Line,Sum), blocks(Line,Count), line(Line,Sum+Count-1).
covers(Line,K,P..P+N-1) :- begins(Line,K,P), block(Line,K,N).

% Exact fit: the runs of {Line}, with one gap between each two, fill it from end to end.
rule_in(1, shaded(C)) :- exact(Line), covers(Line,_,P), place(Line,P,C).

ordinal(1,first; 2,second; 3,third; 4,fourth; 5,fifth; 6,sixth; 7,seventh; 8,eighth; 9,ninth).
called(Line,K,"only") :- block(Line,K,_), blocks(Line,1).
called(Line,K,last)   :- blocks(Line,K), K > 1.
called(Line,K,Word)   :- block(Line,K,_), not blocks(Line,K), ordinal(K,Word).
called(Line,K,later)  :- block(Line,K,_), not blocks(Line,K), not ordinal(K,_).
untouched(Line) :- line(Line,L), #count { P : maybe(Line,P), not black(Line,P) } = L.
overlap(Line,K,C) :- range(Line,K,First,Last), block(Line,K,N), place(Line,Last-N+1..First+N-1,C).

% Overlap: the {Nth} run of {Line} has {count(N,cell)}, and lies within the {cells(Line,First,Last)}. Pushed to either
% end of them, it covers their middle.
rule_in(1, shaded(C)) :- untouched(Line), overlap(Line,K,C), range(Line,K,First,Last), block(Line,K,N),
                         called(Line,K,Nth).

% Only place: with what is known of {Line}, its {Nth} run, of {count(N,cell)}, fits only in the
% {cells(Line,First,Last)}.
rule_in(2, shaded(C)) :- overlap(Line,K,C), range(Line,K,First,Last), block(Line,K,N), Last = First+N-1,
                         called(Line,K,Nth).

% Hemmed in: with what is known of {Line}, its {Nth} run, of {count(N,cell)}, lies within the {cells(Line,First,Last)}.
% Pushed to either end of them, it covers their middle.
rule_in(2, shaded(C)) :- overlap(Line,K,C), range(Line,K,First,Last), block(Line,K,N), Last >= First+N,
                         called(Line,K,Nth).

% Finished run: the {Nth} run of {Line} is the {cells(Line,First,Last)}, so a gap comes before and after it.
rule_out(3, shaded(C)) :- range(Line,K,First,Last), block(Line,K,Last-First+1), called(Line,K,Nth),
                          place(Line,(First-1;Last+1),C).

% Out of reach: however the runs of {Line} are placed, none of them covers the {cells(unreached(Line))}.
rule_out(4, shaded(C)) :- unreached(Line,C).
unreached(Line,C) :- unfinished(Line), place(Line,P,C), open(shaded(C)), not covers(Line,_,P).
region(cells(unreached(Line)),C) :- named(cells(unreached(Line))), unreached(Line,C).

% The place P can stay unshaded.
gap(Line,P)   :- before(Line,K,P), not black(Line,P), after(Line,K+1,P+1).
gap(Line,P+N) :- begins(Line,K,P), block(Line,K,N).

% Whichever run: it is not clear which run of {Line} covers {C}, but every way to place the runs has one that does.
rule_in(5, shaded(C)) :- unfinished(Line), place(Line,P,C), open(shaded(C)), not gap(Line,P).
