//! What the host is told when something goes wrong.

use std::{fmt, io};

use super::Diagnostic;
use super::term::{Node, Term};
use super::transfer::Naming;
use crate::diagnostics::{self, Message};
use crate::machine::{Machine, Thrown};
use crate::syntax::ReadError;
use crate::term::{Attributes, Fault, Stop};

/// How many subterms of a term an error's text shows.
const SHOWN_SUBTERMS: usize = 40;

/// A result whose error is ferz's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A query could not be read.
    Syntax,
    /// A program has faulty clauses or directives. The rest of it has been loaded.
    Load,
    /// Nothing caught a Prolog exception.
    Exception,
    /// A term does not fit the Rust type that was asked for, or a Rust value has no term.
    Conversion,
    /// A variable or an argument that was named is not there to read or bind, or a request comes at the wrong time.
    Parameter,
    /// The program called `halt`, with this status.
    Halt(i32),
    /// [`Interrupt::trigger`](crate::Interrupt::trigger) stopped the query.
    Interrupted,
    /// The query used up its time.
    TimeLimit,
    /// The query used up its inferences.
    InferenceLimit,
    /// The query ran out of memory, and did not catch that.
    MemoryLimit,
    /// A file could not be read, or output could not be written.
    Io,
    /// The program has called `abort/0`.
    Aborted,
}

/// An error of any kind. It prints in plain words, with its place in the source.
///
/// ```
/// use ferz::{Engine, ErrorKind};
///
/// let mut engine = Engine::new();
/// engine.consult("share.pl", "\nshare(N, S) :- S is 100 / N.")?;
/// let error = engine.query("share(0, S)")?.next().unwrap().unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Exception);
/// assert!(error.term().unwrap().to_string().contains("zero_divisor"));
/// assert_eq!(error.diagnostics()[0].line(), Some(2));
/// # Ok::<(), ferz::Error>(())
/// ```
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    term: Option<Term>,
    diagnostics: Vec<Diagnostic>,
    /// What has ended a nested query, and ends the outer one too if a predicate passes it on.
    stop: Option<Stop>,
}

impl Error {
    /// The exception `ball`. Returned from a Rust predicate, it is thrown in Prolog.
    ///
    /// An error of your own, in an `Arc`, passes through Prolog and comes back as itself:
    ///
    /// ```
    /// use ferz::{Engine, Error, FromTerm};
    /// use std::{io, sync::Arc};
    ///
    /// let mut engine = Engine::new();
    /// engine.define("fetch", 0, |_| Err(Error::throw(Arc::new(io::Error::from(io::ErrorKind::TimedOut)))))?;
    /// let error = engine.query("fetch")?.next().unwrap().unwrap_err();
    /// assert_eq!(Arc::<io::Error>::from_term(error.term().unwrap())?.kind(), io::ErrorKind::TimedOut);
    /// # Ok::<(), ferz::Error>(())
    /// ```
    pub fn throw(ball: impl Into<Term>) -> Error {
        let ball = ball.into();
        Error::new(ErrorKind::Exception, format!("exception: {}", ball.written(SHOWN_SUBTERMS, 1200)))
            .with_term(ball)
    }

    /// What sort of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The Prolog term of an exception, a syntax error or a failed conversion.
    pub fn term(&self) -> Option<&Term> {
        self.0.term.as_ref()
    }

