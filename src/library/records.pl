% Clauses by their references, and the recorded database, whose records are clauses of record/2.
% Clauses hold no attributes, so a record that has some gets them back from its body.

:- module(records,
          [ clause/3, instance/2, recorda/2, recorda/3, recordz/2, recordz/3, recorded/2, recorded/3, current_key/1
          ]).

:- meta_predicate clause(:, ?, ?).

:- dynamic record/2.

%! clause(:Head, ?Body, ?Reference): Like clause/2, for the clause that Reference names.
clause(Qualified, Body, Reference) :-
    strip_module(Qualified, Module, Head),
    (   var(Reference)
    ->  '$clause_slot'(Module:Head, Slot),
        '$slot_reference'(Module:Head, Slot, Reference),
        '$referenced_clause'(Reference, _, Head, Body)
    ;   '$referenced_clause'(Reference, Owner, Own, Body),
        ( var(Head), Owner \== Module -> Head = Owner:Own ; Head = Own )
    ).

%! instance(+Reference, -Term): Term is the record, or the clause as Head :- Body, that Reference names.
instance(Reference, Term) :-
    '$referenced_clause'(Reference, Module, Head, Body),
    ( context_module(Module), Head = record(_, Recorded) -> call(Body), Term = Recorded ; Term = (Head :- Body) ).

%! recorda(+Key, +Term): Record Term before the others under Key: an atom, an integer, or a compound's name and arity.
recorda(Key, Term) :- recorda(Key, Term, _).

%! recorda(+Key, +Term, -Reference): The same; Reference names the record.
recorda(Key, Term, Reference) :- record_clause(Key, Term, Clause), asserta(Clause, Reference).

%! recordz(+Key, +Term): Record Term after the others under Key.
recordz(Key, Term) :- recordz(Key, Term, _).

%! recordz(+Key, +Term, -Reference): The same; Reference names the record.
recordz(Key, Term, Reference) :- record_clause(Key, Term, Clause), assertz(Clause, Reference).

record_clause(Key, Term, Clause) :-
    general_key(Key, General),
    term_attvars(Term, Variables),
    (   Variables == []
    ->  Clause = record(General, Term)
    ;   maplist(get_attrs, Variables, Attributes),
        Clause = (record(General, Found) :- restore(Variables, Attributes, Term, Found))
    ).

restore(Variables, Attributes, Term, Found) :- maplist(put_attrs, Variables, Attributes), Found = Term.

general_key(Key, General) :-
    (   compound(Key) -> compound_name_arity(Key, Name, Arity), compound_name_arity(General, Name, Arity)
    ;   ( atom(Key) ; integer(Key) ; Key == [] ) -> General = Key
    ;   var(Key) -> instantiation_error(Key)
    ;   type_error(key, Key)
    ).

%! recorded(?Key, ?Term): Term is recorded under Key.
recorded(Key, Term) :- record(Key, Term).

%! recorded(?Key, ?Term, ?Reference): The same, for the record that Reference names.
recorded(Key, Term, Reference) :- clause(record(Key, Term), Body, Reference), call(Body).

%! current_key(?Key): Something is recorded under Key.
current_key(Key) :- distinct(Key, record(Key, _)).
