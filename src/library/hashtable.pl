% Hash tables that are changed in place, until backtracking. A table is ht(Size, Buckets), and each argument of
% Buckets is a list of entry(Hash, Key, Value).

:- module(hashtable,
          [ ht_new/1, ht_is_hashtable/1, ht_size/2, ht_get/3, ht_put/3, ht_put/5, ht_put_new/3, ht_update/4,
            ht_del/3, ht_gen/3, ht_pairs/2, ht_keys/2
          ]).

%! ht_new(-Table): Table is a new hash table, whose changes are undone on backtracking.
ht_new(Table) :- buckets(8, Buckets), duplicate_term(ht(0, Buckets), Table).

buckets(Width, Buckets) :- findall([], between(1, Width, _), Lists), Buckets =.. [buckets|Lists].

%! ht_is_hashtable(@Term): Term is a hash table.
ht_is_hashtable(Term) :- nonvar(Term), Term = ht(Size, Buckets), integer(Size), compound(Buckets).

%! ht_size(+Table, -Size): Table has Size keys.
ht_size(ht(Size, _), Size).

% Variables hash alike, since they are told apart by ==.
hash(Key, Hash) :-
    term_hash(Key, Found),
    (   nonvar(Found) -> Hash = Found
    ;   must_be(nonvar, Key), copy_term_nat(Key, Copy), numbervars(Copy, 0, _), term_hash(Copy, Hash)
    ).

bucket(Table, Hash, Buckets, Place, Entries) :-
    arg(2, Table, Buckets),
    functor(Buckets, _, Width),
    Place is Hash mod Width + 1,
    arg(Place, Buckets, Entries).

take([Entry|Entries], Key, Value, Others) :-
    (   Entry = entry(_, Known, Found), Known == Key
    ->  Value = Found, Others = Entries
    ;   Others = [Entry|Rest], take(Entries, Key, Value, Rest)
    ).

%! ht_get(+Table, +Key, -Value): Table maps Key to Value.
ht_get(Table, Key, Value) :- hash(Key, Hash), bucket(Table, Hash, _, _, Entries), take(Entries, Key, Value, _).

%! ht_put(!Table, +Key, +Value): Map Key to Value.
ht_put(Table, Key, Value) :- ht_put(Table, Key, Value, _, _).

%! ht_put(!Table, +Key, +Value, +IfNew, -Old): The same; Old is the value that Key had, or else IfNew.
ht_put(Table, Key, Value, IfNew, Old) :-
    hash(Key, Hash),
    bucket(Table, Hash, Buckets, Place, Entries),
    (   take(Entries, Key, Found, Others)
    ->  Old = Found, setarg(Place, Buckets, [entry(Hash, Key, Value)|Others])
    ;   Old = IfNew, setarg(Place, Buckets, [entry(Hash, Key, Value)|Entries]), resize(Table, 1)
    ).

resize(Table, Change) :-
    Table = ht(Before, Buckets),
    Size is Before + Change,
    setarg(1, Table, Size),
    (   functor(Buckets, _, Size)
    ->  entries(Table, Entries), Width is 4 * Size, buckets(Width, Wider), setarg(2, Table, Wider),
        maplist(place(Table), Entries)
    ;   true
    ).

place(Table, Entry) :-
    arg(1, Entry, Hash),
    bucket(Table, Hash, Buckets, Place, Entries),
    setarg(Place, Buckets, [Entry|Entries]).

entries(Table, Entries) :- arg(2, Table, Buckets), Buckets =.. [_|Lists], append(Lists, Entries).

%! ht_put_new(!Table, +Key, +Value): Like ht_put/3, but it fails if Table has Key.
ht_put_new(Table, Key, Value) :- \+ ht_get(Table, Key, _), ht_put(Table, Key, Value).

%! ht_update(!Table, +Key, ?Old, +New): Table maps Key to Old; map it to New instead.
ht_update(Table, Key, Old, New) :- ht_get(Table, Key, Old), ht_put(Table, Key, New).

%! ht_del(!Table, +Key, -Value): Remove Key, which Table maps to Value.
ht_del(Table, Key, Value) :-
    hash(Key, Hash),
    bucket(Table, Hash, Buckets, Place, Entries),
    take(Entries, Key, Value, Others),
    setarg(Place, Buckets, Others),
    resize(Table, -1).

%! ht_gen(+Table, ?Key, ?Value): Enumerate the entries of Table, in no set order.
ht_gen(Table, Key, Value) :- entries(Table, Entries), member(entry(_, Key, Value), Entries).

%! ht_pairs(?Table, ?Pairs): Pairs are the Key-Value entries of Table, in order; or make Table of them.
ht_pairs(Table, Pairs) :-
    (   nonvar(Table)
    ->  entries(Table, Entries), maplist(pair, Entries, Unsorted), keysort(Unsorted, Pairs)
    ;   must_be(list(pair), Pairs), ht_new(Table), maplist(put_pair(Table), Pairs)
    ).

pair(entry(_, Key, Value), Key-Value).

put_pair(Table, Key-Value) :- ht_put(Table, Key, Value).

%! ht_keys(+Table, -Keys): Keys are the keys of Table, in order.
ht_keys(Table, Keys) :- must_be(nonvar, Table), ht_pairs(Table, Pairs), pairs_keys(Pairs, Keys).
