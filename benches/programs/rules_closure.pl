% The transitive closure of a sparse graph of 1,200 nodes.
:- table reach/2.
:- dynamic link/2.

reach(From, To) :- link(From, To).
reach(From, To) :- reach(From, Via), link(Via, To).

main :- closure(1200).

closure(Nodes) :-
    Links is 3 * Nodes,
    forall(between(1, Links, Seed), ( From is Seed mod Nodes, scatter(Seed, Nodes, To), assertz(link(From, To)) )),
    aggregate_all(count, reach(_, _), Count),
    print(Count), nl.

% A number below Limit that depends on Seed alone, and is the same in every Prolog.
scatter(Seed, Limit, Value) :- Value is (Seed * Seed * 7919 + Seed * 104729) mod 1000003 mod Limit.
