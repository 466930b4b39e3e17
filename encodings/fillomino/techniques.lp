% What players of Fillomino know. A group is some equal numbers that are joined so far, and is named after its first
% cell.

#program techniques.

drawn(label(C,N)) :- given(C,N).

holds(C,N) :- drawn(label(C,N)).
empty(C) :- cell(C), not holds(C,_).
link(C,D; D,C) :- edge(C,D), not border(C,D).

spread(C,C,N) :- holds(C,N), not holds(D,N) : link(C,D), D < C.
spread(From,D,N) :- spread(From,C,N), link(C,D), holds(D,N).
not_first(From) :- spread(From,C,_), C < From.
member(G,C) :- spread(G,C,_), not not_first(G).
group(G,N,Size) :- member(G,G), holds(G,N), Size = #count { C : member(G,C) }.
lacks(G,N,N-Size) :- group(G,N,Size), Size < N.
rim(G,D) :- member(G,C), link(C,D), empty(D).
region(group(G),C) :- named(group(G)), member(G,C).

% At a glance, a number is ruled out where it would make too large a group, and across a border from itself.
overfull(C,N) :- rim(G,C), holds(G,N), #sum { Size,H : rim(H,C), group(H,N,Size) } >= N.
ruled_out(label(C,N)) :- overfull(C,N).
ruled_out(label(D,N)) :- holds(C,N), next_to(C,D), not link(C,D).

exit(G,D) :- lacks(G,N,_), rim(G,D), not ruled_out(label(D,N)).
barred(G,D) :- lacks(G,_,_), rim(G,D), not exit(G,D).
last_exit(G,D) :- barred(G,_), exit(G,D), #count { E : exit(G,E) } = 1.
item(barred(G),D) :- named(barred(G)), barred(G,D).

% One way out: {group(G)} has {Size} of its {N} cells, and only one empty neighbour.
rule_in(1, label(D,N)) :- exit(G,D), #count { E : rim(G,E) } = 1, group(G,N,Size).

% One way out: {group(G)} has {Size} of its {N} cells. It cannot grow into {any(barred(G))}, where {a(N)} would join too
% many {N}s. That leaves one neighbour.
rule_in(2, label(D,N)) :- last_exit(G,D), group(G,N,Size), overfull(C,N) : barred(G,C).

% One way out: {group(G)} has {Size} of its {N} cells, and {a(N)} is ruled out in {all(barred(G))}. That leaves one
% neighbour.
rule_in(2, label(D,N)) :- last_exit(G,D), group(G,N,Size), barred(G,C), not overfull(C,N).

% Hole: {C} has no empty neighbour, and no group beside it can take it in. So it is a region by itself.
rule_in(2, label(C,1)) :- empty(C), not exit(_,C), not empty(D) : link(C,D).

% Hole: {C} has no empty neighbour, and cannot be a 1 beside another. Only the {N}s beside it can take it in.
rule_in(2, label(C,N)) :- exit(G,C), holds(G,N), link(C,One), holds(One,1), not empty(D) : link(C,D);
                          holds(H,N) : exit(H,C).

% The group G could reach the cell C by filling K empty cells. Other groups of its number that border C would join it.
steps(G,D,1) :- exit(G,D).
steps(G,D,K) :- steps(G,C,K), lacks(G,N,Lack), K < Lack, link(C,D), holds(D,N), not member(G,D).
steps(G,D,K+1) :- steps(G,C,K), lacks(G,N,Lack), K < Lack, link(C,D), empty(D), not ruled_out(label(D,N)),
                  #sum { Size,H : rim(H,D), group(H,N,Size), H != G } < Lack-K.
reach(G,C) :- steps(G,C,_).
region(cells(reach(G)),C) :- named(cells(reach(G))), reach(G,C).

% Just enough room: {group(G)} has {Size} of its {N} cells, and can reach only the {Lack} {cells(reach(G))}.
rule_in(3, label(C,N)) :- lacks(G,N,Lack), Lack > 1, #count { D : reach(G,D) } = Lack, reach(G,C), group(G,N,Size).

