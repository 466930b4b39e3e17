% Techniques for lines that never branch. They join points, which are the centres or the corners of cells.
%
% Input    arm(P,Way,M)    the mark M is a line from the point P that goes up (0), right (1), down (2) or left (3)
%          point(P,Place)  P is a point, and a sentence names it as Place
%          terminal(P)     a line ends at P; at any other point it must go on
%          visited(P,Why)  a line must pass through P, for a reason that begins a sentence
% Defines  ahead(P,Way,Q)       Q is the next point that way
%          others(A,B,Way)      Way is neither the way A nor B
%          on(P,Way)            that line is drawn; likewise free(P,Way) if it is open, and shut(P,Way) if it cannot be
%          touched(P)           some line is drawn at P
%          loose(P)             P needs just one more line
%          next_point(E,Way,P)  the loose point E could go on to P
%          piece(E,P)           P lies on the line that ends at the loose point E
%          tip(E,F)             the other end of that line is F

#defined terminal/1. #defined visited/2.

#program techniques.

way(0,-1,0,up; 1,0,1,right; 2,1,0,down; 3,0,-1,left).
ahead((R,C),Way,(R+Down,C+Right)) :- point((R,C),_), way(Way,Down,Right,_).
opposite(Way,(Way+2) \ 4) :- way(Way,_,_,_).
aside(Way,(Way+(1;3)) \ 4) :- way(Way,_,_,_).
others(One,Other,Way) :- One = 0..3, Other = 0..3, Way = 0..3, Way != One, Way != Other.

on(P,Way) :- drawn(M), arm(P,Way,M).
through(P) :- on(P,Way), on(P,Other), Way < Other.
full(P) :- through(P).
full(P) :- on(P,_), terminal(P).
walled(P,Way) :- ahead(P,Way,_), not arm(P,Way,_).
shut(P,Way) :- walled(P,Way).
shut(P,Way) :- ruled_out(M), arm(P,Way,M).

% At a glance, a line neither branches nor runs into a dead end.
ruled_out(M) :- on(P,One), on(P,Other), One < Other, others(One,Other,Way), arm(P,Way,M).
ruled_out(M) :- terminal(P), on(P,One), others(One,_,Way), arm(P,Way,M).
ruled_out(M) :- shut(P,Back), opposite(Back,Way), shut(P,(Way+1) \ 4), shut(P,(Way+3) \ 4), arm(P,Way,M),
                not terminal(P).

free(P,Way) :- arm(P,Way,M), not drawn(M), not ruled_out(M).
touched(P) :- on(P,Way).
loose(P) :- touched(P), not full(P).
loose(P) :- terminal(P), not full(P).
last_way(P,M) :- loose(P), #count { Any : free(P,Any) } = 1, free(P,Way), arm(P,Way,M).
two_ways(P) :- shut(P,One), shut(P,Other), One < Other, not touched(P), not terminal(P).

% One way on: the line at {Place} must go on, and has only one way left.
rule_in(1, M) :- last_way(P,M), not terminal(P), point(P,Place).

% One way out: a line must start at {clue(P)}, and has only one way left.
rule_in(1, M) :- last_way(P,M), terminal(P).

% Two ways: {Why}, and {Place} has only two ways left, one in and one out.
rule_in(1, M) :- two_ways(P), visited(P,Why), free(P,Way), arm(P,Way,M), point(P,Place).

% The pieces of line

leads((R,C),(R+Down,C+Right)) :- on((R,C),Way), way(Way,Down,Right,_).
piece(E,E) :- loose(E).
piece(E,Q) :- piece(E,P), leads(P,Q).
tip(E,F) :- piece(E,F), F != E, not through(F).

next_point((R,C),Way,(R+Down,C+Right)) :- loose((R,C)), free((R,C),Way), way(Way,Down,Right,_).

% The mark M would join two loose ends.
meets(E,Way,F,M) :- next_point(E,Way,F), loose(F), arm(E,Way,M).