    /// Its messages, of which there is at least one. A load has one for each error and warning.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0.diagnostics
    }

    pub(crate) fn new(kind: ErrorKind, text: impl Into<String>) -> Error {
        Error::of(kind, vec![Diagnostic(Message::error(text))])
    }

    pub(super) fn of(kind: ErrorKind, diagnostics: Vec<Diagnostic>) -> Error {
        Error(Box::new(Details { kind, term: None, diagnostics, stop: None }))
    }

    pub(super) fn saying(mut self, message: Message) -> Error {
        self.0.diagnostics = vec![Diagnostic(message)];
        self
    }

    pub(super) fn passing_on(mut self, stop: Option<Stop>) -> Error {
        self.0.stop = stop;
        self
    }

    pub(super) fn stop(&self) -> Option<Stop> {
        self.0.stop
    }

    pub(super) fn unbindable(name: &str, why: &str) -> Error {
        Error::new(ErrorKind::Parameter, format!("cannot bind {name}: {why}"))
    }

    pub(super) fn late_assumption() -> Error {
        Error::new(ErrorKind::Parameter, "cannot assume a fact: the query has started")
    }

    fn with_term(mut self, term: Term) -> Error {
        self.0.term = Some(term);
        self
    }

    pub(super) fn with_formal(self, formal: Term) -> Error {
        self.with_term(Term::compound("error", [formal, Term::var("_")]))
    }

    /// `found` is not of the type `expected`.
    pub(super) fn mismatch(expected: &str, found: &Term) -> Error {
        let (shown, formal) = match found.node() {
            Node::Var(_) => ("an unbound variable".to_owned(), Term::atom("instantiation_error")),
            _ => (
                found.written(SHOWN_SUBTERMS, 1200),
                Term::compound("type_error", [expected.into(), found.clone()]),
            ),
        };
        Error::new(ErrorKind::Conversion, format!("expected {expected}, found {shown}")).with_formal(formal)
    }

    /// Says which variable or field a failed conversion was of.
    pub(super) fn within(mut self, name: &str) -> Error {
        self.0
            .diagnostics
            .iter_mut()
            .for_each(|diagnostic| diagnostic.0.text.insert_str(0, &format!("{name}: ")));
        self
    }

    pub(super) fn io(subject: impl fmt::Display, error: &io::Error) -> Error {
        Error::new(ErrorKind::Io, format!("{subject}: {error}"))
    }

    pub(crate) fn stopped(reason: Stop) -> Error {
        match reason {
            Stop::Halt(status) => {
                Error::new(ErrorKind::Halt(status), format!("the program halted with status {status}"))
            }
            Stop::Abort => Error::new(ErrorKind::Aborted, "the query was aborted"),
            Stop::Interrupt => Error::new(ErrorKind::Interrupted, "the query was interrupted"),
            Stop::Time => Error::new(ErrorKind::TimeLimit, "the query went over its time limit"),
            Stop::NoClock => {
                Error::new(ErrorKind::TimeLimit, "a time limit needs a clock, and the host has none")
            }
            Stop::Inferences => {
                Error::new(ErrorKind::InferenceLimit, "the query went over its limit on inferences")
            }
        }
    }

    pub(super) fn uncaught(machine: &Machine, thrown: &Thrown, message: Message) -> Error {
        let ball = Term::read(&thrown.ball, &machine.atoms, thrown.ball.root(), &mut Naming::default());
        let resource = ball.as_compound("error").and_then(|[formal, _]| formal.as_compound("resource_error"));
        let kind =
            if resource == Some(["memory".into()]) { ErrorKind::MemoryLimit } else { ErrorKind::Exception };
        Error::of(kind, vec![Diagnostic(message)]).with_term(ball)
    }

    /// What the machine has refused the host, outside any query.
    pub(super) fn refused(machine: &mut Machine, fault: &Fault) -> Error {
        let ball = machine.ball_of(fault, None).unwrap_or_else(|| machine.var());
        let thrown = Thrown { ball: machine.record(ball, Attributes::Drop), origin: None };
        let message = diagnostics::describe(machine, &thrown);
        Error::uncaught(machine, &thrown, message)
    }

    /// The query that was read from `file`, or why there is none.
    pub(super) fn unless_read<T>(file: &str, outcome: Result<Option<T>, ReadError>) -> Result<Option<T>> {
        outcome.map_err(|error| match error {
            ReadError::Io(error) => Error::io("cannot read the query", &error),
            ReadError::Syntax(error) => {
                let diagnostic = Diagnostic(diagnostics::from_syntax_error(file, &error));
                Error::of(ErrorKind::Syntax, vec![diagnostic])
                    .with_formal(Term::compound("syntax_error", [error.name]))
            }
        })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        // Where an interrupt came is only a note.
        let has_errors = self.0.diagnostics.iter().any(Diagnostic::is_error);
        let errors = self.0.diagnostics.iter().filter(|diagnostic| diagnostic.is_error() || !has_errors);
        out.write_str(&errors.map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"))
    }
}

/// It reads well too, because it is what `unwrap` and a failing `main` print.
impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{self} ({:?})", self.0.kind)
    }
}

impl std::error::Error for Error {}
