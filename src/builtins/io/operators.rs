//! Changing and inspecting the operators and the character conversions.

use crate::machine::{Builtin, Machine, Outcome, control, det};
use crate::syntax::{Fixity, Operator, Specifier};
use crate::term::{Atom, Cell, Fault, Terms, names};

pub(super) const OPERATORS: &[Builtin] = &[
    control!(
        "op" / 3,
        op,
        "op(+Priority, +Type, :Names): Make Names operators of a Type such as xfx or fy; priority 0 undoes it."
    ),
    control!("current_op" / 3, current_op, "current_op(?Priority, ?Type, :Name): Name is an operator."),
    det!(
        "char_conversion" / 2,
        char_conversion,
        "char_conversion(+From, +To): Read From as To while the flag char_conversion is on."
    ),
    control!(
        "current_char_conversion" / 2,
        current_char_conversion,
        "current_char_conversion(?From, ?To): From is read as To."
    ),
];

fn as_priority(term: Cell) -> Result<u16, Fault> {
    match term.as_int() {
        Some(priority @ 0..=1200) => Ok(priority as u16),
        _ => Err(Fault::domain("operator_priority", term)),
    }
}

fn as_specifier(machine: &Machine, term: Cell) -> Result<Specifier, Fault> {
    let specifier = term.as_atom().and_then(|name| Specifier::named(machine.atoms.name(name)));
    specifier.ok_or_else(|| Fault::domain("operator_specifier", term))
}

/// Terms are read and written in the source module, so a call from any other changes that one too.
fn op(machine: &mut Machine, arguments: [Cell; 3]) -> Outcome {
    let (caller, source) = (machine.caller(), machine.flags.syntax.module);
    Ok(define_operators(machine, caller, arguments)?
        && (caller == source || define_operators(machine, source, arguments)?))
}

/// `op/3` in `module`, of dereferenced arguments. If one name is refused, none is defined.
pub fn define_operators(
    machine: &mut Machine,
    module: Atom,
    [priority, specifier, named]: [Cell; 3],
) -> Outcome {
    let (module, named) = machine.strip_module(module, named);
    machine.expect_integer(priority)?;
    machine.expect_atom(specifier)?;
    let is_one = named.as_atom().is_some() && (named != Cell::NIL || machine.is_iso());
    let items = if is_one { vec![named] } else { machine.expect_list(named)? };
    let atoms = items.into_iter().map(|item| machine.expect_atom(item)).collect::<Result<Vec<_>, _>>()?;
    let operator =
        Operator { priority: as_priority(priority)?, specifier: as_specifier(machine, specifier)? };
    let fixity = operator.specifier.fixity();
    for &name in &atoms {
        let [_, infix, postfix] = machine.operators.lookup(machine.syntax_in(module), name);
        let is_refused = match (name, fixity) {
            (names::COMMA, _) => return Err(Fault::permission("modify", "operator", name)),
            (names::NIL | names::CURLY, _) => true,
            (names::BAR, _) => fixity != Fixity::Infix || (1..=1000).contains(&operator.priority),
            _ if operator.priority == 0 || !machine.is_iso() => false,
            (_, Fixity::Prefix) => false,
            (_, Fixity::Infix) => postfix.is_some(),
            (_, Fixity::Postfix) => infix.is_some(),
        };
        if is_refused {
            return Err(Fault::permission("create", "operator", name));
        }
    }
    for name in atoms {
        machine.operators.define(&mut machine.atoms, module, name, operator);
    }
    Ok(true)
}

fn current_op(machine: &mut Machine, [priority, specifier, name]: [Cell; 3]) -> Outcome {
    let (module, name) = machine.strip_module(machine.caller(), name);
    if !priority.is_var() {
        as_priority(priority)?;
    }
    if !specifier.is_var() {
        as_specifier(machine, specifier)?;
    }
    let syntax = machine.syntax_in(module);
    let found: Vec<(Atom, Operator)> = if name.is_var() {
        machine.operators.visible(syntax).collect()
    } else {
        let name = machine.expect_atom(name)?;
        machine
            .operators
            .lookup(syntax, name)
            .into_iter()
            .flatten()
            .map(|operator| (name, operator))
            .collect()
    };
    let mut solutions = Vec::new();
    for (name, operator) in found {
        let specifier = machine.atom(operator.specifier.name());
        solutions.push(machine.list(&[Cell::small(operator.priority.into()), specifier, name.into()]));
    }
    let wanted = machine.list(&[priority, specifier, name]);
    machine.unify_each(wanted, &solutions)
}

fn char_conversion(machine: &mut Machine, arguments: [Cell; 2]) -> Outcome {
    match arguments.map(|term| machine.as_char(term)) {
        [Some(from), Some(to)] => machine.operators.convert(from, to),
        _ if arguments.iter().any(|term| term.is_var()) => return Err(Fault::instantiation()),
        _ => return Err(Fault::representation("character")),
    };
    Ok(true)
}

/// A character that is read as itself is listed only if it is named, or in ASCII.
fn current_char_conversion(machine: &mut Machine, arguments: [Cell; 2]) -> Outcome {
    let mut characters: std::collections::BTreeSet<char> =
        machine.operators.conversions.keys().copied().collect();
    characters.extend('\0'..='\x7f');
    for term in arguments.into_iter().filter(|term| !term.is_var()) {
        characters.insert(machine.as_char(term).ok_or_else(|| Fault::type_error("character", term))?);
    }
    let mut solutions = Vec::new();
    for from in characters {
        let to = machine.operators.conversions.get(&from).copied().unwrap_or(from);
        let pair = [from, to].map(|character| machine.atoms.character(character).into());
        solutions.push(machine.list(&pair));
    }
    let wanted = machine.list(&arguments);
    machine.unify_each(wanted, &solutions)
}
