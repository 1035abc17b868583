:- module(tabling,
          [ (table)/1, untable/1, (tnot)/1, not_exists/1, undefined/0,
            call_delays/2, call_residual_program/2, delays_residual_program/2,
            abolish_table_subgoals/1, abolish_module_tables/1, abolish_private_tables/0, abolish_shared_tables/0,
            current_table/2
          ]).

% The declarations, and what is too rare to be worth writing in Rust.

:- meta_predicate
    table(:), untable(:), tnot(0), not_exists(0), call_delays(0, :), call_residual_program(0, :),
    delays_residual_program(:, :), abolish_table_subgoals(:), current_table(:, ?).

%! table(:Predicates): Remember their answers, so that recursion ends; cost(_, _, min) keeps the best, and `as incremental` follows changes.
table(Module:Predicates) :-
    ( catch(current_prolog_flag(table_incremental, true), error(_, _), fail) -> Options = [incremental] ; Options = [] ),
    each_declared(Predicates, Module, Options, declare).

%! untable(:Predicates): They are plain predicates again.
untable(Module:Predicates) :-
    each_declared(Predicates, Module, [], undeclare).

each_declared(Unbound, _, _, _) :- var(Unbound), !, instantiation_error(Unbound).
each_declared(_, Module, _, _) :- \+ atom(Module), !, must_be(atom, Module).
each_declared(Cyclic, _, _, _) :- cyclic_term(Cyclic), !, type_error(predicate_indicator, Cyclic).
each_declared([], _, _, _) :- !.
each_declared(Several, Module, Options, Action) :- ( Several = [First|Rest] ; Several = (First, Rest) ), !,
    each_declared(First, Module, Options, Action),
    each_declared(Rest, Module, Options, Action).
each_declared(Module:Predicates, _, Options, Action) :- !, each_declared(Predicates, Module, Options, Action).
each_declared(as(Predicates, Written), Module, Outer, Action) :- !,
    options(Written, Options, Outer),
    each_declared(Predicates, Module, Options, Action).
