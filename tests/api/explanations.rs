use ferz::{Engine, Failure, Proof};

use crate::{all, engines, printed};

const PROGRAM: &str = "\
:- table reach/2.
reach(From, To) :- reach(From, Via), link(Via, To).
reach(From, To) :- link(From, To).
link(a, b).
link(b, a).
nat(0).
nat(N) :- nat(M), N is M + 1.
noisy :- flag(calls, N, N + 1), !, host(ok).
noisy.
shut(Place) :- link(Place, Next), Next == c.
spin :- spin.
";

fn loaded(mut engine: Engine) -> Engine {
    engine.consult("g.pl", PROGRAM).unwrap();
    engine.define("host", 1, |call| call.unify(0, "ok")).unwrap();
    engine
}

#[test]
fn each_answer_has_its_proof() {
    for mut engine in engines().map(loaded) {
        let proofs = all::<Proof>(&mut engine, "limit(2, why(nat(_), X))");
        let second = "nat(1)   % g.pl:7\n  nat(0)   % g.pl:6\n  1 is 0+1\n";
        assert_eq!(Vec::from_iter(proofs.iter().map(Proof::to_string)), ["nat(0)   % g.pl:6\n", second]);
        let around = "reach(a, a)   % g.pl:2\n  reach(a, b)   % g.pl:3\n    link(a, b)   % g.pl:4\n  link(b, a)   % g.pl:5\n";
        assert_eq!(all::<Proof>(&mut engine, "why(reach(a, a), X)")[0].to_string(), around);
        let once = "P = proof(noisy, 'g.pl':8, [proof(flag(calls, 0, 0+1), builtin, []), proof(host(ok), builtin, [])])";
        assert_eq!(printed(&mut engine, "why(noisy, P), flag(calls, 1, 1)"), [once]);
        assert_eq!(
            printed(&mut engine, "assertz(new(1)), why(new(_), P)"),
            ["P = proof(new(1), asserted, [])"]
        );
    }
}

#[test]
fn a_deep_proof_needs_no_stack() {
    let mut engine = Engine::new();
    engine.consult("down.pl", "down(0) :- !.  down(N) :- M is N - 1, down(M).").unwrap();
    assert_eq!(all::<Proof>(&mut engine, "why(down(20000), X)")[0].steps.last().unwrap().depth, 20_000);
}

#[test]
fn a_failure_has_its_goals_and_the_prompts_words() {
    for mut engine in engines().map(loaded) {
        let failure = all::<Failure>(&mut engine, "whynot(shut(a), X)").remove(0);
        let steps = Vec::from_iter(failure.steps.iter().map(|step| (step.goal.to_string(), step.line)));
        assert_eq!(steps, [("shut(a)".to_owned(), Some(10)), ("b==c".to_owned(), Some(10))]);
        assert_eq!(all::<String>(&mut engine, "with_output_to(string(X), whynot(shut(a)))"), [failure.text]);
        assert_eq!(printed(&mut engine, "whynot(link(a, _), _)"), [""; 0]);
        let endless = all::<Failure>(&mut engine, "whynot(spin, X)").remove(0);
        assert!(endless.steps.is_empty() && endless.text.contains("never ends"));
    }
}

#[cfg(feature = "serde")]
#[test]
fn serde_writes_both() {
    let mut engine = loaded(Engine::new());
    let proof = serde_json::json!(all::<Proof>(&mut engine, "why(link(a, _), X)")[0]);
    let step = serde_json::json!({"depth": 0, "goal": "link(a, b)", "file": "g.pl", "line": 4, "notes": []});
    assert_eq!(proof, serde_json::json!({"steps": [step]}));
    assert_eq!(
        serde_json::json!(all::<Failure>(&mut engine, "whynot(shut(a), X)")[0])["steps"][1]["goal"],
        "b==c"
    );
}
