% How a new LITS is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting-large.lp".
#include "common/setting-borders.lp".

#program answer.

% The shapes are drawn first, close together. Each room grows from the first cell of its own.
span(5).
marked(C) :- shaded(C).
form(l, ((1,0),(2,0),(2,1); (1,0),(2,0),(2,-1); (0,1),(1,0),(2,0); (0,1),(1,1),(2,1))).
form(l, ((0,1),(0,2),(1,0); (0,1),(0,2),(1,2); (1,0),(1,1),(1,2); (1,0),(1,-1),(1,-2))).
form(i, ((0,1),(0,2),(0,3); (1,0),(2,0),(3,0))).
form(t, ((0,1),(0,2),(1,1); (1,-1),(1,0),(1,1); (1,0),(2,0),(1,1); (1,0),(2,0),(1,-1))).
form(s, ((0,1),(1,0),(1,-1); (0,1),(1,1),(1,2); (1,0),(1,1),(2,1); (1,0),(1,-1),(2,-1))).
{ laid(I,Shape,Form) : form(Shape,Form) } = 1 :- head(I).
covers((R,C),(R,C; R+R1,C+C1; R+R2,C+C2; R+R3,C+C3)) :- laid((R,C),_,((R1,C1),(R2,C2),(R3,C3))).
:- covers(I,C), not piece(C,I).
:- covers(_,C), not shaded(C).
:- shaded(C), not covers(_,C), not sketched(rooms).
#heuristic head(I) : luck(I,L). [L+300,true]
#heuristic laid(I,Shape,Form) : head(I), form(Shape,Form). [200,level]

% The rules keep equal shapes apart.
laid(I,Shape) :- laid(I,Shape,_).
part_of(C,Shape) :- covers(I,C), laid(I,Shape).
border(C,D) :- edge(C,D), not same(C,D).

% An unshaded cell gives rise to rivals, unless it would fill a square with cells of two rooms. So there are few
% others, and if possible they do not lie beside their own room's shape. None lies in a bend of it.
hemmed((R,C),(R+Y,C+X),(R+Y,C; R,C+X)) :-
    cell((R,C)), Y = (-1;1), X = (-1;1), shaded((R+Y,C)), shaded((R,C+X)), shaded((R+Y,C+X)).
barred(C) :- hemmed(C,Opposite,D), not same(D,Opposite).
loose(C) :- cell(C), not shaded(C), not barred(C).
tempts(C) :- loose(C), same(C,D), shaded(D).
:- tempts(C), not sketched(rooms), #count { D : same(C,D), shaded(D) } > 1.
#heuristic loose(C). [250,false]
#heuristic tempts(C). [100,false]
#heuristic same(C,D) : abuts(C,D), shaded(C), not shaded(D). [90,false]

varies(C,shaded) :- shaded(C).
