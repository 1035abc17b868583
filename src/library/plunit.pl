% Unit tests. Each unit is a module that inherits all but the flag double_quotes from the one around it, and the
% body of each test becomes a predicate there. The report goes to standard error.

:- module(plunit,
          [ begin_tests/1, begin_tests/2, end_tests/1, run_tests/0, run_tests/1, run_tests/2, load_test_files/1,
            set_test_options/1, current_test_unit/2
          ]).

:- dynamic unit/3, open_unit/3, test_case/5, default/1.

:- multifile system:term_expansion/2.

system:term_expansion(Term, Clause) :- plunit:expand_test(Term, Clause).

%! begin_tests(+Unit): Start a unit; its test/1 and test/2 clauses are tests.
begin_tests(Unit) :- begin_tests(Unit, []).

%! begin_tests(+Unit, +Options): The same, with setup/1, cleanup/1, condition/1, blocked/1, timeout/1 or occurs_check/1 for the whole unit.
begin_tests(Unit, Options) :-
    must_be(atom, Unit),
    must_be(list, Options),
    '$known_options'(begin_tests/2, Options, [setup, cleanup, condition, blocked, timeout, occurs_check, sto]),
    atom_concat(plunit_, Unit, Module),
    '$set_source_module'(Outer, Module),
    ( Outer == Module -> true ; set_module(Module:base(Outer)), inherit_operators(Outer, Module) ),
    retractall(unit(Unit, _, _)),
    retractall(test_case(Unit, _, _, _, _)),
    assertz(unit(Unit, Module, Options)),
    current_prolog_flag(double_quotes, Quotes),
    ( current_prolog_flag(iso, false) -> set_prolog_flag(double_quotes, string) ; true ),
    asserta(open_unit(Unit, Module, Outer-Quotes)).

inherit_operators(Outer, Module) :-
    forall(( current_op(Priority, Type, Outer:Name), \+ current_op(Priority, Type, Module:Name) ),
           op(Priority, Type, Module:Name)).

%! current_test_unit(?Unit, ?Options): Unit has been loaded, with Options.
current_test_unit(Unit, Options) :- unit(Unit, _, Options).

%! end_tests(+Unit): End the unit that begin_tests/1 started.
end_tests(Unit) :-
    (   retract(open_unit(Unit, _, Outer-Quotes))
    ->  '$set_source_module'(_, Outer), set_prolog_flag(double_quotes, Quotes)
    ;   existence_error(open_test_unit, Unit)
    ).

expand_test(Term, (Head :- Body)) :-
    nonvar(Term),
    open_unit(Unit, Module, _),
    ( Term = (Test :- Body) -> nonvar(Test) ; Term = Test, Body = true ),
    ( Test = test(Name) -> Written = [] ; Test = test(Name, Written) ),
    prolog_load_context(module, Module),
    !,
    ( is_list(Written) -> Listed = Written ; Listed = [Written] ),
    maplist(test_option, Listed, Options),
    ( source_location(File, Line) -> Place = File:Line ; Place = Unit ),
    flag('$tests', Number, Number + 1),
    format(atom(Predicate), 'test ~w #~d', [Name, Number]),
    term_variables(Options, Variables),
    Head =.. [Predicate|Variables],
    assertz(test_case(Unit, Name, Place, Options, Head)).

test_option(Written, Option) :-
    (   var(Written) -> instantiation_error(Written)
    ;   comparison(Written, _, _, _) -> Option = true(Written)
    ;   synonym(Written, Meant) -> Option = Meant
    ;   memberchk(Written, [ true(_), all(_), set(_), fail, throws(_), nondet, setup(_), cleanup(_), condition(_),
                             forall(_), blocked(_), fixme(_), sto(_), timeout(_), occurs_check(_) ])
    ->  Option = Written
    ;   domain_error(test_option, Written)
    ).

synonym(true, true(true)).
synonym(false, fail).
synonym(error(Formal), throws(error(Formal, _))).
synonym(error(Formal, Context), throws(error(Formal, Context))).
synonym(exception(Ball), throws(Ball)).

comparison(Check, Relation, Actual, Expected) :-
    compound(Check),
    Check =.. [Relation, Actual, Expected],
    memberchk(Relation, [=, ==, =:=, =@=]).

%! load_test_files(+Options): Load the file NAME.plt beside each loaded file NAME.pl.
load_test_files(Options) :-
    '$known_options'(load_test_files/1, Options, []),
    forall(( source_file(File), atom_concat(_, '.pl', File), atom_concat(File, t, Tests), exists_file(Tests) ),
           ensure_loaded(user:Tests)).

