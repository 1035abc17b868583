use ferz::{Engine, ErrorKind, Limits, Progress, Session, Term};

use crate::{all, engines, printed};

const POLICY: &str = "
:- dynamic context/1.
:- dynamic([tracked/1], [incremental(true)]).
:- table plain/1, outer/1, unrelated/1.
:- table following/1 as incremental.
plain(X) :- context(X).
following(X) :- tracked(X).
outer(X) :- following(X).
unrelated(N) :- flag(runs, N, N + 1).
seen(X) :- plain(X) ; outer(X) ; context(X) ; tracked(X).
";

fn fact(name: &str, value: &str) -> Term {
    Term::compound(name, [value])
}

fn policy() -> Engine {
    let mut engine = Engine::new();
    engine.consult("policy.pl", POLICY).unwrap();
    engine.define("explode", 0, |_| panic!("on purpose")).unwrap();
    engine
}

#[test]
fn nothing_assumed_is_left_wherever_a_limit_lands() {
    let mut engine = policy();
    for limit in 0.. {
        let query = engine.query("findall(X, seen(X), [a, b, a, b])").unwrap();
        let query = query.assume(fact("context", "a")).unwrap().assume(fact("tracked", "b")).unwrap();
        let outcome = query.limits(Limits::default().inferences(limit)).next().unwrap();
        assert_eq!(all::<String>(&mut engine, "seen(X)"), [""; 0], "after {limit} inferences");
        if outcome.is_ok() {
            assert!(limit > 10);
            break;
        }
    }
}

#[test]
fn nor_after_an_error_a_panic_a_drop_or_a_leak() {
    let mut engine = policy();
    for goal in ["seen(_), throw(up)", "seen(_), explode", "seen(_)", "seen(_), halt", "retract(context(a))"]
    {
        for leaks in [false, true] {
            let mut query = engine.query(goal).unwrap().assume(fact("context", "a")).unwrap();
            assert!(query.next().is_some());
            if leaks {
                std::mem::forget(query);
            } else {
                drop(query);
            }
            assert_eq!(all::<String>(&mut engine.fork(), "seen(X)"), [""; 0], "{goal}");
            assert_eq!(all::<String>(&mut engine, "seen(X)"), [""; 0], "{goal}");
        }
    }
}

#[test]
fn an_equal_fact_stays_and_so_do_tables_that_never_look() {
    for mut engine in engines() {
        engine.consult("policy.pl", POLICY).unwrap();
        engine.assert(fact("context", "a")).unwrap();
        for _ in 0..3 {
            let query = engine.query("unrelated(0), context(a)").unwrap();
            assert_eq!(query.assume(fact("context", "a")).unwrap().count(), 2);
        }
        assert_eq!(all::<String>(&mut engine, "context(X)"), ["a"]);
    }
}

#[test]
fn an_unfit_assumption_is_refused() {
    let mut engine = policy();
    for unfit in [fact("seen", "static"), Term::from(7), Term::var("X"), fact("atom", "built_in")] {
        assert_eq!(engine.query("true").unwrap().assume(unfit).unwrap_err().kind(), ErrorKind::Exception);
    }
    let mut query = engine.query("member(_, [1, 2])").unwrap();
    query.next();
    assert_eq!(query.assume(fact("context", "late")).unwrap_err().kind(), ErrorKind::Parameter);
}

#[test]
fn a_session_assumes_too() {
    let mut session = Session::new(policy());
    session.query("seen(a)").unwrap();
    session.assume(fact("context", "a")).unwrap();
    assert!(matches!(session.step(u64::MAX), Ok(Progress::Solution)));
    assert_eq!(printed(session.engine(), "seen(_)"), [""; 0]);
}

#[test]
fn retract_counts_and_refuses_what_is_static() {
    let mut engine = policy();
    ["a", "b", "a"].into_iter().for_each(|value| engine.assert(fact("context", value)).unwrap());
    assert_eq!(["a", "a", "c"].map(|value| engine.retract(fact("context", value)).unwrap()), [2, 0, 0]);
    assert_eq!(all::<String>(&mut engine, "context(X)"), ["b"]);
    assert_eq!(engine.retract(fact("seen", "a")).unwrap_err().kind(), ErrorKind::Exception);
}

#[test]
fn added_facts_meet_the_memory_limit() {
    let mut engine = Engine::builder().limits(Limits::default().memory(2 << 20)).build();
    let refusal = (0..1_000_000).find_map(|number| engine.assert(Term::compound("n", [number])).err());
    assert_eq!(refusal.unwrap().kind(), ErrorKind::MemoryLimit);
}