% What a group could reach if it had to do without a cell. Those with plenty of room are not tried.
cost(C,1) :- empty(C).
cost(C,0) :- holds(C,_).
doubtful(G,Gate) :- lacks(G,_,Lack), #count { C : reach(G,C) } <= Lack+5, reach(G,Gate), empty(Gate).
doubtful(G,Gate) :- lacks(G,_,Lack), #count { C : exit(G,C) } <= Lack, exit(G,Gate).
doubtful(G,Gate) :- lacks(G,_,Lack), Lack > 3, #count { C : steps(G,C,1..3), empty(C) } <= 6, steps(G,Gate,2..3),
                    empty(Gate).
detour(G,Gate,D,1) :- doubtful(G,Gate), exit(G,D), D != Gate.
detour(G,Gate,D,K+Cost) :- detour(G,Gate,C,K), lacks(G,_,Lack), K < Lack, link(C,D), D != Gate, cost(D,Cost),
                           steps(G,D,K+Cost).
region(cells(detour(G,Gate)),C) :- named(cells(detour(G,Gate))), detour(G,Gate,C,_).

% Needed cell: {group(G)} lacks {Lack} of its {N} cells. Without {Gate} it could reach only the {cells(detour(G,Gate))},
% which are too few.
rule_in(4, label(Gate,N)) :- doubtful(G,Gate), lacks(G,N,Lack), #count { C : detour(G,Gate,C,_) } < Lack.

% A pocket is a patch of at most six empty cells, with filled cells all round.
wander(C,C,0) :- empty(C).
wander(C,E,K+1) :- wander(C,D,K), K < 6, link(D,E), empty(E), E != C.
pocket(C,Size) :- empty(C), Size = #count { D : wander(C,D,_) }, Size <= 6.
region(pocket(C),D) :- named(pocket(C)), wander(C,D,_).

% A cell gets the number of a group that reaches it, or lies in a new region, which touches no equal number.
fresh(C,N) :- pocket(C,Size), N = 1..Size, not ruled_out(label(C,N)), not holds(D,N) : link(C,D).
new(C,N,C) :- fresh(C,N).
new(C,N,E) :- new(C,N,D), link(D,E), fresh(E,N).
candidate(C,N) :- fresh(C,N), #count { D : new(C,N,D) } >= N.
candidate(C,N) :- pocket(C,_), reach(G,C), holds(G,N).

% Pocket: {C} lies in {pocket(C)} of {count(Size,"empty cell")}. It must join a group that can reach it, or a new region
% that fits there and touches no equal number. Only {a(N)} can do either.
rule_in(4, label(C,N)) :- candidate(C,N), #count { M : candidate(C,M) } = 1, pocket(C,Size).

% With N in its exit X, the group G would merge with the other groups of N beside X, and could go on into these cells.
merged(X,N,G) :- exit(G,X), holds(G,N).
short(X,N,N-1-Sum) :- merged(X,N,_), Sum = #sum { Size,G : merged(X,N,G), group(G,N,Size) }.
onward(X,N,D) :- merged(X,N,G), exit(G,D), D != X.
onward(X,N,D) :- merged(X,N,_), link(X,D), empty(D), not ruled_out(label(D,N)).
too_much(X,N,D) :- onward(X,N,D), short(X,N,Lack),
                   #sum { Size,H : rim(H,D), group(H,N,Size), not merged(X,N,H) } >= Lack.

% Dead end: with {a(N)} in {X}, its group would lack {count(Lack,cell)}, and could not grow without joining too many
% {N}s.
rule_out(5, label(X,N)) :- short(X,N,Lack), Lack > 0, too_much(X,N,D) : onward(X,N,D).

% Squeezed out: {a(N)} in {X} would leave {group(H)} no way to grow without joining too many {N}s.
rule_out(5, label(X,N)) :- short(X,N,_), onward(X,N,D), exit(H,D), holds(H,N), not merged(X,N,H),
                           too_much(X,N,E) : exit(H,E).

% With N in X a region would be complete. Beside it, one empty cell or two might be left that no other group can reach.
abandoned(X,N,C) :- short(X,N,0), link(X,C), empty(C), merged(X,N,H) : reach(H,C).
alone(X,N,C) :- abandoned(X,N,C), E = X : link(C,E), empty(E).
couple(X,N,C,D) :- abandoned(X,N,C), link(C,D), empty(D), D != X, merged(X,N,H) : reach(H,D);
                   E = X : link(C,E), empty(E), E != D; E = X : link(D,E), empty(E), E != C.

