% Slant: draw one of the two diagonals in every cell. A number counts the diagonals that end at its corner. The
% diagonals form no closed loop.
%
% Input   size(H,W)         there are H rows and W columns
%         cell(C)           C = (Row,Column) is a cell
%         corner_clue(P,V)  V is a number, or "?" for an unknown one, at the top left corner of the cell P
% Output  label(C,V)        C has the diagonal V, which is "/" or "\\"
%
% Run     solve export grid.txt --puzzle slant --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ name     gokigen
%@ blocks   corners
%@ clues    0..4 ?
%@ walls    no
%@ usual    10x10
%@ draw     clues 0.. ? as circled
%@ draw     labels / as rising
%@ draw     labels \ as falling
%@ address  corner-digits gokigen slant gokigen/c

#defined corner_clue/2.

% Generate

% A cell has one of its two diagonals.
{ label(C,"/"); label(C,"\\") } = 1 :- cell(C).

% Define

corner((0..H,0..W)) :- size(H,W).

diagonal((R,C),"/",(R+1,C),(R,C+1)) :- corner((R,C)).
diagonal((R,C),"\\",(R,C),(R+1,C+1)) :- corner((R,C)).
link(P,Q; Q,P) :- label(C,V), diagonal(C,V,P,Q).

% A way leads from every corner to the frame, unless a loop surrounds it. It follows diagonals, or crosses a hole.
hole(P,Q; Q,P) :- diagonal(C,_,P,Q), not cell(C).
escapes((0,0..W; H,0..W; 0..H,0; 0..H,W)) :- size(H,W).
escapes(Q) :- escapes(P), link(P,Q).
escapes(Q) :- escapes(P), hole(P,Q).

% Test

% A number counts the diagonals that meet at its corner.
:- corner_clue(P,N), N != "?", #count { Q : link(P,Q) } != N.

% The diagonals form no loop, so no corner is cut off from the frame.
:- corner(P), not escapes(P).

% Display

#show label/2.
