% Saying, once, that something which a program asks for has no effect.

:- module(ferz_ignored, ['$no_effect'/1, '$known_options'/3, '$options_named'/4]).

:- dynamic said/1.

'$no_effect'(What) :-
    (   said(What)
    ->  true
    ;   assertz(said(What)),
        atom_concat(What, ' has no effect in ferz', Text),
        '$print_message'(warning, Text)
    ).

% Warns of each option of Owner that has none of these Names.
'$known_options'(Owner, Options, Names) :-
    (   Options == []
    ->  true
    ;   '$options_named'(Names, Options, _, Others),
        forall(member(Option, Others), ( name_of(Option, Name), warn(Owner, Name) ))
    ).

warn(Owner, Name) :- format(atom(What), 'the option ~w of ~w', [Name, Owner]), '$no_effect'(What).

'$options_named'(Names, Options, Named, Others) :-
    ( is_dict(Options) -> dict_options(Options, List) ; must_be(list, Options), List = Options ),
    partition(is_named(Names), List, Named, Others).

is_named(Names, Option) :- name_of(Option, Name), memberchk(Name, Names).

name_of(Option, Name) :- ( nonvar(Option), Option = (Written=_) -> Name = Written ; functor(Option, Name, _) ).