% Lost cell: {a(N)} in {X} would complete its region, and shut in {C}. No group could take that cell in, and it cannot
% be a 1 beside another.
rule_out(4, label(X,N)) :- alone(X,N,C), ruled_out(label(C,1)).

% Lost pair: {a(N)} in {X} would complete its region, and shut in the {cells(C,D)}. No group could take them in, and
% they can be neither two 1s, nor a 2 beside another.
rule_out(5, label(X,2)) :- couple(X,N,C,D), N = 2.
rule_out(5, label(X,N)) :- couple(X,N,C,D), link((C;D),E), holds(E,2).

% A pocket that no group can reach is cut into new regions. It is named after its first cell P, and a part of it is
% written as a binary number, with one digit for each cell.
closed(P,Size) :- pocket(P,Size), Size > 1, not reach(_,C) : wander(P,C,_); P <= C : wander(P,C,_).
digit(P,C,2**I) :- closed(P,_), wander(P,C,_), I = #count { D : wander(P,D,_), D < C }.
piece(P,Digit,1) :- digit(P,_,Digit).
piece(P,Part+Digit,N+1) :- piece(P,Part,N), in_piece(P,Part,C), link(C,D), digit(P,D,Digit), Part & Digit = 0.
in_piece(P,Part,C) :- piece(P,Part,_), digit(P,C,Digit), Part & Digit != 0.

% A cut is a list of parts. Each takes the first cell that the earlier ones leave.
cutting(P,0,none) :- closed(P,_).
cutting(P,Used+Part,(Part,Earlier)) :- cutting(P,Used,Earlier), piece(P,Part,N), Part & Used = 0, Part & (Used+1) != 0,
                                       fresh(C,N) : in_piece(P,Part,C).
listed(P,Cut,Cut) :- closed(P,Size), cutting(P,2**Size-1,Cut).
listed(P,Cut,Earlier) :- listed(P,Cut,(_,Earlier)).
gives(P,Cut,Part,C,N) :- listed(P,Cut,(Part,_)), piece(P,Part,N), in_piece(P,Part,C).
clashes(P,Cut) :- gives(P,Cut,Part,C,N), link(C,D), gives(P,Cut,Other,D,N), Part != Other.
cut(P,Cut) :- listed(P,Cut,Cut), not clashes(P,Cut).
only_cut(P,Cut) :- cut(P,Cut), #count { Any : cut(P,Any) } = 1.
item(sizes(P,Cut),ordered(Part,N)) :- named(sizes(P,Cut)), gives(P,Cut,Part,_,N).

% Closed pocket: no group can grow into {pocket(P)}. Any way to cut its {Size} cells into smaller regions would make
% equal numbers touch, so it is one region.
rule_in(4, label(C,Size)) :- closed(P,Size), only_cut(P,Cut), gives(P,Cut,_,C,Size).

% Closed pocket: no group can grow into {pocket(P)}, so it is cut into new regions. Only one way keeps equal numbers
% from touching, with regions of {all(sizes(P,Cut))} cells.
rule_in(5, label(C,N)) :- only_cut(P,Cut), gives(P,Cut,_,C,N).

% N in X would leave a cell of its pocket with no candidate. It could not be part of a region that has no room without
% X.
loses(X,N,C,M) :- candidate(X,N), wander(X,C,_), C != X, candidate(C,M), M != N, fresh(C,M), not reached(C,M),
                  #count { D : new(C,M,D), D != X } < M.
loses(X,1,C,1) :- candidate(X,1), link(X,C), candidate(C,1).
loses(X,N,C,N) :- short(X,N,0), candidate(X,N), onward(X,N,C), candidate(C,N).
reached(C,N) :- reach(G,C), holds(G,N).

% Orphan: {a(N)} in {X} would leave no number for {C}. No group could take it in, and no new region would fit there in
% {pocket(C)} without touching an equal number.
rule_out(6, label(X,N)) :- loses(X,N,C,_), loses(X,N,C,M) : candidate(C,M).
