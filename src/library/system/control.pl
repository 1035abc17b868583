% Control that few programs need: checks of determinism, timing, the reasons for a cleanup, and hooks.

:- module(system,
          [ ($)/0, ($)/1, '$det'/1, '$exactly_once'/3, '$not_deterministic'/3, time/1, catch_with_backtrace/3,
            setup_call_catcher_cleanup/4, call_cleanup/3, at_halt/1, cancel_halt/1, '$run_main'/0, '$undefined'/2,
            '$undefined_variable'/2, '$portrayed_answer'/3, call_time/2, prolog_current_choice/1, prolog_cut_to/1
          ]).

:- meta_predicate
    $(0), '$exactly_once'(0, ?, ?), time(0), catch_with_backtrace(0, ?, 0), setup_call_catcher_cleanup(0, 0, ?, 0),
    call_cleanup(0, ?, 0), at_halt(0), call_time(0, -).

:- dynamic '$halt_goal'/1.

%! $: A cut, after which the rest of the conjunction must succeed and leave no choice point.
($).

%! $(:Goal): Goal must succeed, and leave no choice point.
$(Goal) :-
    ( Goal = user:Shown -> true ; Shown = Goal ),
    '$exactly_once'(Goal, Shown, goal).

% The wrapper that det/1 sets. Unless it is traced, the machine does this itself.
'$det'(Module:Head) :-
    functor(Head, Name, Arity),
    ( Module == user -> Indicator = Name/Arity ; Indicator = Module:Name/Arity ),
    '$exactly_once'('$run_clauses'(Module:Head), Indicator, property).

% The compiler knows this goal.
'$exactly_once'(Goal, Shown, Cause) :- '$exactly_once'(Goal, Shown, Cause).

'$not_deterministic'(Outcome, Shown, Cause) :-
    Error = error(determinism_error(Shown, det, Outcome, Cause), _),
    ( current_prolog_flag(iso, false) -> current_prolog_flag(determinism_error, Action) ; Action = error ),
    (   Action == silent -> true
    ;   Action == warning -> print_message(warning, Error)
    ;   throw(Error)
    ),
    Outcome \== fail.

%! time(:Goal): Call Goal, and report the inferences and the time that each solution took.
time(Goal) :-
    '$usage'(Now),
    Since = since(Now),
    (   catch(Goal, Ball, ( '$report_usage'(Since), throw(Ball) ))
    *-> '$report_usage'(Since)
    ;   '$report_usage'(Since),
        fail
    ).

%! call_time(:Goal, -Time): Call Goal; Time is a dict of the cpu and wall seconds and the inferences that each solution took.
call_time(Goal, Time) :-
    '$readings'(Start),
    Since = since(Start),
    call(Goal),
    '$readings'(Now),
    arg(1, Since, Before),
    maplist([Key-Earlier, Key-Later, Key-Spent]>>(Spent is Later - Earlier), Before, Now, Pairs),
    nb_setarg(1, Since, Now),
    dict_pairs(Time, time, Pairs).

'$readings'([cpu-Seconds, inferences-Inferences, wall-Now]) :- '$usage'(Inferences-Seconds), get_time(Now).

'$usage'(Inferences-Seconds) :-
    statistics(inferences, Inferences),
    statistics(cputime, Seconds).

'$report_usage'(Since) :-
    '$usage'(Inferences-Seconds),
    Since = since(InferencesBefore-SecondsBefore),
    Made is Inferences - InferencesBefore,
    Spent is Seconds - SecondsBefore,
    format(user_error, '% ~D inferences, ~3f seconds of CPU time~n', [Made, Spent]),
    nb_setarg(1, Since, Inferences-Seconds).

%! prolog_current_choice(-Choice): Choice stands for the latest choice point.
prolog_current_choice(Choice) :- '$level'(Choice).

%! prolog_cut_to(+Choice): Drop the choices made since prolog_current_choice(Choice).
prolog_cut_to(Choice) :- '$cut'(Choice).

%! catch_with_backtrace(:Goal, ?Catcher, :Recovery): The same as catch/3.
catch_with_backtrace(Goal, Catcher, Recovery) :-
    catch(Goal, Catcher, Recovery).

