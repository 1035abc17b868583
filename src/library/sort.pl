% Sorting by a comparison written in Prolog.

:- module(sort, [predsort/3]).

:- meta_predicate predsort(3, +, -).

%! predsort(:Compare, +List, -Sorted): Sort by call(Compare, Order, A, B), keeping one of equal elements.
predsort(Compare, List, Sorted) :-
    must_be(list, List),
    length(List, Length),
    ( Length =:= 0 -> Sorted = [] ; sort_front(Length, List, _, Compare, Result), Sorted = Result ).

sort_front(Length, List, Rest, Compare, Sorted) :-
    (   Length =:= 1
    ->  List = [Item|Rest], Sorted = [Item]
    ;   Half is Length // 2,
        Remaining is Length - Half,
        sort_front(Half, List, Middle, Compare, Left),
        sort_front(Remaining, Middle, Rest, Compare, Right),
        merge(Left, Right, Compare, Sorted)
    ).

merge(Left, Right, Compare, Merged) :-
    (   Left = [A|As], Right = [B|Bs]
    ->  call(Compare, Order, A, B),
        (   Order = (<) -> Merged = [A|Rest], merge(As, Right, Compare, Rest)
        ;   Order = (>) -> Merged = [B|Rest], merge(Left, Bs, Compare, Rest)
        ;   Order = (=), Merged = [A|Rest], merge(As, Bs, Compare, Rest)
        )
    ;   Left == [] -> Merged = Right
    ;   Merged = Left
    ).
