% Lists of Key-Value pairs.

:- module(pairs,
          [ pairs_keys_values/3, pairs_keys/2, pairs_values/2, group_pairs_by_key/2, transpose_pairs/2,
            map_list_to_pairs/3
          ]).

:- meta_predicate map_list_to_pairs(2, +, -).

%! pairs_keys_values(?Pairs, ?Keys, ?Values): Pairs has a Key-Value for each of Keys and Values.
pairs_keys_values(Pairs, Keys, Values) :-
    (   nonvar(Pairs) -> unzip(Pairs, Keys, Values)
    ;   nonvar(Keys) -> maplist(pair, Keys, Values, Pairs)
    ;   same_length(Values, Pairs), unzip(Pairs, Keys, Values)
    ).

unzip([], [], []).
unzip([Key-Value|Pairs], [Key|Keys], [Value|Values]) :- unzip(Pairs, Keys, Values).

pair(Key, Value, Key-Value).

%! pairs_keys(?Pairs, ?Keys): Keys are the keys of Pairs.
pairs_keys(Pairs, Keys) :- pairs_keys_values(Pairs, Keys, _).

%! pairs_values(?Pairs, ?Values): Values are the values of Pairs.
pairs_values(Pairs, Values) :- pairs_keys_values(Pairs, _, Values).

%! group_pairs_by_key(+Pairs, -Groups): Groups has a Key-Values for each run of Pairs with one key.
group_pairs_by_key([], []).
group_pairs_by_key([Key-Value|Pairs], [Key-[Value|Values]|Groups]) :-
    run_of_key(Pairs, Key, Values, Rest),
    group_pairs_by_key(Rest, Groups).

run_of_key(Pairs, Key, Values, Rest) :-
    (   Pairs = [Next-Value|Later], Next == Key
    ->  Values = [Value|More], run_of_key(Later, Key, More, Rest)
    ;   Values = [], Rest = Pairs
    ).

%! transpose_pairs(+Pairs, -Flipped): Swap each key and value, and sort by the new keys.
transpose_pairs(Pairs, Flipped) :-
    unzip(Pairs, Keys, Values),
    pairs_keys_values(Unsorted, Values, Keys),
    keysort(Unsorted, Flipped).

%! map_list_to_pairs(:KeyOf, +Items, -Pairs): Pair each of Items with the key from call(KeyOf, Item, Key).
map_list_to_pairs(KeyOf, Items, Pairs) :- maplist(KeyOf, Items, Keys), pairs_keys_values(Pairs, Keys, Items).
