//! Terms, and conversions to and from Rust's types.

use std::fmt::Debug;

use ferz::{Engine, ErrorKind, FromTerm, Term, View};

use crate::all;

fn through(engine: &mut Engine, term: impl Into<Term>) -> Term {
    engine
        .query("copy_term(_In, X)")
        .unwrap()
        .bind("_In", term)
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .get("X")
        .unwrap()
}

#[test]
fn values_come_back_as_they_went() {
    fn check<T: Into<Term> + FromTerm + Clone + PartialEq + Debug>(value: T, written: &str) {
        for is_iso in [false, true] {
            let term = through(&mut Engine::builder().iso(is_iso).build(), value.clone());
            assert_eq!((T::from_term(&term).unwrap(), term.to_string()), (value.clone(), written.to_owned()));
        }
    }
    check(i64::MIN, "-9223372036854775808");
    check(u128::MAX, "340282366920938463463374607431768211455");
    check(-0.5, "-0.5");
    check(true, "true");
    check('É', "'É'");
    check(String::from("it's\n"), "'it\\'s\\n'");
    check(vec![vec![1_u8], vec![]], "[[1], []]");
    check(vec![None, Some(None), Some(Some(1))], "[none, some(none), some(some(1))]");
    check(((1, 2), (3, 4), 5), "1-2-(3-4)-5");
}

#[test]
fn other_spellings_convert_and_misfits_are_refused() {
    let engine = &mut Engine::new();
    assert_eq!(
        all::<(u8, f64, String)>(engine, r#"member(X, [(1, 2, a), [1, 2.0, "a"]])"#),
        vec![(1, 2.0, "a".into()); 2]
    );
    assert_eq!(all::<Option<u8>>(engine, "true ; X = 1"), [None, Some(1)]);
    let [huge, open] = all::<Term>(engine, "X is 10 ** 400 ; X = [1|_]").try_into().unwrap();
    let refusals = [
        u8::from_term(&Term::from(-1)).err(),
        i64::from_term(&Term::from(1.0)).err(),
        f32::from_term(&Term::from(1e300)).err(),
        f64::from_term(&huge).err(),
        String::from_term(&Term::from(1)).err(),
        Vec::<u8>::from_term(&open).err(),
        <(u8, u8, u8)>::from_term(&Term::from((1, 2))).err(),
    ];
    assert_eq!(refusals.map(|refusal| refusal.map(|error| error.kind())), [Some(ErrorKind::Conversion); 7]);
    assert_eq!(huge.view(), View::BigInteger(format!("1{}", "0".repeat(400))));
    assert!(matches!(open.view(), View::Compound("[|]", _)));
}

#[test]
fn variables_are_shared_by_name() {
    let term = Term::compound("f", ["X", "_", "X", "_"].map(Term::var));
    assert_eq!(term.to_string(), "f(X, _, X, _)");
    assert_eq!(through(&mut Engine::new(), term).to_string(), "f(_A, _B, _A, _C)");
    assert_ne!(Term::atom("a"), Term::string("a"));
}

#[test]
fn deep_shared_and_cyclic_terms_need_no_stack() {
    let work = || {
        let engine = &mut Engine::new();
        let deep = (0..200_000).fold(Term::from(0), |inner, _| Term::compound("s", [inner]));
        assert!(through(engine, &deep) == deep);
        assert_eq!(deep.to_string().len(), 600_001);

        let shared = (0..60).fold(Term::from(0), |half, _| Term::compound("f", [half.clone(), half]));
        assert!(through(engine, &shared) == shared);
        assert!(u8::from_term(&shared).unwrap_err().to_string().len() < 1_000);

        let [cycle, unrolled] = all::<Term>(engine, "X = [a|X] ; X = [a, a|X]").try_into().unwrap();
        assert!(through(engine, &cycle) == unrolled);
        assert!(Vec::<Term>::from_term(&cycle).is_err());
        assert!(Term::list([cycle]).to_string().starts_with("@("));
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn rationals_are_in_lowest_terms() {
    let engine = &mut Engine::new();
    let third = Term::rational(2, -6).unwrap();
    assert_eq!(through(engine, third.clone()).view(), View::Rational((-1).into(), 3.into()));
    assert_eq!(all::<Term>(engine, "X is 1r6 - 1r2"), [third]);
    assert_eq!(Term::rational(6, 3).unwrap().view(), View::Integer(2));
    let tiny = all::<Term>(engine, "X is 1 rdiv 2 ** 100").remove(0);
    assert_eq!(tiny, Term::rational(1, 1_u128 << 100).unwrap());
    let refusals = [Term::rational(1, 0), Term::rational(0.5, 2), Term::rational(1, "two")];
    assert_eq!(refusals.map(|refusal| refusal.unwrap_err().kind()), [ErrorKind::Conversion; 3]);
}

#[test]
fn dicts_are_those_of_the_engine() {
    let engine = &mut Engine::new();
    let keys = [Term::atom("zebra"), Term::from(7), Term::atom("ant")];
    let dict = Term::dict("pen", keys.into_iter().zip([1, 2, 3])).unwrap();
    assert_eq!(all::<Term>(engine, "X = pen{ant: 3, zebra: 1, 7: 2}"), std::slice::from_ref(&dict));
    let pairs = vec![(7.into(), 2.into()), ("ant".into(), 3.into()), ("zebra".into(), 1.into())];
    assert_eq!(through(engine, dict.clone()).view(), View::Dict("pen".into(), pairs));
    let mut query = engine.query("X is _Pen.zebra + _Pen.ant").unwrap().bind("_Pen", dict).unwrap();
    assert_eq!(query.next().unwrap().unwrap().get::<u8>("X").unwrap(), 4);
    let refusals = [Term::dict("t", [("k", 1), ("k", 2)]), Term::dict("t", [(0.5, 1)])];
    assert_eq!(refusals.map(|refusal| refusal.unwrap_err().kind()), [ErrorKind::Conversion; 2]);
}
