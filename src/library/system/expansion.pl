% The hooks term_expansion and goal_expansion. Those with four arguments are told of no positions.

:- module(system,
          [ '$expand_read'/2, '$call_expanded'/1, expand_term/2, expand_term/4, expand_goal/2, expand_goal/4,
            dcg_translate_rule/4, compile_aux_clauses/1, var_property/2
          ]).

:- meta_predicate '$call_expanded'(0).

% The loader translates a term itself unless a goal of it is expanded, and so keeps its source positions.
'$expand_read'(Term, Result) :-
    '$expand_terms'(Term, Terms),
    (   '$hooks'(goal_expansion, [_|_]),
        maplist('$translate_rule', Terms, Clauses),
        maplist('$expand_clause', Clauses, Expanded),
        Expanded \== Clauses
    ->  Result = expanded(Expanded)
    ;   Terms == [Term]
    ->  Result = unchanged
    ;   Result = expanded(Terms)
    ).

'$call_expanded'(Module:Goal) :-
    '$expand_body'(Goal, Expanded),
    call(Module:Expanded).

%! expand_term(+Term, -Expanded): Apply term_expansion/2, the translation of grammar rules and dots, and goal_expansion/2.
expand_term(Term, Expanded) :-
    '$expand_terms'(Term, Terms),
    maplist('$translate_rule', Terms, Clauses),
    maplist('$expand_clause', Clauses, Dotted),
    maplist('$expand_dots'(clause), Dotted, Results),
    ( Results = [Only] -> Expanded = Only ; Expanded = Results ).

%! expand_term(+Term, ?Position, -Expanded, ?NewPosition): The same; the positions are left alone.
expand_term(Term, _, Expanded, _) :- expand_term(Term, Expanded).

%! dcg_translate_rule(+Rule, ?Position, -Clause, ?NewPosition): Like dcg_translate_rule/2; the positions are left alone.
dcg_translate_rule(Rule, _, Clause, _) :- dcg_translate_rule(Rule, Clause).

'$call_hook'(Module/2, Name, Term, Result) :- call(Module:Name, Term, Result).
'$call_hook'(Module/4, Name, Term, Result) :- call(Module:Name, Term, _, Result, _).

% Each module's hook gets what the one before it has made.
'$expand_terms'(Term, Terms) :-
    '$hooks'(term_expansion, Hooks),
    '$expand_in'(Hooks, [Term], Terms).

'$expand_in'([], Terms, Terms).
'$expand_in'([Module/Arity|Hooks], Terms, Expanded) :-
    ( Hooks = [Module/2|Later] -> Own = [Module/Arity, Module/2] ; Own = [Module/Arity], Later = Hooks ),
    '$expand_with'(Terms, Own, Next),
    '$expand_in'(Later, Next, Expanded).

'$expand_with'([], _, []).
'$expand_with'([Term|Terms], Hooks, Expanded) :-
    (   nonvar(Term),
        '$member'(Hooks, Hook),
        '$call_hook'(Hook, term_expansion, Term, Result)
    ->  ( is_list(Result) -> append(Result, Rest, Expanded) ; Expanded = [Result|Rest] )
    ;   Expanded = [Term|Rest]
    ),
    '$expand_with'(Terms, Hooks, Rest).

'$translate_rule'(Term, Clause) :-
    ( nonvar(Term), Term = (_ --> _) -> dcg_translate_rule(Term, Clause) ; Clause = Term ).

'$expand_clause'(Clause, Expanded) :-
    (   var(Clause) -> Expanded = Clause
    ;   Clause = (Head :- Body) -> Expanded = (Head :- Goal), '$expand_body'(Body, Goal)
    ;   Clause = (:- Body) -> Expanded = (:- Goal), '$expand_body'(Body, Goal)
    ;   Clause = (Left => Body), nonvar(Left), Left = (Head, Guard)
    ->  Expanded = (Head, Test => Goal), '$expand_body'(Guard, Test), '$expand_body'(Body, Goal)
    ;   Clause = (Head => Body) -> Expanded = (Head => Goal), '$expand_body'(Body, Goal)
    ;   Expanded = Clause
    ).