%! set_test_options(+Options): Set a timeout or occurs_check for all tests, or silent(true) for no summary if they pass.
set_test_options(Options) :-
    must_be(list, Options),
    exclude(is_already_so, Options, Changes),
    '$known_options'(set_test_options/1, Changes, [timeout, occurs_check, silent]),
    forall(member(Option, Changes), set_default(Option)).

is_already_so(Option) :-
    memberchk(Option, [ load(always), load(normal), run(manual), sto(false), cleanup(false), concurrent(false), jobs(1),
                        output(always), format(log) ]).

set_default(Option) :- most_general_goal(Option, Earlier), retractall(default(Earlier)), assertz(default(Option)).

%! run_tests: Run every test and report; fail if any of them failed.
run_tests :- run_tests(all).

%! run_tests(+Which): Run a Unit, a Unit:Test, a Unit:ListOfTests or a list of those, or all.
run_tests(Which) :- run_tests(Which, []).

%! run_tests(+Which, +Options): The same, with the Options of set_test_options/1 for this run.
run_tests(Which, Options) :-
    exclude(is_already_so, Options, Changes),
    '$known_options'(run_tests/2, Changes, [timeout, occurs_check, silent]),
    findall(Option, ( member(Option, Changes) ; default(Option) ), Defaults),
    (   is_list(Which) -> Selections = Which
    ;   Which == all, \+ unit(all, _, _) -> findall(Unit, unit(Unit, _, _), Selections)
    ;   Selections = [Which]
    ),
    findall(Verdict, ( member(Selection, Selections), run_selection(Selection, Defaults, Verdict) ), Verdicts),
    (   memberchk(failed, Verdicts) -> summarise(Verdicts), fail
    ;   option(silent(true), Defaults) -> true
    ;   summarise(Verdicts)
    ).

% The predicates named run_ give a verdict for each test on backtracking.
run_selection(Selection, Defaults, Verdict) :-
    must_be(nonvar, Selection),
    ( Selection = Unit:Names -> true ; Unit = Selection ),
    ( unit(Unit, Module, Options) -> true ; existence_error(unit_test, Unit) ),
    append(Options, Defaults, Around),
    '$options_named'([timeout, occurs_check, sto], Around, Inherited, _),
    run_guarded(Module, Options, unit(Unit), run_unit(Unit, Module, Names, Inherited), Verdict).

run_unit(Unit, Module, Names, Inherited, Verdict) :-
    test_case(Unit, Name, Place, Own, Head),
    ( is_list(Names) -> memberchk(Name, Names) ; Names = Name ),
    append(Own, Inherited, Given),
    each_occurs_check(Given, Options),
    (   \+ memberchk(blocked(_), Options), memberchk(forall(Generator), Options)
    ->  Title = test(Place, Unit:Name, Generator),
        catch(Module:Generator, Ball, true)
    ;   Title = test(Place, Unit:Name, true)
    ),
    (   nonvar(Ball)
    ->  report(Title, failed(raised(Ball)), Verdict)
    ;   run_guarded(Module, Options, Title, run_test(Module, Options, Title, Head), Verdict)
    ).

each_occurs_check(Given, Options) :-
    (   option(occurs_check(all), Given)
    ->  member(Mode, [false, true, error]), Options = [occurs_check(Mode)|Given]
    ;   option(sto(Trees), Given), Trees == finite_trees
    ->  Options = [occurs_check(true)|Given]
    ;   Options = Given
    ).

run_guarded(Module, Options, Title, Run, Verdict) :-
    option(condition(Condition), Options, true),
    option(setup(Setup), Options, true),
    option(cleanup(Cleanup), Options, true),
    (   memberchk(blocked(Reason), Options)
    ->  report(Title, blocked(Reason), Verdict)
    ;   attempt(Module:Condition, Allowed), Allowed \= succeeded(_)
    ->  ( Allowed == failed -> Verdict = skipped ; report(Title, failed(during(condition, Allowed)), Verdict) )
    ;   attempt(Module:Setup, Prepared),
        (   Prepared = succeeded(_)
        ->  (   call(Run, Verdict)
            ;   attempt(Module:Cleanup, raised(Ball)), report(Title, failed(during(cleanup, raised(Ball))), Verdict)
            )
        ;   report(Title, failed(during(setup, Prepared)), Verdict)
        )
    ).

attempt(Goal, Result) :-
    (   catch(call_cleanup(Goal, Finished = true), Ball, true),
        (   nonvar(Ball) -> Found = raised(Ball)
        ;   Finished == true -> Found = succeeded(once)
        ;   Found = succeeded(open)
        )
    ->  Result = Found
    ;   Result = failed
    ).

