//! Terms and names as a message spells them: short, whatever their size.

use crate::machine::Machine;
use crate::syntax::{WriteOptions, write_term};
use crate::term::{Cell, Functor, Terms};

/// How many subterms of a term a message shows.
const SHOWN_SUBTERMS: usize = 40;

/// A term of `terms`, quoted and cut short if it is long, with `_` for each variable.
pub fn show(machine: &Machine, terms: &impl Terms, term: Cell) -> String {
    let blank = |subterm: Cell| subterm.is_var().then(|| "_".to_owned());
    let options = WriteOptions {
        spaced: true,
        budget: SHOWN_SUBTERMS,
        names: Some(&blank),
        ..WriteOptions::quoted(machine.flags.syntax)
    };
    let mut text = String::new();
    // The budget keeps the text far below the length that is an error.
    let _ = write_term(&mut text, terms, term, &machine.atoms, &machine.operators, &options);
    text
}

/// `name/arity`.
pub fn indicator(machine: &Machine, functor: Functor) -> String {
    format!("{}/{}", show(machine, machine, functor.name().into()), functor.arity())
}