%! expand_goal(+Goal, -Expanded): Apply goal_expansion/2 to Goal and to the goals inside it, and translate its dots.
expand_goal(Goal, Expanded) :-
    '$expand_body'(Goal, Dotted),
    '$expand_dots'(goal, Dotted, Expanded).

%! expand_goal(+Goal, ?Position, -Expanded, ?NewPosition): The same; the positions are left alone.
expand_goal(Goal, _, Expanded, _) :- expand_goal(Goal, Expanded).

'$expand_body'(Goal, Expanded) :-
    '$hooks'(goal_expansion, Hooks),
    '$set_source_module'(Module, Module),
    ( Hooks == [] -> Expanded = Goal ; '$expand_goal'(Goal, in(Module, Hooks, []), Expanded) ).

% A goal is not expanded again inside its own expansion.
'$expand_goal'(Goal, Scope, Expanded) :-
    Scope = in(Module, Hooks, Done),
    (   var(Goal)
    ->  Expanded = Goal
    ;   \+ ( '$member'(Done, Earlier), Earlier =@= Goal ),
        '$member'(Hooks, Hook),
        '$call_hook'(Hook, goal_expansion, Goal, Next),
        Next \== Goal
    ->  '$expand_goal'(Next, in(Module, Hooks, [Goal|Done]), Expanded)
    ;   Goal = (Either ; Or), \+ '$is_if_then'(Either)
    ->  '$expand_goal'(Either, Scope, First),
        '$expand_goal'(Or, Scope, Second),
        ( '$is_if_then'(First) -> Expanded = (First, true ; Second) ; Expanded = (First ; Second) )
    ;   compound(Goal),
        '$goal_arguments'(Module, Goal, Kinds)
    ->  Goal =.. [Name|Arguments],
        maplist('$expand_argument'(Scope), Kinds, Arguments, Results),
        Expanded =.. [Name|Results]
    ;   Expanded = Goal
    ).

'$is_if_then'(Goal) :- nonvar(Goal), ( Goal = (_ -> _) ; Goal = (_ *-> _) ).

'$expand_argument'(Scope, Kind, Argument, Result) :-
    (   ( Kind == 0 ; Kind == (^) ) -> '$expand_goal'(Argument, Scope, Result)
    ;   integer(Kind), callable(Argument), Argument \= _:_, Argument \= _>>_ -> '$expand_closure'(Argument, Kind, Scope, Result)
    ;   Result = Argument
    ).

% A closure whose goal is expanded becomes a predicate of its own.
'$expand_closure'(Closure, Count, Scope, Result) :-
    length(Extra, Count),
    extend_goal(Closure, Extra, Goal),
    term_variables(Closure, Own),
    copy_term_nat(Own-Extra-Goal, Variables-Added-Written),
    '$expand_goal'(Written, Scope, Body),
    (   Body == Written
    ->  Result = Closure
    ;   variant_sha1(Variables-Added-Body, Hash),
        atom_concat('__closure_', Hash, Name),
        append(Variables, Added, Arguments),
        Head =.. [Name|Arguments],
        Result =.. [Name|Own],
        Scope = in(Module, _, _),
        ( current_predicate(_, Module:Head) -> true ; assertz(Module:(Head :- Body)) )
    ).

%! compile_aux_clauses(+Clauses): Add clauses, from a hook, to the module that is being loaded.
compile_aux_clauses(Clauses) :-
    '$set_source_module'(Module, Module),
    ( is_list(Clauses) -> Terms = Clauses ; Terms = [Clauses] ),
    forall('$member'(Terms, Term), ( subsumes_term((:- _), Term) -> arg(1, Term, Goal), Module:Goal ; assertz(Module:Term) )).

%! var_property(@Variable, ?Property): In a hook, a variable of the term that is being loaded has the name(Name) it was written with.
var_property(Variable, name(Name)) :-
    prolog_load_context(variable_names, Names),
    '$member'(Names, Name=Named),
    Named == Variable,
    !.
