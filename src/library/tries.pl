% Tries: maps that outlast backtracking, from terms up to the names of their variables. They are kept as facts.

:- module(ferz_tries,
          [ trie_new/1, trie_destroy/1, is_trie/1, current_trie/1, trie_insert/2, trie_insert/3, trie_update/3,
            trie_lookup/3, trie_delete/3, trie_gen/2, trie_gen/3
          ]).

% entry(Hash, Number, Key, Value)
:- dynamic live/1, entry/4.

%! trie_new(-Trie): Trie is empty, and lasts until trie_destroy/1.
trie_new('$trie'(Number)) :- flag('$tries', Number, Number + 1), assertz(live(Number)).

%! trie_destroy(+Trie): Give back the memory of Trie.
trie_destroy(Trie) :- number_of(Trie, Number), retractall(entry(_, Number, _, _)), retractall(live(Number)).

%! is_trie(@Term): Term is a trie.
is_trie(Term) :- ground(Term), current_trie(Term).

%! current_trie(?Trie): Trie has not been destroyed.
current_trie('$trie'(Number)) :- live(Number).

%! trie_insert(+Trie, +Key): Add Key; fail if it is there.
trie_insert(Trie, Key) :- trie_insert(Trie, Key, []).

%! trie_insert(+Trie, +Key, +Value): Add Key with Value; fail if it has that value, and it is an error if it has another.
trie_insert(Trie, Key, Value) :-
    place(Trie, Key, Number, Hash),
    (   found(Hash, Number, Key, Known, _)
    ->  Known \=@= Value, permission_error(modify, trie_key, Key)
    ;   assertz(entry(Hash, Number, Key, Value))
    ).

%! trie_update(+Trie, +Key, +Value): Key has Value from now on.
trie_update(Trie, Key, Value) :- ignore(trie_delete(Trie, Key, _)), trie_insert(Trie, Key, Value).

%! trie_lookup(+Trie, +Key, -Value): Key has Value.
trie_lookup(Trie, Key, Value) :- place(Trie, Key, Number, Hash), found(Hash, Number, Key, Known, _), Value = Known.

%! trie_delete(+Trie, +Key, ?Value): Take out Key, which has Value.
trie_delete(Trie, Key, Value) :-
    place(Trie, Key, Number, Hash),
    found(Hash, Number, Key, Known, Reference),
    Value = Known,
    erase(Reference).

%! trie_gen(+Trie, ?Key): Key unifies with a key of Trie.
trie_gen(Trie, Key) :- trie_gen(Trie, Key, _).

%! trie_gen(+Trie, ?Key, -Value): The same, and that has Value.
trie_gen(Trie, Key, Value) :- number_of(Trie, Number), entry(_, Number, Key, Value).

number_of(Trie, Number) :-
    (   ground(Trie), Trie = '$trie'(Number) -> ( live(Number) -> true ; existence_error(trie, Trie) )
    ;   must_be(nonvar, Trie), type_error(trie, Trie)
    ).

place(Trie, Key, Number, Hash) :-
    number_of(Trie, Number),
    must_be(acyclic, Key),
    ( term_attvars(Key, []) -> variant_hash(Number-Key, Hash) ; type_error(free_of_attvar, Key) ).

found(Hash, Number, Key, Value, Reference) :- clause(entry(Hash, Number, Known, Value), true, Reference), Known =@= Key, !.
