% How a new Star Battle is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting-square.lp".
#include "common/setting-large.lp".
#include "common/setting-borders.lp".

#program request.

refused("the stars cannot keep apart; a side needs four cells for each star of a row") :-
    size(Side,Side), 1 < Side, Side < 4*stars.
refused("its one answer would be mirrored too, and then stars would touch; --symmetry rotate has puzzles") :-
    symmetry(mirror), not size(1,1).

#program answer.

% The stars are drawn first. Each room grows from its first star, and takes the nearest others.
span(5+stars).
marked(C) :- label(C,star).
#heuristic label(C,star). [300,level]
#heuristic piece(C,I) : steps(I,C,K), K > 0, label(C,star), label(I,star). [250-K,true]
:- head(I), not label(I,star).
:- piece(C,I), label(C,star), C < I.
:- piece(C,I), label(C,star), steps(I,C,K), K > 2*stars + 1.
:- head(I), #count { C : piece(C,I), label(C,star) } != stars.

% A room of one or two cells would give its star away.
:- head(I), size(Side,_), Side > 4, #count { C : piece(C,I) } < 3.

% As in published puzzles, no room is larger than two and a half lines.
:- head(I), size(Side,_), Side <= 8*stars, #count { C : piece(C,I) } > Side * 5/2.

% With one star, some rooms must be tiny: two for each row beyond eight, as there are so many ways to place the stars,
% and two more to start from, unless a harder puzzle with no symmetry is wanted. That is about half of all at most.
% The luckiest rows get them.
helped :- not harder.
helped :- image(_,_).
tiny_rooms(K) :- stars = 1, size(Side,_), Side > 6, Wanted = #sum { 2*(Side-8) : Side > 8; 2,help : helped },
                 K = #min { Wanted; Side/2 + 1 }.
row_luck(R,Left+Right) :- luck((R,0),Left), luck((R,Side-1),Right), size(Side,_).
tiny_room_in(R) :- tiny_rooms(K), row_luck(R,L), #count { S : row_luck(S,More), More > L } < K.
:- tiny_room_in(R), head((R,K)), #count { C : piece(C,(R,K)) } > 3.

#program rival(k).

% The other answer k must give some room a star too many, unless the draw has moved to that answer.
overfull(k) :- head(I), #count { C : piece(C,I), rival(k,label(C,star)) } > stars.
:- not overfull(k), rival(k,label(C,star)), not label(C,star).
