use std::sync::Arc;

use ferz::{Engine, Error, ErrorKind, FromTerm, Term, View};

use crate::{all, engines, error, printed};

#[derive(Debug, PartialEq)]
struct Release(u32);

#[test]
fn a_handle_lives_as_long_as_a_term_holds_it() {
    for mut engine in engines() {
        let release = Arc::new(Release(1));
        engine.assert(Term::compound("known", [Arc::clone(&release)])).unwrap();
        let mut copy = engine.fork();
        let found = all::<Arc<Release>>(&mut engine, "garbage_collect, findall(_H, known(_H), [X])");
        assert!(Arc::ptr_eq(&found[0], &release));
        drop(found);
        for (engine, holders) in [(&mut engine, 2), (&mut copy, 1)] {
            assert_eq!(engine.retract(Term::compound("known", [Arc::clone(&release)])).unwrap(), 1);
            assert_eq!(printed(engine, "garbage_collect"), ["true"]);
            assert_eq!(Arc::strong_count(&release), holders);
        }
    }
}

#[test]
fn handles_are_dropped_without_being_asked() {
    let (mut engine, counter) = (Engine::new(), Arc::new(()));
    for _ in 0..5000 {
        engine.query("nonvar(H)").unwrap().bind("H", Arc::new(Arc::clone(&counter))).unwrap().next();
    }
    assert!(Arc::strong_count(&counter) < 2000);
}

#[test]
fn no_program_can_make_one_or_look_inside() {
    let mut engine = Engine::new();
    engine.define("new", 1, |call| call.unify(0, Arc::new(Release(2)))).unwrap();
    engine.define("version", 2, |call| call.unify(1, call.get::<Arc<Release>>(0)?.0)).unwrap();
    let holds =
        "new(_A), new(_B), _A \\== _B, sort([_A, _B, _A], [_, _]), atomic(_A), \\+ atom(_A), \\+ string(_A),
                 blob(_A, handle), copy_term(_A, _C), _C == _A, version(_C, 2)";
    assert_eq!(printed(&mut engine, holds), ["true"]);
    let forged = ["format(atom(F), '~q', [H]), version(F, _)", "format(string(F), '~w', [H]), version(F, _)"];
    let texts = [
        "atom_length(H, _)",
        "atom_codes(H, _)",
        "string_concat(H, a, _)",
        "sub_atom(H, _, _, _, _)",
        "call(H)",
    ];
    for goal in forged.into_iter().chain(texts) {
        let ball = error(&mut engine, &format!("new(H), {goal}")).term().unwrap().to_string();
        assert!(ball.starts_with("error(type_error("), "{goal}: {ball}");
    }
    let term = Term::from(Arc::new(Release(3)));
    assert!(
        matches!(term.view(), View::Handle(_)) && term == term.clone() && term != Arc::new(Release(3)).into()
    );
    assert_eq!(Arc::<String>::from_term(&term).unwrap_err().kind(), ErrorKind::Conversion);
}

#[test]
fn a_hosts_error_comes_back_as_itself() {
    let (mut engine, own) = (Engine::new(), Arc::new(std::fmt::Error));
    let thrown = Arc::clone(&own);
    engine.define("fetch", 0, move |_| Err(Error::throw(Arc::clone(&thrown)))).unwrap();
    let error = error(&mut engine, "catch(fetch, E, (garbage_collect, throw(E)))");
    assert!(Arc::ptr_eq(&Arc::from_term(error.term().unwrap()).unwrap(), &own));
}

#[test]
fn a_panic_in_its_drop_harms_nothing() {
    struct Bomb;
    impl Drop for Bomb {
        fn drop(&mut self) {
            panic!("on purpose");
        }
    }
    let mut engine = Engine::new();
    engine.query("nonvar(_H)").unwrap().bind("_H", Arc::new(Bomb)).unwrap().next();
    assert_eq!(printed(&mut engine, "garbage_collect, X = 1"), ["X = 1"]);
}
