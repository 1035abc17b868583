use std::task::Poll;
use std::time::Duration;

use ferz::{Answer, Engine, ErrorKind, Limits, Query};

/// The next item, and how many slices were pending before it.
fn next(query: &mut Query) -> (Option<ferz::Result<Answer>>, usize) {
    let mut polls = (0..).map(|pending| (query.next_within(Duration::ZERO), pending));
    polls
        .find_map(|(poll, pending)| if let Poll::Ready(item) = poll { Some((item, pending)) } else { None })
        .unwrap()
}

#[test]
fn the_shortest_slices_give_the_same_answers() {
    let mut engine = Engine::new();
    engine.consult("rows.pl", ":- forall(between(1, 50000, N), assertz(row(N))).").unwrap();
    let mut query = engine.into_query("row(N), N mod 25000 =:= 0").unwrap();
    for wanted in [25_000, 50_000] {
        let (answer, pending) = next(&mut query);
        assert!(answer.unwrap().unwrap().get::<u32>("N").unwrap() == wanted && pending > 5);
    }
    assert!(next(&mut query).0.is_none() && query.next().is_none());
}

#[test]
fn limits_span_the_slices() {
    let mut query =
        Engine::new().into_query("repeat, fail").unwrap().limits(Limits::default().inferences(50_000));
    let (stop, pending) = next(&mut query);
    assert!(stop.unwrap().unwrap_err().kind() == ErrorKind::InferenceLimit && pending > 5);
}

#[test]
fn a_pending_query_can_be_moved_or_dropped_but_not_nested_in() {
    let mut engine = Engine::new();
    let text = "call_cleanup((between(1, 100000, N), N > 99999), flag(cleaned, _, 1))";
    let mut moved = engine.fork().into_query(text).unwrap();
    assert!(moved.next_within(Duration::ZERO).is_pending());
    assert_eq!(moved.query("true").unwrap_err().kind(), ErrorKind::Parameter);
    assert_eq!(std::thread::spawn(move || moved.count()).join().unwrap(), 1);

    let mut dropped = engine.query(text).unwrap();
    assert!((0..5).all(|_| dropped.next_within(Duration::ZERO).is_pending()));
    drop(dropped);
    assert_eq!(engine.query("flag(cleaned, 1, 1)").unwrap().count(), 1);
}

#[test]
fn a_remembered_query_is_read_again_when_the_syntax_changes() {
    let mut engine = Engine::new();
    let mut ask = |text: &str| engine.query(text).unwrap().next().unwrap().unwrap().to_string();
    let text = "_ + R = 1 + 2 + \"a\"";
    assert_eq!([ask(text), ask("garbage_collect"), ask(text)], ["R = \"a\"", "true", "R = \"a\""]);
    ask("set_prolog_flag(double_quotes, atom)");
    assert_eq!(ask(text), "R = a");
    ask("op(500, xfy, +)");
    assert_eq!(ask(text), "R = 2+a");
}
