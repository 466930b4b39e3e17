% How the light of Akari is drawn. This is read with rules.lp.

#program drawing.

draw(C,fill,light) :- lit(Way,First), run(Way,First,C).
