% What most settings need.
%
% Input    image(C,D)  with --symmetry, C and D are each other's images
%          marked(C)   C holds something that its image must hold too, such as a clue
% Defines  abuts(C,D)  the cells C and D share a side
%          harder      a medium or a hard puzzle is wanted
%          gentler     an easy or a medium puzzle is wanted
%          plain       neither a level nor a symmetry is wanted, so the search has time for a stricter look

#program answer.

abuts((R,C),D) :- cell((R,C)), D = (R-1,C; R+1,C; R,C-1; R,C+1), cell(D).
harder :- difficulty((medium;hard)).
gentler :- difficulty((easy;medium)).
plain :- not difficulty(_), not image(_,_).

:- image(C,D), marked(C), not marked(D).
