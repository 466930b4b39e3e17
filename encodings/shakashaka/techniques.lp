% What players of Shakashaka know. A triangle is named after its black corner. A cell is blank if it can have none.

#program techniques.

% The corner of a triangle lies up or down, and left or right. Its slanted side faces the other way.
corner(nw,-1,-1; ne,-1,1; sw,1,-1; se,1,1).
white(C) :- cell(C), not clue(C,_).

filled(C) :- drawn(label(C,_)).
lacks(C,N-K) :- clue(C,N), N != x, K = #count { D : beside(C,D), filled(D) }.

% The white half of a triangle opens towards two neighbours. At the end of its slanted side by the neighbour D, that
% side either turns by the triangle Turn, or goes straight on by the triangle Straight.
goes_on(label((R,C),T),(R,C-X),label((R,C-X),U),label((R+Y,C-X),T)) :- white((R,C)), corner(T,Y,X), corner(U,Y,-X).
goes_on(label((R,C),T),(R-Y,C),label((R-Y,C),U),label((R-Y,C+X),T)) :- white((R,C)), corner(T,Y,X), corner(U,-Y,X).
backs_on(label((R,C),T),(R+Y,C; R,C+X)) :- white((R,C)), corner(T,Y,X).

% At a glance, a triangle is ruled out beside a number that has its triangles, and where its white half would open on
% something black, which makes a sharp angle.
ruled_out(label(D,T)) :- lacks(C,0), beside(C,D), not filled(D), corner(T,_,_).
ruled_out(M) :- goes_on(M,D,_,_), not white(D).
ruled_out(M) :- drawn(label(D,T)), backs_on(label(D,T),C), corner(U,_,_), M = label(C,U), goes_on(M,D,_,_).

free(C) :- open(label(C,_)).
blank(C) :- white(C), not filled(C), not free(C).
one_left(C) :- free(C), #count { T : open(label(C,T)) } = 1.
counted(C,D) :- lacks(C,K), #count { E : beside(C,E), free(E) } = K, beside(C,D), free(D).

% Just enough cells: {clue(C)} still needs {count(K,triangle)}, and has only {count(K,"free cell")} beside it. Where such
% a cell has black on two sides that meet, its triangle must fill that corner.
draw(1, label(D,T)) :- counted(C,D), lacks(C,K), one_left(D), open(label(D,T)), cornered(label(D,T)).

cornered(label(C,T)) :- open(label(C,T)), dark(C,D) : backs_on(label(C,T),D).
dark(C,D) :- backs_on(label(C,_),D), not white(D).
dark(C,D) :- drawn(label(D,T)), backs_on(label(D,T),C).

% A slanted side cannot go straight on past a triangle, unless that is the far side of the same rectangle.
may_go_straight(M,D) :- drawn(M), goes_on(M,D,_,Straight), could(Straight), M = label(_,T), corner(T,Y,X),
                        corner(U,-Y,-X) : drawn(label(D,U)).

% Turn: the slanted side of the triangle at {C} cannot go straight on past {D}, so it must turn there by a right angle.
draw(2, Turn) :- drawn(label(C,T)), goes_on(label(C,T),D,Turn,_), not may_go_straight(label(C,T),D).

% Straight on: the slanted side of the triangle at {C} cannot turn by a right angle in {D}, so it must go straight on past
% that cell.
draw(2, Straight) :- drawn(label(C,T)), goes_on(label(C,T),D,Turn,Straight), not could(Turn).

% Inner corner: the {cells(A,B)} stay white, and lie round the black corner of {C}. A white area cannot bend round a
% corner, so a triangle must fill the corner between them.
draw(2, label((R+Y,K+X),T)) :- solid(C,Y,X), C = (R,K), A = (R+Y,K), B = (R,K+X), blank(A), blank(B), corner(T,-Y,-X).

% The cell C is all black at its corner in the direction Y, X.
solid(C,Y,X) :- clue(C,_), corner(_,Y,X).
solid(C,Y,X) :- drawn(label(C,T)), corner(T,Y,X).

% A cell needs a triangle for the sake of a number, or so that a white area does not bend round a black corner.
notch(C,A,B,D) :- solid(C,Y,X), C = (R,K), B = (R+Y,K+X), blank(B), (A,D) = ((R+Y,K),(R,K+X); (R,K+X),(R+Y,K)),
                  blank(A), free(D).

