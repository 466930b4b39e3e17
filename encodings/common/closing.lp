% A lemma for the puzzles that include cycle.lp. It says in one breath what else takes three reasons.

#program lemmas.

unbranched(P) :- on_loop(P), #count { Q : link(P,Q) } <= 2.
followed(P) :- first_of(loop,P), unbranched(P).
followed(Q) :- followed(P), link(P,Q), unbranched(Q).

% The loop is one line with no branch, so no part of it may close early.
:- on_loop(P), not followed(P).
