% A* crosses a weighted grid, with a heap of open squares and a tree of closed ones.

:- use_module(library(assoc)).
:- use_module(library(heaps)).

size(170).

main :-
    size(Size), empty_assoc(Closed), singleton_heap(Open, 0, 0-at(1, 1)),
    search(Open, Closed, at(Size, Size), Cost), print(Cost), nl.

search(Open0, Closed0, Goal, Cost) :-
    get_from_heap(Open0, _, Spent-Square, Open1),
    (   Square == Goal -> Cost = Spent
    ;   get_assoc(Square, Closed0, _) -> search(Open1, Closed0, Goal, Cost)
    ;   put_assoc(Square, Closed0, Spent, Closed),
        findall(Next, ( neighbour(Square, Next), \+ get_assoc(Next, Closed, _) ), Squares),
        foldl(open_square(Spent, Goal), Squares, Open1, Open),
        search(Open, Closed, Goal, Cost)
    ).

open_square(Spent0, at(GoalX, GoalY), at(X, Y), Open0, Open) :-
    Spent is Spent0 + 1 + (X * X * 7 + Y * 13 + X * Y) mod 9,
    Estimate is Spent + abs(GoalX - X) + abs(GoalY - Y),
    add_to_heap(Open0, Estimate, Spent-at(X, Y), Open).

neighbour(at(X0, Y0), at(X, Y)) :-
    size(Size), member(Right/Down, [1/0, 0/1, -1/0, 0/(-1)]),
    X is X0 + Right, Y is Y0 + Down, between(1, Size, X), between(1, Size, Y).
