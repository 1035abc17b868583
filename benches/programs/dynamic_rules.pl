% Rules in the database: some that stay and are called often, and some that are asserted for one use.
:- dynamic steps/3, fee/2.

steps(1, Count, Count) :- !.
steps(Number, SoFar, Count) :-
    ( Number mod 2 =:= 0 -> Next is Number // 2 ; Next is 3 * Number + 1 ),
    More is SoFar + 1,
    steps(Next, More, Count).

quote(Rate, Fee) :-
    assertz(( fee(Amount, Due) :- Amount > 0, Due is Amount * Rate )),
    fee(12, Fee),
    retract(( fee(_, _) :- _ )).

main :-
    aggregate_all(max(Count), ( between(1, 25000, Start), steps(Start, 0, Count) ), Longest),
    aggregate_all(sum(Fee), ( between(1, 100000, Rate), quote(Rate, Fee) ), Fees),
    print(Longest-Fees), nl.
