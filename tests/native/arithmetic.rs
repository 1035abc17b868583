//! Compiled expressions, beside the evaluator.

use std::fmt::Write;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{NativeCode, engine_with, outcomes};

/// The edges of small integers, of exact floats, of shifts and of what may stand in code.
const NUMBERS: [&str; 30] = [
    "0",
    "1",
    "-1",
    "2",
    "3",
    "-7",
    "10",
    "59",
    "63",
    "64",
    "8191",
    "8192",
    "-65537",
    "2147483647",
    "4294967295",
    "4294967296",
    "9007199254740992",
    "9007199254740993",
    "1152921504606846975",
    "-1152921504606846976",
    "1152921504606846976",
    "0.0",
    "-0.0",
    "2.5",
    "-1.5",
    "3.0",
    "1.0e308",
    "5.0e-324",
    "9007199254740992.0",
    "1r3",
];
const BINARY: [&str; 14] =
    ["+", "-", "*", "/", "//", "mod", "rem", "div", "/\\", "\\/", "xor", ">>", "min", "max"];
const UNARY: [&str; 9] = ["-", "+", "abs", "\\", "sqrt", "float", "truncate", "sin", "sign"];
const COMPARISONS: [&str; 6] = ["<", "=<", "=:=", "=\\=", ">=", ">"];

/// Each case is run as it was compiled, with its operands behind variables too, and as a term.
const DRIVER: &str = r"
outcome(Goal, Value, Outcome) :-
    findall(It, catch(( Goal -> It = Value ; It = no ), error(Error, _), functor(Error, It, _)), [Outcome]).
evaluated(Result is Expression) :- !, Result is Expression.
evaluated(Test) :- Test =.. [Name, Left, Right], A is Left, B is Right, call(Name, A, B).
behind_variables(Name, X, Y, Result) :- same(A-B, X-Y), call(Name, A, B, Result).
same(Term, Term).
is_error(Outcome) :- atom(Outcome), Outcome \== no.
check(Goal, Found, Expected) :-
    written(Name, X, Y, Result, Goal), operands(X, Y),
    outcome(evaluated(Goal), Result, Expected),
    ( outcome(call(Name, X, Y, Result), Result, Found) ; outcome(behind_variables(Name, X, Y, Result), Result, Found) ).
:- discontiguous written/5.
";

/// The goals are of `X`, `Y` and `Result`, and `operands` is a goal that gives the first two their values.
fn check(goals: &[String], operands: &str) {
    let mut program = format!("{DRIVER}value(X) :- member(X, [{}, 1 + 1]).\n", NUMBERS.join(", "));
    writeln!(program, "operands(X, Y) :- {operands}.").unwrap();
    for (number, goal) in goals.iter().enumerate() {
        writeln!(program, "case{number}(X, Y, Result) :- {goal}.").unwrap();
        writeln!(program, "written(case{number}, X, Y, Result, {goal}).").unwrap();
    }
    let mut engine = engine_with(NativeCode::Always, &program);
    // Which of two faulty parts is reported first is left open.
    let differing =
        "check(Goal, Found, Expected), Found \\=@= Expected, \\+ maplist(is_error, [Found, Expected])";
    assert_eq!(outcomes(&mut engine, differing).first(), None);
    assert_eq!(outcomes(&mut engine, "once(check(_, _, _))"), ["true"]);
}

fn goals_with(right: &str) -> Vec<String> {
    let results = BINARY.iter().map(|name| format!("Result is {name}(X, {right})"));
    results.chain(COMPARISONS.iter().map(|name| format!("X {name} ({right})"))).collect()
}

#[test]
fn each_operation_on_each_pair() {
    let unary = UNARY.iter().map(|name| format!("Result is {name}(X)"));
    let others = ["Result is X".to_owned(), "Result is X << (Y mod 70)".to_owned()];
    let goals: Vec<String> = goals_with("Y").into_iter().chain(unary).chain(others).collect();
    check(&goals, "( value(X) ; X = a ; true ), value(Y)");
}

#[test]
fn each_operation_with_each_constant() {
    check(&NUMBERS.into_iter().flat_map(goals_with).collect::<Vec<_>>(), "value(X), Y = 0");
}

fn expression(random: &mut Xoshiro256PlusPlus, depth: u32) -> String {
    let pick = |random: &mut Xoshiro256PlusPlus, words: &[&str]| words.choose(random).unwrap().to_string();
    match random.random_range(0..8) {
        _ if depth == 0 => pick(random, &["X", "Y", "X", "Y", "2", "-3", "0.5", "1.0e300"]),
        0 => format!("{}({})", pick(random, &UNARY), expression(random, depth - 1)),
        kind => {
            let name = pick(random, if kind == 1 { &BINARY } else { &BINARY[..4] });
            let depths = [random.random_range(0..depth), depth - 1];
            format!("{name}({}, {})", expression(random, depths[0]), expression(random, depths[1]))
        }
    }
}

/// Deep ones have more floats in hand than there are registers for.
#[test]
fn random_expressions() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let chain = (0..14).fold("X".to_owned(), |rest, level| format!("X * {level}.5 + (Y - ({rest}))"));
    let mut goals = vec![format!("Result is {chain}")];
    for depth in (1..7).cycle().take(200) {
        goals.push(format!("Result is {}", expression(&mut random, depth)));
        goals.push(format!("{} < {}", expression(&mut random, depth / 2), expression(&mut random, depth)));
    }
    check(&goals, "Values = [0, 7, -2.5, 1.0e-3, 1152921504606846975], member(X, Values), member(Y, Values)");
}
