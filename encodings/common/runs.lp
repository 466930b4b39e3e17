% Runs of white cells, as in a crossword. A cell with a clue is black.
%
% Defines  white(C)          the cell C has no clue
%          run(Way,First,C)  C is in the run that goes across or down from the cell First

#defined clue/2.

white(C) :- cell(C), not clue(C,_).

run(across,(R,C),(R,C)) :- white((R,C)), not white((R,C-1)).
run(down,(R,C),(R,C))   :- white((R,C)), not white((R-1,C)).
run(across,First,(R,C+1)) :- run(across,First,(R,C)), white((R,C+1)).
run(down,First,(R+1,C))   :- run(down,First,(R,C)), white((R+1,C)).
