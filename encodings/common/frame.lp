% A fence all round the grid.
%
% Defines  fence(C,D)  for C < D, of which one is a cell and the other lies outside

fence((R-1,C),(R,C)) :- cell((R,C)), not cell((R-1,C)).
fence((R,C-1),(R,C)) :- cell((R,C)), not cell((R,C-1)).
fence((R,C),(R+1,C)) :- cell((R,C)), not cell((R+1,C)).
fence((R,C),(R,C+1)) :- cell((R,C)), not cell((R,C+1)).
