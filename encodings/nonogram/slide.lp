% Packs the runs of each line to its start, and chooses how far each slides on from there.
%
% It has the input and output of rules.lp, and is run in the same way.
% "At least so far" is one atom for each distance (the order encoding), so bounds pass from run to run.

%@ default

#defined outside_list/4.

% Define: what is known before the search

length((left,0..H-1),W) :- size(H,W).
length((top,0..W-1),H)  :- size(H,W).
listed((Side,I)) :- outside_list(Side,I,_,_).

% When packed, a run takes the places from First to Last. It is named after the first. The line has places to spare.
packed(Line,0,-2) :- listed(Line).
packed((Side,I),K,Last+1+N) :- packed((Side,I),K-1,Last), outside_list(Side,I,K,N), N > 0, length((Side,I),L), Last < L.
packed((Side,I),K,Last)     :- packed((Side,I),K-1,Last), outside_list(Side,I,K,0).
run(Line,Before+2,Last) :- packed(Line,K-1,Before), packed(Line,K,Last), Before < Last.
spare(Line,L-1-Last) :- length(Line,L), packed(Line,K,Last), not packed(Line,K+1,_).

% Generate

{ shaded(C) } :- cell(C).
{ slid(Line,Run,1..Spare) } :- run(Line,Run,_), spare(Line,Spare).

% Define

% A run covers the place P if its end has come so far, and its start has not gone past.
covered(Line,P) :- run(Line,First,Last), length(Line,L), Last < L, P = First..Last, not slid(Line,First,P-First+1).
covered(Line,P) :- run(Line,First,Last), slid(Line,First,D), P = Last+D, not slid(Line,First,P-First+1).

% Test

% The runs fit in their line, and none overtakes the next.
:- spare(_,Spare), Spare < 0.
:- slid(Line,Run,D), D > 1, not slid(Line,Run,D-1).
:- run(Line,Run,Last), run(Line,Last+2,_), slid(Line,Run,D), not slid(Line,Last+2,D).

% The shaded cells are just those that runs cover.
:- covered((left,R),C), not shaded((R,C)).
:- covered((top,C),R), not shaded((R,C)).
:- shaded((R,C)), listed((left,R)), not covered((left,R),C).
:- shaded((R,C)), listed((top,C)), not covered((top,C),R).

% Display

#show shaded/1.
