% Predicates as arithmetic functions. A goal that calculates with one is expanded into a call of it.

:- module(ferz_functions, [arithmetic_function/1, arithmetic_expression_value/2]).

:- meta_predicate arithmetic_function(:), arithmetic_expression_value(:, -).

% function(Head, Module)
:- dynamic function/2.

:- multifile system:goal_expansion/2.

system:goal_expansion(Goal, Expanded) :- ferz_functions:expanded(Goal, Expanded).

%! arithmetic_function(:Name/Arity): In the clauses and queries that follow, it is a function, unless one is built in; its predicate has the value as one more argument.
arithmetic_function(Qualified) :-
    strip_module(Qualified, Module, Indicator),
    must_be(ground, Indicator),
    ( Indicator = Name/Arity -> functor(Head, Name, Arity) ; type_error(predicate_indicator, Indicator) ),
    retractall(function(Head, Module)),
    ( current_arithmetic_function(Head) -> true ; asserta(function(Head, Module)) ).

%! arithmetic_expression_value(:Expression, -Value): Like is/2, for an expression made at run time that has such functions.
arithmetic_expression_value(Qualified, Value) :-
    strip_module(Qualified, Module, Expression),
    must_be(acyclic, Expression),
    calls(Module, Expression, Plain, Goal, Value is Plain),
    call(Goal).

expanded(Goal, Expanded) :-
    compound(Goal),
    compound_name_arguments(Goal, Name, [Left, Right]),
    memberchk(Name, [is, <, >, =<, >=, =:=, =\=]),
    acyclic_term(Goal),
    '$set_source_module'(Module, Module),
    ( Name == is -> First = Left, Expanded = Later ; calls(Module, Left, First, Expanded, Later) ),
    calls(Module, Right, Second, Later, Plain),
    Plain =.. [Name, First, Second].

% Plain is Expression with a variable for each function of the program's, and Goal binds those before Last.
calls(Module, Expression, Plain, Goal, Last) :-
    (   callable(Expression), function(Expression, Home), is_visible(Expression, Home, Module)
    ->  Expression =.. [Name|Arguments],
        foldl(value(Module), Arguments, Values, Goal, (Home:Call, Last)),
        append(Values, [Plain], All),
        Call =.. [Name|All]
    ;   compound(Expression), compound_name_arguments(Expression, Name, Arguments), Name \== '$dot'
    ->  foldl(calls(Module), Arguments, Plains, Goal, Last),
        compound_name_arguments(Plain, Name, Plains)
    ;   Plain = Expression, Goal = Last
    ).

value(Module, Expression, Value, Goal, Last) :- calls(Module, Expression, Plain, Goal, (Value is Plain, Last)).

is_visible(Expression, Home, Module) :-
    (   default_module(Module, Home) -> true
    ;   extend_goal(Expression, [_], Head), predicate_property(Module:Head, imported_from(Home))
    ).