% Just enough cells: {clue(C)} still needs {count(K,triangle)}, and has only {count(K,"free cell")} beside it. In {D},
% all triangles but one are ruled out.
draw(3, label(D,T)) :- counted(C,D), lacks(C,K), one_left(D), open(label(D,T)).

% Inner corner: the {cells(A,B)} stay white. If {D} did too, they would bend round the black corner of {C}. So it has a
% triangle, with its black sides towards both.
draw(3, label(D,T)) :- notch(C,A,B,D), corner(T,_,_), backs_on(label(D,T),B), backs_on(label(D,T),C).

% Dead end: the slanted side of a triangle must go straight on at each end, or turn by a right angle. For some triangles
% in {C}, there is no room for either.
rule_out(3, label(C,T)) :- open(label(C,T)), goes_on(label(C,T),_,Turn,Straight), not could(Turn), not could(Straight).

% Three white: the {cells(A,B,D)} stay white. A triangle in {C} must keep away from the point where the four meet, or the
% white area would have an inner corner.
rule_out(3, label(C,T)) :- free(C), C = (R,K), corner(_,Y,X), A = (R+Y,K), B = (R,K+X), D = (R+Y,K+X),
                           blank(A), blank(B), blank(D), corner(T,_,_), not corner(T,-Y,-X).

% Tilted rectangles are made of diamonds. A diamond covers half of each of the four cells round a point of the grid,
% which is named after the cell below it and to its right. The rectangle (P,A,B) has its top diamond at P, and has A
% diamonds down to the right and B down to the left.
diamond((R,C)) :- white((R,C)), white((R-1,C)), white((R,C-1)), white((R-1,C-1)).
tilted((P,1,1)) :- diamond(P).
tilted(((R,C),A+1,1)) :- tilted(((R,C),A,1)), diamond((R+A,C+A)).
tilted(((R,C),A,B+1)) :- tilted(((R,C),A,B)), tilted(((R+B,C-B),A,1)).
outline(((R,C),A,B),label((R-1+I,C+I),ne); ((R,C),A,B),label((R+B-1+I,C-B+I),sw)) :- tilted(((R,C),A,B)), I = 0..A-1.
outline(((R,C),A,B),label((R-1+J,C-1-J),nw); ((R,C),A,B),label((R+A-1+J,C+A-1-J),se)) :- tilted(((R,C),A,B)), J = 0..B-1.
covers(((R,C),A,B),(R+I+J-1..R+I+J,C+I-J-1..C+I-J)) :- tilted(((R,C),A,B)), I = 0..A-1, J = 0..B-1.
interior(X,C) :- covers(X,C), not outline(X,label(C,_)).

spoilt(X) :- outline(X,M), not could(M).
spoilt(X) :- filled(C), interior(X,C).
adds(X,C,D) :- tilted(X), not spoilt(X), outline(X,label(D,_)), free(D), beside(C,D).
too_many(X) :- adds(X,C,_), lacks(C,K), #count { D : adds(X,C,D) } > K.
takes(X,C) :- tilted(X), not spoilt(X), interior(X,C), needy(C,_).
needy(D,clue(C)) :- counted(C,D).
fits(X) :- tilted(X), not spoilt(X), not too_many(X).
through(M,X) :- fits(X), outline(X,M).
region(rectangle(X),C) :- named(rectangle(X)), covers(X,C).

% Only one rectangle: the triangle at {C} is on the side of a tilted rectangle. The only one that fits, and gives no
% number too many triangles, runs along the rim of {rectangle(X)}.
draw(4, M) :- drawn(label(C,T)), through(label(C,T),X), #count { Y : through(label(C,T),Y) } = 1, outline(X,M).

% Only one rectangle: {Number} needs a triangle in {C}, which is on the side of a tilted rectangle. The only one that fits,
% and gives no number too many triangles, runs along the rim of {rectangle(X)}.
draw(4, M) :- needy(C,Number), through(label(C,_),X), #count { Y : through(label(C,_),Y) } = 1, outline(X,M).

% No rectangle: a triangle is on the side of a tilted rectangle. For some triangles in {C}, none fits without giving a
% number too many.
rule_out(5, label(C,T)) :- open(label(C,T)), not through(label(C,T),_).

% Common side: the triangle at {C} is on the side of a tilted rectangle. Only {K} fit, and they have some triangles in
% common.
draw(5, M) :- drawn(label(C,T)), K = #count { X : through(label(C,T),X) }, through(label(C,T),Some), outline(Some,M),
              open(M), outline(X,M) : through(label(C,T),X).
