% What players of Tents know. A cell is free if it could still get a tent, and is grass if it cannot.

#program techniques.

tree(T) :- clue(T,x).
tent(C) :- drawn(label(C,tent)).
touch((R,C),(R+Y,C+X)) :- site(_,(R,C)), Y = -1..1, X = -1..1, (Y,X) != (0,0), site(_,(R+Y,C+X)).

% The cell C is at the place I of a row or a column.
at(row(R),C,(R,C); column(C),R,(R,C)) :- site(_,(R,C)).
total(row(R),N)    :- outside_clue(left,R,N).
total(column(C),N) :- outside_clue(top,C,N).
lacks(Line,N-K) :- total(Line,N), K = #count { C : tent(C), at(Line,_,C) }.

% Players tie a tent to its tree as soon as either has no other choice. The tree T cannot have a tent in C if
% parted(T,C).
tied(T,C) :- tent(C), site(T,C), parted(Other,C) : site(Other,C), Other != T.
tied(T,C) :- tent(C), site(T,C), parted(T,Other) : site(T,Other), Other != C.
parted(T,C) :- site(T,C), ruled_out(label(C,tent)).
parted(T,C) :- site(T,C), tied(T,Other), Other != C.
parted(T,C) :- site(T,C), tied(Other,C), Other != T.

% At a glance, a cell is grass if it touches a tent, if its line has its tents, or if no tree beside it needs a tent.
ruled_out(label(D,tent)) :- tent(C), touch(C,D).
ruled_out(label(C,tent)) :- lacks(Line,0), at(Line,_,C), not tent(C).
ruled_out(label(C,tent)) :- mark(label(C,tent)), parted(T,C) : site(T,C).

free(C) :- open(label(C,tent)).
free(Line,I) :- free(C), at(Line,I,C).
option(T,C) :- site(T,C), not parted(T,C).
waiting(T) :- tree(T), not tent(C) : option(T,C).

% Last cells: {Line} still needs {count(K,tent)}, and has only {count(K,"free cell")}.
rule_in(1, label(C,tent)) :- lacks(Line,K), K > 0, #count { I : free(Line,I) } = K, at(Line,_,C).

% Last site: the tree at {T} needs a tent, and has only one free cell beside it.
rule_in(1, label(C,tent)) :- waiting(T), option(T,C), #count { D : option(T,D) } = 1, not tent(D) : site(T,D).

% Last site: the tree at {T} needs a tent of its own, as any beside it belongs to another tree. It has only one free
% cell.
rule_in(2, label(C,tent)) :- waiting(T), option(T,C), #count { D : option(T,D) } = 1.

% A strip is a line, or two side by side. Tents in a strip cannot stand at neighbouring places, so a stretch of free
% places holds a tent at every other one at most.
in_strip(Line,Line) :- total(Line,_).
in_strip(rows(R,R+1),row(R..R+1)) :- total(row(R),_), total(row(R+1),_).
in_strip(columns(C,C+1),column(C..C+1)) :- total(column(C),_), total(column(C+1),_).
across(rows(R,S),column) :- in_strip(rows(R,S),_).
across(columns(C,D),row) :- in_strip(columns(C,D),_).
wants(S,Sum) :- in_strip(S,_), Sum = #sum { K,Line : in_strip(S,Line), lacks(Line,K) }, Sum > 0.
spot(S,I,C) :- wants(S,_), in_strip(S,Line), at(Line,I,C), free(C).
since(S,I,I) :- spot(S,I,_), not spot(S,I-1,_).
since(S,From,I+1) :- since(S,From,I), spot(S,I+1,_).
stretch(S,From,To) :- since(S,From,To), not spot(S,To+1,_).
capacity(S,Sum) :- wants(S,_), Sum = #sum { (To-From+2)/2,From : stretch(S,From,To) }.
packed(S,K) :- wants(S,K), capacity(S,K).
region(cells(free(S)),C) :- named(cells(free(S))), spot(S,_,C).

% In a packed strip, each block has one tent. A block is one place of an odd stretch, or two places of an even one.
block(S,I,C) :- packed(S,_), stretch(S,From,To), I = From..To, (I-From) \ 2 = 0, spot(S,I..I+(To-From)\2,C).
alone(S,C) :- block(S,I,C), #count { D : block(S,I,D) } = 1.
hits_block(S,X) :- block(S,I,C), touch(C,X), touch(D,X) : block(S,I,D).

% Packed line: {Line} still needs {count(K,tent)}, and no more than {K} fit into the free {cells(free(Line))} without
% touching. So each stretch of odd length, even a single cell, has a tent in its first cell and in every second one.
rule_in(2, label(C,tent)) :- total(Line,_), packed(Line,K), alone(Line,C).

