% What follows in Yin-Yang because the two colours cannot cross. Only hints read this.

#program lemmas.

% No 2 × 2 square is chequered, as the two colours could not both be joined.
:- cell((R,C)), label((R,C),One), label((R+1,C+1),One), label((R,C+1),Other), label((R+1,C),Other), One != Other.

rim((R,C),(R,C+1)) :- size(H,W), H > 1, W > 1, R = (0; H-1), C = 0..W-2.
rim((R,C),(R+1,C)) :- size(H,W), H > 1, W > 1, C = (0; W-1), R = 0..H-2.
whole_grid :- size(H,W), #count { C : cell(C) } = H*W.

% Round the rim each colour forms one stretch, as the two could not both be joined otherwise.
:- whole_grid, #count { C,D : rim(C,D), label(C,One), not label(D,One) } > 2.
