% How a new KenKen is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting-square.lp".
#include "common/setting-small.lp".
#include "common/setting-borders.lp".

#program answer.

% A cage has up to four cells, and few have just one. The numbers are drawn first.
largest(4).
wish(I,2 + L*L/4000) :- luck(I,L), not harder.
wish(I,2 + (L+15)/40) :- luck(I,L), harder.
:- area(I,1), harder.
:- size(Side,_), #count { I : area(I,1) } > Side/3 + 1.
#heuristic label(C,N). [10000,level]

#program clues.

member(I,K,N) :- room(C,I), label(C,N), K = #count { D : room(D,I), D < C }.
so_far(I,0,N,N) :- member(I,0,N).
so_far(I,K+1,Sum+N,Product*N) :- so_far(I,K,Sum,Product), member(I,K+1,N).
pair(I,A,B) :- member(I,K,A), member(I,1-K,B), A > B, not member(I,2,_).

% Luck picks one of the operations that a cage allows. The later in this list, the likelier.
allows(I,1,(Sum,"+"); I,2,(Product,"*")) :- so_far(I,K,Sum,Product), K > 0, not member(I,K+1,_).
allows(I,3,(A-B,"-")) :- pair(I,A,B).
allows(I,4,(A/B,"/")) :- pair(I,A,B), A \ B = 0.
allows(I,1,N) :- member(I,0,N), not member(I,1,_).
% Products and quotients give more away, so they are rare in a hard puzzle.
handicap(K,2) :- K = (2;4), difficulty(hard).
handicap(K,0) :- K = (2;4), not difficulty(hard).
handicap((1;3),0).
stays(clue(At,V)) :- corner(At,I), luck(At,L),
                     (_,V) = #max { ((L+3) * (7*K+4) \ 5 + K - 2*Less, W) : allows(I,K,W), handicap(K,Less) }.
