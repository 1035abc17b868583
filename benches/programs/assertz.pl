% Adding a million facts.
:- dynamic reading/3.

fill(0) :- !.
fill(Id) :-
    Value is Id * 7 mod 1009,
    assertz(reading(Id, sensor, Value)),
    Next is Id - 1,
    fill(Next).

main :-
    fill(1000000),
    predicate_property(reading(_, _, _), number_of_clauses(Count)),
    print(Count), nl.
