% What players of LITS know. A way is one shape at one place in a room, and is written as its four cells.

#include "common/techniques-joined.lp".

#program techniques.

black(C) :- drawn(shaded(C)).
region(room(Room),C) :- named(room(Room)), room(C,Room).

% A shape is a path of four cells that is no square, or a cell with three neighbours. A path is told by its bends.
link(C,D; D,C) :- inner(C,D), not clue(C,x), not clue(D,x).
tetromino((A,B,C,D)) :- link(A,B), link(B,C), link(C,D), A != C, B != D, A < D, not next_to(A,D).
tetromino((A,B,C,D)) :- link(B,A), link(B,C), link(B,D), A < C, C < D.
letter((A,B,C,D),"T") :- tetromino((A,B,C,D)), link(B,D).
bends((A,B,C,D),K) :- tetromino((A,B,C,D)), not link(B,D), K = #count { 1 : diagonal(A,C); 2 : diagonal(B,D) }.
letter(W,"I") :- bends(W,0).
letter(W,"L") :- bends(W,1).
letter(W,"S") :- bends(W,2).
diagonal((R,C),(R+Y,C+X)) :- cell((R,C)), Y = (-1;1), X = (-1;1).
covers((A,B,C,D),(A;B;C;D)) :- tetromino((A,B,C,D)).
way(Room,(A,B,C,D),Letter) :- letter((A,B,C,D),Letter), room(A,Room).

% A way completes its room if it covers all that is shaded there.
shaded_in(Room,K) :- room(Room), K = #count { C : black(C), room(C,Room) }.
completes(Room,(A,B,C,D)) :- shaded_in(Room,K), K < 4, way(Room,(A,B,C,D),_),
                             #count { 1 : black(A); 2 : black(B); 3 : black(C); 4 : black(D) } = K.
in_reach((A;B;C;D)) :- completes(_,(A,B,C,D)).

% At a glance, a cell stays unshaded if it could not make one shape with the shaded cells of its room, or if it would
% complete a square of 2 × 2 cells.
ruled_out(shaded(C)) :- cell(C), not black(C), not in_reach(C).
ruled_out(shaded(C)) :- black(Some), in_square(S,Some), in_square(S,C), not black(C), black(D) : in_square(S,D), D != C.

fits(Room,(A,B,C,D)) :- completes(Room,(A,B,C,D)), could(shaded(A)), could(shaded(B)), could(shaded(C)),
                        could(shaded(D)).
ways(Room,K) :- shaded_in(Room,0..3), K = #count { W : fits(Room,W) }.
free(Room,C) :- open(shaded(C)), room(C,Room).

% Only one way: a shape fits into {room(Room)} in just one way, with the letter {Letter}.
rule_in(1, shaded(C)) :- ways(Room,1), fits(Room,W), way(Room,W,Letter), covers(W,C).

region(shape(W),C) :- named(shape(W)), covers(W,C).
item(fitting(Room),shape(W)) :- named(fitting(Room)), fits(Room,W).
overlap(Room,C) :- free(Room,C), ways(Room,K), K > 1, covers(W,C) : fits(Room,W).

% Overlap: a shape fits into {room(Room)} in {ways(fitting(Room))}. All of them cover the same
% {plural(N,"free cell",count(N,"free cell"))}.
rule_in(2, shaded(C)) :- overlap(Room,C), N = #count { D : overlap(Room,D) }.

% A way is barred if it completes a square with shaded cells, or touches a finished shape of its own letter. A square is
% primed if one room could complete it alone.
finished(Room,Letter) :- shaded_in(Room,4), way(Room,(A,B,C,D),Letter), black(A), black(B), black(C), black(D).
primed(Room,S) :- black(C), in_square(S,C), in_square(S,D), free(Room,D), room(E,Room) : in_square(S,E), not black(E).
makes_square(Room,W) :- primed(Room,S), fits(Room,W), covers(W,C) : in_square(S,C), not black(C).
twin(Room,W,Other) :- finished(Other,Letter), room(D,Other), black(D), next_to(D,C), room(C,Room),
                      fits(Room,W), covers(W,C), way(Room,W,Letter).
no_square(Room,W) :- fits(Room,W), not makes_square(Room,W).
legal(Room,W) :- no_square(Room,W), not twin(Room,W,_).
item(twins(Room),joined(" ","the",Letter,"in",room(Other))) :-
    named(twins(Room)), twin(Room,_,Other), finished(Other,Letter).

item(no_square(Room),shape(W)) :- named(no_square(Room)), no_square(Room,W).
item(legal(Room),shape(W)) :- named(legal(Room)), legal(Room,W).

% No square: a shape in {room(Room)} must not complete a shaded square of 2 × 2 cells. That leaves
% {ways(no_square(Room))}, and a cell that is always covered can be shaded.
rule_in(3, shaded(C)) :- makes_square(Room,_), free(Room,C), covers(W,C) : no_square(Room,W).

% No twins: the shape in {room(Room)} may not touch {any(twins(Room))} if it has the same letter, nor complete a shaded
% square. That leaves {ways(legal(Room))}, and a cell that is always covered can be shaded.
rule_in(3, shaded(C)) :- twin(Room,_,_), free(Room,C), covers(W,C) : legal(Room,W).

reached(C) :- fits(_,W), covers(W,C).
usable(C) :- legal(_,W), covers(W,C).

