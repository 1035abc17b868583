//! Queries, answers, output and errors.

use std::io::{self, Write};
use std::sync::{Arc, Mutex};

use ferz::{Answer, Engine, ErrorKind, Interrupt, Port, Query, Term};

use crate::{all, error, printed};

#[derive(Clone, Default)]
pub struct Shared(Arc<Mutex<Vec<u8>>>);

impl Write for Shared {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Shared {
    pub fn take(&self) -> String {
        String::from_utf8(std::mem::take(&mut self.0.lock().unwrap())).unwrap()
    }
}

#[test]
fn queries_are_lazy_and_answers_outlive_the_engine() {
    let mut engine = Engine::new();
    let query = engine.query("between(1, inf, X), assertz(seen(X))").unwrap();
    let answers: Vec<Answer> = query.take(2).map(Result::unwrap).collect();
    drop(engine.query("assertz(seen(never))").unwrap());
    assert_eq!(all::<u8>(&mut engine, "seen(X)."), [1, 2]);
    drop(engine);
    assert_eq!(answers[1].iter().collect::<Vec<_>>(), [("X", &Term::from(2))]);
}

#[test]
fn a_dropped_or_leaked_query_runs_its_cleanups() {
    let output = Shared::default();
    let mut engine = Engine::builder().output(output.clone()).build();
    let text = "setup_call_cleanup(true, repeat, write(cleaned))";
    let mut query = engine.query(text).unwrap();
    query.next().unwrap().unwrap();
    assert_eq!(output.take(), "");
    drop(query);
    assert_eq!(output.take(), "cleaned");

    let mut log = Vec::new();
    let mut query =
        engine.query("call_cleanup(repeat, assertz(cleaned(yes)))").unwrap().output(&mut log).trace(|_| {});
    query.next().unwrap().unwrap();
    std::mem::forget(query);
    drop(log);
    std::mem::forget(engine.query("never_started").unwrap());
    assert_eq!(all::<String>(&mut engine, "cleaned(X), write(own)"), ["yes"]);
    assert_eq!(output.take(), "own");
}

#[test]
fn parameters_are_terms() {
    let mut engine = Engine::new();
    let hostile = "x), halt, (y";
    let answer =
        engine.query("atom(In), Out = f(In)").unwrap().bind("In", hostile).unwrap().next().unwrap().unwrap();
    assert_eq!(answer.get::<Term>("Out").unwrap(), Term::compound("f", [hostile]));
    assert_eq!(answer.get::<Term>("Other").unwrap_err().kind(), ErrorKind::Parameter);
    assert_eq!(
        answer.get::<u8>("Out").unwrap_err().to_string(),
        "Out: expected integer, found f('x), halt, (y')"
    );

    let refusal = |query: ferz::Result<Query>| query.unwrap_err().kind();
    assert_eq!(refusal(engine.query("X = 1").unwrap().bind("Y", 1)), ErrorKind::Parameter);
    assert_eq!(
        refusal(engine.query("X = 1").unwrap().bind("X", 1).unwrap().bind("X", 2)),
        ErrorKind::Parameter
    );
    let mut started = engine.query("repeat, var(X)").unwrap();
    started.next();
    assert_eq!(refusal(started.bind("X", 1)), ErrorKind::Parameter);
}

#[test]
fn a_large_parameter_survives_the_heap_growing() {
    let mut engine = Engine::new();
    let numbers: Vec<u32> = (0..300_000).collect();
    let query = engine.query("append(_A, _B, X)").unwrap().bind("_A", numbers.clone()).unwrap();
    let answer = query.bind("_B", numbers.clone()).unwrap().next().unwrap().unwrap();
    assert_eq!(answer.get::<Vec<u32>>("X").unwrap(), numbers.repeat(2));
}

#[test]
fn answers_show_variables_and_pending_goals() {
    let mut engine = Engine::new();
    assert_eq!(
        printed(&mut engine, "X = f(Y, _, Z), Y = Z, _Hidden = 1, W = (a :- b)"),
        ["X = f(Y, _B, Y), Z = Y, W = (a:-b)"]
    );
    assert_eq!(printed(&mut engine, "true ; !, fail ; true"), ["true"]);
    let answer = engine.query("dif(X, Y)").unwrap().next().unwrap().unwrap();
    assert_eq!(answer.residual_goals(), [Term::compound("dif", ["X", "Y"].map(Term::var))]);
}

#[test]
fn errors_carry_their_term_and_their_place() {
    let mut engine = Engine::new();
    let warnings = engine.consult("a.pl", "lone(X).\n\nhalf(X) :-\n    X is 1 / 0.").unwrap();
    assert!(matches!(&warnings[..], [lone] if !lone.is_error() && lone.line() == Some(1)));
    let zero = error(&mut engine, "half(_)");
    let place = &zero.diagnostics()[0];
    assert_eq!((place.file(), place.line(), place.column()), (Some("a.pl"), Some(4), Some(5)));
    assert!(zero.term().unwrap().to_string().starts_with("error(evaluation_error(zero_divisor)"));
    let boxed: Box<dyn std::error::Error + Send + Sync> = zero.into();
    assert!(boxed.to_string().starts_with("a.pl:4: ") && boxed.to_string().contains("zero"), "{boxed}");

    assert_eq!(error(&mut engine, "throw(mine(1))").term(), Some(&Term::compound("mine", [1])));
    assert_eq!(error(&mut engine, "catch(halt(3), _, true)").kind(), ErrorKind::Halt(3));
    for text in ["", "foo(", "a. b.", "X = 'open"] {
        assert_eq!(engine.query(text).unwrap_err().kind(), ErrorKind::Syntax, "{text}");
    }
}

#[test]
fn a_faulty_program_loads_its_other_clauses_and_is_replaced_by_name() {
    let mut engine = Engine::new();
    let faulty = engine.consult("p.pl", "p(1).\np(2 3).\n:- nope.\np(4).").unwrap_err();
    assert_eq!(faulty.kind(), ErrorKind::Load);
    assert_eq!(faulty.diagnostics().iter().map(|fault| fault.line()).collect::<Vec<_>>(), [Some(2), Some(3)]);
    assert_eq!(all::<u8>(&mut engine, "p(X)"), [1, 4]);
    assert_eq!(engine.consult("p.pl", "p(5).").unwrap(), []);
    assert_eq!(all::<u8>(&mut engine, "p(X)"), [5]);
    assert_eq!(engine.assert(Term::compound("p", [6])).unwrap_err().kind(), ErrorKind::Exception);
}

#[test]
fn streams_go_where_the_host_says() {
    let (output, errors) = (Shared::default(), Shared::default());
    let mut engine =
        Engine::builder().input(&b"hello."[..]).output(output.clone()).error_output(errors.clone()).build();
    assert_eq!(all::<String>(&mut engine, "read(X), write(X), write(user_error, oops)"), ["hello"]);
    assert_eq!((output.take(), errors.take()), ("hello".into(), "oops".into()));
    printed(&mut engine, "print_message(warning, format(careful, []))");
    assert_eq!(errors.take(), "warning: careful\n");
}

#[test]
fn a_borrowed_writer_hears_an_endless_query_and_can_end_it() {
    let mut room = [0; 10_000];
    let mut engine = Engine::new();
    let mut query = engine.query("repeat, write(x), fail").unwrap().output(&mut room[..]);
    assert_eq!(query.next().unwrap().unwrap_err().kind(), ErrorKind::Io);
    assert!(query.next().is_none());
    drop(query);
    assert_eq!(room, [b'x'; 10_000]);
}

#[test]
fn a_trace_shows_each_step_of_that_query_alone() {
    let mut engine = Engine::new();
    engine.consult("p.pl", "p(X) :- q(X), X > 1.  q(1).").unwrap();
    let mut steps = Vec::new();
    let query = engine
        .query("p(_)")
        .unwrap()
        .trace(|event| steps.push((event.port(), event.depth(), event.goal().to_string())));
    assert_eq!(query.count(), 0);
    assert_eq!(steps.first(), Some(&(Port::Call, 0, "p(_A)".into())));
    assert!(
        steps.iter().any(|(port, depth, goal)| (*port, goal.as_str()) == (Port::Exit, "q(1)") && *depth > 0)
    );
    assert_eq!(steps.last(), Some(&(Port::Fail, 0, "p(_A)".into())));
    assert_eq!(all::<u8>(&mut engine, "q(X)"), [1]);
}

#[test]
fn the_iso_dialect_takes_the_same_values() {
    let mut engine = Engine::builder().iso(true).build();
    let query = engine.query(r#"Words = '.'(First, _), atom(First), X = "a""#).unwrap();
    let answer = query.bind("Words", vec!["w"]).unwrap().next().unwrap().unwrap();
    assert_eq!(answer.to_string(), "Words = [w], First = w, X = [97]");
}

#[test]
fn engines_move_between_threads_and_share_nothing() {
    fn sendable<T: Send>() {}
    fn shareable<T: Send + Sync>() {}
    sendable::<Query>();
    shareable::<(Answer, Term, ferz::Error, Interrupt)>();
    let start = |size: u8| {
        let mut engine = Engine::new();
        engine.consult("queens.pl", include_str!("../../examples/queens.pl")).unwrap();
        engine.assert(Term::compound("size", [size])).unwrap();
        std::thread::spawn(move || all::<Term>(&mut engine, "size(N), queens(N, X)").len())
    };
    assert_eq!([5, 6, 7, 8].map(start).map(|worker| worker.join().unwrap()), [10, 4, 40, 92]);
}

#[test]
fn bound_texts_keep_their_places_in_every_answer() {
    for mut engine in super::engines() {
        for extra in ["", ", _Hidden = B"] {
            let mut query =
                engine.query(&format!("member(A, [B, f(C, D, E, F)]){extra}, dif(G, F)")).unwrap();
            for name in ["F", "B", "E", "C"] {
                query = query.bind(name, name.to_lowercase()).unwrap();
            }
            assert_eq!(query.query("garbage_collect_atoms").unwrap().count(), 1);
            let answers: Vec<String> = query.map(|answer| answer.unwrap().to_string()).collect();
            let rest = "B = b, C = c, E = e, F = f, dif(G, f)";
            assert_eq!(answers, [format!("A = b, {rest}"), format!("A = f(c, D, e, f), {rest}")]);
        }
        let twice = engine.query("X = Y").unwrap().bind("X", "a").unwrap().bind("X", 1);
        assert!(twice.unwrap_err().to_string().contains("has a value already"));
    }
}
