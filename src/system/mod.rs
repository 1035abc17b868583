//! The whole system: every table of built-ins, the machine that has them, and help on them.

mod help;

use crate::host::Door;
use crate::machine::{Builtin, Machine};
use crate::term::Dialect;
use crate::{builtins, clpfd, diagnostics, load, tabling, trace};

/// The tables beyond those of `builtins`.
const TABLES: &[(&str, &[Builtin])] = &[
    ("Tabling", tabling::TABLING),
    ("Tracing", trace::TRACING),
    ("Finite domains", clpfd::FINITE_DOMAINS),
    ("Grammar rules", load::GRAMMAR),
    ("Dicts", load::DOTS),
    ("Clauses", load::MATCHES),
    ("Modules", load::MODULES),
    ("Loading", load::LOADING),
    ("Messages", diagnostics::MESSAGES),
    ("Help", help::HELP),
];

/// Every table of built-ins, under its title in the manual.
fn tables() -> impl Iterator<Item = (&'static str, &'static [Builtin])> {
    builtins::tables().chain(TABLES.iter().copied())
}

/// A machine with all the built-ins, which loads the libraries as it needs them.
pub fn new_machine(dialect: Dialect, door: Door) -> Box<Machine> {
    Machine::new(dialect, door, tables().flat_map(|(_, table)| table), load::libraries::autoload)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostics::Messages;
    use crate::library::{LIBRARIES, exports};

    #[test]
    fn every_library_loads_cleanly_and_defines_what_its_header_lists() {
        for dialect in [Dialect::Everyday, Dialect::Iso] {
            let machine = &mut *new_machine(dialect, Door::default());
            for (index, library) in LIBRARIES.iter().enumerate() {
                let listed = exports(machine, index);
                let module = load::libraries::load(machine, index);
                assert_eq!(machine.state::<Messages>().errors, 0, "{}", library.name);
                assert!(machine.database.modules[&module].exports.ends_with(&listed), "{}", library.name);
                for functor in listed {
                    let meaning = machine.database.meaning(module, functor);
                    assert!(meaning.is_some(), "{}: {}", library.name, machine.atoms.name(functor.name()));
                }
            }
        }
    }
}
