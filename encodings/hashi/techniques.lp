% What players of Hashi know: how many bridges an island's neighbours can give, and that no group may be cut off.

#program techniques.

% Bridges between the islands I and J are marks on all the sides that they cross.
crossing(I,J,C,D; J,I,C,D) :- faces(I,Way,J), sees(I,Way,D), after(C,Way,D).
neighbour(I,J) :- crossing(I,J,_,_).
bridge(I,J,K,step(C,D,K)) :- crossing(I,J,C,D), K = 1..2.
over(I,J,C,Way) :- faces(I,Way,J), sees(I,Way,C), water(C).
crosses(I,J,P,Q; P,Q,I,J) :- over(I,J,C,right), over(P,Q,C,down).
number(I,N) :- clue(I,N), N != "?".

has(I,J,K) :- drawn(M), bridge(I,J,K,M).
built(I,J,K) :- neighbour(I,J), K = #count { Any : has(I,J,Any) }.
to_go(I,N-K) :- number(I,N), K = #count { J,Any : has(I,J,Any) }.

% At a glance, bridges do not cross, and an island gets no more than its number.
closed(I,J,1) :- has(P,Q,1), crosses(P,Q,I,J).
closed(I,J,K+More+1) :- to_go(I,More), More < 2, built(I,J,K).
closed(I,J,K) :- ruled_out(M), bridge(I,J,K,M).
ruled_out(M) :- closed(I,J,K), bridge(I,J,K,M).

% So many more bridges can go from I to J.
room(I,J,Most-K) :- built(I,J,K), Most = #count { Any : bridge(I,J,Any,M), could(M) }.
all_room(I,Sum) :- to_go(I,More), More > 0, Sum = #sum { K,J : room(I,J,K) }.
region(islands(open_to(I)),J) :- named(islands(open_to(I))), room(I,J,K), K > 0.

% Whole bridge: a bridge from {clue(I)} runs on to the next island.
rule_in(1, M) :- has(I,J,K), I < J, bridge(I,J,K,M).

% One neighbour: {clue(I)} needs {count(More,more_bridge)}, and only one island is left that can take any.
rule_in(1, M) :- to_go(I,More), More > 0, #count { Any : room(I,Any,1..2) } = 1, room(I,J,1..2), built(I,J,K),
                 bridge(I,J,K+More,M).

% Just enough neighbours: {clue(I)} needs {More} more bridges, and the {islands(open_to(I))} can take only {More} from
% it in all. So it gives each as many as it can.
rule_in(1, M) :- all_room(I,More), to_go(I,More), #count { Any : room(I,Any,1..2) } > 1, room(I,J,Room), Room > 0,
                 built(I,J,K), bridge(I,J,K+Room,M).

% One to spare: {clue(I)} needs {count(More,more_bridge)}, and the {islands(open_to(I))} can take {More+1} from it in
% all. It can do without just one, so each island that has room for two gets at least one.
rule_in(2, M) :- all_room(I,More+1), to_go(I,More), room(I,J,2), bridge(I,J,1,M).

% Groups of islands that are joined already. Each is named after its first island.
follower(J) :- has(I,J,1), I < J.
linked(I,I) :- island(I), not follower(I).
linked(First,J) :- linked(First,I), has(I,J,1), J > First.
second(I) :- linked(I,I), linked(First,I), First < I.
group(First,I) :- linked(First,I), not second(First).
groups(K) :- K = #count { First : group(First,First) }.
vague(First) :- group(First,I), not number(I,_).
demand(First,Sum) :- group(First,First), not vague(First), Sum = #sum { More,I : group(First,I), to_go(I,More) }.
region(group(First),I) :- named(group(First)), group(First,I).
region(islands(both(One,Other)),I) :- named(islands(both(One,Other))), group((One;Other),I).

% With K bridges between I and J, their groups would have all that they need, and be cut off from the rest.
cuts_off(I,J,Had+K,both(One,Other)) :- room(I,J,Room), K = 1..Room, group(One,I), demand(One,K), group(Other,J),
                                       One != Other, demand(Other,K), built(I,J,Had), groups(Count), Count > 2.
cuts_off(I,J,Had+K,both(One,One)) :- room(I,J,Room), K = 1..Room, group(One,I), group(One,J), demand(One,2*K),
                                     built(I,J,Had), groups(Count), Count > 1.
alone(I) :- group(I,I), not has(I,_,_).

% Isolation: {count(K,bridge)} between {clue(I)} and {clue(J)} would complete both, and cut them off from the rest. So
% the first needs a bridge to its one other neighbour.
rule_in(3, M) :- cuts_off(I,J,K,_), alone(I), alone(J), #count { Any : room(I,Any,1..2) } = 2, room(I,L,1..2), L != J,
                 bridge(I,L,1,M).

% Isolation: {count(K,bridge)} between {clue(I)} and {clue(J)} would complete both, and cut them off from the rest.
rule_out(3, M) :- cuts_off(I,J,K,_), alone(I), alone(J), I < J, bridge(I,J,K,M).

way_out(First,I,J) :- group(First,I), room(I,J,1..2), not group(First,J).

% One way out: {group(First)} must be joined to the other islands, and only one bridge can still leave it.
rule_in(7, M) :- way_out(First,I,J), #count { P,Q : way_out(First,P,Q) } = 1, bridge(I,J,1,M).

% Closed group: {count(K,bridge)} between {clue(I)} and {clue(J)} would complete all the {islands(Both)}, and cut them
% off from the rest.
rule_out(4, M) :- cuts_off(I,J,K,Both), I < J, bridge(I,J,K,M).

% Without J, the island I would have to give all its other neighbours as much as they can take.
needs_the_rest(I,J) :- room(I,J,Room), Room > 0, not has(I,J,1), all_room(I,Sum), to_go(I,Sum-Room).
gathers(I,J,First) :- needs_the_rest(I,J), group(First,I).
gathers(I,J,First) :- needs_the_rest(I,J), room(I,L,1..2), L != J, group(First,L).
region(islands(without(I,J)),L) :- named(islands(without(I,J))), gathers(I,J,First), group(First,L).

% Isolation: without a bridge to {clue(J)}, {clue(I)} would have to give its other neighbours all that they can take.
% That would complete the {islands(without(I,J))}, and cut them off.
rule_in(7, M) :- needs_the_rest(I,J), to_go(I,More), group(Far,J), not gathers(I,J,Far),
                 not vague(First) : gathers(I,J,First);
                 #sum { Sum,First : gathers(I,J,First), demand(First,Sum) } = 2*More, bridge(I,J,1,M).

% What one more bridge would take from the island L: those that it crosses, and what its own ends then lack room for.
loses(I,J,L,To,Room) :- room(I,J,1..2), not has(I,J,1), crosses(I,J,P,Q), (L,To) = (P,Q; Q,P), room(L,To,Room),
                        Room > 0.
loses(I,J,L,End,Room-More+1) :- room(I,J,1..2), I < J, End = (I;J), to_go(End,More), room(End,L,Room), L != I, L != J,
                                Room >= More.

% Starved island: another bridge between {clue(I)} and {clue(J)} would leave {clue(L)} too few neighbours for its
% number.
rule_out(8, M) :- loses(I,J,L,_,_), to_go(L,More), all_room(L,Sum),
                  #sum { Lost,To : loses(I,J,L,To,Lost) } > Sum - More,
                  built(I,J,K), bridge(I,J,K+1,M).
