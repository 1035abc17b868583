//! Type tests.

use crate::machine::{Builtin, det};
use crate::term::{ListEnd, Terms};

pub(super) const TYPES: &[Builtin] = &[
    det!("var" / 1, |_, [term]| Ok(term.is_var()), "var(@Term): Term is an unbound variable."),
    det!("nonvar" / 1, |_, [term]| Ok(!term.is_var()), "nonvar(@Term): Term is not an unbound variable."),
    det!("atom" / 1, |machine, [term]| Ok(machine.is_atom(term)), "atom(@Term): Term is an atom."),
    det!(
        "number" / 1,
        |_, [term]| Ok(term.is_number()),
        "number(@Term): Term is an integer, a fraction or a float."
    ),
    det!(
        "integer" / 1,
        |machine, [term]| Ok(machine.is_integer(term)),
        "integer(@Term): Term is an integer."
    ),
    det!(
        "rational" / 1,
        |machine, [term]| Ok(term.is_number() && machine.as_float(term).is_none()),
        "rational(@Term): Term is an integer, or a fraction such as 1r3."
    ),
    det!(
        "float" / 1,
        |machine, [term]| Ok(machine.as_float(term).is_some()),
        "float(@Term): Term is a float."
    ),
    det!("string" / 1, |_, [term]| Ok(term.as_string().is_some()), "string(@Term): Term is a string."),
    det!(
        "atomic" / 1,
        |_, [term]| Ok(term.is_atomic()),
        "atomic(@Term): Term is an atom, a number, a string or []."
    ),
    det!("compound" / 1, |_, [term]| Ok(term.is_compound()), "compound(@Term): Term is a compound term."),
    det!(
        "callable" / 1,
        |machine, [term]| Ok(machine.is_callable(term)),
        "callable(@Term): Term is an atom or a compound term."
    ),
    det!(
        "is_list" / 1,
        |machine, [term]| Ok(machine.walk_list(term, |_| {}) == ListEnd::Nil),
        "is_list(@Term): Term is a list that ends in []."
    ),
    det!(
        "ground" / 1,
        |machine, [term]| Ok(machine.is_ground(term)),
        "ground(@Term): Term holds no unbound variable."
    ),
    det!(
        "acyclic_term" / 1,
        |machine, [term]| Ok(!machine.is_cyclic(term)?),
        "acyclic_term(@Term): Term is finite."
    ),
    det!(
        "cyclic_term" / 1,
        |machine, [term]| machine.is_cyclic(term),
        "cyclic_term(@Term): Term holds itself, or a term that does."
    ),
];
