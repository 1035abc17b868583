% Goals that are built while the program runs: conjunctions and disjunctions given to forall/2, \+ and call/1.
is_prime(Number) :-
    Root is truncate(sqrt(Number)),
    forall(between(2, Root, Divisor), ( Rest is Number mod Divisor, Rest > 0 )).

holds(Condition) :- call(Condition).

is_leap(Year) :- holds(( Year mod 4 =:= 0, ( Year mod 100 =\= 0 -> true ; Year mod 400 =:= 0 ) )).

main :-
    aggregate_all(count, ( between(2, 60000, Number), is_prime(Number) ), Primes),
    aggregate_all(count, ( between(1, 400000, Year), is_leap(Year) ), LeapYears),
    print(Primes-LeapYears), nl.
