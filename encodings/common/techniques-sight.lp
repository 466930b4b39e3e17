% Techniques for numbers that count the unshaded cells which they see along their row and column, their own included.
%
% Defines  seen(C,Way,K)  the number in C already sees K cells to the n, s, e or w
%          slack(C,K)     it must see K more in all
%          ahead(C,Way,K,D)  the cell D lies K steps from it in that direction

#program techniques.

view(C,N) :- clue(C,N), N != "?".
bearing(n,"upwards"; s,"downwards"; e,"to the right"; w,"to the left").
ahead(C,Way,0,C) :- view(C,_), compass(Way,_,_).
ahead(C,Way,K+1,(R+Down,D+Right)) :-
    ahead(C,Way,K,(R,D)), compass(Way,Down,Right), cell((R+Down,D+Right)), view(C,N), K < N.

% An arm is the view in one direction. It may have K cells if none of them is shaded, and the next one could be.
clear(C,Way,0) :- view(C,_), compass(Way,_,_).
clear(C,Way,K+1) :- clear(C,Way,K), ahead(C,Way,K+1,D), not drawn(shaded(D)).
arm(C,Way,K) :- clear(C,Way,K), could(shaded(D)) : ahead(C,Way,K+1,D).
seen(C,Way,K)    :- clear(C,Way,0), K = #min { L : arm(C,Way,L) }.
longest(C,Way,K) :- clear(C,Way,0), K = #max { L : arm(C,Way,L) }.
slack(C,N-1-K) :- view(C,N), K = #sum { L,Way : seen(C,Way,L) }.
end(C,Way,D) :- seen(C,Way,K), ahead(C,Way,K+1,D), open(shaded(D)).

region(cells(seen(C)),D)  :- named(cells(seen(C))), seen(C,Way,K), ahead(C,Way,0..K,D).
region(cells(reach(C)),D) :- named(cells(reach(C))), clear(C,Way,K), ahead(C,Way,K,D), view(C,N), K < N.

% Seen enough: {clue(C)} sees the {cells(seen(C))} already, so its view ends there.
rule_in(1, shaded(D)) :- slack(C,0), end(C,_,D).

region(cells(behind(C,Way,From,To)),D) :- named(cells(behind(C,Way,From,To))), ahead(C,Way,From..To,D).

% Too far: {clue(C)} sees the {cells(seen(C))}, and needs {K} more. If {D} stayed unshaded, it would see at least {More}
% more, since the {cells(behind(C,Way,L+2,Next))} behind it are unshaded.
rule_in(2, shaded(D)) :- slack(C,K), K > 0, end(C,Way,D), seen(C,Way,L), Next = #min { M : arm(C,Way,M), M > L },
                         arm(C,Way,Next), More = Next-L, More > K.

elsewhere(C,Way,K) :- end(C,Way,_), K = #sum { L,Other : longest(C,Other,L), Other != Way }.
one_way(C,Way) :- end(C,Way,_), not end(C,Other,_) : compass(Other,_,_), Other != Way.

% One way left: {clue(C)} sees the {cells(seen(C))}, and can see further only {Towards}. It needs {K} more there, and
% then its view ends.
rule_in(2, shaded(D)) :- one_way(C,Way), bearing(Way,Towards), slack(C,K), seen(C,Way,L), ahead(C,Way,L+K+1,D).
rule_out(2, shaded(D)) :- one_way(C,Way), bearing(Way,Towards), slack(C,K), seen(C,Way,L), ahead(C,Way,L+1..L+K,D).

% Must reach: {clue(C)} can see at most {count(K,"other cell")} in three directions, so it sees at least {N-1-K}
% {Towards}.
rule_out(3, shaded(D)) :- elsewhere(C,Way,K), bearing(Way,Towards), view(C,N), ahead(C,Way,1..N-1-K,D).

% A span is the two arms along a row or a column. It adds up if the other two arms can make up the number.
axis(row,w,e; column,n,s).
span(C,Axis,A,B) :- view(C,N), axis(Axis,Back,Forth), arm(C,Back,A), arm(C,Forth,B), A + B < N.
span_size(C,Axis,A+B) :- span(C,Axis,A,B).
adds_up(C,Axis,A,B) :- span(C,Axis,A,B), view(C,N), span_size(C,Other,N-1-A-B), Other != Axis.
summed(C,Back,A; C,Forth,B) :- adds_up(C,Axis,A,B), axis(Axis,Back,Forth).
item(summed(C,Way),K) :- named(summed(C,Way)), summed(C,Way,K).

% Adding up: the view of {clue(C)} can end only at a cell that may be shaded. Within the {cells(reach(C))}, its four
% directions add up only if it sees {any(summed(C,Way))} {Towards}.
rule_out(4, shaded(D)) :- end(C,Way,_), bearing(Way,Towards), ahead(C,Way,K,D), K > 0, K <= L : summed(C,Way,L).
rule_in(4, shaded(D)) :- end(C,Way,_), bearing(Way,Towards), summed(C,Way,K), ahead(C,Way,K+1,D),
                             K = L : summed(C,Way,L).

% Two numbers that see each other have the same span along their line.
faces(C,Axis,K,Other)  :- axis(Axis,_,Forth), ahead(C,Forth,K,Other), K > 0, view(Other,_).
faces(C,Axis,-K,Other) :- axis(Axis,Back,_), ahead(C,Back,K,Other), K > 0, view(Other,_).
shares(C,Other,Axis,A,B) :- faces(C,Axis,K,Other), adds_up(C,Axis,A,B), not -A <= K <= B.
shares(C,Other,Axis,A,B) :- faces(C,Axis,K,Other), adds_up(C,Axis,A,B), adds_up(Other,Axis,A+K,B-K).
hinders(C,Other,Axis) :- faces(C,Axis,_,Other), adds_up(C,Axis,A,B), not shares(C,Other,Axis,A,B).
left_over(C,Other,Axis,A,B) :- hinders(C,Other,Axis), shares(C,Other,Axis,A,B).
left_over(C,Other,Across,A,B) :- hinders(C,Other,Axis), shares(C,Other,Axis,E,F), view(C,N),
                                 adds_up(C,Across,A,B), Across != Axis, A + B + E + F = N-1.
agreed(C,Other,Back,A; C,Other,Forth,B) :- left_over(C,Other,Axis,A,B), axis(Axis,Back,Forth).
item(agreed(C,Other,Way),K) :- named(agreed(C,Other,Way)), agreed(C,Other,Way,K).

% Facing numbers: {clue(C)} may see {clue(Other)} only if both numbers still add up, as they then see the same cells
% along their line. That leaves the first a view of {any(agreed(C,Other,Way))} {Towards}, and a shaded cell or the edge
% must end it.
rule_out(5, shaded(D)) :- hinders(C,Other,_), end(C,Way,_), bearing(Way,Towards), ahead(C,Way,K,D), K > 0,
                          K <= L : agreed(C,Other,Way,L).
rule_in(5, shaded(D)) :- agreed(C,Other,Way,K), bearing(Way,Towards), ahead(C,Way,K+1,D),
                             K = L : agreed(C,Other,Way,L).
