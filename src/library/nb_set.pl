% Sets that survive backtracking, as hash tables changed in place. Variants count as one element.

:- module(nb_set, [empty_nb_set/1, add_nb_set/2, add_nb_set/3, size_nb_set/2, nb_set_to_list/2, gen_nb_set/2]).

%! empty_nb_set(-Set): Set is a new set whose elements stay on backtracking.
empty_nb_set(Set) :- table(8, Table), functor(Set, nb_set, 2), nb_setarg(1, Set, Table), nb_setarg(2, Set, 0).

table(Width, Table) :- length(Buckets, Width), maplist(=([]), Buckets), Table =.. [buckets|Buckets].

%! add_nb_set(@Item, +Set): Add a copy of Item to Set.
add_nb_set(Item, Set) :- add_nb_set(Item, Set, _).

%! add_nb_set(@Item, +Set, ?New): The same; New is true or false, and if it is false nothing is added.
add_nb_set(Item, Set, New) :-
    Set = nb_set(Table, Size),
    copy_term_nat(Item, Plain),
    copy_term(Plain, Key),
    numbervars(Key, 0, _),
    term_hash(Key, Hash),
    bucket(Table, Hash, _, Entries),
    (   member(Hash-Known, Entries), Known =@= Plain
    ->  New = false
    ;   New = true,
        insert(Table, Hash-Plain),
        Larger is Size + 1,
        nb_setarg(2, Set, Larger),
        ( functor(Table, _, Larger) -> widen(Set) ; true )
    ).

bucket(Table, Hash, Place, Entries) :-
    functor(Table, _, Width),
    Place is Hash mod Width + 1,
    arg(Place, Table, Entries).

insert(Table, Hash-Item) :- bucket(Table, Hash, Place, Entries), nb_setarg(Place, Table, [Hash-Item|Entries]).

widen(Set) :-
    entries(Set, Entries),
    arg(2, Set, Size),
    Width is 4 * Size,
    table(Width, Empty),
    nb_setarg(1, Set, Empty),
    arg(1, Set, Table),
    maplist(insert(Table), Entries).

entries(nb_set(Table, _), Entries) :- Table =.. [_|Buckets], append(Buckets, Entries).

%! size_nb_set(+Set, -Size): Set has Size elements.
size_nb_set(nb_set(_, Size), Size).

%! nb_set_to_list(+Set, -List): List has the elements of Set in the standard order.
nb_set_to_list(Set, List) :- entries(Set, Entries), pairs_values(Entries, Items), sort(Items, List).

%! gen_nb_set(+Set, -Item): Enumerate the elements of Set in the standard order.
gen_nb_set(Set, Item) :- nb_set_to_list(Set, List), member(Item, List).
