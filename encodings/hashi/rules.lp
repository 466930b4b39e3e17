% Hashi: join the islands by straight bridges, across or down, so that every island can be reached from every other. A
% number counts the bridges that end at its island. Two islands have at most two bridges between them. A bridge crosses
% no other bridge and no island.
%
% Input   cell(C)      C = (Row,Column) is a cell
%         clue(C,V)    C is an island, and V is its number, or "?" for an unknown one
% Output  step(C,D,N)  N bridges run between the neighbouring cells C < D
%
% Run     solve export grid.txt --puzzle hashi --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ name     hashiwokakero bridges
%@ clues    1..8 ?
%@ walls    no
%@ lines    2
%@ usual    9x9
%@ draw     grid as nothing
%@ draw     clues 0.. ? as circled
%@ address  numbers hashikake hashi bridges

#defined clue/2.

% Define: where a bridge may go

island(I) :- clue(I,_).
water(C) :- cell(C), not island(C).

after((R,C),right,(R,C+1); (R,C),down,(R+1,C)) :- cell((R,C)).

% The island I looks over the water to the right and downwards, and may see the island J.
sees(I,Way,D) :- island(I), after(I,Way,D).
sees(I,Way,D) :- sees(I,Way,C), water(C), after(C,Way,D).
faces(I,Way,J) :- sees(I,Way,J), island(J).

% Generate

% Two islands are joined by one bridge, by two, or by none.
{ step(I,D,1..2) } 1 :- faces(I,Way,_), after(I,Way,D).

% Define: a bridge goes straight on over the water

step(C,D,N) :- step(B,C,N), water(C), after(B,Way,C), after(C,Way,D).
bridges(I,J,N; J,I,N) :- faces(I,Way,J), after(I,Way,D), step(I,D,N).

reached(I) :- I = #min { J : island(J) }.
reached(J) :- reached(I), bridges(I,J,_).

% Test

% A number counts the bridges of its island.
:- clue(I,V), V != "?", #sum { N,J : bridges(I,J,N) } != V.

% Bridges do not cross.
:- water((R,C)), step((R,C),(R,C+1),_), step((R,C),(R+1,C),_).

% The bridges join all islands.
:- island(I), not reached(I).

% Display

#show step/3.
