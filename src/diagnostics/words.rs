//! Terms and names as a message spells them: short, whatever their size.

use crate::machine::Machine;
use crate::syntax::{WriteOptions, write_term};
use crate::term::{Functor, Number, Of, Tagged, Terms, View, dict};

/// How many subterms of a term a message shows.
const SHOWN_SUBTERMS: usize = 40;
/// How much of a piece of source text a message quotes.
const QUOTED_BYTES: usize = 60;

fn spell<T: Terms>(machine: &Machine, terms: &T, term: Of<T>, priority: u16) -> String {
    let blank = |subterm: Of<T>| subterm.is_var().then(|| "_".to_owned());
    let options = WriteOptions {
        spaced: true,
        priority,
        budget: SHOWN_SUBTERMS,
        names: Some(&blank),
        ..WriteOptions::quoted(machine.flags.syntax)
    };
    let mut text = String::new();
    // The budget keeps the text far below the length that is an error.
    let _ = write_term(&mut text, terms, term, &machine.atoms, &machine.operators, &options);
    text
}

/// A term of `terms`, quoted and cut short if it is long, with `_` for each variable.
pub fn show<T: Terms>(machine: &Machine, terms: &T, term: Of<T>) -> String {
    spell(machine, terms, term, 1200)
}

/// `name/arity`.
pub fn indicator(machine: &Machine, functor: Functor) -> String {
    let name = functor.name().into();
    let is_word = machine.atoms.name(functor.name()).starts_with(char::is_alphabetic);
    format!("{}/{}", spell(machine, machine, name, if is_word { 1200 } else { 0 }), functor.arity())
}

/// A term with the word for its kind, as in "the atom `a`".
pub fn with_kind<T: Terms>(machine: &Machine, terms: &T, term: Of<T>) -> String {
    let kind = match terms.view(term) {
        View::Var(_) => return "a variable".to_owned(),
        View::Atom(_) if term == Tagged::NIL => "empty list",
        View::Atom(_) => "atom",
        View::String(_) if terms.deref(term).is_handle() => "handle",
        View::String(_) => "string",
        View::Number(Number::Float(_)) => "float",
        View::Number(Number::Ratio(_)) => "fraction",
        View::Number(_) => "integer",
        View::Compound(_) if dict::size(terms, term).is_some() => "dict",
        View::Compound(_) => "term",
    };
    format!("the {kind} `{}`", show(machine, terms, term))
}

/// Source text on one line, or its start if it is long.
pub fn quote(source: &str) -> String {
    let start = &source[..source.floor_char_boundary(QUOTED_BYTES)];
    let words: Vec<&str> = start.split_whitespace().collect();
    words.join(" ") + if start.len() < source.len() { "..." } else { "" }
}

/// `a`, `a and b`, or `a, b and c`.
pub fn listed(items: &[String]) -> String {
    match items {
        [earlier @ .., last] if !earlier.is_empty() => format!("{} and {last}", earlier.join(", ")),
        _ => items.concat(),
    }
}

/// How many slips of the keyboard lie between two names, if one may well be a slip for the other.
pub fn slips(written: &str, meant: &str) -> Option<usize> {
    let (shorter, longer) = (written.len().min(meant.len()), written.len().max(meant.len()));
    if longer > QUOTED_BYTES || longer - shorter > 3 {
        return None;
    }
    let plain = |name: &str| name.replace('_', "").to_lowercase();
    let allowed = match shorter {
        ..3 => 0,
        3..7 => 1,
        _ => 2,
    };
    Some(strsim::osa_distance(&plain(written), &plain(meant))).filter(|&count| count <= allowed)
}
