% Interpreting goals: those too large to compile, those under a depth limit, and those that see another module.

:- module(system, ['$run_body'/3, call_with_depth_limit/3, (@)/2, '$transparent'/2]).

:- meta_predicate call_with_depth_limit(0, +, -), @(0, +).

% Its goals are callable, and a cut among them goes back to Level.
'$run_body'(Body, Module, Level) :- '$solve'(Body, Module, Level, plainly).

% Each goal that is no control construct is left to '$step'/3, which runs it in some Manner.
'$solve'((First, Second), Module, Level, Manner) :- !,
    '$solve'(First, Module, Level, Manner),
    '$solve'(Second, Module, Level, Manner).
'$solve'((Either ; Or), Module, Level, Manner) :- !,
    '$solve_either'(Either, Or, Module, Level, Manner).
'$solve'('|'(Either, Or), Module, Level, Manner) :- !,
    '$solve_either'(Either, Or, Module, Level, Manner).
'$solve'((If -> Then), Module, Level, Manner) :- !,
    '$solve_either'((If -> Then), fail, Module, Level, Manner).
'$solve'((If *-> Then), Module, Level, Manner) :- !,
    '$solve_either'((If *-> Then), fail, Module, Level, Manner).
'$solve'(\+ Goal, Module, _, Manner) :- Manner \== plainly, !,
    \+ '$solve_call'(Manner, Module:Goal).
'$solve'(true, _, _, _) :- !.
'$solve'(!, _, Level, _) :- !,
    '$cut'(Level).
'$solve'(Outer:Goal, _, Level, Manner) :- '$qualified_body'(Outer:Goal, Module, Body), !,
    ( Manner = seeing(_) -> Inner = plainly ; Inner = Manner ),
    '$solve'(Body, Module, Level, Inner).
'$solve'(Goal, Module, _, Manner) :-
    '$step'(Manner, Goal, Module).

'$solve_either'((If -> Then), Else, Module, Level, Manner) :- !,
    (   '$solve_call'(Manner, Module:If)
    ->  '$solve'(Then, Module, Level, Manner)
    ;   '$solve'(Else, Module, Level, Manner)
    ).
'$solve_either'((If *-> Then), Else, Module, Level, Manner) :- !,
    (   '$solve_call'(Manner, Module:If)
    *-> '$solve'(Then, Module, Level, Manner)
    ;   '$solve'(Else, Module, Level, Manner)
    ).
'$solve_either'(Either, Or, Module, Level, Manner) :-
    (   '$solve'(Either, Module, Level, Manner)
    ;   '$solve'(Or, Module, Level, Manner)
    ).

% As call/1. A goal that cannot be interpreted raises its error by being called.
'$solve_call'(Manner, Goal) :-
    (   Manner \== plainly, '$qualified_body'(Goal, Module, Body)
    ->  '$level'(Level),
        '$solve'(Body, Module, Level, Manner)
    ;   call(Goal)
    ).

'$solve_clauses'(Manner, Home:Head) :-
    '$level'(Level),
    '$rule'(Home:Head, Body),
    ( Body == true -> true ; '$solve'(Body, Home, Level, Manner) ).

'$step'(plainly, Goal, Module) :-
    call(Module:Goal).
'$step'(seeing(Context), Goal, Module) :-
    '$goal_home'(Module:Goal, Home, Kind),
    (   Kind == system -> call(Context:Goal)
    ;   Kind == transparent -> '$solve_clauses'(seeing(Context), Home:Goal)
    ;   '$map_goals'(Module, Goal, '$qualified'(Context), Qualified), call(Module:Qualified)
    ).
