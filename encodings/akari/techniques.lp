% What players of Akari know. A cell is free if it could still get a lamp, and dark if no lamp lights it yet.

#program techniques.

lamp(C) :- drawn(label(C,lamp)).
lit(Way,First) :- lamp(C), run(Way,First,C).
lacks(C,N-K) :- clue(C,N), N != x, K = #count { D : beside(C,D), lamp(D) }.

% At a glance, no lamp goes into a lit cell, or beside a number that has its lamps.
ruled_out(label(C,lamp)) :- lit(Way,First), run(Way,First,C), not lamp(C).
ruled_out(label(D,lamp)) :- lacks(C,0), beside(C,D), not lamp(D).

free(C) :- open(label(C,lamp)).
dark(C) :- white(C), not lit(Way,First) : run(Way,First,C).

% The free cell D is beside the number in C, which can do without Spare of its free cells.
option(C,D) :- beside(C,D), free(D).
spare(C,Free-K) :- lacks(C,K), K > 0, Free = #count { D : option(C,D) }.

% A lamp in the free cell D would light the dark cell C, which may be D itself.
source(C,D) :- dark(C), run(Way,First,C), run(Way,First,D), free(D).
sources(C,K) :- dark(C), K = #count { D : source(C,D) }.
sees(C,D) :- free(C), source(C,D), C != D.
region(cells(sources(C)),D) :- named(cells(sources(C))), source(C,D).
region(cells(in_sight(C)),D) :- named(cells(in_sight(C))), run(Way,First,C), run(Way,First,D).

% Just enough cells: {clue(C)} still needs {count(K,lamp)}, and has only {count(K,"free cell")} beside it.
rule_in(1, label(D,lamp)) :- spare(C,0), lacks(C,K), option(C,D).

% Lonely cell: {C} is dark, and only a lamp in the {cells(in_sight(C))} could light it. All the others are lit, or
% must stay empty.
rule_in(2, label(C,lamp)) :- sources(C,1), free(C), sees_others(C).

% Lonely cell: {C} is walled in, so no lamp elsewhere can light it.
rule_in(2, label(C,lamp)) :- free(C), not sees_others(C).

sees_others(C) :- run(Way,First,C), run(Way,First,D), C != D.

% Only source: {C} is dark, and cannot take a lamp. It can be lit from the {cells(in_sight(C))}, but only one of these
% is free.
rule_in(2, label(D,lamp)) :- sources(C,1), source(C,D), C != D.

% Diagonal: {clue(C)} still needs {count(K,lamp)} in {K+1} free cells. A lamp at its corner that shone on two of these
% would leave too few.
rule_out(3, label(X,lamp)) :- spare(C,1), lacks(C,K), option(C,D), option(C,E), D < E, sees(D,X), sees(E,X).

% Left in the dark: {C} can be lit only from the {cells(sources(C))}. A lamp that shone on all of these, but not on that
% cell, would leave it dark.
rule_out(4, label(X,lamp)) :- sources(C,2..9), First = #min { D : source(C,D) }, sees(First,X), not source(C,X),
                              sees(D,X) : source(C,D).

% Two numbers at each other's corners share two free cells.
share(C,Other,D) :- option(C,D), option(Other,D), C != Other.
own(C,Other,D) :- share(C,Other,_), option(C,D), not option(Other,D).
outweighs(C,Other,K,L) :- share(C,Other,_), lacks(C,K), lacks(Other,L), #count { D : own(C,Other,D) } = K-L.
region(cells(share(C,Other)),D) :- named(cells(share(C,Other))), share(C,Other,D).

% Shared cells: {clue(Other)} can take only {count(L,"more lamp")}, so the {cells(share(C,Other))} hold no more than
% that. But {clue(C)} still needs {K}, so it needs all of its other free cells.
rule_in(4, label(D,lamp)) :- outweighs(C,Other,K,L), own(C,Other,D).

