% What players of Shakashaka know. A triangle is named after its black corner. A cell is free if it could still get a
% triangle, and blank if it stays all white.

#program techniques.

% A corner lies up or down, and left or right.
corner(nw,-1,-1; ne,-1,1; sw,1,-1; se,1,1).
white(C) :- cell(C), not clue(C,_).

filled(C) :- drawn(label(C,_)).
lacks(C,N-K) :- clue(C,N), N != x, K = #count { D : beside(C,D), filled(D) }.

% A diamond is the smallest tilted square. It covers half of each of the four cells round a point of the grid, which is
% named after the cell below it and to its right. The triangle T in the cell C would lie along its side.
diamond((R,C)) :- white((R,C)), white((R-1,C)), white((R,C-1)), white((R-1,C-1)).
rim((R,C),(R+(Y-1)/2,C+(X-1)/2),T) :- diamond((R,C)), corner(T,Y,X).

% At a glance, a triangle is ruled out beside a number that has its triangles. It is also ruled out if the diamond
% in front of it is not all white, or if it would cut into the diamond in front of another.
ruled_out(label(D,T)) :- lacks(C,0), beside(C,D), not filled(D), corner(T,_,_).
ruled_out(label(C,T)) :- mark(label(C,T)), not rim(_,C,T).
ruled_out(label(C,T)) :- drawn(label(D,U)), rim(P,D,Other), Other != U, rim(P,C,T).
ruled_out(label(D,U)) :- drawn(label(C,T)), rim(P,C,T), rim(P,D,Other), corner(U,_,_), U != Other.

free(C) :- open(label(C,_)).
blank(C) :- white(C), not filled(C), not free(C).
spare(C,Free-K) :- lacks(C,K), K > 0, Free = #count { D : beside(C,D), free(D) }.
counted(C,D) :- spare(C,0), beside(C,D), free(D).

% The cell C is all black at its corner in the direction Y, X.
solid(C,Y,X) :- clue(C,_), corner(_,Y,X).
solid(C,Y,X) :- drawn(label(C,T)), corner(T,Y,X).

% A triangle is cornered if both of its black sides lie against black cells or the edge of the grid.
cornered((R,C),T) :- white((R,C)), corner(T,Y,X), not white((R+Y,C)), not white((R,C+X)).

% Corner: {clue(C)} still needs {count(K,triangle)}, and has only {count(K,"free cell")} beside it. So {D} has one. It
% lies in a corner, and its triangle must fill that corner.
rule_in(1, label(D,T)) :- counted(C,D), lacks(C,K), cornered(D,T).

% At its end by the neighbour D, the slanted side of a triangle either turns by the triangle Turn, or goes straight on
% by the triangle Straight.
goes_on((R,C),(R,C-X),label((R,C-X),U),label((R+Y,C-X),T)) :- drawn(label((R,C),T)), corner(T,Y,X), corner(U,Y,-X).
goes_on((R,C),(R-Y,C),label((R-Y,C),U),label((R-Y,C+X),T)) :- drawn(label((R,C),T)), corner(T,Y,X), corner(U,-Y,X).

% Turn: the slanted side of the triangle at {C} has no room to go straight on past {D}. So it turns there by a right
% angle, round the white area.
rule_in(2, Turn) :- goes_on(C,D,Turn,Straight), not could(Straight).

% Straight on: the slanted side of the triangle at {C} cannot turn in {D}, which stays white. So it goes straight on
% past that cell.
rule_in(2, Straight) :- goes_on(C,D,_,Straight), blank(D).

% Inner corner: the {cells(A,B)} stay white, and lie round a black corner of {C}. A white area cannot bend round a
% corner, so a triangle must shut the gap between them, with its black sides towards both.
rule_in(2, label((R+Y,K+X),T)) :- solid(C,Y,X), C = (R,K), A = (R+Y,K), B = (R,K+X), blank(A), blank(B),
                                  corner(T,-Y,-X).

% The blank cells A and B lie round a black corner of C, and so would the free cell D.
notch(C,A,B,D) :- solid(C,Y,X), C = (R,K), B = (R+Y,K+X), blank(B), (A,D) = ((R+Y,K),(R,K+X); (R,K+X),(R+Y,K)),
                  blank(A), free(D).
