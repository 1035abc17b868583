use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use dashu_int::IBig;

use super::*;
use crate::host::{Door, Host};
use crate::term::{Deadline, Stop};

/// Its clock gains a second each time that it is read.
#[derive(Default)]
struct Ticking(AtomicU64);

impl Host for Ticking {
    fn clock(&self) -> Option<Duration> {
        Some(Duration::from_secs(self.0.fetch_add(1, Ordering::Relaxed)))
    }
}

fn evaluator_of(dialect: Dialect) -> Evaluator {
    Evaluator::new(dialect, Watch::new(&Door::new(Arc::new(Ticking::default()), Default::default())))
}

/// Evaluates numbers and functions written in postfix order, a function as `name:arity`.
fn run(evaluator: &mut Evaluator, postfix: &str) -> Value {
    let mut stack = Vec::new();
    for word in postfix.split(' ') {
        let value = match word.split_once(':') {
            Some((name, arity)) => {
                let args = stack.split_off(stack.len() - arity.parse::<usize>().unwrap());
                evaluator.compute(Function::named(name, args.len()).unwrap(), &args)?
            }
            None => word.parse::<IBig>().map_or_else(|_| word.parse::<f64>().unwrap().into(), Number::from),
        };
        stack.push(value);
    }
    Ok(stack.remove(0))
}

fn check(dialect: Dialect, cases: &[(&str, Result<&str, Fault>)]) {
    let evaluator = &mut evaluator_of(dialect);
    for (expression, expected) in cases {
        let expected = expected.clone().map(|value| run(evaluator, value).unwrap());
        assert_eq!(run(evaluator, expression), expected, "{expression}");
    }
}

#[test]
fn the_quick_cases_agree_with_the_evaluator() {
    let integers = [i64::MIN, -(1 << 53) - 1, -7, -2, -1, 0, 1, 2, 6, 64, 1 << 53, i64::MAX].map(Plain::Int);
    let floats = [f64::NEG_INFINITY, -1e300, -2.5, -1.0, -0.5, -0.0, 0.0, 0.5, 1.0, 2.0, 1e17, f64::NAN];
    let numbers = [integers, floats.map(Plain::Float)].concat();
    let names = "+ - * / // mod rem div min max ** ^ >> << abs sign \\ truncate floor ceiling round float \
                 float_integer_part float_fractional_part sqrt log exp sin cot acos acot";
    let mut checked = 0;
    for dialect in [Dialect::Everyday, Dialect::Iso] {
        let mut evaluator = evaluator_of(dialect);
        let quotients = evaluator.rules.quotients;
        for (name, &left) in names.split(' ').flat_map(|name| numbers.iter().map(move |left| (name, left))) {
            let mut check =
                |function: Option<Function>, quick: &dyn Fn(Function) -> Option<Plain>, args: &[Number]| {
                    if let Some((function, quick)) = function.zip(function.and_then(quick)) {
                        let general = format!("{:?}", evaluator.compute(function, args));
                        assert_eq!(general, format!("Ok({:?})", Number::from(quick)), "{name} {args:?}");
                        checked += 1;
                    }
                };
            check(Function::named(name, 1), &|function| left.unary(function), &[left.into()]);
            for &right in &numbers {
                let quick = |function| left.binary(function, right, quotients);
                check(Function::named(name, 2), &quick, &[left.into(), right.into()]);
            }
        }
    }
    assert!(checked > 5000, "{checked}");
}

