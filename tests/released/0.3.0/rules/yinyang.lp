% Yin-Yang: fill the grid with white and black stones, each colour in one piece. No 2 × 2 square has one colour.
%
% Input   cell(C)     C = (Row,Column) is a cell
%         clue(C,V)   V is w for a white stone, or b for a black one
% Output  label(C,V)  C has the stone V
%
% Run     solve export grid.txt --puzzle yinyang --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ clues    w b
%@ alias    ○ w
%@ alias    ● b
%@ walls    no
%@ usual    10x10
%@ draw     clues w as white-circle
%@ draw     clues b as black-circle
%@ draw     labels w as white-circle
%@ draw     labels b as black-circle
%@ address  pearls yinyang

#include "common/regions.lp".
#defined clue/2.

% Generate

label(C,Colour) :- clue(C,Colour).

% A cell has a white stone or a black one.
{ label(C,w); label(C,b) } = 1 :- cell(C), not clue(C,_).

% Define

in_region(Colour,C) :- label(C,Colour).

% Test

% No 2 × 2 square is all of one colour.
:- label((R,C),Colour), label((R,C+1),Colour), label((R+1,C),Colour), label((R+1,C+1),Colour).

% The white stones are in one piece.
:- cut_off(w,C).

% The black stones are in one piece.
:- cut_off(b,C).

% Display

#show label/2.

% How a new Yin-Yang is made. Only `solve generate` reads this, with rules.lp.

#program answer.

% Both colours reach the rim.
on_rim(Colour) :- label((R,C),Colour), size(H,W), R * (H-1-R) * C * (W-1-C) = 0.
:- Colour = (w;b), not on_rim(Colour), not clue(_,_), cell((1,1)).

% Redundant: the colours cannot cross.
:- label((R,C),One), label((R+1,C+1),One), label((R,C+1),Other), label((R+1,C),Other), One != Other.

#program clues.

fits(C,Colour) :- label(C,Colour).

% What follows in Yin-Yang because the two colours cannot cross. Only hints read this.

#program lemmas.

% No 2 × 2 square is chequered, as the two colours could not both be joined.
:- cell((R,C)), label((R,C),One), label((R+1,C+1),One), label((R,C+1),Other), label((R+1,C),Other), One != Other.

rim((R,C),(R,C+1)) :- size(H,W), H > 1, W > 1, R = (0; H-1), C = 0..W-2.
rim((R,C),(R+1,C)) :- size(H,W), H > 1, W > 1, C = (0; W-1), R = 0..H-2.
whole_grid :- size(H,W), #count { C : cell(C) } = H*W.

% Round the rim each colour forms one stretch, as the two could not both be joined otherwise.
:- whole_grid, #count { C,D : rim(C,D), label(C,One), not label(D,One) } > 2.

% Whatever is added below is a rule again.
#program base.
