% Less common questions about clauses, streams and terms.

:- module(ferz_introspection,
          [ nth_clause/3, clause_property/2, (dynamic)/2, copy_predicate_clauses/2, listing/2, portray_clause/3,
            current_stream/3, blob/2, term_size/2, copy_term/4, copy_term_nat/4, with_output_to/3
          ]).

:- meta_predicate nth_clause(:, ?, ?), dynamic(:, +), copy_predicate_clauses(:, :), listing(:, +), with_output_to(+, 0, +).

%! nth_clause(:Head, ?Number, ?Reference): Reference names the clause with this Number, from 1, of Head's predicate.
nth_clause(Qualified, Number, Reference) :-
    strip_module(Qualified, Caller, Head),
    (   nonvar(Reference)
    ->  clause_property(Reference, predicate(Module:Name/Arity)), functor(Head, Name, Arity)
    ;   Module = Caller
    ),
    most_general_goal(Module:Head, General),
    findall(Found, clause(General, _, Found), References),
    ( nonvar(Reference) -> once(nth1(Number, References, Reference)) ; nth1(Number, References, Reference) ).

%! clause_property(+Reference, ?Property): A clause has a predicate(Indicator), a module, a file and a line_count, or is a fact, or erased.
clause_property(Reference, Property) :-
    (   '$referenced_clause'(Reference, Module, Head, Body)
    ->  functor(Head, Name, Arity),
        (   '$clause_place'(Reference, File, Line) -> Placed = [file(File), source(File), line_count(Line)] ; Placed = [] ),
        ( Body == true -> Others = [fact|Placed] ; Others = Placed ),
        Properties = [predicate(Module:Name/Arity), module(Module)|Others]
    ;   Properties = [erased]
    ),
    ( nonvar(Property) -> memberchk(Property, Properties) ; member(Property, Properties) ).

%! dynamic(:Indicators, +Options): Like dynamic/1, with multifile(true), discontiguous(true) or incremental(true).
dynamic(Indicators, Options) :-
    '$known_options'((dynamic)/2, Options, [multifile, discontiguous, incremental, thread, volatile]),
    ( option(incremental(true), Options) -> dynamic(Indicators as incremental) ; dynamic(Indicators) ),
    ( option(multifile(true), Options) -> multifile(Indicators) ; true ),
    ( option(discontiguous(true), Options) -> discontiguous(Indicators) ; true ).

%! copy_predicate_clauses(:Indicator, :Target): Add a copy of each clause of one predicate to a dynamic one.
copy_predicate_clauses(Indicator, Target) :-
    pi_head(Indicator, From:Head),
    pi_head(Target, Into:Copy),
    Head =.. [_|Arguments],
    ( Copy =.. [_|Arguments] -> dynamic(Target) ; domain_error(same_arity, Target) ),
    forall(clause(From:Head, Body), assertz(Into:(Copy :- Body))).

%! listing(:What, +Options): Like listing/1; no option has an effect.
listing(What, Options) :- '$known_options'(listing/2, Options, []), listing(What).

%! portray_clause(+Stream, @Clause, +Options): Like portray_clause/2, with variable_names.
portray_clause(Stream, Clause, Options) :-
    '$known_options'(portray_clause/3, Options, [variable_names]),
    option(variable_names(Names), Options, []),
    \+ \+ ( maplist(name_variable, Names), portray_clause(Stream, Clause) ).

name_variable(Name=Variable) :- ignore(Variable = '$VAR'(Name)).

%! current_stream(?File, ?Mode, ?Stream): Stream is open on File, in Mode.
current_stream(File, Mode, Stream) :- stream_property(Stream, file_name(File)), stream_property(Stream, mode(Mode)).

%! blob(@Term, ?Type): Term is an atom, of the Type text; [], a reserved_symbol; a host's handle; a stream; or a reference to a clause.
blob(Term, Type) :-
    (   atom(Term) -> Type = text
    ;   Term == [] -> Type = reserved_symbol
    ;   atomic(Term) -> \+ number(Term), \+ string(Term), Type = handle
    ;   subsumes_term('$stream'(_), Term) -> Type = stream
    ;   subsumes_term('$clause'(_, _, _), Term) -> Type = clause
    ).

%! term_size(@Term, -Cells): About how many words of memory Term takes.
term_size(Term, Cells) :- '$term_size'(Term, Cells).

%! copy_term(+Variables, +Term, -NewVariables, -Copy): Like copy_term/2, but only Variables are renamed.
copy_term(Variables, Term, New, Copy) :- copy_renaming(copy_term, Variables, Term, New, Copy).

%! copy_term_nat(+Variables, +Term, -NewVariables, -Copy): The same, and the new variables have no attributes.
copy_term_nat(Variables, Term, New, Copy) :- copy_renaming(copy_term_nat, Variables, Term, New, Copy).

copy_renaming(Copier, Variables, Term, New, Copy) :-
    term_variables(Variables, Renamed),
    term_variables(Renamed-Term, All),
    append(Renamed, Kept, All),
    call(Copier, Variables-Term-Kept, Fresh-Made-Again),
    maplist(del_attrs, Again),
    Again-New-Copy = Kept-Fresh-Made.

%! with_output_to(+Sink, :Goal, +Options): Like with_output_to/2; no option has an effect.
with_output_to(Sink, Goal, Options) :- '$known_options'(with_output_to/3, Options, []), with_output_to(Sink, Goal).
