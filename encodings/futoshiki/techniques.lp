% What players of Futoshiki know: all of a Latin square, and how far the signs push a number up or down.

#include "common/techniques-latin.lp".

#program techniques.

drawn(label(C,N)) :- clue(C,N), digit(N).
top(N) :- size(N,_).

% At a glance, a number rules out all that would break a sign beside it.
ruled_out(label(C,N)) :- smaller(C,D), drawn(label(D,M)), digit(N), N >= M.
ruled_out(label(D,M)) :- smaller(C,D), drawn(label(C,N)), digit(M), M <= N.

% Beside a 2: {C} is smaller than the 2 in {D}.
rule_in(1, label(C,1)) :- smaller(C,D), drawn(label(D,2)).

% Beside the second largest: {D} is larger than the {N-1} in {C}.
rule_in(1, label(D,N)) :- smaller(C,D), top(N), drawn(label(C,N-1)).

could_be_lowest(H,C) :- home(H,1,C), not smaller(_,C).
could_be_highest(H,C) :- top(N), home(H,N,C), not smaller(C,_).

% Lowest number: {H} needs a 1, which cannot be the larger number at a sign. Only one of its cells is left for it.
rule_in(3, label(C,1)) :- could_be_lowest(H,C), #count { D : could_be_lowest(H,D) } = 1.

% Highest number: {H} needs {a(N)}, which cannot be the smaller number at a sign. Only one of its cells is left for it.
rule_in(3, label(C,N)) :- could_be_highest(H,C), #count { D : could_be_highest(H,D) } = 1, top(N).

% Chains of signs. Cells that lie below one cell along the signs, and that share a row or column, all differ too.
below(C,D) :- smaller(C,D).
below(C,E) :- below(C,D), smaller(D,E).
rises(C,C,0) :- cell(C).
rises(C,E,K+1) :- rises(C,D,K), smaller(D,E), top(Top), K < Top.
region(chain(C,E,K),D) :- named(chain(C,E,K)), rises(C,D,I), rises(D,E,K-I).

lowest(C,N) :- cell(C), N = #min { M : could(label(C,M)) }, digit(N).
highest(C,N) :- cell(C), N = #max { M : could(label(C,M)) }, digit(N).

% Tight sign: {C} cannot be less than {N}, and {D} cannot be more than {N+1}. The first must be the smaller.
rule_in(3, (label(C,N);label(D,N+1))) :- smaller(C,D), lowest(C,N), highest(D,N+1).

% Tight chain: along {chain(C,E,K)}, the signs rise {K} times from {C}, which is at least {N}, to {E}, which is at
% most {N+K}. So each sign is a rise of exactly 1.
rule_in(3, label(D,N+I)) :- rises(C,E,K), K > 1, lowest(C,N), highest(E,N+K), rises(C,D,I), rises(D,E,K-I).

% Sign: {C} is at least {N}, so {D} must be at least {N+1}.
rule_out(3, label(D,M)) :- smaller(C,D), lowest(C,N), candidate(D,M), M <= N.

% Sign: {D} is at most {M}, so {C} can be at most {M-1}.
rule_out(3, label(C,N)) :- smaller(C,D), highest(D,M), candidate(C,N), N >= M.

% Rising chain: {C} is at least {N}, and the signs rise {K} times along {chain(C,E,K)}. So {E} is at least {N+K}.
rule_out(3, label(E,M)) :- rises(C,E,K), K > 1, lowest(C,N), candidate(E,M), M < N+K.

% Falling chain: {E} is at most {M}, and the signs fall {K} times along {chain(C,E,K)}. So {C} is at most {M-K}.
rule_out(3, label(C,N)) :- rises(C,E,K), K > 1, highest(E,M), candidate(C,N), N > M-K.

fork_down(C,One,Other) :- below(One,C), below(Other,C), One < Other, differ(One,Other).
fork_up(C,One,Other) :- below(C,One), below(C,Other), One < Other, differ(One,Other).

% Fork: the two {cells(One,Other)} differ, and neither can be less than {N}. By the signs {C} is larger than both, so it
% is at least {N+2}.
rule_out(4, label(C,N+1)) :- fork_down(C,One,Other), lowest(One,N), lowest(Other,N).

% Fork: the two {cells(One,Other)} differ, and neither can be more than {N}. By the signs {C} is smaller than both, so
% it is at most {N-2}.
rule_out(4, label(C,N-1)) :- fork_up(C,One,Other), highest(One,N), highest(Other,N).
