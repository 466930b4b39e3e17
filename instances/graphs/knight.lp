% The moves of a knight on a board of 6 × 6. It has 9,862 closed tours.

node((1..6,1..6)).
edge((R,C),(S,D)) :- node((R,C)), node((S,D)), R < S, |(R-S)*(C-D)| = 2.
