% What players of Heyawake know by sight. Only hints read this.

#program lemmas.

crowded((R,C)) :- shaded((R,C)), shaded((R-1,C; R+1,C; R,C-1; R,C+1)).

% A room must have space for its shaded cells, none beside another.
:- clue(C,N), N != "?", room(C,Room), #count { D : room(D,Room), shaded(D), not crowded(D) } != N.