% Packed line: {Line} still needs {count(K,tent)}, and no more than {K} fit into the free {cells(free(Line))} without
% touching. So each stretch is as full as it can be, and a cell that must then touch one of its tents is grass.
rule_out(3, label(X,tent)) :- total(Line,_), packed(Line,K), hits_block(Line,X).

region(cells(options(T)),C) :- named(cells(options(T))), option(T,C).

% Crowded tree: the tree at {T} must have its tent in one of the {cells(options(T))}. A cell that touches them all is
% grass.
rule_out(3, label(X,tent)) :- waiting(T), option(T,C), touch(C,X), touch(D,X) : option(T,D).

% A line has room for one tent fewer if it loses the cell C, which is first, third, ... in a stretch of odd length.
key(Line,C,From) :- total(Line,_), stretch(Line,From,To), (To-From) \ 2 = 0, I = From..To, (I-From) \ 2 = 0,
                    spot(Line,I,C).

% One to spare: {Line} still needs {count(K,tent)} in the free {cells(free(Line))}. Without {C} and {D}, only {K-1}
% would fit. So one of those two has a tent, and a cell that touches both is grass.
rule_out(4, label(X,tent)) :- wants(Line,K), capacity(Line,K+1), key(Line,C,From), key(Line,D,Other), From < Other,
                              touch(C,X), touch(D,X).

% Trees and lines

confined(S,T) :- spot(S,_,C), option(T,C), waiting(T), spot(S,_,D) : option(T,D).
supplies(S,T) :- spot(S,_,C), option(T,C).
item(confined(S),T) :- named(confined(S)), confined(S,T).
item(suppliers(S),T) :- named(suppliers(S)), supplies(S,T).

% Confined trees: the {plural(K,tree,trees)} at {all(confined(S))} can have {plural(K,"a tent",tents)} only in {S},
% where only {K} more may stand. So any cell there that only other trees could use is grass.
rule_out(4, label(C,tent)) :- wants(S,K), #count { T : confined(S,T) } = K, spot(S,_,C),
                              not confined(S,T) : option(T,C).

% Few trees: {count(K,"more tent")} must stand in {S}, and only the {plural(K,tree,trees)} at {all(suppliers(S))} can
% have one there. So any cell elsewhere that no other tree could use is grass.
rule_out(7, label(C,tent)) :- wants(S,K), #count { T : supplies(S,T) } = K, supplies(S,Some), option(Some,C),
                              not spot(S,_,C), supplies(S,T) : option(T,C).

% Packed pair: {S} still need {count(K,tent)} together, and no more than {K} fit into the free {cells(free(S))} without
% touching, as two {Across}s side by side hold one at most. So a stretch of 1, 3 or more such {Across}s has a tent in
% its first, third and so on. If that {Across} has only one free cell, the tent stands there.
rule_in(7, label(C,tent)) :- packed(S,K), alone(S,C), across(S,Across).

% Packed pair: {S} still need {count(K,tent)} together, and no more than {K} fit into the free {cells(free(S))} without
% touching. So each stretch is as full as it can be, and a cell that must then touch one of its tents is grass.
rule_out(7, label(X,tent)) :- packed(S,K), not total(S,_), hits_block(S,X).

% A tent in X would bar the cell C by touching it, by completing their line, or by taking the only tree that C has.
bars(X,C) :- free(X), touch(X,C), free(C).
bars(X,C) :- lacks(Line,1), spot(Line,_,X), spot(Line,_,C), X != C.
only_tree(T,C) :- free(C), option(T,C), #count { Any : option(Any,C) } = 1.
bars(X,C) :- only_tree(T,X), only_tree(T,C), X != C.

% Stranded tree: the tree at {T} must have its tent in one of the {cells(options(T))}. A tent in {X} would leave it none
% of them, by touching them or by being the last of their row or column.
rule_out(8, label(X,tent)) :- waiting(T), option(T,C), bars(X,C), not option(T,X), bars(X,D) : option(T,D).

pressed(Line,X) :- total(Line,_), wants(Line,K), capacity(Line,K..K+1), spot(Line,_,C), bars(X,C).
left(Line,X,I) :- pressed(Line,X), spot(Line,I,C), not bars(X,C).
left_since(Line,X,I,I) :- left(Line,X,I), not left(Line,X,I-1).
left_since(Line,X,From,I+1) :- left_since(Line,X,From,I), left(Line,X,I+1).

% Short line: {Line} still needs {count(K,tent)} in the free {cells(free(Line))}. A tent in {X} would leave room for
% fewer, by touching some, by taking their only tree, or by being the last of their row or column.
rule_out(8, label(X,tent)) :- pressed(Line,X), wants(Line,K),
                              #count { I : left_since(Line,X,From,I), (I-From) \ 2 = 0 } < K.
