% Clues that are part of the answer.
%
% Input  clue(C,V)   V is given in the cell C; "?" gives nothing away
%        label(C,V)  the cell C holds V

#defined clue/2.

% A given number stays in its cell.
:- clue(C,N), N != "?", not label(C,N).
