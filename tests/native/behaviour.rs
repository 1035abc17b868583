//! What a program or its host can see is the same with native code and without.

use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

use ferz::{Engine, ErrorKind, Limits, NativeCode};

use super::{SETTINGS, agreed, engine_with, outcomes};

const LOOPS: &str = "
count(N, N) :- !.
count(From, To) :- Next is From + 1, count(Next, To).
walk([], 0).
walk([Item|Items], Sum) :- walk(Items, Rest), ( Item mod 3 =:= 0 -> Sum is Rest + Item ; Sum = Rest ).
work(Sum) :- count(0, 20000), forall(between(-5, 9000, N), N < 9001),
    numlist(1, 9000, Items), maplist(succ, Items, More), walk(More, Sum).
mark(N) :- nb_setval(mark, N), Next is N + 1, count(0, 7), mark(Next).
grow(List) :- grow([List|List]).
";

#[test]
fn inferences_are_counted_alike() {
    let query = "statistics(inferences, _A), work(Sum), statistics(inferences, _B), Used is _B - _A";
    assert!(agreed(LOOPS, |engine| outcomes(engine, query))[0].starts_with("Sum = 13504500, Used = "));
}

#[test]
fn a_limit_stops_at_the_same_call() {
    for limit in [50, 2038, 2039, 2040, 100_003] {
        let (message, _) = agreed(LOOPS, |engine| {
            let mut query = engine.query("mark(0)").unwrap().limits(Limits::default().inferences(limit));
            let error = query.next().unwrap().unwrap_err().to_string();
            drop(query);
            (error, outcomes(engine, "nb_getval(mark, N)"))
        });
        assert!(message.contains("inference"), "{message}");
    }
}

#[test]
fn a_native_loop_is_interrupted_and_runs_out_of_memory() {
    let mut engine = engine_with(NativeCode::Always, LOOPS);
    let interrupt = engine.interrupt_handle();
    let trigger = move |_: &mut ferz::Call<'_>| {
        interrupt.trigger();
        Ok(true)
    };
    engine.define("interrupt", 0, trigger).unwrap();
    let error = engine.query("interrupt, count(0, -1)").unwrap().next().unwrap().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Interrupted);
    let query = engine.query("catch(grow([]), error(resource_error(_), _), true)").unwrap();
    assert!(query.limits(Limits::default().memory(8 << 20)).next().unwrap().is_ok());
}

#[test]
fn errors_come_from_the_same_line() {
    let program = "
sum([], Sum, Sum).
sum([Item|Items], Sum0, Sum) :-
    Sum1 is Sum0 + 2.0 * Item,
    sum(Items, Sum1, Sum).
lengths(Items) :-
    is_list(Items),
    maplist(atom_length, Items, Lengths),
    is_list(Lengths).
last_call(0) :- !,
    missing(1).
last_call(N) :- M is N - 1, last_call(M).
items(Last, Items) :- numlist(1, 30000, Numbers), append(Numbers, [Last], Items).
";
    for (query, line) in [
        ("items(a, L), sum(L, 0, _)", 4),
        ("items(_, L), sum(L, 0, _)", 4),
        ("items(f(x), L), lengths(L)", 8),
        ("last_call(30000)", 11),
    ] {
        let (_, found) = agreed(program, |engine| {
            let error = engine.query(query).unwrap().next().unwrap().unwrap_err();
            (error.to_string(), error.diagnostics()[0].line())
        });
        assert_eq!(found, Some(line), "{query}");
    }
}

#[test]
fn goals_wake_in_every_kind_of_match() {
    let program = "
pair([A|T], [A|U], T, U).
twice(f(X, X, a, Y), Y).
guarded([a|_], first) :- !.
guarded(_, second).
woken(Goal, Log) :-
    term_variables(Goal, Variables), member(Var, Variables), Cell = log([]),
    freeze(Var, ( arg(1, Cell, Old), setarg(1, Cell, [Var|Old]), Var \\= [a|_] )),
    call(Goal), arg(1, Cell, Log).
";
    let goals = "pair(_, _, [], []), pair([1], _, _, _), pair([_], [f(_)], _, _), twice(_, 1), \
                 twice(f(g(_), g(1), _, _), 2), guarded(_, _), guarded([_], _)";
    let query = format!("member(_Goal, [{goals}]), woken(_Goal, _Log), copy_term_nat(_Goal-_Log, Seen)");
    assert_eq!(agreed(program, |engine| outcomes(engine, &query)).len(), 15);
}

