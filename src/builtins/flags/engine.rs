//! The flags that the engine itself keeps, or that say what it is.

use super::{as_switch, store};
use crate::arith::Quotients;
use crate::builtins::ignored;
use crate::machine::{Machine, NativeCode, OccursCheck, Outcome, Unknown};
use crate::syntax::Quotes;
use crate::term::{Atom, Cell, Fault, Functor, Part};

const NAMES: &str = "bounded max_integer min_integer integer_rounding_function max_arity char_conversion debug \
    double_quotes back_quotes unknown occurs_check iso dialect version argv stack_limit prefer_rationals \
    float_overflow float_zero_div float_undefined native_code";

pub fn names() -> impl Iterator<Item = &'static str> {
    NAMES.split(' ')
}

pub fn has(name: &str) -> bool {
    names().any(|own| own == name)
}

pub fn version() -> impl Iterator<Item = i64> {
    env!("CARGO_PKG_VERSION").split('.').map(|part| part.parse().unwrap_or(0))
}

pub fn value_of(machine: &mut Machine, name: &str) -> Option<Cell> {
    let (syntax, is_iso, rules) = (machine.flags.syntax, machine.is_iso(), machine.evaluator.rules);
    let switch = |is_on: bool| [["false", "true"], ["off", "on"]][usize::from(is_iso)][usize::from(is_on)];
    let error_or = |value, is_allowed| if is_allowed { value } else { "error" };
    let text = match name {
        "bounded" => "false",
        "max_integer" if !is_iso => return Some(machine.integer(i64::MAX)),
        "min_integer" if !is_iso => return Some(machine.integer(i64::MIN)),
        "integer_rounding_function" => "toward_zero",
        "max_arity" => return Some(Cell::count(Functor::MAX_ARITY)),
        "char_conversion" => switch(syntax.char_conversion),
        "debug" => switch(false),
        "double_quotes" => syntax.double_quotes.name(),
        "back_quotes" => syntax.back_quotes?.name(),
        "unknown" => ["error", "fail", "warning"][machine.flags.unknown as usize],
        "occurs_check" => ["false", "true", "error"][machine.occurs_check() as usize],
        "native_code" => ["never", "hot", "always"][machine.native_code() as usize],
        "iso" => return Some(Cell::boolean(is_iso)),
        "dialect" => "ferz",
        "version" => return Some(Cell::small(version().fold(0, |version, part| version * 100 + part))),
        "argv" => {
            let words: Vec<Cell> =
                machine.flags.arguments.clone().iter().map(|word| machine.atom(word)).collect();
            return Some(machine.list(&words));
        }
        "stack_limit" => {
            return Some(machine.integer(machine.budget().memory.try_into().unwrap_or(i64::MAX)));
        }
        "prefer_rationals" => return Some(Cell::boolean(rules.quotients == Quotients::Exact)),
        "float_overflow" => error_or("infinity", rules.allows_overflow),
        "float_zero_div" => error_or("infinity", rules.allows_zero_divisor),
        "float_undefined" => error_or("nan", rules.allows_undefined),
        _ => return None,
    };
    Some(machine.atom(text))
}

pub fn set(machine: &mut Machine, flag: Atom, value: Cell) -> Outcome {
    let (name, is_iso) = (&*machine.atoms.text(flag).clone(), machine.is_iso());
    let text = value.as_atom().map(|value| machine.atoms.text(value).clone());
    let text = text.as_deref().unwrap_or_default();
    let refused = || Fault::domain("flag_value", Part::Compound("+", vec![flag.into(), value.into()]));
    let is_on = as_switch(machine, value).ok_or_else(refused);
    let allows = |word| (text == word || text == "error").then_some(text == word).ok_or_else(refused);
    let (flags, rules) = (&mut machine.flags, &mut machine.evaluator.rules);
    match (name, text) {
        ("double_quotes", _) => flags.syntax.double_quotes = Quotes::named(text).ok_or_else(refused)?,
        ("back_quotes", _) => flags.syntax.back_quotes = Some(Quotes::named(text).ok_or_else(refused)?),
        ("char_conversion", _) => flags.syntax.char_conversion = is_on?,
        ("unknown", "error") => flags.unknown = Unknown::Error,
        ("unknown", "fail") => flags.unknown = Unknown::Fail,
        ("unknown", "warning") => flags.unknown = Unknown::Warning,
        ("unknown", _) => return Err(refused()),
        ("occurs_check", "error") => machine.set_occurs_check(OccursCheck::Error),
        ("occurs_check", _) => {
            machine.set_occurs_check(if is_on? { OccursCheck::Fail } else { OccursCheck::Off })
        }
        ("native_code", "never") => machine.set_native_code(NativeCode::Never),
        ("native_code", "hot") => machine.set_native_code(NativeCode::Hot),
        ("native_code", "always") => machine.set_native_code(NativeCode::Always),
        ("native_code", _) => return Err(refused()),
        ("prefer_rationals", _) if !is_iso => {
            rules.quotients = if is_on? { Quotients::Exact } else { Quotients::WholeOrFloat }
        }
        ("float_overflow", _) => rules.allows_overflow = allows("infinity")?,
        ("float_zero_div", _) => rules.allows_zero_divisor = allows("infinity")?,
        ("float_undefined", _) => rules.allows_undefined = allows("nan")?,
        // The tracer needs no other mode, so there is nothing for this to change.
        ("debug", _) => return is_on.and_then(|_| store(machine, flag, value, None)),
        ("argv", _) => {
            let words = machine
                .expect_list(value)?
                .into_iter()
                .map(|word| Ok(machine.atomic_text(word, "atom")?.to_string()));
            machine.flags.arguments = words.collect::<Result<_, Fault>>()?;
        }
        ("stack_limit", _) => ignored::warn(machine, "the flag stack_limit, unlike --memory,"),
        ("iso", _) if is_on == Ok(is_iso) => {}
        _ => return Err(Fault::permission("modify", "flag", flag)),
    }
    Ok(true)
}
