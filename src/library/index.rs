//! Which library exports a name, found from the libraries' headers without loading any.

use rustc_hash::FxHashMap;

use super::{LIBRARIES, SYSTEM_COUNT};
use crate::builtins::predicates::expect_indicator;
use crate::machine::{Machine, State};
use crate::syntax::{Reader, Syntax};
use crate::term::{Functor, Terms, names};

#[derive(Clone)]
struct Index {
    /// Which library exports a name, among the first `indexed`.
    exporters: FxHashMap<Functor, usize>,
    indexed: usize,
}

impl Default for Index {
    fn default() -> Index {
        Index { exporters: FxHashMap::default(), indexed: SYSTEM_COUNT }
    }
}

impl State for Index {
    fn fork(&self) -> Index {
        self.clone()
    }
}

/// The first library that autoloads and exports `functor`. It reads no more headers than it must.
pub fn exporter(machine: &mut Machine, functor: Functor) -> Option<usize> {
    loop {
        let index = machine.state::<Index>();
        if let Some(&library) = index.exporters.get(&functor) {
            return Some(library);
        }
        let next = index.indexed;
        LIBRARIES.get(next).filter(|library| library.autoloads())?;
        index.indexed += 1;
        for export in exports(machine, next) {
            machine.state::<Index>().exporters.entry(export).or_insert(next);
        }
    }
}

/// The predicates that a library's header lists. Their names are pinned.
pub fn exports(machine: &mut Machine, library: usize) -> Vec<Functor> {
    let text = LIBRARIES[library].text;
    let header = &text[..text.find("]).").map_or(text.len(), |end| end + "]).".len())];
    let syntax = Syntax::library(names::SYSTEM);
    let Ok(Some(header)) =
        Reader::default().read_text(header, &mut machine.atoms, &machine.operators, syntax, None)
    else {
        return Vec::new();
    };
    let header = machine.load(&header);
    let listed = machine.expect_list(machine.arg(machine.arg(header, 0), 1)).unwrap_or_default();
    let exports: Vec<Functor> =
        listed.into_iter().filter_map(|export| expect_indicator(machine, export).ok()).collect();
    exports.iter().for_each(|export| _ = machine.atoms.pin(export.name()));
    exports
}

/// The index of the library that the `Path` of `library(Path)` names.
pub fn named(path: &str) -> Option<usize> {
    let path = if ["wfs", "tables", "increval"].contains(&path) { "tabling" } else { path };
    LIBRARIES.iter().position(|library| library.name == path).filter(|&library| library >= SYSTEM_COUNT)
}
