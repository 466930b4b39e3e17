% Makes the pieces of the grid the rooms of the finished puzzle. If a sketch has rooms, they stay as they are.
%
% Input    piece(C,I)   the cell C lies in the piece I
% Defines  room(C,I)    the same, for `#program clues.`
%          corner(C,I)  C is the first cell of the room I, which has no clue yet

#program clues.

room(C,I) :- piece(C,I).
stays(room(C,I)) :- room(C,I).

has_clue(I) :- room(C,I), clue(C,_).
corner(C,I) :- room(_,I), C = #min { D : room(D,I) }, not has_clue(I).
