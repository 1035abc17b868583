% Unit tests. Each unit is a module that inherits from the one around it, and the body of each test becomes
% a predicate there. The report goes to standard error.

:- module(plunit,
          [begin_tests/1, begin_tests/2, end_tests/1, run_tests/0, run_tests/1, load_test_files/1, set_test_options/1]).

:- dynamic unit/3, open_unit/3, test_case/5.

:- multifile system:term_expansion/2.

system:term_expansion(Term, Clause) :- plunit:expand_test(Term, Clause).

%! begin_tests(+Unit): Start a unit; its test/1 and test/2 clauses are tests.
begin_tests(Unit) :- begin_tests(Unit, []).

%! begin_tests(+Unit, +Options): The same, with setup/1, cleanup/1, condition/1 or blocked/1 for the whole unit.
begin_tests(Unit, Options) :-
    must_be(atom, Unit),
    must_be(list, Options),
    atom_concat(plunit_, Unit, Module),
    '$set_source_module'(Outer, Module),
    ( Outer == Module -> true ; set_module(Module:base(Outer)) ),
    retractall(unit(Unit, _, _)),
    retractall(test_case(Unit, _, _, _, _)),
    assertz(unit(Unit, Module, Options)),
    asserta(open_unit(Unit, Module, Outer)).

%! end_tests(+Unit): End the unit that begin_tests/1 started.
end_tests(Unit) :-
    (   retract(open_unit(Unit, _, Outer))
    ->  '$set_source_module'(_, Outer)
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
load_test_files(_) :-
    forall(( source_file(File), atom_concat(_, '.pl', File), atom_concat(File, t, Tests), exists_file(Tests) ),
           ensure_loaded(user:Tests)).

%! set_test_options(+Options): Accept a list of options for the report, which has only one form.
set_test_options(Options) :- must_be(list, Options).

%! run_tests: Run every test and report; fail if any of them failed.
run_tests :- findall(Unit, unit(Unit, _, _), Units), run_tests(Units).

%! run_tests(+Which): Run a Unit, a Unit:Test, a Unit:ListOfTests or a list of those.
run_tests(Which) :-
    ( is_list(Which) -> Selections = Which ; Selections = [Which] ),
    findall(Verdict, ( member(Selection, Selections), run_selection(Selection, Verdict) ), Verdicts),
    summarise(Verdicts),
    \+ memberchk(failed, Verdicts).

% The predicates named run_ give a verdict for each test on backtracking.
run_selection(Selection, Verdict) :-
    must_be(nonvar, Selection),
    ( Selection = Unit:Names -> true ; Unit = Selection ),
    ( unit(Unit, Module, Options) -> true ; existence_error(unit_test, Unit) ),
    run_guarded(Module, Options, unit(Unit), run_unit(Unit, Module, Names), Verdict).

run_unit(Unit, Module, Names, Verdict) :-
    test_case(Unit, Name, Place, Options, Head),
    ( is_list(Names) -> memberchk(Name, Names) ; Names = Name ),
    (   \+ memberchk(blocked(_), Options), memberchk(forall(Generator), Options)
    ->  Title = test(Place, Unit:Name, Generator),
        catch(Module:Generator, Ball, true)
    ;   Title = test(Place, Unit:Name, true)
    ),
    (   nonvar(Ball)
    ->  report(Title, failed(raised(Ball)), Verdict)
    ;   run_guarded(Module, Options, Title, run_test(Module, Options, Title, Head), Verdict)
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

run_test(Module, Options, Title, Head, Verdict) :-
    (   member(Option, Options), Option =.. [Kind, Check], memberchk(Kind, [all, set])
    ->  attempt(collect(Kind, Check, Module:Head, Collected), Result), Checks = [Collected]
    ;   attempt(Module:Head, Result), convlist(true_check, Options, Checks)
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
