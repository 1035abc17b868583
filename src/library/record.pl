% Terms with named fields. A directive makes the predicates that reach them.

:- module(prolog_record, [(record)/1, current_record/2, op(1150, fx, record)]).

:- meta_predicate record(:), current_record(?, :).

:- multifile system:term_expansion/2, declared/3, error:has_type/2.

system:term_expansion((:- record(Records)), Clauses) :- prolog_record:expand(Records, Clauses).

error:has_type(record(Module:Name), Term) :- prolog_record:is_record(Module, Name, Term).

expand(Records, Clauses) :-
    prolog_load_context(module, Module),
    predicate_property(Module:record(_), imported_from(prolog_record)),
    clauses(Module, Records, Clauses).

%! record(+Records): As a directive, such as record point(x:integer=0, y), define make_point/2, point_x/2, set_x_of_point/3 and their kin.
record(Qualified) :-
    strip_module(Qualified, Module, Records),
    clauses(Module, Records, Clauses),
    forall(member(Clause, Clauses), assertz(Module:Clause)).

%! current_record(?Name, :Record): The record Name has been declared as Record.
current_record(Name, Module:Record) :- declared(Name, Module, Record).

is_record(Module, Name, Term) :- declared(Name, Module, _), goal([is_, Name], [Term], Test), call(Module:Test).

clauses(Module, Records, Clauses) :-
    comma_list(Records, Each),
    maplist(must_be(compound), Each),
    findall(Name, ( member(Record, Each), functor(Record, Name, _) ; declared(Name, Module, _) ), Known),
    foldl(record_clauses(Module, Known), Each, Clauses, []).

record_clauses(Module, Known, Record) -->
    {   Record =.. [Name|Written],
        foldl(field(Module, Known), Written, Fields, 1, _),
        functor(Record, Name, Arity),
        maplist(arg(4), Fields, Defaults),
        Default =.. [Name|Defaults]
    },
    [prolog_record:declared(Name, Module, Record)],
    rule([default_, Name], [Default], true),
    foldl(each_field(Name/Arity, Fields), [getter, by_name, setter, setter_in_place, setter_for_good, by_option]),
    makers(Name),
    type_test(Name/Arity, Fields).

% A field is field(Name, Position, Type, Default). A type may be the name of a Known record.
field(Module, Known, Written, field(Name, Position, Type, Default), Position, Next) :-
    must_be(nonvar, Written),
    ( Written = (Typed=Default) -> true ; Typed = Written ),
    ( nonvar(Typed), Typed = Name:Given -> must_be(callable, Given) ; Name = Typed, Given = any ),
    must_be(atom, Name),
    full_type(Module, Known, Given, Type),
    Next is Position + 1.

full_type(Module, Known, Given, Type) :-
    (   atom(Given), memberchk(Given, Known) -> Type = record(Module:Given)
    ;   nonvar(Given), Given = list(Item) -> Type = list(Full), full_type(Module, Known, Item, Full)
    ;   Type = Given
    ).

each_field(Shape, Fields, Kind) --> foldl(accessor(Kind, Shape), Fields).

accessor(Kind, Name/Arity, field(Field, Position, Type, _)) -->
    {   length(Before, Arity),
        nth1(Position, Before, Value, Others),
        nth1(Position, After, New, Others),
        Record =.. [Name|Before],
        Changed =.. [Name|After],
        Option =.. [Field, New],
        ( Type == any -> Check = true ; Check = error:must_be(Type, New) )
    },
    (   { Kind == getter } -> rule([Name, '_', Field], [Record, Value], true)
    ;   { Kind == by_name } -> rule([Name, '_data'], [Field, Record, Value], true)
    ;   { Kind == setter } -> rule([set_, Field, '_of_', Name], [New, Record, Changed], Check)
    ;   { Kind == by_option } -> rule([set_, Name, '_field'], [Option, Record, Changed], Check)
    ;   { Kind == setter_in_place }
    ->  rule([set_, Field, '_of_', Name], [New, Term], (Check, setarg(Position, Term, New)))
    ;   rule([nb_set_, Field, '_of_', Name], [New, Term], (Check, nb_setarg(Position, Term, New)))
    ).

makers(Name) -->
    {   goal([make_, Name], [Fields, Record, []], MakeAll),
        goal([default_, Name], [Old], Default),
        goal([set_, Name, '_fields'], [Fields, Old, Record, Rest], SetSome),
        goal([set_, Name, '_fields'], [Fields, Old, Record, []], SetAll),
        goal([set_, Name, '_fields'], [Fields, Next, Record, Later], SetLater),
        goal([set_, Name, '_field'], [Field, Old, Next], SetOne)
    },
    rule([make_, Name], [Fields, Record], MakeAll),
    rule([make_, Name], [Fields, Record, Rest], (Default, SetSome)),
    rule([set_, Name, '_fields'], [Fields, Old, Record], SetAll),
    rule([set_, Name, '_fields'], [[], Record, Record, []], true),
    rule([set_, Name, '_fields'], [[Field|Fields], Old, Record, Rest],
         (( SetOne -> Rest = Later ; Next = Old, Rest = [Field|Later] ), SetLater)).

type_test(Name/Arity, Fields) -->
    { functor(Record, Name, Arity), foldl(field_test(Record), Fields, Body, true) },
    rule([is_, Name], [Term], (nonvar(Term), Term = Record, Body)).

field_test(Record, field(_, Position, Type, _), Body, Rest) :-
    arg(Position, Record, Value),
    ( Type == any -> Body = Rest ; Body = (( var(Value) -> true ; error:is_of_type(Type, Value) ), Rest) ).

rule(Parts, Arguments, Body) -->
    { goal(Parts, Arguments, Head), ( Body == true -> Rule = Head ; Rule = (Head :- Body) ), copy_term(Rule, Clause) },
    [Clause].

goal(Parts, Arguments, Goal) :- atomic_list_concat(Parts, Name), Goal =.. [Name|Arguments].
