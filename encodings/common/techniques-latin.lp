% Techniques for a Latin square, whose rows and columns are houses: all those for houses, and fish.
%
% Input  digit(N), row(R), column(C) and on(Way,C), as common/latin.lp has them

#include "techniques-houses.lp".

#program techniques.

in_house(row(R),(R,C); column(C),(R,C)) :- cell((R,C)).
in_house(diagonal(Way),C) :- on(Way,C).
house_needs(H,N) :- in_house(H,_), digit(N).

% Fish: in some rows, a number fits only in as many columns; or the same with rows and columns swapped.

crosses(N,row(R),column(C)) :- home(row(R),N,(R,C)).
crosses(N,column(C),row(R)) :- home(column(C),N,(R,C)).
parallel(row(R),row(S); column(R),column(S)) :- row(R), row(S), R < S.
few(N,Line) :- crosses(N,Line,_), homes(Line,N,2..4).

% Lines are gathered into a list (Last,Earlier), which ends in `none`.
shoal(N,(Line,none),1) :- few(N,Line).
shoal(N,(Line,(Last,Earlier)),K+1) :- shoal(N,(Last,Earlier),K), K < 4, parallel(Last,Line), few(N,Line).
base((Last,Earlier),Last) :- shoal(_,(Last,Earlier),_).
base((Last,Earlier),Line) :- shoal(_,(Last,Earlier),_), base(Earlier,Line).
cover(N,Lines,Across) :- shoal(N,Lines,K), K > 1, base(Lines,Line), crosses(N,Line,Across).
caught(N,Lines,K,C) :- shoal(N,Lines,K), #count { Any : cover(N,Lines,Any) } = K, cover(N,Lines,Across),
                       crosses(N,Across,Line), not base(Lines,Line), home(Across,N,C), in_house(Line,C).

item(bases(Lines),Line) :- named(bases(Lines)), base(Lines,Line).
item(covers(N,Lines),Across) :- named(covers(N,Lines)), cover(N,Lines,Across).
region(cells(fish(N,Lines)),C) :- named(cells(fish(N,Lines))), base(Lines,Line), home(Line,N,C).

% X-wing: in {all(bases(Lines))}, {N} fits only in the {cells(fish(N,Lines))}. So these have the {N}s of
% {all(covers(N,Lines))}, and no other cell there can hold {N}.
rule_out(7, label(C,N)) :- caught(N,Lines,2,C).

% Swordfish: in {all(bases(Lines))}, {N} fits only in the {cells(fish(N,Lines))}. So these have the {N}s of
% {all(covers(N,Lines))}, and no other cell there can hold {N}.
rule_out(8, label(C,N)) :- caught(N,Lines,3,C).

% Jellyfish: in {all(bases(Lines))}, {N} fits only in the {cells(fish(N,Lines))}. So these have the {N}s of
% {all(covers(N,Lines))}, and no other cell there can hold {N}.
rule_out(9, label(C,N)) :- caught(N,Lines,4,C).
