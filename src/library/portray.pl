% Offering a term and its parts to portray/1. What that writes becomes the name of a variable in the part's place.

:- module(ferz_portray, ['$print'/1, '$write_portrayed'/3, '$portrayed'/3]).

:- meta_predicate '$write_portrayed'(+, +, :).

'$print'(Term) :-
    '$portrayed'(Term, Copy, Names),
    write_term(Copy, [quoted(true), numbervars(true), variable_names(Names)]).

'$write_portrayed'(Stream, Term, Qualified) :-
    strip_module(Qualified, Module, Options),
    '$options_named'([portray, portrayed, portray_goal, variable_names], Options, Own, Others),
    (   option(portray_goal(Goal), Own)
    ->  Hook = with_options(Module:Goal, Options), Plain = Others
    ;   Hook = user:portray, Plain = [numbervars(true)|Others]
    ),
    option(variable_names(Given), Own, []),
    portrayed(Hook, Term, Copy, Names, Given),
    write_term(Stream, Copy, [variable_names(Names)|Plain]).

with_options(Goal, Options, Term) :- call(Goal, Term, Options).

'$portrayed'(Term, Copy, Names) :- portrayed(user:portray, Term, Copy, Names, []).

portrayed(Hook, Term, Copy, Names, Rest) :-
    (   acyclic_term(Term) -> part(Hook, Term, Copy, Names, Rest)
    ;   written(Hook, Term, Text) -> Names = [Text=Copy|Rest]
    ;   Copy = Term, Names = Rest
    ).

written(Hook, Term, Text) :- findall(Found, with_output_to(atom(Found), call(Hook, Term)), [Text]).

part(Hook, Term, Copy) -->
    (   { var(Term) } -> { Copy = Term }
    ;   { written(Hook, Term, Text) } -> [Text=Copy]
    ;   { \+ compound(Term) ; Term = '$VAR'(_) } -> { Copy = Term }
    ;   { Term = [_|_] } -> elements(Hook, Term, Copy)
    ;   { compound_name_arguments(Term, Name, Arguments) },
        foldl(part(Hook), Arguments, Copies),
        { compound_name_arguments(Copy, Name, Copies) }
    ).

% The tails of a list are not offered.
elements(Hook, List, Copy) -->
    (   { List == [] } -> { Copy = [] }
    ;   { nonvar(List), List = [Item|Items] }
    ->  { Copy = [First|Rest] }, part(Hook, Item, First), elements(Hook, Items, Rest)
    ;   part(Hook, List, Copy)
    ).
