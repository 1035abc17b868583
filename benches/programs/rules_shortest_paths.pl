% The shortest paths from 40 places in a network of 3,000, by a table that keeps the least.
:- table distance(_, _, min).
:- dynamic road/3.

distance(From, To, Length) :- road(From, To, Length).
distance(From, To, Length) :- distance(From, Via, Before), road(Via, To, Last), Length is Before + Last.

main :- paths(3000).

paths(Places) :-
    Roads is 4 * Places,
    forall(between(1, Roads, Seed),
           ( From is Seed mod Places, scatter(Seed, Places, To), Length is Seed * 37 mod 89 + 1,
             assertz(road(From, To, Length)) )),
    aggregate_all(sum(Length), ( between(1, 40, From), distance(From, _, Length) ), Total),
    print(Total), nl.

% A number below Limit that depends on Seed alone, and is the same in every Prolog.
scatter(Seed, Limit, Value) :- Value is (Seed * Seed * 7919 + Seed * 104729) mod 1000003 mod Limit.
