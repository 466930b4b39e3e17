% Techniques for any grid whose cells hold one number each.
%
% Input    apart(N,C,D)    the cells C and D cannot both hold N
%          differ(C,D)     they cannot hold equal numbers; what follows at a glance is left to the including file
%          may_stay_empty  some cells get no number
% Defines  candidate(C,N)  the empty cell C could hold N
%          empty(C)        C is not filled yet
%          choices(C,K)    C must hold one of its K candidates

#defined apart/3. #defined differ/2. #defined may_stay_empty/0.

#program techniques.

% At a glance, a number is ruled out wherever it would clash with one that is there.
ruled_out(label(D,N)) :- drawn(label(C,N)), apart(N,C,D).

candidate(C,N) :- open(label(C,N)).
empty(C) :- candidate(C,_).
choices(C,K) :- empty(C), K = #count { N : candidate(C,N) }, not may_stay_empty.

% A cell with two candidates, and the cells that lose one of these if it takes it.
two(C,N,M) :- choices(C,2), candidate(C,N), candidate(C,M), N != M.
rivals(N,C,D) :- two(C,N,_), apart(N,C,D), candidate(D,N).
rivals(N,C,D) :- two(C,N,_), differ(C,D), candidate(D,N).

% The N in the cell D rules out an N in the empty cell C. This is only worked out for a sentence.
shuts(D,N,C) :- drawn(label(D,N)), apart(N,D,C), empty(C).
shuts(D,N,C) :- drawn(label(D,N)), differ(D,C), empty(C).
region(cells(shutting(C)),D) :- named(cells(shutting(C))), shuts(D,N,C), D = #min { Any : shuts(Any,N,C) }.
item(seeing(C),joined(""," See the numbers in the ",cells(shutting(C)),".")) :- named(seeing(C)), shuts(_,_,C).
item(seeing(C),"") :- named(seeing(C)), not shuts(_,_,C).

% Naked single: every number but {N} is ruled out for {C}.{all(seeing(C))}
rule_in(3, label(C,N)) :- choices(C,1), candidate(C,N).

% Pair: the two {cells(C,D)} can hold only {N} and {M}, and must differ. So one of them is {N} and one is {M}, and
% neither number can stand where it would clash with both.
rule_out(5, label(E,K)) :- two(C,N,M), N < M, rivals(N,C,D), C < D, two(D,N,M), rivals(M,C,D),
                           K = (N;M), rivals(K,C,E), rivals(K,D,E).

% XY-wing: {cell(Pivot)} is {X} or {Y}. If it is {X}, {cell(One)} must be {Z}; if it is {Y}, {cell(Other)} must be {Z}.
% So {Z} cannot stand where it would clash with both of these.
rule_out(8, label(C,Z)) :- two(Pivot,X,Y), X < Y, rivals(X,Pivot,One), two(One,X,Z), Z != Y,
                           rivals(Y,Pivot,Other), two(Other,Y,Z), rivals(Z,One,C), rivals(Z,Other,C).
