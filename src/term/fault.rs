//! What goes wrong, with a constructor for each ISO error.
//!
//! A fault is a description. The machine turns it into an `error(Formal, Context)` term before anything
//! else runs, so it may hold cells of the heap.

use super::{Atom, Cell, Functor, Number, Record, Stored};

/// Why a computation was stopped from outside. `catch/3` does not catch these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Halt(i32),
    Abort,
    Interrupt,
    Time,
    /// There is a time limit, and no clock to keep it by.
    NoClock,
    Inferences,
}

/// A piece of an error term.
#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    Term(Cell),
    /// A term of that record.
    Stored(Record, Stored),
    Atom(String),
    Number(Number),
    /// `Name/Arity`.
    Indicator(Functor),
    Compound(&'static str, Vec<Part>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum FaultKind {
    /// `error(Formal, context(Within, Note))`. The machine knows which built-in it is within.
    Error {
        formal: Part,
        within: Option<(&'static str, usize)>,
        note: Option<String>,
    },
    /// A ball, thrown as it is.
    Ball(Cell),
    Stop(Stop),
    /// The built-in has done nothing, and is to be run again in the next slice.
    Wait,
}

/// An error on its way to the machine. It is boxed so that results stay small.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault(pub Box<FaultKind>);

impl Fault {
    /// The error whose formal term is `name(parts...)`.
    #[cold]
    pub fn error(name: &'static str, parts: Vec<Part>) -> Fault {
        let formal = if parts.is_empty() { name.into() } else { Part::Compound(name, parts) };
        Fault(Box::new(FaultKind::Error { formal, within: None, note: None }))
    }

    #[cold]
    pub fn ball(ball: Cell) -> Fault {
        Fault(Box::new(FaultKind::Ball(ball)))
    }

    #[cold]
    pub fn stop(reason: Stop) -> Fault {
        Fault(Box::new(FaultKind::Stop(reason)))
    }

    #[cold]
    pub fn wait() -> Fault {
        Fault(Box::new(FaultKind::Wait))
    }

    pub fn instantiation() -> Fault {
        Fault::error("instantiation_error", Vec::new())
    }

    pub fn uninstantiation(culprit: Cell) -> Fault {
        Fault::error("uninstantiation_error", vec![culprit.into()])
    }

    pub fn type_error(expected: &str, culprit: impl Into<Part>) -> Fault {
        Fault::error("type_error", vec![expected.into(), culprit.into()])
    }

    /// An instantiation error if the dereferenced `culprit` is unbound, and a type error if not.
    pub fn expected(expected: &str, culprit: impl Into<Part>) -> Fault {
        match culprit.into() {
            Part::Term(term) if term.is_var() => Fault::instantiation(),
            Part::Stored(_, term) if term.is_var() => Fault::instantiation(),
            culprit => Fault::type_error(expected, culprit),
        }
    }

    pub fn domain(domain: &str, culprit: impl Into<Part>) -> Fault {
        Fault::error("domain_error", vec![domain.into(), culprit.into()])
    }

    pub fn existence(kind: &str, culprit: impl Into<Part>) -> Fault {
        Fault::error("existence_error", vec![kind.into(), culprit.into()])
    }

    pub fn permission(action: &str, kind: &str, culprit: impl Into<Part>) -> Fault {
        Fault::error("permission_error", vec![action.into(), kind.into(), culprit.into()])
    }

    /// The host has no `thing`, which `culprit` needs.
    pub fn unsupplied(thing: &str, culprit: impl Into<Part>) -> Fault {
        Fault::permission("access", thing, culprit).noting("the host does not supply it")
    }

    pub fn representation(limit: &str) -> Fault {
        Fault::error("representation_error", vec![limit.into()])
    }

    pub fn evaluation(problem: &str) -> Fault {
        Fault::error("evaluation_error", vec![problem.into()])
    }

    pub fn memory() -> Fault {
        Fault::error("resource_error", vec!["memory".into()])
    }

    pub fn syntax(problem: &str) -> Fault {
        Fault::error("syntax_error", vec![problem.into()])
    }

    /// Names the function or predicate at fault, where that is not the running built-in.
    pub fn within(mut self, name: &'static str, arity: usize) -> Fault {
        if let FaultKind::Error { within, .. } = &mut *self.0 {
            within.get_or_insert((name, arity));
        }
        self
    }

    /// Adds words for a person to the error's context.
    pub fn noting(mut self, words: impl Into<String>) -> Fault {
        if let FaultKind::Error { note, .. } = &mut *self.0 {
            *note = Some(words.into());
        }
        self
    }
}

impl From<Cell> for Part {
    fn from(term: Cell) -> Part {
        Part::Term(term)
    }
}

impl From<Atom> for Part {
    fn from(atom: Atom) -> Part {
        Part::Term(atom.into())
    }
}

impl From<&str> for Part {
    fn from(name: &str) -> Part {
        Part::Atom(name.to_owned())
    }
}

impl From<Number> for Part {
    fn from(number: Number) -> Part {
        Part::Number(number)
    }
}

impl From<Functor> for Part {
    fn from(functor: Functor) -> Part {
        Part::Indicator(functor)
    }
}
