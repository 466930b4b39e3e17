% How a new Yin-Yang is made. Only `solve generate` reads this, with rules.lp.

#program answer.

% Both colours reach the rim.
on_rim(Colour) :- label((R,C),Colour), size(H,W), R * (H-1-R) * C * (W-1-C) = 0.
:- Colour = (w;b), not on_rim(Colour), not clue(_,_), cell((1,1)).

% Redundant: the colours cannot cross.
:- label((R,C),One), label((R+1,C+1),One), label((R,C+1),Other), label((R+1,C),Other), One != Other.

#program clues.

fits(C,Colour) :- label(C,Colour).

% Published puzzles give about three cells in ten, which is more than one solution needs.
fewest(H*W * (25 + L/12) / 100) :- size(H,W), luck((0,0),L).
