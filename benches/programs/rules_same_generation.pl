% Who is of the same generation, among twelve generations of 250 people with two parents each.
:- table same/2.
:- dynamic parent/2, person/1.

same(One, One) :- person(One).
same(One, Other) :- parent(Above, One), same(Above, Beside), parent(Beside, Other).

main :- generations(12).

generations(Count) :-
    Last is Count * 250 - 1,
    forall(between(0, Last, Person), assertz(person(Person))),
    forall(( between(250, Last, Child), between(0, 1, Side) ),
           ( Seed is 2 * Child + Side, scatter(Seed, 250, Place),
             Parent is (Child // 250 - 1) * 250 + Place, assertz(parent(Parent, Child)) )),
    aggregate_all(count, same(_, _), Pairs),
    print(Pairs), nl.

% A number below Limit that depends on Seed alone, and is the same in every Prolog.
scatter(Seed, Limit, Value) :- Value is (Seed * Seed * 7919 + Seed * 104729) mod 1000003 mod Limit.
