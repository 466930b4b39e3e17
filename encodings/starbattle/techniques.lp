% What players of Star Battle know. A unit is a row, a column or a room, and a cell is free if it could still get a
% star.

#program techniques.

in_unit(row(R),(R,C); column(C),(R,C)) :- cell((R,C)).
in_unit(room(Room),C) :- room(C,Room).
unit(U) :- in_unit(U,_).
region(room(Room),C) :- named(room(Room)), room(C,Room).

touch((R,C),(R+Y,C+X)) :- cell((R,C)), Y = -1..1, X = -1..1, (Y,X) != (0,0), cell((R+Y,C+X)).

star(C) :- drawn(label(C,star)).
lacks(U,stars-K) :- unit(U), K = #count { C : star(C), in_unit(U,C) }.

% At a glance, the cells round a star stay empty, and so does the rest of a unit that has its stars.
ruled_out(label(D,star)) :- star(C), touch(C,D).
ruled_out(label(C,star)) :- lacks(U,0), in_unit(U,C), not star(C).

free(C)   :- open(label(C,star)).
free(U,C) :- free(C), in_unit(U,C).
space(U,N) :- lacks(U,K), K > 0, N = #count { C : free(U,C) }.

% One unit

% Last cells: {U} still needs {count(K,star)}, and has only {count(K,"free cell")}.
rule_in(1, label(C,star)) :- lacks(U,K), space(U,K), free(U,C).

region(cells(but(U,C)),D) :- named(cells(but(U,C))), free(U,D), D != C.

% Tight fit: {U} still needs 2 stars. Its free {cells(but(U,C))} all touch each other, and hold one at most. That leaves
% one cell for the other star.
rule_in(2, label(C,star)) :- lacks(U,2), space(U,3..5), free(U,C),
                             touch(D,E) : free(U,D), free(U,E), D < E, D != C, E != C.

% A star in X is a threat to a small unit if it touches the first or the last of its free cells.
end(U,First; U,Last) :- space(U,2..9), First = #min { C : free(U,C) }, Last = #max { C : free(U,C) }.
threat(U,X) :- end(U,C), touch(C,X), free(X), #count { D : free(U,D), not touch(X,D) } <= 4.
spared(U,X,C) :- threat(U,X), free(U,C), not touch(X,C).
crowds(U,X) :- threat(U,X), lacks(U,K), #count { C : spared(U,X,C) } < K.
crowds(U,X) :- threat(U,X), lacks(U,K), K > 1, touch(C,D) : spared(U,X,C), spared(U,X,D), C < D.

% Words: one such cell is named, and several get a letter.
crowding(U,X) :- crowds(U,X), #count { Y : crowds(U,Y) } = 1.
crowding(U,joined(" ","any of the",cells(crowding(U)))) :- crowds(U,X), crowds(U,Y), X < Y.
region(cells(crowding(U)),X) :- named(cells(crowding(U))), crowds(U,X).

% Crowding: {U} still needs a star, and one in {Place} would touch all of its free cells.
rule_out(3, label(X,star)) :- crowds(U,X), lacks(U,1), crowding(U,Place).

% Crowding: {U} still needs {K} stars. With a star in {Place}, no more than {K-1} would fit there without touching.
rule_out(3, label(X,star)) :- crowds(U,X), lacks(U,K), K > 1, crowding(U,Place).

% Rooms and lines

line(row(R)) :- row(R).
line(column(C)) :- column(C).
crosses(Room,row(R); Room,column(C)) :- free(room(Room),(R,C)).

% Confined room: {room(Room)} still needs {count(K,star)}, and its free cells all lie in {Line}. That line can take no
% more than {K}, so the rest of it stays empty.
rule_out(3, label(C,star)) :- crosses(Room,Line), lacks(room(Room),K), lacks(Line,K), free(Line,C), not room(C,Room),
                              in_unit(Line,D) : free(room(Room),D).

% Confined line: {Line} still needs {count(K,star)}, and its free cells all lie in {room(Room)}. That room can take no
% more than {K}, so the rest of it stays empty.
rule_out(3, label(C,star)) :- line(Line), #count { Any : crosses(Any,Line) } = 1, crosses(Room,Line), lacks(Line,K),
                              lacks(room(Room),K), free(room(Room),C), not in_unit(Line,C).

% A star in X would bar the cell C by touching it, or by being the last star of a unit that they share.
bars(X,C) :- end(_,C), touch(C,X), free(X).
bars(X,C) :- end(_,C), in_unit(V,C), lacks(V,1), free(V,X), X != C.
suspect(U,X) :- space(U,2..6), end(U,C), bars(X,C), not in_unit(U,X).
filled(X,V) :- suspect(_,X), in_unit(V,X), lacks(V,1).
left(U,X,C) :- suspect(U,X), free(U,C), not touch(X,C), not in_unit(V,C) : filled(X,V).
starves(U,X) :- suspect(U,X), lacks(U,K), #count { C : left(U,X,C) } < K.
starves(U,X) :- suspect(U,X), lacks(U,2), touch(C,D) : left(U,X,C), left(U,X,D), C < D.
item(filled(U,X),V) :- named(filled(U,X)), filled(X,V), free(U,C), in_unit(V,C), not touch(X,C).

