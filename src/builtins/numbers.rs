//! Evaluation, comparison, and relations on integers.

use crate::arith::{Function, on_words};
use crate::compile::Comparison;
use crate::machine::{Builtin, Machine, Outcome, control, det};
use crate::term::{Cell, Fault, Functor, Number, Terms};

pub(super) const NUMBERS: &[Builtin] = &[
    det!("is" / 2, is, "is(?Result, +Expression): Result is the value of Expression."),
    det!(
        "=:=" / 2,
        |machine, sides| holds(machine, sides, Comparison::EQUAL),
        "=:=(+Left, +Right): The two expressions have equal values."
    ),
    det!(
        "=\\=" / 2,
        |machine, sides| holds(machine, sides, Comparison::NOT_EQUAL),
        "=\\=(+Left, +Right): The two expressions have different values."
    ),
    det!(
        "<" / 2,
        |machine, sides| holds(machine, sides, Comparison::LESS),
        "<(+Left, +Right): Left's value is less."
    ),
    det!(
        ">" / 2,
        |machine, sides| holds(machine, sides, Comparison::GREATER),
        ">(+Left, +Right): Left's value is greater."
    ),
    det!(
        "=<" / 2,
        |machine, sides| holds(machine, sides, Comparison::LESS_OR_EQUAL),
        "=<(+Left, +Right): Left's value is less or equal."
    ),
    det!(
        ">=" / 2,
        |machine, sides| holds(machine, sides, Comparison::GREATER_OR_EQUAL),
        ">=(+Left, +Right): Left's value is greater or equal."
    ),
    det!("succ" / 2, succ, "succ(?Number, ?Next): Next is Number + 1, and neither is negative."),
    det!("plus" / 3, plus, "plus(?First, ?Second, ?Sum): Sum is First + Second; any two give the third."),
    det!(
        "divmod" / 4,
        divmod,
        "divmod(+Dividend, +Divisor, -Quotient, -Remainder): The results of div and mod."
    ),
    control!(
        "current_arithmetic_function" / 1,
        current_function,
        "current_arithmetic_function(?Head): Head is the most general call of a built-in function."
    ),
    det!(
        "set_random" / 1,
        set_random,
        "set_random(+Option): With seed(Integer), repeat a sequence of random numbers; seed(random) starts a new one."
    ),
    control!(
        "between" / 3,
        between,
        "between(+Low, +High, ?Number): Number is an integer from Low to High, which may be inf."
    ),
];

fn unify_number(machine: &mut Machine, term: Cell, number: &Number) -> Outcome {
    let value = machine.number(number);
    machine.unify(term, value)
}

fn is(machine: &mut Machine, [result, expression]: [Cell; 2]) -> Outcome {
    let value = machine.evaluate(expression)?;
    unify_number(machine, result, &value)
}

fn holds(machine: &mut Machine, [left, right]: [Cell; 2], accept: Comparison) -> Outcome {
    if let (Some(left), Some(right)) = (left.as_int(), right.as_int()) {
        return Ok(accept.accepts(Some(left.cmp(&right))));
    }
    Ok(accept.accepts(machine.evaluate(left)?.compare(&machine.evaluate(right)?)))
}

fn integer(machine: &Machine, term: Cell) -> Result<Number, Fault> {
    machine.as_number(term).filter(Number::is_integer).ok_or_else(|| Fault::expected("integer", term))
}

/// `result` is `function` of two integers.
fn integer_result(
    machine: &mut Machine,
    function: Function,
    [left, right]: [Cell; 2],
    result: Cell,
) -> Outcome {
    let words = left.as_int().zip(right.as_int());
    if let Some(value) = words.and_then(|(left, right)| Cell::int(on_words(function, left, right)?)) {
        return machine.unify(result, value);
    }
    let operands = [integer(machine, left)?, integer(machine, right)?];
    let value = machine.apply_function(function, &operands)?;
    unify_number(machine, result, &value)
}

