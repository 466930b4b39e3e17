% How Futoshiki is drawn: separate boxes, with the signs in the gaps. This is read with rules.lp.

#include "common/drawing-diagonals.lp".

#program drawing.

draw(C,line(4,(-37,-37),(37,-37),(37,37),(-37,37),(-37,-37))) :- cell(C).

look(clue("<"),line(4,(5,-12),(-5,0),(5,12))).
look(clue(">"),line(4,(-5,-12),(5,0),(-5,12))).
look(clue("^"),line(4,(-12,5),(0,-5),(12,5))).
look(clue(v),line(4,(-12,-5),(0,5),(12,-5))).
