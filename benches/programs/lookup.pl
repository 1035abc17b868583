% Finding facts by each of their arguments.
:- dynamic part/3.

probe(0, Sum, Sum) :- !.
probe(Step, Sum, Total) :-
    Id is Step * 7919 mod 100000 + 1,
    part(Id, Serial, _),
    part(_, Serial, Code),
    part(Found, _, Code),
    !,
    NextSum is Sum + Found,
    NextStep is Step - 1,
    probe(NextStep, NextSum, Total).

main :-
    forall(between(1, 100000, Id),
           ( Serial is Id * 3 + 1, atom_concat(code, Id, Code), assertz(part(Id, Serial, Code)) )),
    probe(700000, 0, Total),
    print(Total), nl.
