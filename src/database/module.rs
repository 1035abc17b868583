//! Modules, and the order in which a name is looked up through them.

use super::Database;
use crate::term::{Atom, Functor, names};

/// What has been declared of a module. Any atom names a module, declared or not. Its atoms are pinned.
#[derive(Clone, Debug, Default)]
pub struct Module {
    /// Part of ferz itself: it sees nothing of `user`, and tools hide its insides.
    pub is_library: bool,
    /// A module to look in before `user`.
    pub base: Option<Atom>,
    pub exports: Vec<Functor>,
    pub file: Option<Atom>,
}

impl Database {
    pub fn is_library(&self, module: Atom) -> bool {
        let is_declared_so = || self.modules.get(&module).is_some_and(|declared| declared.is_library);
        module == names::SYSTEM || module != names::USER && is_declared_so()
    }

    /// `module`, its bases, `user` unless it is a library, and last `system`.
    pub fn lookup_order(&self, module: Atom) -> impl Iterator<Item = Atom> {
        let base = |module: &Atom| self.modules.get(module)?.base;
        // Bases may have been declared in a circle.
        let own = std::iter::successors(Some(module), base).take(self.modules.len() + 1);
        own.chain((!self.is_library(module)).then_some(names::USER)).chain([names::SYSTEM])
    }
}
