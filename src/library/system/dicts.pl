% The built-in predicates on dicts that are not written in Rust, and the functions that may follow a dot.

:- module(system,
          [ '$dict_call'/3, is_dict/2, dict_pairs/3, get_dict/5, dict_same_keys/2, del_dict/4, (:<)/2, (>:<)/2, select_dict/3,
            b_set_dict/3, nb_set_dict/3, nb_link_dict/3
          ]).

%! is_dict(@Term, ?Tag): Term is a dict with Tag.
is_dict(Term, Tag) :- is_dict(Term), arg(1, Term, Tag).

%! dict_pairs(?Dict, ?Tag, ?Pairs): Pairs are the Key-Value pairs of Dict, in the order of the keys.
dict_pairs(Dict, Tag, Pairs) :- ( var(Dict) -> dict_create(Dict, Tag, Pairs) ; '$dict_parts'(Dict, Tag, Pairs) ).

%! get_dict(?Key, +Dict, ?Value, -Result, ?New): Dict has Value under Key, and Result has New there instead.
get_dict(Key, Pairs, Value, Result, New) :-
    dict_create(Dict, _, Pairs),
    get_dict(Key, Dict, Value),
    put_dict(Key, Dict, New, Result).

%! dict_same_keys(?Dict, ?Other): The two have the same keys; an unbound one gets new variables for its tag and values.
dict_same_keys(Dict, Other) :-
    (   var(Dict), nonvar(Other)
    ->  dict_same_keys(Other, Dict)
    ;   dict_keys(Dict, Keys),
        ( var(Other) -> pairs_keys(Pairs, Keys), dict_create(Other, _, Pairs) ; dict_keys(Other, Keys) )
    ).

%! del_dict(?Key, +Dict, ?Value, -Rest): Dict has Value under Key, and Rest has its other pairs.
del_dict(Key, Given, Value, Rest) :-
    ( is_list(Given) -> dict_create(Dict, _, Given) ; Dict = Given ),
    get_dict(Key, Dict, Value),
    '$dict_parts'(Dict, Tag, Pairs),
    selectchk(Key-_, Pairs, Others),
    dict_create(Rest, Tag, Others).

%! :<(+Part, +Dict): The tags unify, and so does each value of Part with the one that Dict has for its key.
Part :< Dict :- '$select_pairs'(Part, Dict, [], _).

%! >:<(+Dict, +Other): The tags unify, and so do the values of the keys that both have.
Dict >:< Other :- '$select_pairs'(Dict, Other, _, _).

%! select_dict(+Part, +Dict, -Rest): Like Part :< Dict, and Rest has the other pairs of Dict.
select_dict(Part, Dict, Rest) :- '$select_pairs'(Part, Dict, [], Others), dict_create(Rest, _, Others).

'$select_pairs'(Left, Right, OnlyLeft, OnlyRight) :-
    '$dict_parts'(Left, Tag, Lefts),
    '$dict_parts'(Right, Tag, Rights),
    '$match_pairs'(Lefts, Rights, OnlyLeft, OnlyRight).

'$match_pairs'(Lefts, Rights, OnlyLeft, OnlyRight) :-
    (   Lefts = [Key-Value|MoreLeft], Rights = [Other-Its|MoreRight]
    ->  (   Key == Other -> Value = Its, '$match_pairs'(MoreLeft, MoreRight, OnlyLeft, OnlyRight)
        ;   Key @< Other -> OnlyLeft = [Key-Value|Rest], '$match_pairs'(MoreLeft, Rights, Rest, OnlyRight)
        ;   OnlyRight = [Other-Its|Rest], '$match_pairs'(Lefts, MoreRight, OnlyLeft, Rest)
        )
    ;   OnlyLeft = Lefts, OnlyRight = Rights
    ).

%! b_set_dict(+Key, +Dict, +Value): Replace a value in Dict itself, until backtracking.
b_set_dict(Key, Dict, Value) :- '$dict_position'(Key, Dict, Position), setarg(Position, Dict, Value).

%! nb_set_dict(+Key, +Dict, +Value): Replace a value in Dict itself with a copy of Value, for good.
nb_set_dict(Key, Dict, Value) :- '$dict_position'(Key, Dict, Position), nb_setarg(Position, Dict, Value).

%! nb_link_dict(+Key, +Dict, +Value): Like nb_set_dict/3, with no copy.
nb_link_dict(Key, Dict, Value) :- '$dict_position'(Key, Dict, Position), nb_linkarg(Position, Dict, Value).

% What is left of '.'/3 beyond a key that is given.
'$dict_call'(Dict, Function, Value) :-
    (   \+ is_dict(Dict)
    ->  ( is_list(Dict) -> dict_create(Made, _, Dict), '.'(Made, Function, Value) ; must_be(dict, Dict) )
    ;   var(Function)
    ->  '$dict_parts'(Dict, _, Pairs), '$member'(Pairs, Function-Value)
    ;   must_be(callable, Function), must_be(acyclic, Function), '$dict_function'(Function, Dict, Value)
    ).

'$dict_function'(get(Path), Dict, Value) :- !,
    '$dict_at'(Path, Dict, Value).
'$dict_function'(get(Path, Default), Dict, Value) :- !,
    ( '$dict_at'(Path, Dict, Found) *-> Value = Found ; Value = Default ).
'$dict_function'(put(New), Dict, Result) :- !,
    put_dict(New, Dict, Result).
'$dict_function'(put(Path, Value), Dict, Result) :- !,
    '$path_keys'(Path, Keys, []),
    '$put_at'(Keys, Dict, Value, Result).
'$dict_function'(Function, Dict, Value) :-
    compound_name_arguments(Function, Name, Arguments),
    (   is_dict(Dict, Module), atom(Module)
    ->  append(Arguments, [Dict, Value], All), Goal =.. [Name|All], call(Module:Goal)
    ;   length(Arguments, Arity),
        throw(error(existence_error(dict_function, Name/Arity), context(_, 'the tag of a dict names the module of its functions')))
    ).

'$dict_at'(Path, Dict, Value) :-
    (   nonvar(Path), Path = Outer/Key
    ->  '$dict_at'(Outer, Dict, Inner), get_dict(Key, Inner, Value)
    ;   get_dict(Path, Dict, Value)
    ).

'$path_keys'(Path, Keys, Rest) :-
    ( nonvar(Path), Path = Outer/Key -> '$path_keys'(Outer, Keys, [Key|Rest]) ; Keys = [Path|Rest] ).

'$put_at'([Key|Keys], Dict, Value, Result) :-
    (   Keys == []
    ->  New = Value
    ;   ( nonvar(Key), get_dict(Key, Dict, Inner), is_dict(Inner) -> true ; Inner = _{} ),
        '$put_at'(Keys, Inner, Value, New)
    ),
    put_dict(Key, Dict, New, Result).
