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

/// When predicates are compiled to machine code. Answers, limits and counts of inferences are the same in each case.
///
/// It takes the Cargo feature `native`, an x86-64 processor, and a system that grants executable memory. Without those,
/// ferz interprets whatever this says.
///
/// ```
/// let mut engine = ferz::Engine::builder().native_code(ferz::NativeCode::Never).build();
/// assert!(engine.query("current_prolog_flag(native_code, never)")?.next().is_some());
/// # Ok::<(), ferz::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum NativeCode {
    /// The engine asks for no executable memory, and its programs cannot make it.
    Never,
    /// Those that have run for long enough to repay it.
    #[default]
    Hot,
    /// Each at its first call.
    Always,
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
    pub(super) native_code: NativeCode,
    /// Whether the host has ruled it out.
    forbids_native_code: bool,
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
            native_code: NativeCode::default(),
            forbids_native_code: false,
        }
    }

    /// The host's choice, for a machine that has yet to run.
    pub fn start_with(&mut self, native_code: NativeCode) {
        (self.native_code, self.forbids_native_code) = (native_code, native_code == NativeCode::Never);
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

    /// What is in effect.
    pub fn native_code(&self) -> NativeCode {
        if cfg!(native) { self.flags.native_code } else { NativeCode::Never }
    }

    /// It holds for each predicate from its next call.
    pub fn set_native_code(&mut self, when: NativeCode) {
        if !self.flags.forbids_native_code && std::mem::replace(&mut self.flags.native_code, when) != when {
            self.discard_code();
        }
    }

    /// Has everything compiled anew. What is running goes on as it is.
    pub(super) fn discard_code(&mut self) {
        self.database.unlink_all();
        self.bodies.forget();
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