backs_on((R,C),T,(R+Y,C; R,C+X)) :- notch(_,_,_,(R,C)), corner(T,Y,X).

% Inner corner: the {cells(A,B)} stay white. If {D} did too, they would bend round a black corner of {C}. So it has a
% triangle, with its black sides towards that cell and towards {B}.
rule_in(2, label(D,T)) :- notch(C,A,B,D), backs_on(D,T,B), backs_on(D,T,C).

% Just enough cells: {clue(C)} still needs {count(K,triangle)}, and has only {count(K,"free cell")} beside it. In {D},
% only {label(T)} has room for a tilted rectangle in front of it.
rule_in(3, label(D,T)) :- counted(C,D), lacks(C,K), open(label(D,T)), #count { U : open(label(D,U)) } = 1.

% A tilted rectangle is made of diamonds. The rectangle (P,A,B) has its top diamond at the point P, and has A diamonds
% down to the right and B down to the left.
tilted((P,1,1)) :- diamond(P).
tilted(((R,C),A+1,1)) :- tilted(((R,C),A,1)), diamond((R+A,C+A)).
tilted(((R,C),A,B+1)) :- tilted(((R,C),A,B)), tilted(((R+B,C-B),A,1)).
outline(X,(R-1+I,C+I),ne; X,(R+B-1+I,C-B+I),sw)       :- tilted(X), X = ((R,C),A,B), I = 0..A-1.
outline(X,(R-1+J,C-1-J),nw; X,(R+A-1+J,C+A-1-J),se) :- tilted(X), X = ((R,C),A,B), J = 0..B-1.
covers(X,D) :- tilted(X), X = ((R,C),A,B), I = 0..A-1, J = 0..B-1, rim((R+I+J,C+I-J),D,_).
interior(X,C) :- covers(X,C), not outline(X,C,_).
region(area(X),C) :- named(area(X)), covers(X,C).

% A rectangle fits if it agrees with the marks so far, and leaves each number able to get just its triangles.
spoilt(X) :- outline(X,C,T), ruled_out(label(C,T)).
spoilt(X) :- interior(X,C), filled(C).
adds(X,C,D) :- tilted(X), not spoilt(X), outline(X,D,_), free(D), beside(C,D).
upsets(X,C) :- adds(X,C,_), lacks(C,K), #count { D : adds(X,C,D) } > K.
fits(X) :- tilted(X), not spoilt(X), not upsets(X,_).
through(C,T,X) :- fits(X), outline(X,C,T).
ways(C,K) :- through(C,_,_), K = #count { X : through(C,_,X) }.

% Only one rectangle: the triangle at {C} lies along a tilted rectangle. Only one fits there without giving a number too
% many triangles, and it fills {area(X)}.
rule_in(4, label(D,T)) :- filled(C), ways(C,1), through(C,_,X), outline(X,D,T).

% Only one rectangle: {clue(Number)} needs a triangle in {C}, which lies along a tilted rectangle. Only one fits there
% without giving a number too many triangles, and it fills {area(X)}.
rule_in(4, label(D,T)) :- counted(Number,C), ways(C,1), through(C,_,X), outline(X,D,T).

common(C,D,T) :- ways(C,2..6), through(C,_,Some), outline(Some,D,T), free(D), outline(X,D,T) : through(C,_,X).
item(common(C),ordered(D,joined(" ",label(T),"in",D))) :- named(common(C)), common(C,D,T).

% Common side: the triangle at {C} lies along a tilted rectangle. Only {K} fit there without giving a number too many
% triangles, and all of them need {all(common(C))}.
rule_in(5, label(D,T)) :- filled(C), common(C,D,T), ways(C,K).

% Common side: {clue(Number)} needs a triangle in {C}, which lies along a tilted rectangle. Only {K} fit there without
% giving a number too many triangles, and all of them need {all(common(C))}.
rule_in(5, label(D,T)) :- counted(Number,C), common(C,D,T), ways(C,K).

item(unfit(C),label(T)) :- named(unfit(C)), open(label(C,T)), not through(C,T,_).

