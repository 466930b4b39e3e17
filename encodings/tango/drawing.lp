% How Tango is drawn: an orange sun, a blue crescent, and small signs on the lines. This is read with rules.lp.

#program drawing.

% A symbol looks the same whether it is given or played. A given one stands on grey.
stands_for(clue(S),S; label(S),S) :- symbol(S).
look(clue(S),fill,pale) :- symbol(S).

look(Mark,disc(27),yellow)    :- stands_for(Mark,sun).
look(Mark,ring(5,27),orange)  :- stands_for(Mark,sun).
look(Mark,glyph("☼","S"))     :- stands_for(Mark,sun).

% The crescent's points go round its back, and then along its hollow.
look(Mark,polygon(
    (30,8),(27,16),(21,23),(14,27),(6,30),(-2,31),(-10,29),(-18,25),(-24,19),
    (-29,12),(-31,4),(-31,-5),(-28,-13),(-24,-20),(-17,-26),(-10,-29),(-1,-31),
    (-7,-24),(-10,-16),(-10,-8),(-7,0),(-2,7),(6,11),(14,13),(22,12)
),blue) :- stands_for(Mark,moon).
look(Mark,glyph("☾","M")) :- stands_for(Mark,moon).

% A patch of paper keeps the grid's line out of a sign.
look(clue("=";x),disc(15),paper).
look(clue("="),line(4,(-8,Y),(8,Y))) :- Y = (-4;4).
look(clue(x),line(4,(-7,-Y),(7,Y)))  :- Y = (-7;7).
look(clue(x),glyph("×")).
