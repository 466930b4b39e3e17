% The two diagonals of a Latin square, where they count as lines.
%
% Input  on(Way,C)  the cell C lies on the falling or the rising diagonal, as common/latin.lp defines it

#program drawing.

draw(C,fill,pale) :- on(_,C).
draw(C,line(3,(-50,-50),(50,50)),faint) :- on(falling,C).
draw(C,line(3,(-50,50),(50,-50)),faint) :- on(rising,C).

% Text shows them in the cells that are still empty.
draw(C,glyph("╲","\\"),grey) :- on(falling,C), not on(rising,C).
draw(C,glyph("╱","/"),grey)  :- on(rising,C), not on(falling,C).
draw(C,glyph("╳","*"),grey)  :- on(rising,C), on(falling,C).