each_declared(Indicator, Module, Options, Action) :- ( Indicator = _/_ ; Indicator = _//_ ), !,
    call(Action, Module, Indicator, [], Options).
each_declared(Template, Module, Options, Action) :-
    must_be(callable, Template),
    Template =.. [Name|Written],
    maplist(mode(Module), Written, Modes),
    length(Modes, Arity),
    call(Action, Module, Name/Arity, Modes, Options).

options(Unbound, _, _) :- var(Unbound), !, instantiation_error(Unbound).
options([], Options, Options) :- !.
options(Several, Options, Outer) :- ( Several = [First|Rest] ; Several = (First, Rest) ), !,
    options(First, Options, Middle),
    options(Rest, Middle, Outer).
options(Option, [Option|Outer], Outer) :- memberchk(Option, [incremental, opaque, dynamic]), !.
% These only ask for another way to the same answers.
options(monotonic, [incremental|Outer], Outer) :- !.
options(Option, Outer, Outer) :- memberchk(Option, [variant, subsumptive, shared, private, lazy]), !.
options(Option, Outer, Outer) :- memberchk(Option, [max_answers(_), subgoal_abstract(_), answer_abstract(_)]), !,
    functor(Option, Name, _),
    atom_concat('the table option ', Name, What),
    '$no_effect'(What).
options(Other, _, _) :- domain_error(table_option, Other).

mode(_, Written, index) :- ( var(Written) ; Written == index ; Written == (+) ), !.
mode(_, -, first) :- !.
mode(_, Mode, Mode) :- memberchk(Mode, [min, max, first, last, sum]), !.
mode(Module, lattice(Join), lattice(Module:Name)) :- !, closure(Join, Name).
mode(Module, po(Order), po(Module:Name)) :- !, closure(Order, Name).
mode(_, Other, _) :- domain_error(tabled_mode, Other).

closure(Written, Closure) :-
    must_be(callable, Written),
    (   Written = Module:Inner
    ->  closure(Inner, Name),
        Closure = Module:Name
    ;   Written = Closure/_
    ->  true
    ;   functor(Written, Closure, _)
    ).

declare(Module, Indicator, Modes, Options) :-
    ( member(Option, Options), memberchk(Option-Follows, [incremental-true, opaque-false]) -> true ; Follows = false ),
    ( memberchk((dynamic), Options) -> dynamic(Module:Indicator) ; true ),
    '$table_declare'(Module:Indicator, Modes, Follows).

undeclare(Module, Indicator, _, _) :- '$table_undeclare'(Module:Indicator).

% The wrapper of tabled predicates. The machine does the same without it, unless the tracer is on.
tabled(Goal) :- '$table_call'(Goal).

% Constraints would prune a table that other calls share, so they apply to its answers instead. Finite domains are
% also part of the goal, since they may be all that ends it; but not at any depth, since they may never settle.
constrained(Goal) :-
    term_variables(Goal, Variables),
    foldl(domain, Variables, Domains, []),
    copy_term_nat(Goal-Domains, Plain-Limits),
    '$table_state'(Goal, Depth, Kind),
    (   Limits \== [], Depth < 2000, within(Kind, Name, Follows)
    ->  context_module(Here),
        '$table_declare'(Here:(Name/2), [], Follows),
        call(Name, Plain, Limits)
    ;   '$table_call'(Plain)
    ),
    Goal = Plain.

domain(Variable, Domains, Rest) :-
    (   get_attr(Variable, clpfd, _), '$fd_domain'(Variable, Domain), Domain \== ..(inf, sup)
    ->  Domains = [Variable-Domain|Rest]
    ;   Domains = Rest
    ).

within(plain, within, false).
within(incremental, incrementally_within, true).

within(Goal, Limits) :- maplist(restrict, Limits), '$run_clauses'(Goal).

incrementally_within(Goal, Limits) :- maplist(restrict, Limits), '$run_clauses'(Goal).

restrict(Variable-Domain) :- '$fd_in'([Variable], Domain).

% Joins an answer with the stored one that has its Key, where a mode calls the program.
join(Joins, Key, Olds, News) :-
    maplist(joined, Joins, Olds, News, Bests),
    append(Key, Bests, Values),
    '$table_store'(Values).

joined(min, Old, New, Best) :- ( New @< Old -> Best = New ; Best = Old ).
joined(max, Old, New, Best) :- ( New @> Old -> Best = New ; Best = Old ).
joined(first, Old, _, Old).
joined(last, _, New, New).
joined(sum, Old, New, Sum) :- Sum is Old + New.
joined(lattice(Join), Old, New, Best) :- once(call(Join, Old, New, Best)).
joined(po(Order), Old, New, Best) :- ( call(Order, Old, New) -> Best = Old ; Best = New ).

% Negation

%! tnot(:Goal): The tabled Goal has no solution. Through a cycle of negations, that may be undefined.
tnot(Goal) :- '$table_negate'(Goal, none(Goal)).

none(Goal) :-
    findall(Delays, delays(Goal, Delays), Found),
    \+ memberchk([], Found),
    ( Found == [] -> true ; undefined ).

%! not_exists(:Goal): Like tnot/1, for any Goal.
not_exists(Goal) :-
    context_module(Here),
    '$table_declare'(Here:(called/1), [], true),
    tnot(called(Goal)).

called(Goal) :- call(Goal).

%! undefined: Neither true nor false.
undefined :- '$table_delays'(Delays, []), '$table_delays'(_, [undefined|Delays]).

% Inside a table, the delays stay: its answers still rest on them.
delays(Goal, Delays) :-
    '$table_delays'(Outer, []),
    call(Goal),
    '$table_delays'(Own, Outer),
    ( Own == [] -> true ; '$table_state'(true, 0, _) -> true ; append(Own, Outer, All), '$table_delays'(_, All) ),
    reverse(Own, Delays).

%! call_delays(:Goal, -Condition): Goal holds if Condition does, which is `true` or a conjunction of undefined goals.
call_delays(Goal, Module:Condition) :-
    delays(Goal, Delays),
    conjunction(Module, Delays, Found),
    Condition = Found.

conjunction(Module, Literals, Conjunction) :-
    maplist(literal_goal(Module), Literals, Goals),
    joined_by(',', Goals, Conjunction).

joined_by(_, [], true).
joined_by(Name, [First|Rest], Joined) :-
    ( Rest == [] -> Joined = First ; Joined =.. [Name, First, Others], joined_by(Name, Rest, Others) ).

literal_goal(Module, Literal, Goal) :-
    (   '$table_literal'(Literal, Said, _)
    ->  ( Said = tnot(Denied) -> Goal = tnot(Plain), seen_from(Module, Denied, Plain) ; seen_from(Module, Said, Goal) )
    ;   Goal = undefined
    ).

seen_from(Module, Home:Goal, Seen) :-
    ( '$goal_home'(Module:Goal, Home, _) -> Seen = Goal ; Seen = Home:Goal ).

%! call_residual_program(:Goal, -Clauses): Call Goal; Clauses are the rules that leave its answer undefined.
call_residual_program(Goal, Module:Clauses) :-
    delays(Goal, Delays),
    empty_assoc(Seen),
    residual(Delays, Module, Seen, Found),
    Clauses = Found.

%! delays_residual_program(:Condition, -Clauses): The same, for a Condition of call_delays/2.
delays_residual_program(Condition, Clauses) :- once(call_residual_program(Condition, Clauses)).

residual([], _, _, []).
residual([Literal|Waiting], Module, Seen, Clauses) :-
    (   get_assoc(Literal, Seen, _)
    ->  residual(Waiting, Module, Seen, Clauses)
    ;   put_assoc(Literal, Seen, seen, Known),
        definition(Literal, Module, Ways, Clauses, Rest),
        append(Ways, Mentioned),
        append(Mentioned, Waiting, Next),
        residual(Next, Module, Known, Rest)
    ).

definition(Literal, Module, Ways, Clauses, Rest) :-
    (   '$table_literal'(Literal, Said, Ways)
    ->  (   Said = tnot(_)
        ->  Clauses = Rest
        ;   seen_from(Module, Said, Head),
            maplist(conjunction(Module), Ways, Bodies),
            joined_by(;, Bodies, Body),
            Clauses = [(Head :- Body)|Rest]
        )
    ;   Ways = [],
        Clauses = [(undefined :- tnot(undefined))|Rest]
    ).

% Tables from outside

%! abolish_table_subgoals(:Goal): Forget the tables whose goals unify with Goal.
abolish_table_subgoals(Qualified) :-
    strip_module(Qualified, Module, Goal),
    must_be(callable, Goal),
    ( '$goal_home'(Module:Goal, Home, _) -> true ; Home = Module ),
    context_module(Here),
    forall(( member(Pattern, [Module:Goal, Here:within(Home:Goal, _), Here:incrementally_within(Home:Goal, _)]),
             '$tables'(Pattern, Found),
             member(Table-_, Found)
           ),
           '$table_abolish'(Table)).

%! abolish_module_tables(+Module): Forget the tables of the predicates of Module.
abolish_module_tables(Module) :-
    must_be(atom, Module),
    '$tables'(_, Found),
    forall(( member(Table-(Home:Goal), Found), ( Home == Module -> true ; is_own(Home), arg(1, Goal, Module:_) ) ),
           '$table_abolish'(Table)).

%! abolish_private_tables: The same as abolish_all_tables/0, since there are no threads.
abolish_private_tables :- abolish_all_tables.

%! abolish_shared_tables: The same as abolish_all_tables/0.
abolish_shared_tables :- abolish_all_tables.

%! current_table(:Goal, -Table): There is a table for a variant of Goal; an unbound Goal is each such goal in turn.
current_table(Module:Goal, '$table'(Table)) :-
    '$tables'(Module:Goal, Found),
    (   atom(Module), nonvar(Goal)
    ->  once(( member(Table-(_:Variant), Found), Variant =@= Goal ))
    ;   member(Table-(Module:Goal), Found),
        \+ is_own(Module)
    ).

is_own(Module) :- context_module(Module).
