% What players of Numberlink count on. Only hints read this.
%
% Setters keep two conventions that the rules do not demand: the lines fill the grid, and none touches itself.
% Hints use them only for a puzzle whose solution keeps both.

#defined intended/1.

#program conventions.

route(C,D; D,C) :- intended(step(C,D)).
owner(C,N) :- end(C,N).
owner(D,N) :- owner(C,N), route(C,D).
untidy :- cell(C), not clue(C,x), not route(C,_).
untidy :- edge(C,D), owner(C,N), owner(D,N), not route(C,D).
tidy :- not untidy, intended(_).

square((R,C),((R,C),(R,C+1); (R+1,C),(R+1,C+1); (R,C),(R+1,C); (R,C+1),(R+1,C+1))) :-
    edge((R,C),(R,C+1)), edge((R+1,C),(R+1,C+1)), edge((R,C),(R+1,C)), edge((R,C+1),(R+1,C+1)).

#program lemmas.

% As is the custom, the lines of this puzzle fill every cell.
:- cell(C), tidy, not clue(C,_), #count { D : link(C,D) } < 2.

% As is the custom, no line makes a U-turn.
:- square(S,_), tidy, #count { C,D : square(S,(C,D)), step(C,D) } > 2.

% As is the custom, no line touches itself.
:- edge(C,D), tidy, carries(C,N), carries(D,N), not step(C,D).

start(C,N) :- end(C,N), N != "?", C <= D : end(D,N).
arrives(C,N) :- start(C,N).
arrives(D,N) :- arrives(C,N), link(C,D), M = N : end(D,M).

% The two {N}s need a way to each other.
:- end(C,N), N != "?", not arrives(C,N).