'$step'(at(Depth, Search), Goal, Module) :-
    Search = search(Limit, Deepest),
    ( Depth > Deepest -> nb_setarg(2, Search, Depth) ; true ),
    Depth =< Limit,
    Deeper is Depth + 1,
    '$goal_home'(Module:Goal, Home, Kind),
    (   Kind == clauses
    ->  '$solve_clauses'(at(Deeper, Search), Home:Goal)
    ;   Kind == meta
    ->  '$map_goals'(Module, Goal, '$qualified'(Module), Head),
        '$solve_clauses'(at(Deeper, Search), Home:Head)
    ;   Kind == system, Goal = call_with_depth_limit(_, _, _)
    ->  call(Module:Goal)
    ;   Kind == system, '$phrase_goal'(Goal, Body)
    ->  '$solve_call'(at(Deeper, Search), Module:Body)
    ;   '$map_goals'(Module, Goal, '$interpreted'(at(Deeper, Search), Module), Limited),
        call(Module:Limited)
    ).

'$phrase_goal'(phrase(Grammar, List), Body) :- '$phrase_goal'(phrase(Grammar, List, []), Body).
'$phrase_goal'(phrase(Grammar, List, Rest), Body) :-
    nonvar(Grammar),
    dcg_translate_rule((start --> Grammar), (start(List, Rest) :- Body)).

% Mapped is Goal with call(Map, Kind, Argument, New) for each argument that meta_predicate/1 has declared.
'$map_goals'(Module, Goal, Map, Mapped) :-
    (   Goal \= _:_, '$goal_arguments'(Module, Goal, Kinds)
    ->  Goal =.. [Name|Arguments],
        maplist(Map, Kinds, Arguments, Results),
        Mapped =.. [Name|Results]
    ;   Mapped = Goal
    ).

'$qualified'(Module, Kind, Argument, Qualified) :-
    (   ( integer(Kind) ; memberchk(Kind, [:, ^, //]) )
    ->  strip_module(Module:Argument, Innermost, Plain),
        Qualified = Innermost:Plain
    ;   Qualified = Argument
    ).

'$interpreted'(Manner, Module, Kind, Argument, Interpreted) :-
    (   Kind == (^), nonvar(Argument), Argument = Hidden^Inner
    ->  Interpreted = Hidden^Rest, '$interpreted'(Manner, Module, ^, Inner, Rest)
    ;   ( Kind == 0 ; Kind == (^) )
    ->  Interpreted = system:'$solve_call'(Manner, Module:Argument)
    ;   integer(Kind), Kind =< 4
    ->  Interpreted = system:'$solve_closure'(Manner, Module:Argument)
    ;   Interpreted = Argument
    ).

'$solve_closure'(Manner, Closure, A) :- '$solve_extended'(Manner, Closure, [A]).
'$solve_closure'(Manner, Closure, A, B) :- '$solve_extended'(Manner, Closure, [A, B]).
'$solve_closure'(Manner, Closure, A, B, C) :- '$solve_extended'(Manner, Closure, [A, B, C]).
'$solve_closure'(Manner, Closure, A, B, C, D) :- '$solve_extended'(Manner, Closure, [A, B, C, D]).

'$solve_extended'(Manner, Closure, Arguments) :-
    '$check_callable'(Closure),
    extend_goal(Closure, Arguments, Goal),
    '$solve_call'(Manner, Goal).

%! call_with_depth_limit(:Goal, +Limit, -Result): Calls deeper than Limit fail. Result is the depth reached, or depth_limit_exceeded in place of failure if there were any.
call_with_depth_limit(Goal, Limit, Result) :-
    must_be(integer, Limit),
    Search = search(Limit, 1),
    '$level'(Outside),
    (   '$level'(Before),
        Limit > 0,
        '$solve_call'(at(1, Search), Goal),
        '$level'(After),
        arg(2, Search, Deepest),
        nb_setarg(2, Search, 1),
        ( Before == After -> '$cut'(Outside) ; true ),
        Result = Deepest
    ;   arg(2, Search, Deepest),
        Deepest > Limit,
        Result = depth_limit_exceeded
    ).

%! @(:Goal, +Module): Call Goal as if Module had.
@(Goal, Context) :-
    must_be(atom, Context),
    '$solve_call'(seeing(Context), Goal).

% The machine calls this in place of a transparent predicate.
'$transparent'(Context, Goal) :- '$solve_clauses'(seeing(Context), Goal).