#[test]
fn the_simple_cases_agree_with_big_integers() {
    use rand::{RngExt, SeedableRng};

    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut integer = || {
        let length = [1, 1, 2, random.random_range(1..30)][random.random_range(0..4)];
        let mut word =
            || [0, 1, 63, u64::MAX, random.random(), random.random::<u64>() >> 3][random.random_range(0..6)];
        let mut magnitude: Vec<u64> = (0..length).map(|_| word()).collect();
        while magnitude.len() > 1 && magnitude.pop_if(|top| *top == 0).is_some() {}
        (magnitude != [0] && random.random_bool(0.3), magnitude)
    };
    let value = |words: Words| {
        let sign = if words.is_negative { -1 } else { 1 };
        Number::from(IBig::from(dashu_int::UBig::from_words(words.magnitude)) * sign)
    };
    let (mut evaluator, mut room, mut checked) = (evaluator_of(Dialect::Everyday), Vec::new(), 0);
    for _ in 0..20_000 {
        let operands = [integer(), integer()];
        let [left, right] = operands
            .each_ref()
            .map(|(is_negative, magnitude)| Words { is_negative: *is_negative, magnitude });
        assert_eq!(Some(left.compare(right)), value(left).compare(&value(right)));
        for name in ["+", "-", "*", "//", "mod", "rem", "/\\", "xor", ">>"] {
            let (function, args) = (Function::named(name, 2).unwrap(), [value(left), value(right)]);
            if let Some(result) = left.apply(function, right, &mut room) {
                assert_eq!(Ok(value(result)), evaluator.compute(function, &args), "{name} {args:?}");
                assert!(
                    result.magnitude.last() != Some(&0) || result.magnitude == [0] && !result.is_negative
                );
                checked += 1;
            }
        }
    }
    assert!(checked > 70_000, "{checked}");
}

#[test]
fn modular_powers_agree_with_plain_squaring() {
    use dashu_base::BitTest;
    use dashu_int::UBig;
    use rand::{RngExt, SeedableRng};

    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut natural = |bits: usize| {
        let words: Vec<u64> = (0..bits.div_ceil(64)).map(|_| random.random()).collect();
        UBig::from_words(&words) % (UBig::ONE << bits)
    };
    let evaluator = evaluator_of(Dialect::Everyday);
    for modulus_bits in [1, 64, 700, 1473, 1536, 3000, 5000, 13_000, 90_000] {
        for (base_bits, exponent_bits) in
            [(0, 5), (9, 0), (2, 1), (2, 300), (4000, 2), (6000, 13), (95_000, 70)]
        {
            let (base, exponent) = (natural(base_bits), natural(exponent_bits));
            let modulus = natural(modulus_bits) + 1_u8;
            let factor = &base % &modulus;
            let expected = (0..exponent_bits).rfold(UBig::ONE % &modulus, |power, place| {
                power.sqr() * factor.pow(exponent.bit(place).into()) % &modulus
            });
            let [base, exponent, modulus, expected] =
                [base, exponent, modulus, expected].map(|value| Number::from(IBig::from(value)));
            let power = evaluator.power_mod(&base, &exponent, &modulus);
            assert!(power == Ok(expected), "{base_bits}, {exponent_bits} and {modulus_bits} bits");
        }
    }
}

#[test]
fn words_agree_with_big_integers() {
    let edges = [i64::MIN, i64::MIN + 1, -64, -7, -2, -1, 0, 1, 2, 7, 63, 64, i64::MAX];
    let evaluator = evaluator_of(Dialect::Everyday);
    for name in ["+", "-", "*", "//", "rem", "mod", "div", "/\\", "\\/", "xor", "<<", ">>"] {
        let function = Function::named(name, 2).unwrap();
        for (left, right) in edges.iter().flat_map(|&left| edges.map(|right| (left, right))) {
            if let Some(word) = integer::on_words(function, left, right) {
                let big = evaluator.on_integers(function, &left.into(), &right.into());
                assert_eq!(big, Ok(Number::Int(word)), "{left} {name} {right}");
            }
        }
    }
}