fn succ(machine: &mut Machine, [number, next]: [Cell; 2]) -> Outcome {
    match (machine.count_or_var(number)?, machine.count_or_var(next)?) {
        (None, None) => Err(Fault::instantiation()),
        (None, Some(0)) => Ok(false),
        (None, Some(_)) => integer_result(machine, Function::Subtract, [next, Cell::small(1)], number),
        (Some(small), _) if small < Cell::MAX_INT as usize => machine.unify(next, Cell::count(small + 1)),
        (Some(_), _) => integer_result(machine, Function::Add, [number, Cell::small(1)], next),
    }
}

fn plus(machine: &mut Machine, [first, second, sum]: [Cell; 3]) -> Outcome {
    if first.is_var() {
        integer_result(machine, Function::Subtract, [sum, second], first)
    } else if second.is_var() {
        integer_result(machine, Function::Subtract, [sum, first], second)
    } else {
        integer_result(machine, Function::Add, [first, second], sum)
    }
}

fn divmod(machine: &mut Machine, [dividend, divisor, quotient, remainder]: [Cell; 4]) -> Outcome {
    Ok(integer_result(machine, Function::FloorDivide, [dividend, divisor], quotient)?
        && integer_result(machine, Function::Mod, [dividend, divisor], remainder)?)
}

/// Among numbers the standard order is by value, and an atom, such as `inf`, comes after them all.
fn between(machine: &mut Machine, [low, high, number]: [Cell; 3]) -> Outcome {
    if let (Some(first), Some(last), true) = (low.as_int(), high.as_int(), number.is_var()) {
        return Ok(first <= last && machine.then_count(low, high, number)?);
    }
    integer(machine, low)?;
    if !matches!(machine.name_and_arity(high), Some(("inf" | "infinite", 0))) || high.is_compound() {
        integer(machine, high)?;
    }
    if number.is_var() {
        return Ok(machine.compare(low, high).is_le() && count_from(machine, [low, high, number])?);
    }
    integer(machine, number)?;
    Ok(machine.compare(low, number).is_le() && machine.compare(number, high).is_le())
}

fn count_from(machine: &mut Machine, [current, high, number]: [Cell; 3]) -> Outcome {
    if machine.compare(current, high).is_lt() {
        let next = match current.as_int() {
            Some(small) => machine.integer(small + 1),
            None => {
                let next =
                    machine.apply_function(Function::Add, &[integer(machine, current)?, Number::Int(1)])?;
                machine.number(&next)
            }
        };
        machine.retry(count_from, [next, high, number]);
    }
    machine.unify(number, current)
}

fn current_function(machine: &mut Machine, [head]: [Cell; 1]) -> Outcome {
    let (_, head) = machine.strip_module(machine.caller(), head);
    if !head.is_var() {
        let functor = machine.expect_callable(head)?;
        return Ok(Function::named(machine.atoms.name(functor.name()), functor.arity()).is_some());
    }
    let general = |&(name, arity): &(&str, usize)| {
        let name = machine.atoms.intern(name);
        if arity == 0 { name.into() } else { machine.compound_with(Functor::new(name, arity), |_, var| var) }
    };
    let heads: Vec<Cell> = Function::NAMES.iter().map(general).collect();
    machine.unify_each(head, &heads)
}

fn set_random(machine: &mut Machine, [option]: [Cell; 1]) -> Outcome {
    if machine.name_and_arity(option) != Some(("seed", 1)) {
        return Err(Fault::expected("random_option", option));
    }
    let seed =
        Some(machine.arg(option, 0)).filter(|&seed| machine.name_and_arity(seed) != Some(("random", 0)));
    let seed = seed.map(|seed| machine.expect_integer(seed)).transpose()?;
    machine.evaluator.seed(seed.map(i64::cast_unsigned));
    Ok(true)
}
