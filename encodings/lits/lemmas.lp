% What players of LITS know by sight. Only hints read this.

#program lemmas.

pooled((R..R+1,C..C+1)) :- shaded((R,C)), shaded((R,C+1)), shaded((R+1,C)), shaded((R+1,C+1)).
meets_another(Room) :- room((R,C),Room), shaded((R,C)), D = (R-1,C; R+1,C; R,C-1; R,C+1), shaded(D), not room(D,Room).

% The shape of a room completes no 2 × 2 square.
:- room(Room), #count { C : room(C,Room), pooled(C) } > 0.

% The shape of a room touches that of another.
:- room(Room), #count { Other : room(Other) } > 1, not meets_another(Room).
