% How a new Battleships is made. Only `solve generate` reads this, with rules.lp.

#program answer.

% The long ships are placed first, each where luck puts it.
#heuristic ship(C,Length) : luck(C,L), fleet(Length,_). [100*Length + (L * (2*Length+1)) \ 100,true]

#program clues.

% Every row and column has its number.
stays(outside_clue(left,R,N)) :- cell((R,_)), N = #count { C : shaded((R,C)) }.
stays(outside_clue(top,C,N))  :- cell((_,C)), N = #count { R : shaded((R,C)) }.

% Any piece of a ship may be given, and a little of the water.
fits(C,o)       :- ship(C,1).
fits((R,C),V)   :- shaded((R,C)), goes_on(V,Down,Right), shaded((R+Down,C+Right)), not shaded((R-Down,C-Right)).
fits((R,C),m)   :- shaded((R,C)), way(Down,Right), shaded((R+Down,C+Right)), shaded((R-Down,C-Right)).
fits(C,"~")     :- cell(C), not shaded(C), luck(C,L), L < 10.
fits(C,"~")     :- image(C,D), not shaded(C), shaded(D).