% Shadow: a star in {X} would empty the cells round it, and the rest of {all(filled(U,X))}. That would leave no room for
% the {count(K,star)} that {U} still needs.
rule_out(4, label(X,star)) :- starves(U,X), lacks(U,K), filled(X,V), free(U,C), in_unit(V,C), not touch(X,C).

% Bands: some rows, or some columns, side by side

in_band(rows(From,To),row(From..To)) :- row(From), row(To), From <= To.
in_band(columns(From,To),column(From..To)) :- column(From), column(To), From <= To.
width(B,N) :- in_band(B,_), N = #count { Line : in_band(B,Line) }.
along(B,row(R)) :- width(B,_), B = rows(_,_), row(R).
along(B,column(C)) :- width(B,_), B = columns(_,_), column(C).

% Only a band whose first and last lines still need stars is worth counting.
band(rows(From,To)) :- lacks(row(From),K), K > 0, lacks(row(To),L), L > 0, From <= To.
band(columns(From,To)) :- lacks(column(From),K), K > 0, lacks(column(To),L), L > 0, From <= To.
wants(B,Sum) :- band(B), Sum = #sum { K,Line : in_band(B,Line), lacks(Line,K) }.
enters(B,Room) :- band(B), in_band(B,Line), crosses(Room,Line).
sticks_out(B,Room) :- enters(B,Room), crosses(Room,Line), along(B,Line), not in_band(B,Line).
within(B,Room) :- enters(B,Room), not sticks_out(B,Room).
inside(B,C) :- counted(B), in_band(B,Line), free(Line,C).
counted(B) :- filled_up(B).
counted(B) :- used_up(B).

filled_up(B) :- wants(B,Sum), #sum { K,Room : within(B,Room), lacks(room(Room),K) } = Sum.
used_up(B)   :- wants(B,Sum), #sum { K,Room : enters(B,Room), lacks(room(Room),K) } = Sum.
item(within(B),room(Room)) :- named(within(B)), within(B,Room).
item(entering(B),room(Room)) :- named(entering(B)), enters(B,Room).

% Undercounting: the free cells of {all(within(B))} lie within {B}, and need {Sum} stars. Those lines can take only
% {Sum} more, so the rest of them stays empty.
rule_out(4, label(C,star)) :- filled_up(B), width(B,2), wants(B,Sum), inside(B,C), room(C,Room), sticks_out(B,Room).

% Overcounting: {B} still need {Sum} stars, and their free cells all lie in {all(entering(B))}. These can take only
% {Sum} more, so they stay empty outside those lines.
rule_out(4, label(C,star)) :- used_up(B), width(B,2), wants(B,Sum), enters(B,Room), free(room(Room),C),
                              not inside(B,C).

% Undercounting: the free cells of {all(within(B))} lie within {B}, and need {Sum} stars. Those lines can take only
% {Sum} more, so the rest of them stays empty.
rule_out(7, label(C,star)) :- filled_up(B), width(B,3..5), wants(B,Sum), inside(B,C), room(C,Room), sticks_out(B,Room).

% Overcounting: {B} still need {Sum} stars, and their free cells all lie in {all(entering(B))}. These can take only
% {Sum} more, so they stay empty outside those lines.
rule_out(7, label(C,star)) :- used_up(B), width(B,3..5), wants(B,Sum), enters(B,Room), free(room(Room),C),
                              not inside(B,C).

% Shares: a part of a room whose cells all touch each other holds one star at most

apart(Room,C,D) :- free(room(Room),C), free(room(Room),D), C < D, not touch(C,D).
two_on(Room,row(R),row(S); Room,column(C),column(D)) :- apart(Room,(R,C),(S,D)).
narrow(B) :- band(B), width(B,1..4).
two_inside(B,Room)  :- narrow(B), in_band(B,One), two_on(Room,One,Other), in_band(B,Other).
two_outside(B,Room) :- narrow(B), sticks_out(B,Room), two_on(Room,One,Other), along(B,One),
                       not in_band(B,One), not in_band(B,Other).

