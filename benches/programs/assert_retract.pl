% A counter and a queue kept in the database.
:- dynamic counter/1, job/2.

bump :- retract(counter(Old)), New is Old + 1, assertz(counter(New)).

drain(Sum, Total) :-
    (   retract(job(_, Cost))
    ->  Next is Sum + Cost,
        drain(Next, Total)
    ;   Total = Sum
    ).

main :-
    assertz(counter(0)),
    forall(between(1, 300000, _), bump),
    forall(between(1, 200000, Id), ( Cost is Id mod 17, assertz(job(Id, Cost)) )),
    drain(0, Total),
    counter(Count),
    print(Count-Total), nl.
