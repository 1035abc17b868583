% maplist, foldl and include, with lambdas and with partial goals.
add(Item, Sum, Next) :- Next is Sum + Item.
square(Item, Square) :- Square is Item * Item.

with_lambdas(Items, Total) :-
    maplist([Item, Double]>>(Double is 2 * Item), Items, Doubles),
    include([Value]>>(Value mod 3 =:= 0), Doubles, Kept),
    foldl([Part, Sum, Next]>>(Next is Sum + Part), Kept, 0, Total).

with_goals(Items, Total) :-
    maplist(square, Items, Squares),
    foldl(add, Squares, 0, Total).

main :-
    numlist(1, 1000, Items),
    forall(between(1, 150, _), with_lambdas(Items, _)),
    forall(between(1, 1500, _), with_goals(Items, _)),
    with_lambdas(Items, First),
    with_goals(Items, Second),
    print(First-Second), nl.
