% Lists of dicts, as tables.

:- module(dicts,
          [ dict_size/2, dict_keys/2, mapdict/2, mapdict/3, dicts_same_tag/2, dicts_same_keys/2, dicts_to_same_keys/3,
            dict_fill/4, dict_no_fill/3, dicts_join/3, dicts_join/4, dicts_slice/3, dicts_to_compounds/4
          ]).

:- meta_predicate mapdict(2, +), mapdict(3, +, -), dicts_to_same_keys(+, 3, -), dicts_to_compounds(?, +, 3, ?).

%! dict_size(+Dict, -Count): Dict has Count keys.
dict_size(Dict, Count) :- must_be(dict, Dict), functor(Dict, _, Arity), Count is Arity // 2.

%! dict_keys(+Dict, -Keys): Keys are those of Dict, in order.
dict_keys(Dict, Keys) :- must_be(dict, Dict), dict_pairs(Dict, _, Pairs), pairs_keys(Pairs, Keys).

%! mapdict(:Goal, +Dict): call(Goal, Key, Value) holds for each pair.
mapdict(Goal, Dict) :- keys_values(Dict, _, Keys, Values), maplist(Goal, Keys, Values).

%! mapdict(:Goal, +Dict, -Result): Result has the same keys, each with the New of call(Goal, Key, Value, New).
mapdict(Goal, Dict, Result) :-
    keys_values(Dict, Tag, Keys, Values),
    maplist(Goal, Keys, Values, News),
    made(Tag, Keys, News, Result).

keys_values(Dict, Tag, Keys, Values) :-
    must_be(dict, Dict),
    dict_pairs(Dict, Tag, Pairs),
    pairs_keys_values(Pairs, Keys, Values).

made(Tag, Keys, Values, Dict) :- pairs_keys_values(Pairs, Keys, Values), dict_create(Dict, Tag, Pairs).

%! dicts_same_tag(+Dicts, ?Tag): All of Dicts have Tag.
dicts_same_tag(Dicts, Tag) :- maplist(has_tag(Tag), Dicts).

has_tag(Tag, Dict) :- is_dict(Dict, Tag).

%! dicts_same_keys(+Dicts, ?Keys): All of Dicts have just these Keys.
dicts_same_keys(Dicts, Keys) :- maplist(has_keys(Keys), Dicts).

has_keys(Keys, Dict) :- dict_keys(Dict, Keys).

%! dicts_to_same_keys(+Dicts, :Fill, -Filled): Each gets every key that any has, with call(Fill, Key, Dict, Value).
dicts_to_same_keys(Dicts, Fill, Filled) :- all_keys(Dicts, Keys), maplist(filled(Keys, Fill), Dicts, Filled).

all_keys(Dicts, Keys) :- maplist(dict_keys, Dicts, Each), append(Each, All), sort(All, Keys).

filled(Keys, Fill, Dict, Filled) :-
    is_dict(Dict, Tag),
    convlist(pair_or_fill(Dict, Fill), Keys, Pairs),
    dict_create(Filled, Tag, Pairs).

pair_or_fill(Dict, Fill, Key, Key-Value) :- value_or_fill(Dict, Fill, Key, Value).

value_or_fill(Dict, Fill, Key, Value) :- ( get_dict(Key, Dict, Own) -> Value = Own ; call(Fill, Key, Dict, Value) ).

%! dict_fill(+Default, +Key, +Dict, -Value): As a Fill, give each missing key a copy of Default.
dict_fill(Default, _, _, Value) :- copy_term(Default, Value).

%! dict_no_fill(+Key, +Dict, -Value): As a Fill, leave each missing key out.
dict_no_fill(_, _, _) :- fail.

%! dicts_join(+Key, +Dicts, -Joined): Merge the dicts that have the same value for Key.
dicts_join(Key, Dicts, Joined) :-
    must_be(list, Dicts),
    map_list_to_pairs(value_at(Key), Dicts, Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(merged, Groups, Joined).

%! dicts_join(+Key, +Dicts, +Others, -Joined): The same for two lists.
dicts_join(Key, Dicts, Others, Joined) :- must_be(list, Dicts), append(Dicts, Others, All), dicts_join(Key, All, Joined).

value_at(Key, Dict, Dict.Key).

merged(_-[First|Others], Dict) :- foldl(merge, Others, First, Dict).

merge(Dict, Before, After) :- Dict >:< Before, put_dict(Dict, Before, After).

%! dicts_slice(+Keys, +Dicts, -Slices): Each slice has those of Keys that its dict has.
dicts_slice(Keys, Dicts, Slices) :- sort(Keys, Set), maplist(filled(Set, dict_no_fill), Dicts, Slices).

%! dicts_to_compounds(?Dicts, ?Keys, :Fill, ?Terms): Each term is named by the tag of its dict, or row, and has its values for Keys.
dicts_to_compounds(Dicts, Keys, Fill, Terms) :-
    ( var(Keys) -> must_be(list, Dicts), all_keys(Dicts, Keys) ; true ),
    ( var(Dicts) -> must_be(list, Terms) ; true ),
    maplist(dict_compound(Keys, Fill), Dicts, Terms).

dict_compound(Keys, Fill, Dict, Term) :-
    (   is_dict(Dict, Tag)
    ->  ( atom(Tag) -> Name = Tag ; Name = row ),
        maplist(value_or_fill(Dict, Fill), Keys, Values),
        compound_name_arguments(Term, Name, Values)
    ;   compound_name_arguments(Term, Tag, Values),
        made(Tag, Keys, Values, Dict)
    ).
