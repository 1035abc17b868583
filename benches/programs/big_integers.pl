% Factorials, Fibonacci numbers and a modular generator beyond 64 bits.
factorial(0, Product, Product) :- !.
factorial(Number, SoFar, Product) :- Next is SoFar * Number, Less is Number - 1, factorial(Less, Next, Product).

fibonacci(0, Current, _, Current) :- !.
fibonacci(Steps, Current, Next, Result) :- Sum is Current + Next, Less is Steps - 1, fibonacci(Less, Next, Sum, Result).

generate(0, State, State) :- !.
generate(Steps, State, Last) :-
    Next is (State * 6364136223846793005 + 1442695040888963407) mod 18446744073709551616,
    Less is Steps - 1,
    generate(Less, Next, Last).

main :-
    factorial(12000, 1, Factorial),
    fibonacci(100000, 0, 1, Fibonacci),
    generate(500000, 1, State),
    Digest is (Factorial + Fibonacci + State) mod 1000000007,
    print(Digest), nl.
