% How Tapa is drawn: the numbers of a clue share its cell. This is read with rules.lp.

#program drawing.

% Of so many numbers, the K-th smallest stands at this point and in this size.
seat(2,0,(-19,-16),44; 2,1,(19,16),44).
seat(3,0,(-23,-19),38; 3,1,(23,-19),38; 3,2,(0,21),38).
seat(4,0,(0,-26),34; 4,1,(-27,0),34; 4,2,(27,0),34; 4,3,(0,26),34).

numbers(V,Count) :- clue(_,V), Count = #count { K : number(V,K,_) }.
rank(V,K,Rank)   :- number(V,K,N), Rank = #count { J : number(V,J,M), (M,J) < (N,K) }.

look(clue(V),text(N,Size,Point)) :- numbers(V,Count), number(V,K,N), rank(V,K,Rank), seat(Count,Rank,Point,Size).
