//! Predicates written in Rust.

use std::sync::Arc;

use ferz::{Engine, Error, ErrorKind, Term};

use crate::{all, error, printed};

fn engine() -> Engine {
    let mut engine = Engine::new();
    engine
        .define("halve", 2, |call| match call.get::<i64>(0)? {
            odd if odd % 2 != 0 => Err(Error::throw(Term::compound("odd", [odd]))),
            even => call.unify(1, even / 2),
        })
        .unwrap();
    engine
        .define_nondet("upto", |call| {
            let limit: u32 = call.get(0)?;
            Ok((1..=limit).map(move |value| Ok([limit.into(), value.into()])))
        })
        .unwrap();
    engine
}

#[test]
fn a_predicate_succeeds_fails_or_raises() {
    let engine = &mut engine();
    assert_eq!(all::<Vec<u8>>(engine, "maplist(halve, [2, 8], X), \\+ halve(2, 2)"), [[1, 4]]);
    assert_eq!(printed(engine, "catch(halve(3, _), E, true)"), ["E = odd(3)"]);
    assert_eq!(printed(engine, "catch(halve(a, _), error(E, _), true)"), ["E = type_error(integer, a)"]);
    assert_eq!(printed(engine, "catch(upto(_, _), error(E, _), true)"), ["E = instantiation_error"]);
    assert!(error(engine, "halve(a, _)").to_string().contains("halve/2"));
    engine.define("beyond", 1, |call| call.unify(1, 0)).unwrap();
    assert!(error(engine, "beyond(_)").to_string().contains("no argument 1"));
}

#[test]
fn rows_come_on_backtracking_however_calls_nest_and_are_cut() {
    let engine = &mut engine();
    let nested = "upto(3, A), once(upto(9, _)), \\+ upto(0, _), (upto(A, B) *-> true ; fail), garbage_collect, X = A-B";
    assert_eq!(all::<(u8, u8)>(engine, nested), [(1, 1), (2, 1), (2, 2), (3, 1), (3, 2), (3, 3)]);
    assert_eq!(printed(engine, "upto(3, 2)"), ["true"]);
    assert_eq!(printed(engine, "call_cleanup(upto(2, X), Done = yes)"), ["X = 1", "X = 2, Done = yes"]);
    engine.define_nondet("flaky", |_| Ok([Ok([1.into()]), Err(Error::throw("lost"))])).unwrap();
    assert_eq!(all::<Term>(engine, "catch(flaky(X), X, true)"), [1.into(), "lost".into()]);
}

#[test]
fn iterators_that_are_cut_do_not_pile_up() {
    let (mut engine, token) = (Engine::new(), Arc::new(()));
    let held = Arc::downgrade(&token);
    engine
        .define_nondet("holders", move |_| {
            let token = held.upgrade().unwrap();
            Ok(std::iter::repeat_with(move || Ok([Arc::strong_count(&token).into()])))
        })
        .unwrap();
    assert!(all::<u8>(&mut engine, "between(1, 50, _), once(holders(X))").iter().all(|&count| count == 2));
    assert_eq!(Arc::strong_count(&token), 1);
}

#[test]
fn variables_stay_themselves_on_the_way_through_rust() {
    let mut engine = Engine::new();
    engine.define("wrap", 2, |call| call.unify(1, Term::compound("box", [call.get::<Term>(0)?]))).unwrap();
    engine
        .define_nondet("element", |call| {
            let rows = call.get::<Vec<Term>>(0)?.into_iter();
            Ok(rows.map(|item| Ok([Term::var("_"), item])))
        })
        .unwrap();
    engine
        .define("first_fit", 1, |call| Ok(call.unify(0, (1, "no"))? || call.unify(0, (2, "yes"))?))
        .unwrap();
    assert_eq!(printed(&mut engine, "wrap(f(A, B), X), B = 1"), ["B = 1, X = box(f(A, 1))"]);
    assert_eq!(printed(&mut engine, "element([A, B], 7), garbage_collect"), ["A = 7", "B = 7"]);
    assert_eq!(printed(&mut engine, "first_fit(X-yes)"), ["X = 2"]);
}

#[test]
fn a_panic_is_an_error() {
    let engine = &mut engine();
    engine
        .define("boom", 1, |call| {
            call.unify(0, "half done")?;
            panic!("no {}", "luck")
        })
        .unwrap();
    engine
        .define_nondet("fuse", |_| {
            Ok((0..3).map(|left| if left < 1 { Ok([left.into()]) } else { panic!("burnt") }))
        })
        .unwrap();
    assert!(error(engine, "upto(2, _), boom(_)").to_string().contains("no luck"));
    assert!(error(engine, "fuse(_), fail").to_string().contains("burnt"));
    assert_eq!(printed(engine, "catch(boom(X), error(E, _), true)"), ["E = system_error"]);
}

#[test]
fn definitions_replace_each_other_and_programs_cannot() {
    let engine = &mut engine();
    engine.consult("old.pl", "level(old). show(X) :- level(X).").unwrap();
    assert_eq!(all::<String>(engine, "show(X)"), ["old"]);
    for level in ["new", "newer"] {
        engine.define("level", 1, move |call| call.unify(0, level)).unwrap();
        assert_eq!(all::<String>(engine, "show(X)"), [level]);
    }
    assert_eq!(engine.consult("old.pl", "level(mine).").unwrap_err().kind(), ErrorKind::Load);
    for change in [
        "assertz(level(mine))",
        "abolish(level/1)",
        "dynamic(level/1), assertz(level(mine))",
        "retractall(level(_))",
    ] {
        error(engine, change);
    }
    assert_eq!(all::<String>(engine, "level(X)"), ["newer"]);
    assert!(engine.define("atom_length", 2, |_| Ok(true)).is_err());
    assert!(engine.define("wide", usize::MAX, |_| Ok(true)).is_err());
}
