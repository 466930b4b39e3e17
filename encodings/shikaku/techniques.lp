% What players of Shikaku know. A rectangle is written (Top,Left,Bottom,Right).

#program techniques.

% The rectangles that a clue could have on the empty grid. Those of an unknown clue grow by a row or column at a time.
shape(I,H,N/H) :- clue(I,N), N != "?", size(Rows,Columns), H = 1..Rows, N \ H = 0, N/H <= Columns.
shape(I,1,1) :- clue(I,"?").
laid((R,C),(T,L,T+H-1,L+W-1)) :- shape((R,C),H,W), T = R-H+1..R, L = C-W+1..C.
laid(I,((T-1,L,B,R); (T,L-1,B,R); (T,L,B+1,R); (T,L,B,R+1))) :- clue(I,"?"), rectangle(I,(T,L,B,R)).
vacant(C) :- cell(C), not clue(C,_).
rectangle(I,(T,L,B,R)) :- laid(I,(T,L,B,R)), cell((T,L)), cell((B,R)), vacant(C) : C = (T..B,L..R), C != I.

covers((T,L,B,R),(T..B,L..R)) :- rectangle(_,(T,L,B,R)).
inner(X,fence(C,D)) :- covers(X,C), edge(C,D), covers(X,D).
outline(X,fence(C,D)) :- covers(X,C), edge(C,D), not covers(X,D).
outline(X,fence(C,D)) :- covers(X,D), edge(C,D), not covers(X,C).

% A rectangle still fits if no line runs through it, and no cross lies on its outline.
cut(X) :- drawn(Side), inner(X,Side).
parts(X) :- ruled_out(Side), outline(X,Side).
uncut(I,X) :- rectangle(I,X), not cut(X).
fits(I,X) :- uncut(I,X), not parts(X).
ways(I,K) :- clue(I,_), K = #count { X : fits(I,X) }.
reaches(I,C) :- fits(I,X), covers(X,C).
region(rectangle(X),C) :- named(rectangle(X)), covers(X,C).
item(rectangles(I),rectangle(X)) :- named(rectangles(I)), fits(I,X).
region(cells(reach(I)),C) :- named(cells(reach(I))), reaches(I,C).

% Only one way: {clue(I)} has room only for {rectangle(X)}. Any other would take in a clue, or cross a line.
rule_in(1, Side) :- uncut(I,X), #count { Y : uncut(I,Y) } = 1, outline(X,Side).

% Only one way: {clue(I)} has room only for {rectangle(X)}. Any other would take in a clue, cross a line, or part cells
% that belong together.
rule_in(2, Side) :- ways(I,1), fits(I,X), outline(X,Side).

lone(C,I) :- reaches(I,C), not clue(C,_), #count { J : reaches(J,C) } = 1.
reaching(I,C,X) :- lone(C,I), fits(I,X), covers(X,C).

% Lone cell: only {clue(I)} can reach {C}, and only with {rectangle(X)}.
rule_in(2, Side) :- reaching(I,C,X), #count { Y : reaching(I,C,Y) } = 1, outline(X,Side).

% The core of a clue is what all of its rectangles cover.
core(I,C) :- reaches(I,C), covers(X,C) : fits(I,X).
region(area(I),C) :- named(area(I)), core(I,C).

% Core: the rectangle of {clue(I)} fits in {K} ways, and all of them cover {area(I)}.
rule_out(4, fence(C,D)) :- core(I,C), edge(C,D), core(I,D), ways(I,K), K > 1.

spanned(I,C,D) :- reaching(I,C,Some), covers(Some,D), covers(X,D) : reaching(I,C,X).
region(cells(spanned(I,C)),D) :- named(cells(spanned(I,C))), spanned(I,C,D).

% Lone cell: only {clue(I)} can reach {C}, so its rectangle covers at least the {cells(spanned(I,C))}.
rule_out(7, fence(D,E)) :- spanned(I,C,D), edge(D,E), spanned(I,C,E).

% The rectangle X leaves no room for the clue J if it overlaps all of its rectangles.
overlap(X,Y) :- fits(I,X), covers(X,C), reaches(J,C), I != J, fits(J,Y), covers(Y,C).
rival(I,X,J) :- fits(I,X), covers(X,C), reaches(J,C), I != J.
crowds(I,J,X) :- rival(I,X,J), overlap(X,Y) : fits(J,Y).

% It strands the cell C if it misses it, and overlaps every rectangle of another clue that covers it.
through(C,J,Y) :- reaches(J,C), fits(J,Y), covers(Y,C).
strands(I,C,X) :- reaches(I,C), fits(I,X), not covers(X,C), overlap(X,Y) : through(C,J,Y), J != I.
strands(I,C,X) :- fits(I,X), overlap(X,Some), covers(Some,C), not reaches(I,C), overlap(X,Y) : through(C,_,Y).

% The rectangles that are left to a clue, once those are gone that harm another clue or a cell.
harms(I,clue(J),X) :- crowds(I,J,X).
harms(I,C,X) :- strands(I,C,X), not clue(C,_).
kept(I,Victim,X) :- harms(I,Victim,_), fits(I,X), not harms(I,Victim,X).
sure(I,Victim,C) :- kept(I,Victim,Some), covers(Some,C), covers(X,C) : kept(I,Victim,X).
region(cells(sure(I,Victim)),C) :- named(cells(sure(I,Victim))), sure(I,Victim,C).

% Leaving room: every rectangle of {clue(I)} but {rectangle(X)} would leave no rectangle for {Victim}.
rule_in(7, Side) :- kept(I,Victim,X), #count { Y : kept(I,Victim,Y) } = 1, outline(X,Side).

% Leaving room: {clue(I)} must leave a rectangle for {Victim}. Each way to do so covers the {cells(sure(I,Victim))}.
rule_out(7, fence(C,D)) :- sure(I,Victim,C), edge(C,D), sure(I,Victim,D).

% Common side: the rectangle of {clue(I)} fits into the {cells(reach(I))} in {ways(rectangles(I))}, and all of them
% have some of their outline in common.
rule_in(8, Side) :- ways(I,K), K > 1, fits(I,Some), outline(Some,Side), outline(X,Side) : fits(I,X).
