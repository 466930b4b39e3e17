% Yin-Yang: put a white or a black stone in every cell. All the white stones are joined through the sides of their
% cells, and so are all the black ones. No 2 × 2 square is all of one colour.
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
