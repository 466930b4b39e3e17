% A half-played puzzle, as techniques see it. A mark is an atom of the answer, such as label((0,2),7) or shaded((3,1)).
% Every file of techniques gets these rules without including them.
%
% Input    mark(M)       the rules allow the mark M somewhere; a line joins two cells C < D
%          drawn(M)      M is on the board
%          ruled_out(M)  M is known to be wrong
%          rating        the puzzle is solved only to rate it, so no step is told
% Defines  could(M)      M is not ruled out, and may be drawn already
%          open(M)       M is neither drawn nor ruled out
%
% Techniques add rules of their own for drawn/1 and ruled_out/1, to say what a player sees at a glance.

#defined mark/1. #defined drawn/1. #defined ruled_out/1. #defined named/1. #defined region/2. #defined item/2.
#defined rating/0.

#program techniques.

could(M) :- mark(M), not ruled_out(M).
open(M) :- could(M), not drawn(M).

% A cell holds one label.
ruled_out(label(C,Other)) :- drawn(label(C,V)), mark(label(C,Other)), Other != V.

% Of parallel lines, step(C,D,N) stands for N or more.
drawn(step(C,D,N-1)) :- drawn(step(C,D,N)), N > 1.
ruled_out(step(C,D,N+1)) :- ruled_out(step(C,D,N)), mark(step(C,D,N+1)).