% Shared cells: {clue(C)} must put {count(L,lamp)} into the {cells(share(C,Other))}. That is all that {clue(Other)} can
% take, so its other cells stay empty.
rule_out(4, label(D,lamp)) :- outweighs(C,Other,_,L), own(Other,C,D).

% Spent number: {C} can be lit only from the {cells(sources(C))}. A lamp elsewhere beside {clue(Number)} would be its
% last, and would leave none of these free.
rule_out(5, label(X,lamp)) :- lacks(Number,1), option(Number,Some), source(C,Some), option(Number,X), not source(C,X),
                              sees(D,X) : source(C,D), not option(Number,D).

% Two numbers face each other where a free cell of one sees a free cell of the other. Such a pair has one lamp at most.
faces(C,Other,D,E) :- option(C,D), sees(D,E), option(Other,E), C < Other, not share(C,Other,_).
tangled(C,Other) :- faces(C,Other,D,E), faces(C,Other,D,F), E != F.
tangled(C,Other) :- faces(C,Other,D,E), faces(C,Other,F,E), D != F.
stretched(C,Other,S+T) :- faces(C,Other,_,_), not tangled(C,Other), spare(C,S), spare(Other,T),
                          #count { D : faces(C,Other,D,_) } = S+T.
paired(C,Other,D; C,Other,E) :- stretched(C,Other,_), faces(C,Other,D,E).
region(cells(paired(C,Other)),D) :- named(cells(paired(C,Other))), paired(C,Other,D).

% Facing numbers: {clue(C)} and {clue(Other)} can together do without only {K} of their free cells. The
% {cells(paired(C,Other))} make {count(K,pair)} in sight of each other, and one cell of a pair stays empty. So all their
% other free cells need lamps.
rule_in(5, label(D,lamp)) :- stretched(C,Other,K), option((C;Other),D), not paired(C,Other,D).

% Facing numbers: {clue(C)} and {clue(Other)} can together do without only {K} of their free cells. The
% {cells(paired(C,Other))} make {count(K,pair)} in sight of each other. So each pair has a lamp, which lights the
% rest of its line.
rule_out(5, label(X,lamp)) :- stretched(C,Other,K), faces(C,Other,D,E), sees(D,X), sees(E,X).

% A lamp in X would bar a cell by shining on it, or by being the last lamp of a number. That may force a lamp in D, for
% a reason that is given in words.
bars(X,D) :- sees(X,D).
bars(X,D) :- lacks(C,1), option(C,X), option(C,D), X != D.
forces(X,D,joined(" ","for",clue(C))) :- spare(C,1), option(C,E), bars(X,E), option(C,D), D != X, not bars(X,D).
forces(X,D,joined(" ","to light",C)) :- sources(C,2..4), source(C,D), source(C,E), bars(X,E), not source(C,X),
                                        not bars(X,D), bars(X,F) : source(C,F), F != D.

% Clash: a lamp in {X} would force one in {D}, {Why}, and one in {E}, {WhyElse}. Those two would shine on each other.
rule_out(7, label(X,lamp)) :- forces(X,D,Why), sees(D,E), D < E, forces(X,E,WhyElse).

% Clash: a lamp in {X} would force one in {D}, {Why}, and one in {E}, {WhyElse}. That would be too many for {clue(C)}.
rule_out(7, label(X,lamp)) :- forces(X,D,Why), option(C,D), lacks(C,1), option(C,E), D < E, forces(X,E,WhyElse).

% Clash: a lamp in {X} would force one in {D}, {Why}. Those two would leave no way to light {C}.
rule_out(7, label(X,lamp)) :- forces(X,D,Why), bars(D,E), source(C,E), not source(C,X), not source(C,D),
                              bars(X,F) : source(C,F), not bars(D,F).

% Clash: a lamp in {X} would force one in {D}, {Why}. Those two would leave too few cells for {clue(C)}.
rule_out(7, label(X,lamp)) :- forces(X,D,Why), bars(D,E), option(C,E), spare(C,S),
                              #count { F : option(C,F), bars(X,F); F : option(C,F), bars(D,F) } > S.
