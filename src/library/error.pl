% Checking arguments, and raising the standard errors. A program adds a type with a clause of
% error:has_type(Type, Term).

:- module(error,
          [ must_be/2, is_of_type/2, instantiation_error/1, uninstantiation_error/1, type_error/2,
            domain_error/2, existence_error/2, existence_error/3, permission_error/3, representation_error/1,
            resource_error/1, syntax_error/1
          ]).

:- multifile has_type/2.
:- dynamic has_type/2.

has_type(Type, Term) :- conforms(Type, Term).

%! instantiation_error(@Term): Raise the error for a Term that is not bound enough.
instantiation_error(_) :- throw(error(instantiation_error, _)).

%! uninstantiation_error(@Term): Raise the error for a Term that should be unbound.
uninstantiation_error(Term) :- throw(error(uninstantiation_error(Term), _)).

%! type_error(+Type, @Term): Raise the error for a Term that is not of Type.
type_error(Type, Term) :- throw(error(type_error(Type, Term), _)).

%! domain_error(+Domain, @Term): Raise the error for a Term of the right type outside Domain.
domain_error(Domain, Term) :- throw(error(domain_error(Domain, Term), _)).

%! existence_error(+Kind, @Term): Raise the error for a Term that names no such Kind of thing.
existence_error(Kind, Term) :- throw(error(existence_error(Kind, Term), _)).

%! existence_error(+Kind, @Term, @Place): The same for a thing that is not in Place.
existence_error(Kind, Term, Place) :- throw(error(existence_error(Kind, Term, Place), _)).

%! permission_error(+Action, +Kind, @Term): Raise the error for an Action that is not allowed on Term.
permission_error(Action, Kind, Term) :- throw(error(permission_error(Action, Kind, Term), _)).

%! representation_error(+Limit): Raise the error for a value beyond Limit.
representation_error(Limit) :- throw(error(representation_error(Limit), _)).

%! resource_error(+Resource): Raise the error for having run out of Resource.
resource_error(Resource) :- throw(error(resource_error(Resource), _)).

%! syntax_error(+Problem): Raise a syntax error.
syntax_error(Problem) :- throw(error(syntax_error(Problem), _)).

%! is_of_type(+Type, @Term): Term is of Type, such as integer, nonneg, list(Type) or oneof(List).
is_of_type(Type, Term) :-
    (   var(Type) -> instantiation_error(Type)
    ;   conforms(Type, Term) -> true
    ;   is_added(Type), has_type(Type, Term) -> true
    ).

%! must_be(+Type, @Term): Raise the fitting error unless Term is of Type.
must_be(Type, Term) :-
    (   is_of_type(Type, Term) -> true
    ;   Type == var -> uninstantiation_error(Term)
    ;   \+ is_type(Type) -> existence_error(type, Type)
    ;   ( var(Term) ; Type == ground ) -> instantiation_error(Term)
    ;   list_type(Type, ItemType) -> blame_list(Term, Type, ItemType)
    ;   type_error(Type, Term)
    ).

is_type(Type) :- list_type(Type, _).
is_type(Type) :- is_added(Type).
is_type(Type) :-
    memberchk(Type, [ acyclic, atom, atomic, between(_, _), boolean, callable, char, code, compound, constant,
                      cyclic, dict, float, ground, integer, negative_integer, nonneg, nonvar, number, oneof(_), pair,
                      positive_integer, rational, stream, string, symbol, text ]).

is_added(Type) :- \+ \+ ( clause(has_type(Type, _), Body), Body \= conforms(_, _) ).

list_type(list, any).
list_type(proper_list, any).
list_type(list_or_partial_list, any).
list_type(list(Type), Type).
list_type(chars, char).
list_type(codes, code).

blame_list(Term, Type, ItemType) :-
    (   is_list(Term) -> maplist(must_be(ItemType), Term)
    ;   is_partial_list(Term) -> instantiation_error(Term)
    ;   Type = list(_), ItemType \== any -> type_error(Type, Term)
    ;   type_error(list, Term)
    ).

is_partial_list(Term) :- '$skip_list'(_, Term, Tail), var(Tail).

conforms(any, _).
conforms(acyclic, Term) :- acyclic_term(Term).
conforms(atom, Term) :- atom(Term).
conforms(atomic, Term) :- atomic(Term).
conforms(between(Low, High), Term) :-
    ( integer(Low), \+ float(High) -> integer(Term) ; number(Term) ),
    Term >= Low,
    Term =< High.
conforms(boolean, Term) :- ( Term == true ; Term == false ).
conforms(callable, Term) :- callable(Term).
conforms(char, Term) :- atom(Term), atom_length(Term, 1).
conforms(chars, Term) :- conforms(list(char), Term).
conforms(code, Term) :- conforms(between(0, 0x10ffff), Term).
conforms(codes, Term) :- conforms(list(code), Term).
conforms(compound, Term) :- compound(Term).
conforms(constant, Term) :- atomic(Term).
conforms(cyclic, Term) :- \+ acyclic_term(Term).
conforms(dict, Term) :- is_dict(Term).
conforms(float, Term) :- float(Term).
conforms(ground, Term) :- ground(Term).
conforms(integer, Term) :- integer(Term).
conforms(list, Term) :- is_list(Term).
conforms(list(Type), Term) :- is_list(Term), maplist(is_of_type(Type), Term).
conforms(list_or_partial_list, Term) :- ( is_list(Term) ; is_partial_list(Term) ).
conforms(negative_integer, Term) :- integer(Term), Term < 0.
conforms(nonneg, Term) :- integer(Term), Term >= 0.
conforms(nonvar, Term) :- nonvar(Term).
conforms(number, Term) :- number(Term).
conforms(oneof(Choices), Term) :- nonvar(Term), \+ \+ memberchk(Term, Choices).
conforms(pair, Term) :- nonvar(Term), Term = _-_.
conforms(positive_integer, Term) :- integer(Term), Term > 0.
conforms(proper_list, Term) :- is_list(Term).
conforms(rational, Term) :- rational(Term).
conforms(stream, Term) :- is_stream(Term).
conforms(string, Term) :- string(Term).
conforms(symbol, Term) :- atom(Term).
conforms(text, Term) :- ( atom(Term) ; string(Term) ; conforms(chars, Term) ; conforms(codes, Term) ).
conforms(var, Term) :- var(Term).