% The body of a test, under its time limit and its setting of the flag occurs_check.
attempt(Options, Goal, Result) :-
    (   option(timeout(Seconds), Options), Seconds > 0
    ->  Timed = catch(call_with_time_limit(Seconds, attempt(Goal, Result)), time_limit_exceeded,
                      Result = raised(time_limit_exceeded))
    ;   Timed = attempt(Goal, Result)
    ),
    (   option(occurs_check(Mode), Options)
    ->  current_prolog_flag(occurs_check, Before),
        setup_call_cleanup(set_prolog_flag(occurs_check, Mode), Timed, set_prolog_flag(occurs_check, Before))
    ;   call(Timed)
    ).

run_test(Module, Options, Title, Head, Verdict) :-
    (   member(Option, Options), Option =.. [Kind, Check], memberchk(Kind, [all, set])
    ->  attempt(Options, collect(Kind, Check, Module:Head, Collected), Result), Checks = [Collected]
    ;   attempt(Options, Module:Head, Result), convlist(true_check, Options, Checks)
    ),
    outcome(Result, Module, Options, Checks, Outcome),
    (   memberchk(fixme(Reason), Options), Outcome = failed(_)
    ->  report(Title, blocked(fixme(Reason)), Verdict)
    ;   report(Title, Outcome, Verdict)
    ).

true_check(true(Check), Check).

collect(Kind, Check, Goal, Collected) :-
    Check =.. [Relation, Template, Wanted],
    findall(Template, Goal, Found),
    ( Kind == set -> sort(Found, Actual), sort(Wanted, Expected) ; Actual = Found, Expected = Wanted ),
    (   Relation == (=:=)
    ->  Collected = maplist(=:=, Actual, Expected)
    ;   Collected =.. [Relation, Actual, Expected]
    ).

outcome(Result, Module, Options, Checks, Outcome) :-
    (   memberchk(throws(Wanted), Options)
    ->  (   Result = raised(Ball), subsumes_term(Wanted, Ball)
        ->  Outcome = passed
        ;   Outcome = failed(instead(raised(Wanted), Result))
        )
    ;   memberchk(fail, Options)
    ->  ( Result == failed -> Outcome = passed ; Outcome = failed(instead(failed, Result)) )
    ;   Result \= succeeded(_)
    ->  Outcome = failed(instead(succeeded(once), Result))
    ;   member(Check, Checks), attempt(Module:Check, Checked), Checked \= succeeded(_)
    ->  Outcome = failed(check(Check))
    ;   Result == succeeded(open), \+ memberchk(nondet, Options)
    ->  Outcome = open
    ;   Outcome = passed
    ).

report(_, passed, passed).
report(Title, open, passed) :- headline(Title, 'passed, but left a choice point').
report(Title, blocked(Reason), blocked) :- headline(Title, 'is blocked'), detail(reason, '~w', Reason).
report(Title, failed(Why), failed) :- headline(Title, failed), explain(Why).

headline(unit(Unit), News) :- format(user_error, '~Nunit ~q ~w~n', [Unit, News]).
headline(test(Place, Unit:Name, Generator), News) :-
    ( Place = File:Line -> format(user_error, '~N~w:~d: ', [File, Line]) ; true ),
    format(user_error, 'test ~q:~q ~w~n', [Unit, Name, News]),
    ( Generator == true -> true ; detail(for, '~q', Generator) ).

explain(instead(Expected, Result)) :- describe(expected, Expected), describe(got, Result).
explain(during(Stage, Result)) :- describe(Stage, Result).
explain(raised(Ball)) :- describe(forall, raised(Ball)).
explain(check(Check)) :-
    (   ( comparison(Check, _, Actual, Expected) ; Check = maplist(=:=, Actual, Expected) )
    ->  detail(expected, '~q', Expected), detail(got, '~q', Actual)
    ;   detail(untrue, '~q', Check)
    ).

describe(Label, succeeded(_)) :- detail(Label, '~w', success).
describe(Label, failed) :- detail(Label, '~w', failure).
describe(Label, raised(Ball)) :-
    (   nonvar(Ball), Ball = error(Formal, _)
    ->  detail(Label, 'the error ~q', Formal)
    ;   detail(Label, 'the exception ~q', Ball)
    ).

detail(Label, Format, Term) :-
    copy_term_nat(Term, Shown),
    numbervars(Shown, 0, _),
    format(user_error, '    ~w: ~t~14|', [Label]),
    format(user_error, Format, [Shown]),
    nl(user_error).

summarise(Verdicts) :-
    msort(Verdicts, Sorted),
    clumped(Sorted, Counts),
    findall(Part,
            (   member(Verdict, [passed, failed, blocked, skipped]),
                memberchk(Verdict-Count, Counts),
                atomic_list_concat([Count, Verdict], ' ', Part)
            ),
            Parts),
    ( Parts == [] -> Summary = 'none to run' ; atomic_list_concat(Parts, ', ', Summary) ),
    format(user_error, '~N% tests: ~w~n', [Summary]).