#[test]
fn a_running_loop_sees_its_own_redefinition() {
    let program = "
:- dynamic spin/2.
spin(N, Last) :- ( N =:= 50000 -> replace ; true ), Next is N + 1, spin(Next, Last).
replace :- retractall(spin(_, _)), assertz(spin(N, N)), garbage_collect_atoms.
";
    assert_eq!(agreed(program, |engine| outcomes(engine, "spin(0, Last)")), ["Last = 50001"]);
}

#[test]
fn wide_clauses_and_large_switches() {
    let keys = "a, b, [], \"a\", 0, -1, 70000, 1152921504606846975, 1.5, 100000000000000000000, f(_), f(_, _), [_|_]";
    let program = format!(
        "term_expansion(keys, Facts) :- findall(table(Key, N), nth1(N, [{keys}], Key), Facts).
         keys.
         wide(A, B, C, D, E, F, G, H, I, J, K, [A, B, C, D, E, F, G, H, I, J, K]).
         wide(A, B, C, D, E, F, G, H, I, J, K, List) :- A < 3, Z is K + 0.5, wide(B, C, D, E, F, G, H, I, J, Z, A, List)."
    );
    let found = format!("findall(N, ( member(_Key, [{keys}, c, 2.5, g(1)]), table(_Key, N) ), Ns)");
    let places = "Ns = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13]";
    assert_eq!(agreed(&program, |engine| outcomes(engine, &found)), [places]);
    let lists = agreed(&program, |engine| outcomes(engine, "wide(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, L)"));
    assert_eq!(lists[2], "L = [3, 4, 5, 6, 7, 8, 9, 10, 11.5, 1.5, 2]");
}

#[test]
fn a_panic_of_the_host_passes_through() {
    struct Brittle;

    impl Write for Brittle {
        fn write(&mut self, _: &[u8]) -> io::Result<usize> {
            panic!("on purpose")
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    for when in SETTINGS {
        let mut engine = Engine::builder().native_code(when).output(Brittle).build();
        engine.consult("say.pl", "say :- nl, fail.").unwrap();
        let mut query = engine.query("say").unwrap();
        let panic = catch_unwind(AssertUnwindSafe(|| query.next())).unwrap_err();
        assert_eq!(panic.downcast_ref(), Some(&"on purpose"));
        std::mem::forget(query);
        std::mem::forget(engine);
    }
}

#[test]
fn the_flag_changes_it_unless_the_host_has_ruled_it_out() {
    let query = "set_prolog_flag(native_code, always), work(_), current_prolog_flag(native_code, When)";
    let found = SETTINGS.map(|when| outcomes(&mut engine_with(when, LOOPS), query).concat());
    assert_eq!(found, ["When = never", "When = always", "When = always"]);
    let refused =
        outcomes(&mut Engine::new(), "catch(set_prolog_flag(native_code, true), error(E, _), true)");
    assert_eq!(refused, ["E = domain_error(flag_value, native_code+true)"]);
}

#[test]
fn a_fork_outlives_the_code_of_its_original() {
    let mut original = engine_with(NativeCode::Always, LOOPS);
    let expected = outcomes(&mut original, "work(Sum)");
    let mut copy = original.fork();
    drop(original);
    assert_eq!(outcomes(&mut copy, "work(Sum)"), expected);
}

#[test]
fn checked_loops_run_in_constant_memory() {
    let program = "
:- det(down/1).  :- det(up/1).
down(0) :- !.
down(N) :- M is N - 1, up(M).
up(N) :- down(N).
steps(0) => true.
steps(N) => $, $(M is N - 1), steps(M).
";
    assert!(agreed(program, |engine| {
        let query = engine.query("down(200000), steps(200000)").unwrap();
        query.limits(Limits::default().memory(4 << 20)).next().unwrap().is_ok()
    }));
}

#[test]
fn a_loop_that_always_bails_goes_on_in_the_interpreter() {
    let query = "_Big is 2 ** 70, _End is _Big + 30000, count(_Big, _End), work(Sum)";
    assert_eq!(agreed(LOOPS, |engine| outcomes(engine, query)), ["Sum = 13504500"]);
}