% No rectangle: in {C}, {any(unfit(C))} would lie along a tilted rectangle. None fits there without giving a number too
% many triangles.
rule_out(5, label(C,T)) :- open(label(C,T)), not through(C,T,_).

% The angles at a point of the grid. Each of the four cells round it has two wedges of 45° there, which are numbered
% clockwise. A look tells if they are white (1) or black (0).
quarter(0,ne,-1,0; 1,se,0,0; 2,sw,0,-1; 3,nw,-1,-1).
looks(Q,none,(1,1)) :- quarter(Q,_,_,_).
looks(Q,T,Look) :- quarter(Q,_,_,_), (Turns,Look) = (0,(1,1); 1,(1,0); 2,(0,0); 3,(0,1)), quarter((Q+Turns)\4,T,_,_).

% A sight is a look for each quarter, written as a number with eight binary digits. In a good one, each white angle has
% two wedges, four, or all eight.
wedge(Sight,K,(Sight / 2**(K\8)) \ 2) :- Sight = 0..255, K = 0..12.
angle(Sight,K,0) :- wedge(Sight,K,0), K < 8.
angle(Sight,K,N+1) :- angle(Sight,K,N), wedge(Sight,K+N+1,1).
bad(Sight) :- angle(Sight,K,N), wedge(Sight,K+N+1,0), N \ 2 = 1.
bad(Sight) :- angle(Sight,_,5).
shows(Sight,Q,(A,B)) :- wedge(Sight,2*Q,A), wedge(Sight,2*Q+1,B), quarter(Q,_,_,_), not bad(Sight).
good(A,B,C,D) :- shows(Sight,0,A), shows(Sight,1,B), shows(Sight,2,C), shows(Sight,3,D).

% The cell C could hold T, which may be none.
may_hold(C,T) :- could(label(C,T)).
may_hold(C,none) :- white(C), not filled(C).
at_point((R-Y,C-X),Q,(R,C)) :- free((R,C)), quarter(Q,_,Y,X).
may_look((R,C),Q,Look) :- at_point((R,C),_,_), quarter(Q,_,Y,X), may_hold((R+Y,C+X),T), looks(Q,T,Look).
may_look((R,C),Q,(0,0)) :- at_point((R,C),_,_), quarter(Q,_,Y,X), not white((R+Y,C+X)).
undecided(P) :- at_point(P,_,_), #count { Q,Look : may_look(P,Q,Look) } > 11.
works(P,0,A; P,1,B; P,2,C; P,3,D) :- may_look(P,0,A), not undecided(P), may_look(P,1,B), may_look(P,2,C), good(A,B,C,D),
                                     may_look(P,3,D).
suits(P,C,T) :- at_point(P,Q,C), works(P,Q,Look), looks(Q,T,Look), may_hold(C,T).
needy(P,C) :- suits(P,C,_), not suits(P,C,none).
region(cells(round((R,C))),D) :- named(cells(round((R,C)))), D = (R-1..R,C-1..C), cell(D).

% Right angles: where the {cells(round(P))} meet, each white angle must have 90°, 180° or 360°. That cannot be if {C}
% stays white. Of the triangles that have room there, only {label(T)} will do.
rule_in(4, label(C,T)) :- needy(P,C), suits(P,C,T), #count { U : suits(P,C,U) } = 1.

% Right angles: where the {cells(round(P))} meet, each white angle must have 90°, 180° or 360°. Some triangles would
% spoil that, whatever the other cells hold.
rule_out(5, label(C,T)) :- suits(P,C,_), open(label(C,T)), not suits(P,C,T).

% Spoken for: if {C} stayed white, the white area would have a wrong angle where the {cells(round(P))} meet. So it has a
% triangle. That is the last triangle of {clue(Number)}.
rule_out(6, label(D,T)) :- needy(P,C), beside(Number,C), lacks(Number,1), beside(Number,D), D != C, corner(T,_,_).

% Only one rectangle: if {C} stayed white, the white area would have a wrong angle where the {cells(round(P))} meet. So
% it has a triangle. Only one tilted rectangle then fits, and it fills {area(X)}.
rule_in(6, label(D,T)) :- needy(P,C), ways(C,1), through(C,_,X), outline(X,D,T).
