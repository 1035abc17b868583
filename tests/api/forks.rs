//! Copies of an engine. With the switch `fork`, each query runs on a copy of the machine, and the original is dropped.

use ferz::Engine;

use crate::{all, define_press, printed};

#[test]
fn a_copy_has_the_program_and_its_state() {
    let mut engine = Engine::builder().test_switch("fork").build();
    engine.define("seven", 1, |call| call.unify(0, 7)).unwrap();
    engine.consult("shop.pl", ":- module(shop, [price/2, op(700, xfx, costs)]).  price(tea, 3).").unwrap();
    engine.consult("rules.pl", ":- dynamic n/1.  total(T) :- aggregate_all(sum(N), n(N), T).").unwrap();
    let changes = [
        "forall(between(1, 20, _N), assertz(n(_N))), n(5), retract(n(20)), total(190)",
        "_Big is 7 ^ 40, _Ring = [_Big, 1.5, \"s\" | _Ring], nb_setval(ring, _Ring), nb_setval(open, _)",
        "flag(count, _, 4), create_prolog_flag(mine, f(1), []), set_prolog_flag(double_quotes, atom)",
        "maplist([_A, _B]>>(_B is _A + 1), [1], [2]), _G = (true ; fail), once(_G)",
    ];
    for change in changes {
        assert_eq!(printed(&mut engine, change), ["true"], "{change}");
    }
    let facts = [
        "total(190), n(19), \\+ n(20), seven(7), shop:price(tea, 3)",
        "garbage_collect, nb_getval(ring, [_Big, 1.5, _, _Again | _]), _Big =:= 7 ^ 40, _Again == _Big",
        "nb_getval(open, _Old), nb_setval(open, 1), var(_Old)",
        "flag(count, 4, 4), current_prolog_flag(mine, f(1)), atom(\"a\"), current_op(700, xfx, costs)",
        "_G = (fail ; true), call(_G), maplist([_A, _B]>>(_B is _A * 3), [1], [3])",
    ];
    for fact in facts {
        assert_eq!(printed(&mut engine, fact), ["true"], "{fact}");
    }
    engine.consult("rules.pl", "total(none).").unwrap();
    assert_eq!(all::<String>(&mut engine, "total(X)"), ["none"]);
}

#[test]
fn a_copy_fills_its_own_tables() {
    let mut engine = Engine::builder().test_switch("fork").build();
    engine.consult("t.pl", ":- table t/1.  t(N) :- flag(runs, N, N + 1).").unwrap();
    assert_eq!(all::<u8>(&mut engine, "t(_), t(X)"), [0]);
    assert_eq!(all::<u8>(&mut engine, "t(X)"), [1]);
}

#[test]
fn a_change_to_one_copy_never_shows_in_the_other() {
    let start = ":- dynamic n/1.  :- table t/1.  n(1).  t(X) :- n(X).  rule(old).
                 :- nb_setval(global, f(1)), recordz(key, 1), t(_).";
    let changes = [
        ("assertz(n(2)), abolish_all_tables", "t(2)"),
        ("retract(n(1))", "\\+ n(1)"),
        ("nb_getval(global, _G), nb_setarg(1, _G, 2)", "nb_getval(global, f(2))"),
        ("recordz(key, 2)", "recorded(key, 2)"),
        ("flag(count, _, 1)", "flag(count, 1, 1)"),
        ("op(700, xfx, likes)", "current_op(_, _, likes)"),
        ("char_conversion(x, y)", "current_char_conversion(_X, y), char_code(_X, 120)"),
        ("set_prolog_flag(occurs_check, true)", "\\+ _X = f(_X)"),
        ("use_module(library(clpfd))", "current_op(_, _, ins)"),
        ("setenv('FERZ_FORKED', yes)", "getenv('FERZ_FORKED', yes)"),
        ("open_string(\"a\", _S), set_stream(_S, alias(own))", "stream_property(_, alias(own))"),
        ("open_string(\"rule(new).\", _S), load_files('start.pl', [stream(_S)])", "rule(new)"),
    ];
    for switch in ["rows", "collect-always"] {
        let mut original = Engine::builder().allow_environment(true).test_switch(switch).build();
        original.consult("start.pl", start).unwrap();
        for (change, shows) in changes {
            for changes_the_copy in [true, false] {
                let mut first = original.fork();
                let second = first.fork();
                let [mut changed, mut other] =
                    if changes_the_copy { [second, first] } else { [first, second] };
                assert_eq!(printed(&mut changed, change), ["true"], "{change}");
                assert_eq!(
                    [printed(&mut changed, shows).len(), printed(&mut other, shows).len()],
                    [1, 0],
                    "{change}"
                );
            }
        }
    }
}

#[test]
fn a_copy_shares_the_output_but_not_the_interrupt() {
    let (mut reader, writer) = std::io::pipe().unwrap();
    let mut engine = Engine::builder().output(writer).build();
    define_press(&mut engine);
    assert_eq!(
        printed(&mut engine.fork(), "press, forall(between(1, 5000, _), true), write(copy)"),
        ["true"]
    );
    drop(engine);
    assert_eq!(std::io::read_to_string(&mut reader).unwrap(), "copy");
}

#[test]
fn check_can_be_repeated_and_follows_a_reload() {
    let mut engine = Engine::new();
    engine.consult("policy.pl", "banned(eve).  deny(Who) :- baned(Who).").unwrap();
    assert_eq!([engine.check().len(), engine.check().len(), engine.fork().check().len()], [1; 3]);
    engine.consult("policy.pl", "banned(eve).  deny(Who) :- banned(Who).").unwrap();
    assert!(engine.check().is_empty());
}
