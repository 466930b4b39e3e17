% What a player sees of a region that must end up in one piece. The puzzle's own file words the conclusions.
%
% Input    sure(K,C)              the cell C is known to belong to the region K
%          maybe(K,C)             C belongs to K, or still could
% Defines  piece(K,First,C)       C is in the piece of K so far whose first cell is First
%          exit(K,First,C)        that piece could go on into C
%          way_out(K,First,C)     it must join another piece, and C is its only exit
%          start(K,First)         First is the first cell of the first piece
%          shut_in(K,C)           C is undecided, and could not be joined to that piece
%          bottleneck(K,C,First)  every way from that piece to the piece of First leads through C
%          in_square(S,C)         C is in the square of 2 × 2 cells whose top left cell is S

#program techniques.

beside(C,D) :- next_to(C,D).

in_square((R,C),(R..R+1,C..C+1)) :- cell((R,C)), cell((R,C+1)), cell((R+1,C)), cell((R+1,C+1)).
region(square(S),C) :- named(square(S)), in_square(S,C).

spread(K,C,C) :- sure(K,C), not sure(K,D) : beside(C,D), D < C.
spread(K,From,D) :- spread(K,From,C), beside(C,D), sure(K,D).
not_first(K,From) :- spread(K,From,C), C < From.
piece(K,First,C) :- spread(K,First,C), not not_first(K,First).
region(piece(K,First),C) :- named(piece(K,First)), piece(K,First,C), cell(C).

exit(K,First,D) :- piece(K,First,C), beside(C,D), maybe(K,D), not sure(K,D).
in_pieces(K) :- piece(K,First,First), not start(K,First).
way_out(K,First,C) :- in_pieces(K), exit(K,First,C), #count { D : exit(K,First,D) } = 1.

start(K,First) :- sure(K,_), First = #min { C : piece(K,C,C) }.
joinable(K,C) :- start(K,C).
joinable(K,D) :- joinable(K,C), beside(C,D), maybe(K,D).
shut_in(K,C) :- start(K,_), maybe(K,C), not sure(K,C), not joinable(K,C).
region(cells(shut_in(K)),C) :- named(cells(shut_in(K))), shut_in(K,C).

% Only an exit whose neighbours are not all joined just round it can be a bottleneck, which spares most of the search.
narrow(K,(R,C)) :- in_pieces(K), exit(K,_,(R,C)),
    #sum { 1,D : beside((R,C),D), maybe(K,D);
          -1,Y,X : Y = (-1;1), X = (-1;1), maybe(K,(R+Y,C)), maybe(K,(R+Y,C+X)), maybe(K,(R,C+X)) } > 1.
bypass(K,Gate,C) :- narrow(K,Gate), start(K,C).
bypass(K,Gate,D) :- bypass(K,Gate,C), beside(C,D), maybe(K,D), D != Gate.
beyond(K,Gate,First) :- narrow(K,Gate), piece(K,First,First), not bypass(K,Gate,First).
bottleneck(K,Gate,First) :- beyond(K,Gate,First), First <= Other : beyond(K,Gate,Other).
