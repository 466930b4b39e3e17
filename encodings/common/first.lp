% The first point of a set, in reading order. Reachability must start from one point, and this picks it.
% `#min` would say the same, but its grounding grows with the square of the number of points.
%
% Input    point_of(S,P)  the point P = (Row,Column) belongs to the set named S
% Defines  first_of(S,P)  P is the leftmost point in the top row of S

row_of(S,R) :- point_of(S,(R,_)).
top_of(S,R) :- row_of(S,R), not row_of(S,Above) : Above = 0..R-1.

column_of(S,C) :- top_of(S,R), point_of(S,(R,C)).
left_of(S,C) :- column_of(S,C), not column_of(S,Before) : Before = 0..C-1.

first_of(S,(R,C)) :- top_of(S,R), point_of(S,(R,C)), left_of(S,C).