%! setup_call_catcher_cleanup(:Setup, :Goal, ?Catcher, :Cleanup): Like setup_call_cleanup/3, if Catcher unifies with exit, fail, !, exception(Ball) or external_exception(Ball).
setup_call_catcher_cleanup(Setup, Goal, Catcher, Cleanup) :-
    '$check_callable'(Cleanup),
    Ending = ending(fail, _),
    setup_call_cleanup(Setup, '$note_ending'(Goal, Ending), ( '$ending'(Ending, Catcher) -> Cleanup ; true )).

% The second argument of Ending is unbound again once an exception has come back to the cleanup.
'$note_ending'(Goal, Ending) :-
    '$level'(Before),
    catch(Goal, Ball, ( nb_setarg(1, Ending, exception(Ball)), throw(Ball) )),
    '$level'(After),
    (   Before == After
    ->  nb_setarg(1, Ending, exit)
    ;   nb_setarg(1, Ending, !), arg(2, Ending, left)
    ;   nb_setarg(1, Ending, fail), fail
    ).

'$ending'(ending(Noted, Left), Catcher) :-
    ( Noted == !, var(Left), '$last_ball'(Ball) -> Catcher = external_exception(Ball) ; Catcher = Noted ).

%! call_cleanup(:Goal, ?Catcher, :Cleanup): The same with no setup.
call_cleanup(Goal, Catcher, Cleanup) :- setup_call_catcher_cleanup(true, Goal, Catcher, Cleanup).

%! at_halt(:Goal): Run Goal as the program ends: those of directives in their order, and any others before them.
at_halt(Goal) :-
    '$check_callable'(Goal),
    (   prolog_load_context(term, Term), subsumes_term((:- at_halt(_)), Term)
    ->  assertz('$halt_goal'(Goal))
    ;   asserta('$halt_goal'(Goal))
    ).

%! cancel_halt(+Reason): In a goal of at_halt/1, have halt fail instead.
cancel_halt(Reason) :- throw(cancel_halt(Reason)).

'$halt'(Status) :-
    (   retract('$halt_goal'(Goal))
    ->  catch(( Goal -> true ; print_message(warning, format('at_halt/1: ~p failed', [Goal])) ), Ball, true),
        (   var(Ball) -> true
        ;   Ball = cancel_halt(Reason) -> print_message(informational, format('halt cancelled: ~p', [Reason])), fail
        ;   print_message(warning, Ball)
        ),
        '$halt'(Status)
    ;   halt(Status)
    ).

% It halts if there is a main goal and that succeeds. A main/1 stands in for a missing main/0.
'$run_main' :-
    (   '$main_goal'(Goal)
    ->  (   Goal = Module:main,
            \+ current_predicate(Module:main/0),
            current_predicate(Module:main/1)
        ->  current_prolog_flag(argv, Arguments),
            once(Module:main(Arguments))
        ;   once(Goal)
        ),
        halt
    ;   true
    ).

% A call of an unknown predicate, in a program that has the hook exception/3.
'$undefined'(_, Module:Goal) :-
    functor(Goal, Name, Arity),
    ( Module == user -> Indicator = Name/Arity ; Indicator = Module:Name/Arity ),
    ( user:exception(undefined_predicate, Indicator, Action) -> true ; current_prolog_flag(unknown, Action) ),
    (   Action == retry -> call(Module:Goal)
    ;   Action == warning -> format(user_error, 'warning: unknown procedure ~w~n', [Indicator]), fail
    ;   Action \== fail, throw(error(existence_error(procedure, Indicator), _))
    ).

'$undefined_variable'(Name, Value) :-
    ( user:exception(undefined_global_variable, Name, Action) -> true ; Action = error ),
    (   Action == retry, nb_current(Name, Found)
    ->  Value = Found
    ;   Action \== fail, throw(error(existence_error(variable, Name), _))
    ).

% Like '$answer'/3, with what portray/1 makes of the values.
'$portrayed_answer'(Goal, Values, '$tuple'(Plain, Goals, Copies, Texts)) :-
    '$answer'(Goal, Values, Plain-Goals),
    maplist('$portrayed', Plain, Copies, Each),
    append(Each, Texts).
