% Andersen's points-to analysis, with fields, of a made-up program.
:- table points/2, holds/3.
:- dynamic new/2, copy/2, load/3, store/3.

points(Variable, Object) :- new(Variable, Object).
points(Variable, Object) :- copy(Variable, Source), points(Source, Object).
points(Variable, Object) :- load(Variable, Base, Field), points(Base, Holder), holds(Holder, Field, Object).

holds(Holder, Field, Object) :- store(Base, Field, Source), points(Base, Holder), points(Source, Object).

main :- analyse(2500).

analyse(Variables) :-
    Statements is 5 * Variables // 2,
    forall(between(1, Statements, Seed), ( statement(Seed, Variables, Fact), assertz(Fact) )),
    aggregate_all(count, ( between(1, Variables, Variable), points(Variable, _) ), Count),
    print(Count), nl.

statement(Seed, Variables, Fact) :-
    scatter(Seed, Variables, Left),
    Other is Seed + 50000, scatter(Other, Variables, Right),
    Field is Seed // 20 mod 200,
    Kind is Seed mod 20,
    (   Kind < 3 -> Object is Seed // 20 mod 30, Fact = new(Left, Object)
    ;   Kind < 14 -> Fact = copy(Left, Right)
    ;   Kind < 17 -> Fact = load(Left, Right, Field)
    ;   Fact = store(Left, Field, Right)
    ).

% A number below Limit that depends on Seed alone, and is the same in every Prolog.
scatter(Seed, Limit, Value) :- Value is (Seed * Seed * 7919 + Seed * 104729) mod 1000003 mod Limit.
