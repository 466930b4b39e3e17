% What every player of Alcazar knows. Only hints read this.

#program lemmas.

% Cells fall off the ends of the path one by one, which those on a closed loop never do.
beside(C,D; D,C) :- edge(C,D).
falls(C) :- loop, C = #min { D : cell(D) }.
falls(C) :- cell(C), Ways = #count { D : beside(C,D) },
            #count { D : beside(C,D), not link(C,D); D : beside(C,D), falls(D) } >= Ways-1.

% No line may close a loop that leaves out some cells.
:- cell(C), not falls(C).

dark((R,C)) :- cell((R,C)), (R+C) \ 2 = 0.
surplus(S) :- S = #sum { 1,C : dark(C); -1,C : cell(C), not dark(C) }.

% On a {chessboard} the path alternates colours, so the numbers of dark and light cells fix the colours of its two ends.
:- surplus(S), not loop, not lone(_), #count { C : leaves(C), dark(C) } != 1+S.
:- surplus(S), not loop, not lone(_), #count { C : leaves(C), not dark(C) } != 1-S.
