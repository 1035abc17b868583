//! The flags that a program sets, and the permits that its host gives.

use super::Machine;
use crate::syntax::Syntax;
use crate::term::{Atom, Dialect, Fault, Functor, Part, names};

/// What a call to an unknown predicate does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unknown {
    Error,
    Fail,
    Warning,
}

/// What a unification does that would make a cyclic term.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OccursCheck {
    Off,
    Fail,
    Error,
}

/// For tests: each forces a way of working that the machine otherwise chooses only now and then.
#[derive(Clone, Copy, Default)]
pub struct Switches {
    /// Collect at every call.
    pub collect_always: bool,
    /// Whether every predicate runs from its rows, or else is compiled whole.
    pub runs_from_rows: Option<bool>,
    /// Interpret each control construct and lambda that is given as a term.
    pub interprets: bool,
}

#[derive(Clone)]
pub struct Flags {
    /// How terms are read and written now. Its module is the one being loaded, or else `user`.
    pub syntax: Syntax,
    pub unknown: Unknown,
    pub(super) occurs_check: OccursCheck,
    /// Whether new code leaves to `=/2` each unification that could make a cycle.
    pub(super) compiles_checks: bool,
    /// Whether a clause of the program may turn the check on, under code that is already running.
    pub(super) may_need_checks: bool,
    /// The words after `--` on the command line.
    pub arguments: Vec<String>,
    pub switches: Switches,
}

impl Flags {
    pub(super) fn new(dialect: Dialect) -> Flags {
        Flags {
            syntax: Syntax::new(dialect),
            unknown: Unknown::Error,
            occurs_check: OccursCheck::Off,
            compiles_checks: false,
            may_need_checks: false,
            arguments: Vec::new(),
            switches: Switches::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Capability {
    Files,
    Environment,
    Shell,
}

impl Machine {
    /// A permission error about `culprit`, unless the host has allowed `capability`.
    pub fn require(&self, capability: Capability, culprit: impl Into<Part>) -> Result<(), Fault> {
        let (allowed, name) = match capability {
            Capability::Files => (self.door.permits.files, "files"),
            Capability::Environment => (self.door.permits.environment, "environment"),
            Capability::Shell => (self.door.permits.shell, "shell"),
        };
        match capability {
            _ if !allowed => {
                Err(Fault::permission("access", name, culprit).noting("the host program has not allowed it"))
            }
            Capability::Files if self.door.files().is_err() => Err(Fault::unsupplied(name, culprit)),
            _ => Ok(()),
        }
    }

    /// Whether the program defines a hook, such as `portray/1`.
    pub fn has_hook(&self, name: &str, arity: usize) -> bool {
        let hook = self.atoms.find(name).map(|name| Functor::new(name, arity));
        hook.is_some_and(|hook| self.database.meaning(names::USER, hook).is_some())
    }

    /// The current syntax, with the operators of `module`.
    pub fn syntax_in(&self, module: Atom) -> Syntax {
        Syntax { module, ..self.flags.syntax }
    }
}
