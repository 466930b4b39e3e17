% How Battleships is drawn: ships with round ends, and the fleet below the grid. This is read with rules.lp.

#program drawing.

% Each ship cell is a disc, and a hull joins two neighbours. So the ends are round without a rule of their own.
hull(0,1,polygon((-50,-38),(50,-38),(50,38),(-50,38))).
hull(1,0,polygon((-38,-50),(38,-50),(38,50),(-38,50))).
look(shaded,disc(38)).
draw(side((R,C),D),Hull,shade) :- shaded((R,C)), hull(Down,Right,Hull), D = (R+Down,C+Right), shaded(D).

% The given pieces. An end is a disc with a square half on the side where the ship goes on.
look(clue(o;"<";">";"^";v),disc(38)).
look(clue(m),polygon((-38,-38),(38,-38),(38,38),(-38,38))).
look(clue(V),polygon((0,-38),(38*X,-38),(38*X,38),(0,38))) :- goes_on(V,0,X).
look(clue(V),polygon((-38,0),(-38,38*Y),(38,38*Y),(38,0))) :- goes_on(V,Y,0).
look(clue("~"),line(5,(-30,Y),(-22,Y-5),(-15,Y-6),(-8,Y-5),(8,Y+5),(15,Y+6),(22,Y+5),(30,Y)),blue) :- Y = (-11;11).

glyph(o,"●"; m,"▣"; "<","◀"; ">","▶"; "^","▲"; v,"▼"; "~","≈").
look(clue(V),glyph(Glyph)) :- glyph(V,Glyph).

% The fleet lies below the grid, with a row for each length. A ship is made of small pieces, 52 apart.
berth(Length,X,58*Row) :-
    fleet(Length,N), size(H,W), N <= H*W, K = 0..N-1, X = K * (52*Length + 32) - 28,
    Row = #count { L : fleet(L,_), L > Length }.
half(X+52*Piece,Y,-23) :- berth(Length,X,Y), Piece = 1..Length-1.
half(X+52*Piece,Y,23)  :- berth(Length,X,Y), Piece = 0..Length-2.
draw((H,0),disc(23,(X+52*Piece,Y))) :- size(H,_), berth(Length,X,Y), Piece = 0..Length-1.
draw((H,0),polygon((X,Y-23),(X+Reach,Y-23),(X+Reach,Y+23),(X,Y+23))) :- size(H,_), half(X,Y,Reach).

% The terminal and a screen reader need the fleet in words.
description((N," × length ",Length)) :- fleet(Length,N).