% Out of reach: the shape in {room(Room)} must keep off the dotted cells, and then cannot reach some of the others.
rule_out(4, shaded(C)) :- free(Room,C), not reached(C).

% Barred cells: some cells of {room(Room)} are covered only by shapes that would complete a shaded square of 2 × 2
% cells, or touch an equal shape.
rule_out(4, shaded(C)) :- free(Room,C), reached(C), not usable(C).

% All shaded cells must be joined.
sure(shaded,C) :- black(C).
maybe(shaded,C) :- could(shaded(C)).

% Way out: the shaded {piece(shaded,First)} must join the other shaded cells, and can go on through only one cell.
rule_in(4, shaded(C)) :- way_out(shaded,First,C).

% Two rooms are linked if their shapes could touch. Without a room, the others may fall into several camps, each named
% after its first room. The shape in that room must touch them all.
live(C) :- usable(C).
live(C) :- black(C).
door(Room,C,Other) :- live(C), next_to(C,D), live(D), room(C,Room), room(D,Other), Room != Other.
linked(Room,Other) :- door(Room,_,Other).
camp_of(Room,Other,Other) :- shaded_in(Room,0..3), linked(Room,Other).
camp_of(Room,From,Next) :- camp_of(Room,From,Other), linked(Other,Next), Next != Room.
gate(Room,Camp,C) :- door(Room,C,Other), camp_of(Room,Other,Other), Camp = #min { Any : camp_of(Room,Other,Any) }.
misses(Room,Camp,W) :- gate(Room,Camp,_), legal(Room,W), not gate(Room,Camp,C) : covers(W,C).
constrained(Room) :- misses(Room,_,_).
joining(Room,W) :- constrained(Room), legal(Room,W), not misses(Room,_,W).
item(joining(Room),shape(W)) :- named(joining(Room)), joining(Room,W).
region(cells(gates(Room,Camp)),C) :- named(cells(gates(Room,Camp))), gate(Room,Camp,C).
item(gates(Room),joined(" ","one of the",cells(gates(Room,Camp)))) :- named(gates(Room)), misses(Room,Camp,_).

% Staying joined: the shaded cells can all be joined only if the shape in {room(Room)} covers {all(gates(Room))}. It may
% neither complete a shaded square nor touch an equal shape. That leaves {ways(joining(Room))}, and a cell that is
% always covered can be shaded.
rule_in(4, shaded(C)) :- constrained(Room), free(Room,C), covers(W,C) : joining(Room,W).

% Staying joined: the shaded cells can all be joined only if the shape in {room(Room)} covers {all(gates(Room))}. It may
% neither complete a shaded square nor touch an equal shape. That leaves {ways(joining(Room))}, and some cells are
% never covered.
rule_out(6, shaded(C)) :- constrained(Room), free(Room,C), not covers(W,C) : joining(Room,W).

% Bottleneck: every way to join the shaded {piece(shaded,Start)} to {piece(shaded,First)} leads through one free cell.
rule_in(5, shaded(C)) :- bottleneck(shaded,C,First), start(shaded,Start).

% Two ways in neighbouring rooms clash if they are equal and touch, or complete a square together.
few(Room) :- shaded_in(Room,0..3), #count { W : legal(Room,W) } <= 12.
meet(Room,W,Other,V) :- few(Other), legal(Other,V), covers(V,D), next_to(D,C), room(C,Room), Room != Other,
                        legal(Room,W), covers(W,C).
clash(Room,W,Other,V) :- meet(Room,W,Other,V), way(Room,W,Letter), way(Other,V,Letter).
clash(Room,W,Other,V) :- meet(Room,W,Other,V), covers(V,D), in_square(S,D),
                         covers(W,C) : in_square(S,C), not covers(V,C), not black(C).
excludes(Room,Other,W) :- clash(Room,W,Other,_), clash(Room,W,Other,V) : legal(Other,V).
narrowed(Room,Other) :- excludes(Room,Other,_).
agreed(Room,Other,W) :- narrowed(Room,Other), legal(Room,W), not excludes(Room,Other,W).
item(agreed(Room,Other),shape(W)) :- named(agreed(Room,Other)), agreed(Room,Other,W).

plain(Other) :- few(Other), #count { W : legal(Other,W) } <= 2.
always_covered(Room,Other,C) :- narrowed(Room,Other), free(Room,C), covers(W,C) : agreed(Room,Other,W).

% Neighbours: the shape in {room(Other)} has few ways left, and that in {room(Room)} must spare it one. They may neither
% complete a shaded square, nor be equal and touch. That leaves it {ways(agreed(Room,Other))}, and a cell that is always
% covered can be shaded.
rule_in(6, shaded(C)) :- always_covered(Room,Other,C), plain(Other).

% Neighbours: the shape in {room(Room)} must leave a way for that in {room(Other)}. They may neither complete a shaded
% square, nor be equal and touch. That leaves {ways(agreed(Room,Other))}, and a cell that is always covered can be
% shaded.
rule_in(7, shaded(C)) :- always_covered(Room,Other,C).

% Neighbours: the shape in {room(Room)} must leave a way for that in {room(Other)}. They may neither complete a shaded
% square, nor be equal and touch. That leaves {ways(agreed(Room,Other))}, and some cells are never covered.
rule_out(7, shaded(C)) :- narrowed(Room,Other), free(Room,C), not covers(W,C) : agreed(Room,Other,W).
