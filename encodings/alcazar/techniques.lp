% What players of Alcazar know: cells with few ways, that no loop may close, and what the colours say of the doors.

#include "common/techniques-closing.lp".
#include "common/techniques-steps.lp".

#program techniques.

visited(C,"every cell must be visited") :- cell(C), not lone(C).
never_closes :- not loop.

% These techniques find all that follows from one rule, so a puzzle that needs more is hard.
thorough.

% A rating tells no step, so it takes the plainest all at once: a cell that has only two ways left uses both.
drawn(M) :- rating, visited(C,_), shut(C,One), shut(C,Other), One < Other, others(One,Other,Way), arm(C,Way,M).

% The doors

door_step(C,M) :- door(C), arm(C,Way,M), ahead(C,Way,Outside), not cell(Outside), not lone(_).
taken(C) :- door_step(C,M), drawn(M).
usable(C) :- door_step(C,M), not ruled_out(M).
region(doors(usable),M) :- named(doors(usable)), door_step(_,M), could(M).

% At a glance, the path takes no third door.
ruled_out(M) :- taken(One), taken(Other), One < Other, door_step(C,M), C != One, C != Other.

% Two doors: the path needs two doors, and only the {doors(usable)} are left.
rule_in(2, M) :- door_step(_,M), #count { C : usable(C) } = 2.

% A piece of path that comes from a door. It must not reach another door before every cell is visited.
outside(Outside) :- door_step(C,M), arm(C,Way,M), ahead(C,Way,Outside).
from_door(E) :- tip(E,Outside), outside(Outside).
cells_of(E,K) :- from_door(E), K = #count { C : piece(E,C), not outside(C) }.
all_cells(K) :- K = #count { C : cell(C) }.
ends_early(E,F,M) :- meets(E,_,F,M), cells_of(E,K), cells_of(F,L), all_cells(All), K+L < All.
exits_early(E,M) :- cells_of(E,K), all_cells(All), K < All, door_step(E,M), not ruled_out(M).

% Not yet: {line(E)} and {line(F)} both come from a door. If they met now, the path would miss the other cells. So the
% end at {E} has only one way left.
rule_in(2, M) :- ends_early(E,F,Shut), #count { Any : free(E,Any) } = 2, free(E,Way), arm(E,Way,M), M != Shut.

% Not yet: {line(E)} and {line(F)} both come from a door. If they met now, the path would miss the other cells.
rule_out(2, M) :- ends_early(E,F,M), E < F.

% Not yet: {line(E)} comes from a door. If it left by another now, the path would miss the other cells.
rule_out(2, M) :- exits_early(E,M).

% The colours. The path alternates, so the surplus of dark cells says how many of its two ends are dark.
colour((R,C),dark) :- cell((R,C)), (R+C) \ 2 = 0.
colour(C,light) :- cell(C), not colour(C,dark).
tally(Colour,K) :- Colour = (dark;light), K = #count { C : colour(C,Colour) }.
ends(dark,1+Dark-Light; light,1+Light-Dark) :- tally(dark,Dark), tally(light,Light), not loop.
door_colour(C,Colour) :- door_step(C,_), colour(C,Colour).
has_ends(Colour,K) :- ends(Colour,_), K = #count { C : taken(C), door_colour(C,Colour) }.
census(joined(" ","on a",chessboard,"the path alternates colours. There are",Dark,"dark and",Light,"light cells")) :-
    tally(dark,Dark), tally(light,Light).
region(doors(of(Colour)),M) :- named(doors(of(Colour))), door_step(C,M), door_colour(C,Colour), could(M).

% Colours: {Census}, so {K} of its two ends {plural(K,is,are)} {Colour}. It needs all the {Colour} {doors(of(Colour))}.
rule_in(3, M) :- ends(Colour,K), #count { C : usable(C), door_colour(C,Colour) } = K, door_step(D,M),
                 door_colour(D,Colour), census(Census).

% Colours: {Census}, so {K} of its two ends {plural(K,is,are)} {Colour}. It can take no further one of the {Colour}
% {doors(of(Colour))}.
rule_out(3, M) :- ends(Colour,K), has_ends(Colour,K), door_step(C,M), door_colour(C,Colour), census(Census).
