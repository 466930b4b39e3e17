% The rows and the columns.
%
% Defines  row(R), column(C)  both counted from 0

row(0..H-1)    :- size(H,_).
column(0..W-1) :- size(_,W).
