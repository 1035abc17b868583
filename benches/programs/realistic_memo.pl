% Dynamic programming, with its results asserted: the ways to make up a sum, and the lengths of Collatz chains.

:- dynamic known_ways/3, known_length/2.

main :-
    ways([50, 20, 10, 5, 2, 1], 6, 15000, Ways),
    aggregate_all(max(Length), ( between(1, 60000, Start), chain(Start, Length) ), Longest),
    print(Ways-Longest), nl.

ways(_, _, 0, 1) :- !.
ways([], _, _, 0) :- !.
ways(_, Kinds, Sum, Ways) :- known_ways(Sum, Kinds, Ways), !.
ways([Coin|Coins], Kinds, Sum, Ways) :-
    Fewer is Kinds - 1, ways(Coins, Fewer, Sum, Without),
    ( Sum >= Coin -> Rest is Sum - Coin, ways([Coin|Coins], Kinds, Rest, With) ; With = 0 ),
    Ways is Without + With,
    assertz(known_ways(Sum, Kinds, Ways)).

chain(1, 1) :- !.
chain(Number, Length) :- known_length(Number, Length), !.
chain(Number, Length) :-
    ( Number mod 2 =:= 0 -> Next is Number // 2 ; Next is 3 * Number + 1 ),
    chain(Next, Shorter), Length is Shorter + 1,
    assertz(known_length(Number, Length)).
