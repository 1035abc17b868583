% Lists of options, each written Name(Value) or Name=Value. A dict will do too.

:- module(option,
          [option/2, option/3, select_option/3, select_option/4, merge_options/3, meta_options/3, dict_options/2]).

:- meta_predicate meta_options(1, :, -).

%! option(?Option, +Options): Option unifies with the first of Options that has its name.
option(Option, Options) :- select_option(Option, Options, _).

%! option(?Option, +Options, +Default): The same, with the value Default if there is none.
option(Option, Options, Default) :- select_option(Option, Options, _, Default).

%! select_option(?Option, +Options, -Rest): Like option/2, and Rest has the other options.
select_option(Option, Options, Rest) :- take(Option, Options, Found, Rest), Option = Found.

%! select_option(?Option, +Options, -Rest, +Default): Like option/3, and Rest has the other options.
select_option(Option, Options, Rest, Default) :-
    (   take(Option, Options, Found, Others)
    ->  Option = Found, Rest = Others
    ;   arg(1, Option, Default), Rest = Options
    ).

take(Option, Options, Found, Rest) :-
    is_dict(Options),
    !,
    functor(Option, Name, 1),
    del_dict(Name, Options, Value, Rest),
    Found =.. [Name, Value].
take(Option, Options, Found, Rest) :-
    must_be(list, Options),
    functor(Option, Name, Arity),
    functor(Found, Name, Arity),
    select(Written, Options, Rest),
    canonical(Written, Found),
    !.

canonical(Written, Option) :- ( Written = (Name=Value) -> Option =.. [Name, Value] ; Option = Written ).

%! merge_options(+New, +Old, -Merged): Merged has New and those of Old whose names are not in New, sorted.
merge_options(New, Old, Merged) :-
    maplist(listed, [New, Old], Both),
    append(Both, Written),
    maplist(canonical, Written, Options),
    map_list_to_pairs(indicator, Options, Named),
    sort(1, @<, Named, Firsts),
    pairs_values(Firsts, Merged).

listed(Options, List) :- ( is_dict(Options) -> dict_options(Options, List) ; must_be(list, Options), List = Options ).

%! dict_options(?Dict, ?Options): Dict has a key for each of Options; of two with one name, the first counts.
dict_options(Dict, Options) :-
    (   nonvar(Dict)
    ->  dict_pairs(Dict, _, Pairs), maplist(pair_option, Pairs, Options)
    ;   merge_options(Options, [], Firsts), dict_create(Dict, _, Firsts)
    ).

pair_option(Name-Value, Option) :- Option =.. [Name, Value].

indicator(Option, Name/Arity) :- functor(Option, Name, Arity).

%! meta_options(:IsMeta, :Options, -Qualified): Qualified is Options, with a module on the value of each whose name passes IsMeta.
meta_options(IsMeta, Written, Qualified) :-
    strip_module(Written, Module, Options),
    maplist(meta_option(IsMeta, Module), Options, Qualified).

meta_option(IsMeta, Module, Option, Qualified) :-
    (   Option = (Name=Value), call(IsMeta, Name) -> Qualified = (Name=Module:Value)
    ;   Option =.. [Name, Value], call(IsMeta, Name) -> Qualified =.. [Name, Module:Value]
    ;   Qualified = Option
    ).
