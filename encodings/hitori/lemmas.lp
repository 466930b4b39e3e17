% Patterns that players of Hitori know by sight. Only hints read this.

#program lemmas.

numbered(C,N) :- clue(C,N), N != x, N != "?".
twins((R,C),(R,D),0,1) :- numbered((R,C),N), numbered((R,D),N), C != D.
twins((R,C),(S,C),1,0) :- numbered((R,C),N), numbered((S,C),N), R != S.

% A cell between two equal numbers stays unshaded, as one of them will be shaded.
:- between(C), shaded(C).
between((R+Y,C+X)) :- twins((R,C),(R+2*Y,C+2*X),Y,X).

% One of two equal neighbours stays, so that number is shaded everywhere else in their line.
:- pair(C,D,Y,X), twins(C,Other,Y,X), Other != D, not shaded(Other).
pair((R,C),(R+Y,C+X),Y,X) :- twins((R,C),(R+Y,C+X),Y,X).
