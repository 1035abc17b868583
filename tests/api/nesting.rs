use ferz::{Engine, ErrorKind, Limits, Term};

use crate::{all, define_press, engines, error, printed};

/// `ask(Text, X)` gives the first `X` of a nested query.
fn with_ask(mut engine: Engine) -> Engine {
    let ask = |call: &mut ferz::Call| {
        let text: String = call.get(0)?;
        let found = call.query(&text)?.next().transpose()?;
        found.map_or(Ok(false), |answer| call.unify(1, answer.get::<Term>("X").unwrap_or("none".into())))
    };
    engine.define("ask", 2, ask).unwrap();
    engine
}

const CHURN: &str = "numlist(1, 300, _L), msort(_L, _), garbage_collect";

#[test]
fn the_outer_query_goes_on_as_if_nothing_had_happened() {
    for mut engine in engines() {
        let text = "freeze(_F, true), call_cleanup(member(_N, [1, 2.5, f(_)]), flag(cleaned, _C, _C + 1)), X = g(_N, Y)";
        let mut outer = engine.query(text).unwrap().bind("Y", Term::list(["kept"])).unwrap();
        let mut seen = Vec::new();
        loop {
            for inner in
                [CHURN, "member(_, [1, 2])", "'$cut'(0), throw(up)", "call_cleanup(repeat, true)", "halt"]
            {
                assert!(outer.query(inner).unwrap().next().is_some());
            }
            assert_eq!(outer.query("fail").unwrap().count(), 0);
            assert_eq!(outer.query("f(").unwrap_err().kind(), ErrorKind::Syntax);
            let mut leaked = outer.query("call_cleanup(repeat, flag(leaks, _C, _C + 1))").unwrap();
            leaked.next();
            std::mem::forget(leaked);
            let Some(answer) = outer.next() else { break };
            seen.push(answer.unwrap().get::<Term>("X").unwrap().to_string());
        }
        drop(outer);
        assert_eq!(seen, ["g(1, [kept])", "g(2.5, [kept])", "g(f(_A), [kept])"]);
        assert_eq!(printed(&mut engine, "flag(cleaned, C, C), flag(leaks, L, L)"), ["C = 1, L = 4"]);
    }
}

#[test]
fn a_predicate_keeps_its_arguments_and_its_callers_state() {
    for engine in engines() {
        let mut engine = with_ask(engine);
        let wrap = |call: &mut ferz::Call| {
            let before: Term = call.get(0)?;
            call.unify(2, "first")?;
            call.query(CHURN)?.next().transpose()?;
            assert_eq!(call.get::<Term>(0)?, before);
            call.unify(1, Term::compound("wrapped", [before]))
        };
        engine.define("wrap", 3, wrap).unwrap();
        let text = "freeze(_W, Woken = yes), findall(_N-_X, (member(_N, [1, 2]), ask('findall(Y, member(Y, [a]), X)', _X)), All),
                    _Big is 2 ** 80, wrap(f(V, _Big), X, _W), V = 1";
        let answer = "Woken = yes, All = [1-[a], 2-[a]], V = 1, X = wrapped(f(1, 1208925819614629174706176))";
        assert_eq!(printed(&mut engine, text), [answer]);
        assert_eq!(printed(&mut engine, "catch(ask('throw(up)', _), Ball, true)"), ["Ball = up"]);
        assert_eq!(error(&mut engine, "catch(ask('halt(3)', _), _, true)").kind(), ErrorKind::Halt(3));
    }
}

#[test]
fn the_depth_is_limited() {
    let work = || {
        let mut engine = with_ask(Engine::new());
        engine
            .consult(
                "down.pl",
                "down(0) :- !.  down(N) :- M is N - 1, format(atom(Text), 'down(~d)', [M]), ask(Text, _).",
            )
            .unwrap();
        assert_eq!(printed(&mut engine, "down(32)"), ["true"]);
        assert!(error(&mut engine, "down(33)").to_string().contains("queries nest at most 32 deep"));
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(work).unwrap().join().unwrap();
}

#[test]
fn the_outer_limits_hold() {
    let mut engine = with_ask(Engine::builder().limits(Limits::default().inferences(10_000)).build());
    assert_eq!(
        error(&mut engine, "catch(ask('repeat, fail', _), _, true)").kind(),
        ErrorKind::InferenceLimit
    );
    let own_limit = "call_with_inference_limit(ask('repeat, fail', _), 100, X)";
    assert_eq!(all::<String>(&mut engine, own_limit), ["inference_limit_exceeded"]);

    let mut outer = engine.query("repeat").unwrap();
    let mut spend = || {
        let inner = outer.query("\\+ (between(1, 3000, _), fail)").unwrap();
        inner
            .limits(Limits::default().inferences(u64::MAX))
            .next()
            .unwrap()
            .map_err(|error| error.kind())
            .err()
    };
    assert_eq!([spend(), spend(), spend(), spend()], [None, None, None, Some(ErrorKind::InferenceLimit)]);
    assert_eq!(outer.next().unwrap().unwrap_err().kind(), ErrorKind::InferenceLimit);
}

#[test]
fn an_interrupt_stops_them_all() {
    let mut engine = with_ask(Engine::new());
    define_press(&mut engine);
    assert_eq!(
        error(&mut engine, "catch(ask('press, repeat, fail', _), _, true)").kind(),
        ErrorKind::Interrupted
    );
}

#[test]
fn tables_assumptions_and_explanations_reach_inside() {
    let mut engine = with_ask(Engine::new());
    let program = ":- dynamic context/1.  :- table loop/1, other/1.
                   loop(1).  loop(X) :- ask('loop(X)', X).
                   other(X) :- ask('context(X)', X).
                   wrong :- ask('why(context(X), _)', X), X = nobody.";
    engine.consult("inside.pl", program).unwrap();
    assert!(error(&mut engine, "loop(_)").term().unwrap().to_string().contains("incomplete_table"));
    let mut query = engine.query("other(ann), whynot(wrong, failure(Steps, _))").unwrap();
    query = query.assume(Term::compound("context", ["ann"])).unwrap();
    let steps: Vec<Term> = query.next().unwrap().unwrap().get("Steps").unwrap();
    assert!(steps[1].to_string().starts_with("step(ann=nobody, "), "{steps:?}");
    assert_eq!(query.query("context(ann)").unwrap().count(), 1);
    drop(query);
    assert_eq!(printed(&mut engine, "other(ann)"), [""; 0]);
}