least(B,Room,K)   :- narrow(B), within(B,Room), lacks(room(Room),K).
least(B,Room,K-1) :- narrow(B), sticks_out(B,Room), not two_outside(B,Room), lacks(room(Room),K), K > 1.
most(B,Room,K) :- two_inside(B,Room), lacks(room(Room),K).
most(B,Room,1) :- narrow(B), enters(B,Room), not two_inside(B,Room).
met_by_least(B,Sum) :- narrow(B), wants(B,Sum), #sum { K,Room : least(B,Room,K) } = Sum.
met_by_most(B,Sum)  :- narrow(B), wants(B,Sum), #sum { K,Room : most(B,Room,K) } = Sum.
tight(B) :- met_by_least(B,_).
tight(B) :- met_by_most(B,_).
part(B,Room,C) :- tight(B), in_band(B,Line), free(Line,C), room(C,Room).
rest(B,Room,C) :- part(B,Room,_), free(room(Room),C), not part(B,Room,C).
item(least(B),ordered(Room,joined(" from ",K,room(Room)))) :- named(least(B)), least(B,Room,K).
item(most(B),ordered(Room,joined(" from ",K,room(Room))))  :- named(most(B)), most(B,Room,K).

% Least shares: {B} can take only {count(Sum,"more star")}. What does not fit elsewhere in a room must go there, which
% is {all(least(B))}. So no other room has a star there.
rule_out(7, label(C,star)) :- met_by_least(B,Sum), part(B,Room,C), not least(B,Room,_).

% Least shares: {B} can take only {count(Sum,"more star")}, and must get {all(least(B))}. So {room(Room)} needs a star
% elsewhere, and has only one cell for it.
rule_in(7, label(C,star)) :- met_by_least(B,Sum), least(B,Room,_), rest(B,Room,C), #count { D : rest(B,Room,D) } = 1.

% Greatest shares: {B} must get {count(Sum,"more star")}, and can get at most {all(most(B))}. So each of these rooms
% gives that many, and one that has no more to give stays empty elsewhere.
rule_out(7, label(C,star)) :- met_by_most(B,Sum), most(B,Room,K), lacks(room(Room),K), rest(B,Room,C).

% Greatest shares: {B} must get {count(Sum,"more star")}, and can get at most {all(most(B))}. So {room(Room)} has a star
% there, and only one cell for it.
rule_in(7, label(C,star)) :- met_by_most(B,Sum), part(B,Room,C), #count { D : part(B,Room,D) } = 1.

% Blocks: one line, or two, are cut from one end into blocks of two places. Each block holds one star at most.

place(B,I,C) :- band(B), width(B,1..2), in_band(B,row(R)), free(row(R),C), C = (_,I).
place(B,I,C) :- band(B), width(B,1..2), in_band(B,column(K)), free(column(K),C), C = (I,_).
taken(B,I) :- place(B,I,_).
since(B,I,I) :- taken(B,I), not taken(B,I-1).
since(B,From,I+1) :- since(B,From,I), taken(B,I+1).
starts(B,I) :- since(B,From,I), (I-From) \ 2 = 0.
squeezed(B,Sum) :- wants(B,Sum), width(B,1..2), #count { I : starts(B,I) } = Sum.
block(B,I,C) :- squeezed(B,_), starts(B,I), place(B,I..I+1,C).
block_in(B,I,U) :- block(B,I,C), in_unit(U,C), in_unit(U,D) : block(B,I,D).
in_blocks(B,U,C) :- block_in(B,I,U), block(B,I,C).
region(block(B,I),C) :- named(block(B,I)), block(B,I,C).
item(blocks_in(B,U),block(B,I)) :- named(blocks_in(B,U)), block_in(B,I,U).
item(blocks(B),block(B,I)) :- named(blocks(B)), starts(B,I).

% Squeeze: the {count(Sum,star)} still needed in {B} must go into {all(blocks(B))}, which hold one each at most. A block
% of one cell has its star there.
rule_in(8, label(C,star)) :- squeezed(B,Sum), block(B,I,C), #count { D : block(B,I,D) } = 1.

% Squeeze: the {count(Sum,star)} still needed in {B} must go into {all(blocks(B))}, which hold one each at most. No star
% may stand where it would touch all of a block.
rule_out(8, label(X,star)) :- squeezed(B,Sum), block(B,I,C), touch(C,X), touch(D,X) : block(B,I,D).

% Squeeze: the {count(Sum,star)} still needed in {B} must go into {all(blocks(B))}, which hold one each at most. So {U}
% gets the {count(K,star)} that it lacks from {all(blocks_in(B,U))}, and the rest of it stays empty.
rule_out(8, label(C,star)) :- squeezed(B,Sum), block_in(B,_,U), lacks(U,K), #count { I : block_in(B,I,U) } = K,
                              free(U,C), not in_blocks(B,U,C).

% Leftovers: where rooms and a band nearly agree, the cells on which they differ hold a known number of stars

excess(inner(B),Sum-Taken) :- wants(B,Sum), width(B,1..5), within(B,_),
                              Taken = #sum { K,Room : within(B,Room), lacks(room(Room),K) }.
