% Hitori: shade cells so that no number is left twice in a row or column. Shaded cells do not touch, and the rest are
% in one piece.
%
% Input   cell(C)    C = (Row,Column) is a cell
%         clue(C,V)  V is a number, "?" for one that equals no other, or x where C is no part of the grid
% Output  shaded(C)  C is shaded
%
% Run     solve export grid.txt --puzzle hitori --to facts | CLINGOPATH=encodings clingo - rules.lp
%
% Where there is a choice, these options leave a cell unshaded.
% Options --heuristic=domain --dom-mod=false,show

%@ guess
%@ clues    0.. ? x
%@ walls    no
%@ usual    8x8
%@ address  base36 hitori
%@ pzprv3   clues shaded

#include "common/regions.lp".
#defined clue/2.

% Generate

{ shaded(C) } :- cell(C), not clue(C,x).

% Define

in_region(unshaded,C) :- cell(C), not shaded(C), not clue(C,x).
left(C,N) :- in_region(unshaded,C), clue(C,N), N != "?".

% Test

% Shaded cells are not neighbours.
:- shaded(C), next_to(C,D), shaded(D).

% No number is left twice in a row.
:- left((R,C),N), left((R,Other),N), C < Other.

% No number is left twice in a column.
:- left((R,C),N), left((Other,C),N), R < Other.

% The unshaded cells are in one piece.
:- cut_off(unshaded,C).

% Display

#show shaded/1.

% How a new Hitori is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting.lp".

#program answer.

% No further cell could be shaded, or that would be a second solution.
#heuristic shaded(C) : luck(C,L). [L+1,true]
marked(C) :- shaded(C).

% The numbers that are left differ, and each shaded one repeats one of them.
{ number(C,1..N) } = 1 :- cell(C), not clue(C,(x;"?")), size(H,W), N = #max { H; W }.
:- clue(C,N), N != x, N != "?", not number(C,N).
stands((row,R),N,C; (column,C),N,R) :- number((R,C),N), not shaded((R,C)).
:- stands(Line,N,_), #count { P : stands(Line,N,P) } > 1.
:- shaded((R,C)), number((R,C),N), not stands((row,R),N,_), not stands((column,C),N,_).

varies(C,N) :- number(C,N).

#program clues.

stays(clue(C,N)) :- number(C,N).

% Patterns that players of Hitori know by sight. Only hints read this.

#program lemmas.

numbered(C,N) :- clue(C,N), N != x, N != "?".
twins((R,C),(R,D),0,1) :- numbered((R,C),N), numbered((R,D),N), C != D.
twins((R,C),(S,C),1,0) :- numbered((R,C),N), numbered((S,C),N), R != S.

% A cell between two equal numbers stays unshaded, as one of them will be shaded.
:- between(C), shaded(C).
between((R+Y,C+X)) :- twins((R,C),(R+2*Y,C+2*X),Y,X).

% One of two equal neighbours stays, so that number is shaded everywhere else in their line.
:- pair(C,D,Y,X), twins(C,Other,Y,X), Other != D, not shaded(Other).
pair((R,C),(R+Y,C+X),Y,X) :- twins((R,C),(R+Y,C+X),Y,X).

% Whatever is added below is a rule again.
#program base.
