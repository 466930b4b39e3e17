% Neighbours: cells that share a side, with no wall on it.
%
% Input    cell(C)       C = (Row,Column) is a cell
%          wall(C,D)     a wall parts C and D
% Defines  edge(C,D)     C and D are neighbours, and C < D
%          next_to(C,D)  the same, both ways round

#defined wall/2.

edge((R,C),(R,C+1)) :- cell((R,C)), cell((R,C+1)), not wall((R,C),(R,C+1)).
edge((R,C),(R+1,C)) :- cell((R,C)), cell((R+1,C)), not wall((R,C),(R+1,C)).

next_to(C,D) :- edge(C,D).
next_to(D,C) :- edge(C,D).
