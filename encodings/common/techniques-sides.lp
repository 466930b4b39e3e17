% Inside and outside. A loop parts the plane in two, so two faces lie on the same side of it just if an even number of
% lines runs between them. A face is a square between four points, and is named after its top left point.
%
% Defines  side_of(Root,F,Odd)  the lines and crosses so far tell that F lies on the same side as Root (0), or not (1)
%          parts(M,F,G)         the line M would run between the faces F and G
%          decided(Root,M,Odd)  so M must be drawn (1), or cannot be (0)

#include "techniques-lines.lp".

#program techniques.

square((R-(0;1),C-(0;1))) :- point((R,C),_).
last_point(Bottom,Right) :- Bottom = #max { R : point((R,_),_) }, Right = #max { C : point((_,C),_) }.
on_map((0..Bottom-1,0..Right-1)) :- last_point(Bottom,Right).
face(F,F) :- on_map(F).
face(F,outside) :- square(F), not on_map(F).

borders((R,C),1,F,G) :- point((R,C),_), face((R-1,C),F), face((R,C),G).
borders((R,C),2,F,G) :- point((R,C),_), face((R,C-1),F), face((R,C),G).
parts(M,F,G) :- borders(P,Way,F,G), arm(P,Way,M).

known(F,G,1; G,F,1) :- borders(P,Way,F,G), on(P,Way).
known(F,G,0; G,F,0) :- borders(P,Way,F,G), shut(P,Way).

% Each group of related faces is told from its least face. The outside is less than any other.
follows(F) :- known(F,G,_), G < F.
related(F,F,0) :- known(F,_,_), not follows(F).
related(Start,G,Odd^More) :- related(Start,F,Odd), known(F,G,More), G > Start.
second(Start) :- related(Start,Start,0), related(Lesser,Start,_), Lesser < Start.
side_of(Root,F,Odd) :- related(Root,F,Odd), not second(Root).

decided(Root,M,One^Other) :- open(M), parts(M,F,G), side_of(Root,F,One), side_of(Root,G,Other).
