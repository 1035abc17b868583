% The edit distance of two texts of 450 letters: many tables with one answer each.
:- table distance/3.
:- dynamic letter/3.

distance(Left, Right, Edits) :-
    (   Left =:= 0 -> Edits = Right
    ;   Right =:= 0 -> Edits = Left
    ;   Shorter is Left - 1, Lesser is Right - 1,
        distance(Shorter, Right, Deleted), distance(Left, Lesser, Inserted), distance(Shorter, Lesser, Kept),
        letter(Left, One, _), letter(Right, _, Other),
        ( One == Other -> Cost = 0 ; Cost = 1 ),
        Edits is min(min(Deleted, Inserted) + 1, Kept + Cost)
    ).

main :- edits(450).

edits(Length) :-
    forall(between(1, Length, Place),
           ( scatter(Place, 4, One), Seed is Place + 7000, scatter(Seed, 4, Other), assertz(letter(Place, One, Other)) )),
    distance(Length, Length, Edits),
    print(Edits), nl.

% A number below Limit that depends on Seed alone, and is the same in every Prolog.
scatter(Seed, Limit, Value) :- Value is (Seed * Seed * 7919 + Seed * 104729) mod 1000003 mod Limit.
