//! What the compiler asks of the program around a clause.

use super::{Comparison, Procedure};
use crate::arith::Function;
use crate::term::{Atom, Functor};

/// How a goal is run.
pub enum Callee {
    Procedure(*const Procedure),
    /// A deterministic built-in of up to six arguments, run in place.
    Builtin(u16),
}

pub trait Scope {
    fn callee(&mut self, module: Atom, functor: Functor) -> Callee;
    /// Whether the name means in `module` what the system defines it to mean.
    fn is_standard(&mut self, module: Atom, functor: Functor) -> bool;
    fn function(&self, functor: Functor) -> Option<Function>;
    /// What the name says of integers, if it means in `module` a comparison of `library(clpfd)`.
    fn constraint(&mut self, module: Atom, functor: Functor) -> Option<Comparison>;
    /// Whether a unification that could make a cycle must be left to `=/2`.
    fn checks_occurrences(&self) -> bool;
}