#[test]
fn everyday_edges() {
    check(
        Dialect::Everyday,
        &[
            ("-9223372036854775808 -1 //:2", Ok("9223372036854775808")),
            ("-9223372036854775808 -:1", Ok("9223372036854775808")),
            ("7 -2 mod:2", Ok("-1")),
            ("7 -2 div:2", Ok("-4")),
            ("8 2 /:2", Ok("4")),
            ("7 2 /:2", Ok("3.5")),
            ("10 400 ^:2 4 10 399 ^:2 *:2 /:2", Ok("2.5")),
            ("10 400 ^:2 3 /:2", Err(Fault::evaluation("float_overflow"))),
            ("10 400 ^:2 float:1", Err(Fault::evaluation("float_overflow"))),
            ("-6 25 **:2", Ok("-28430288029929701376")),
            ("2 -2 **:2", Ok("0.25")),
            ("-2.5 round:1", Ok("-3")),
            ("1e20 floor:1", Ok("100000000000000000000")),
            ("inf:0 floor:1", Err(undefined())),
            ("inf:0 1 +:2", Ok("inf:0")),
            ("1e308 10 *:2", Err(Fault::evaluation("float_overflow"))),
            ("0.0 0 /:2", Err(undefined())),
            ("0 0 gcd:2", Ok("0")),
            ("0 -5 gcd:2", Ok("5")),
            ("-4 6 lcm:2", Ok("12")),
            ("1 1.0 max:2", Ok("1.0")),
            ("3 200 1000 powm:3", Ok("1")),
            ("1000 200 1001 powm:3", Ok("1")),
            ("0 0 7 powm:3", Ok("1")),
            // Both moduli are prime, and the second makes a long power.
            ("3 1 521 <<:2 1 -:2 1 521 <<:2 1 -:2 powm:3", Ok("3")),
            ("3 1 4253 <<:2 1 -:2 1 4253 <<:2 1 -:2 powm:3", Ok("3")),
            ("1 70 <<:2 msb:1", Ok("70")),
            ("8 -1 >>:2", Ok("16")),
            ("1.5 2 mod:2", Err(Fault::type_error("integer", Number::Float(1.5)))),
        ],
    );
}

#[test]
fn strict_edges() {
    check(
        Dialect::Iso,
        &[
            ("8 2 /:2", Ok("4.0")),
            ("2 4 **:2", Ok("16.0")),
            ("2 -1 ^:2", Err(Fault::type_error("float", Number::Int(2)))),
            ("0 -1 ^:2", Err(undefined())),
            ("-2.5 round:1", Ok("-2")),
            ("0 log:1", Err(undefined())),
            ("0 0 atan2:2", Err(undefined())),
        ],
    );
}

#[test]
fn oversized_results_are_refused_and_trivial_ones_are_not() {
    check(
        Dialect::Everyday,
        &[
            ("3 10 30 ^:2 ^:2", Err(Fault::memory())),
            ("2 10 11 ^:2 **:2", Err(Fault::memory())),
            ("1 10 30 ^:2 <<:2", Err(Fault::memory())),
            ("-1 10 30 ^:2 1 +:2 ^:2", Ok("-1")),
            ("0 10 30 ^:2 <<:2", Ok("0")),
            ("-5 10 30 ^:2 >>:2", Ok("-1")),
        ],
    );
}

#[test]
fn a_long_power_can_be_stopped() {
    let mut evaluator = evaluator_of(Dialect::Everyday);
    let after = |seconds| Deadline { time: Some(Duration::from_secs(seconds)), inference: None };
    evaluator.watch.set_deadline(after(3));
    assert_eq!(run(&mut evaluator, "7 100000000 ^:2"), Err(Fault::stop(Stop::Time)));
    evaluator.watch.end_query();
    evaluator.watch.set_deadline(after(100));
    assert_eq!(run(&mut evaluator, "3 7 3000 ^:2 5 3000 ^:2 powm:3"), Err(Fault::stop(Stop::Time)));
}

#[test]
fn a_seed_repeats_its_draws() {
    let mut evaluator = evaluator_of(Dialect::Everyday);
    let mut draw = |seed| {
        evaluator.seed(Some(seed));
        run(&mut evaluator, "10 30 ^:2 random:1").unwrap()
    };
    assert_eq!(draw(1), draw(1));
    assert_ne!(draw(1), draw(2));
}
