% The transitive closure of a graph of 1,000 nodes, by left recursion.
:- table reach/2.
:- dynamic link/2.

reach(From, To) :- reach(From, Via), link(Via, To).
reach(From, To) :- link(From, To).

main :-
    forall(( between(1, 1000, From), member(Factor, [7, 31]) ),
           ( To is (From * Factor + 3) mod 1000 + 1, assertz(link(From, To)) )),
    aggregate_all(count, reach(_, _), Count),
    print(Count), nl.