excess(outer(B),Given-Sum) :- wants(B,Sum), width(B,1..5),
                              Given = #sum { K,Room : enters(B,Room), lacks(room(Room),K) }.
in_excess(inner(B),C) :- excess(inner(B),1..2), in_band(B,Line), free(Line,C), room(C,Room), sticks_out(B,Room).
in_excess(outer(B),C) :- excess(outer(B),1..2), sticks_out(B,Room), crosses(Room,Line), along(B,Line),
                         not in_band(B,Line), free(Line,C), room(C,Room).
leftover(L,K) :- excess(L,K), K = 1..2, #count { C : in_excess(L,C) } <= 9.
region(cells(leftover(L)),C) :- named(cells(leftover(L))), in_excess(L,C).

% Words for the count.
tally(inner(B),joined(" ",B,"must get",count(Sum,"more star"),"and take exactly",Sum-K,"from",all(within(B)))) :-
    leftover(inner(B),K), wants(B,Sum).
tally(outer(B),joined(" ",all(entering(B)),"must get",count(Sum+K,"more star"),"and put exactly",Sum,"into",B)) :-
    leftover(outer(B),K), wants(B,Sum).

nearby(L,X) :- leftover(L,_), in_excess(L,C), touch(C,X), free(X).
kept(L,X,C) :- nearby(L,X), in_excess(L,C), not touch(X,C).

% Leftovers: {Tally}. Only one cell is left for the other star.
rule_in(8, label(C,star)) :- leftover(L,1), tally(L,Tally), in_excess(L,C), #count { D : in_excess(L,D) } = 1.

% Leftovers: {Tally}. So the {cells(leftover(L))} hold 2 stars. All but one of these cells touch each other, so that one
% has a star.
rule_in(8, label(C,star)) :- leftover(L,2), tally(L,Tally), in_excess(L,C),
                             touch(D,E) : in_excess(L,D), in_excess(L,E), D < E, D != C, E != C.

% Leftovers: {Tally}. So the {cells(leftover(L))} hold {count(K,star)}, and no star may stand so close that it leaves
% too little room there.
rule_out(8, label(X,star)) :- leftover(L,K), tally(L,Tally), nearby(L,X), not kept(L,X,_).
rule_out(8, label(X,star)) :- leftover(L,K), K > 1, tally(L,Tally), nearby(L,X),
                              touch(C,D) : kept(L,X,C), kept(L,X,D), C < D.

% Leftovers: {Tally}. So the {cells(leftover(L))} hold {count(K,star)}. That is all that {U} can take, so the rest of it
% stays empty.
rule_out(8, label(X,star)) :- leftover(L,K), tally(L,Tally), in_excess(L,C), in_unit(U,C), lacks(U,K), free(U,X),
                              not in_excess(L,X), in_unit(U,D) : in_excess(L,D).

% Looking ahead

% What is left of a small unit once a star stands in X, close by.
close(U,X) :- space(U,2..10), free(U,C), touch(C,X), free(X).
cramped(U,X,N) :- close(U,X), N = #count { D : free(U,D), D != X, not touch(X,D) }, N <= 5.
owes(U,X,K-1) :- cramped(U,X,_), lacks(U,K), K > 1, in_unit(U,X).
owes(U,X,K)   :- cramped(U,X,_), lacks(U,K), not in_unit(U,X).
remains(U,X,C) :- owes(U,X,K), cramped(U,X,N), N <= 4*K - 3, free(U,C), C != X, not touch(X,C).
forces(X,Y,U) :- owes(U,X,K), cramped(U,X,K), remains(U,X,Y).
two_fit(U,X,C,D) :- owes(U,X,2), remains(U,X,C), remains(U,X,D), C < D, not touch(C,D).
pairs(U,X,N) :- owes(U,X,2), cramped(U,X,3..5), N = #count { C,D : two_fit(U,X,C,D) }, N <= 4.
forces(X,Y,U) :- pairs(U,X,N), remains(U,X,Y), #count { D : two_fit(U,X,Y,D); D : two_fit(U,X,D,Y) } = N.

% And what is left of another once the star in Y stands too.
owed(V,X,Y,K-N) :- forces(X,Y,_), close(V,Y), lacks(V,K), N = #count { C : C = (X;Y), in_unit(V,C) }.
last(V,X,Y,C) :- owed(V,X,Y,1..2), free(V,C), C != X, C != Y, not touch(X,C), not touch(Y,C).
ruins(V,X,Y) :- owed(V,X,Y,1), not last(V,X,Y,_).
ruins(V,X,Y) :- owed(V,X,Y,2), touch(C,D) : last(V,X,Y,C), last(V,X,Y,D), C < D.

% Forced star: a star in {X} would crowd {U} so that it needs a star in {Y}. Together they would leave no room for the
% stars of {V}.
rule_out(9, label(X,star)) :- forces(X,Y,U), ruins(V,X,Y).
