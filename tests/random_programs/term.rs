//! Terms as plain trees.

use std::fmt;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Var(usize),
    Int(i128),
    /// An atom, if it has no arguments.
    App(Rc<str>, Rc<[Term]>),
}

pub fn app(name: &str, args: impl Into<Rc<[Term]>>) -> Term {
    Term::App(name.into(), args.into())
}

pub fn atom(name: &str) -> Term {
    app(name, [])
}

pub fn list(items: Vec<Term>, tail: Term) -> Term {
    items.into_iter().rfold(tail, |rest, item| app("[|]", [item, rest]))
}

impl Term {
    pub fn map_vars(&self, change: &mut impl FnMut(usize) -> Term) -> Term {
        match self {
            Term::Var(number) => change(*number),
            Term::Int(_) => self.clone(),
            Term::App(name, args) => {
                Term::App(name.clone(), args.iter().map(|arg| arg.map_vars(change)).collect())
            }
        }
    }

    /// As the test's driver shows it.
    pub fn shown(&self) -> String {
        match self {
            Term::Var(number) => format!("_{number}"),
            Term::Int(value) => value.to_string(),
            Term::App(name, args) if args.is_empty() => name.to_string(),
            Term::App(name, args) => {
                format!("{name}({})", args.iter().map(|arg| arg.shown() + ",").collect::<String>())
            }
        }
    }
}

/// As source text.
impl fmt::Display for Term {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Term::Var(number) => write!(out, "_{number}"),
            Term::Int(value) => write!(out, "{value}"),
            Term::App(name, args) if args.is_empty() => write!(out, "{name}"),
            Term::App(name, args) => {
                let args: Vec<String> = args.iter().map(Term::to_string).collect();
                write!(out, "'{}'({})", name.replace('\\', "\\\\"), args.join(", "))
            }
        }
    }
}

pub struct Program {
    /// Each is `Head :- Body`.
    pub clauses: Vec<Term>,
    /// The names and arities of the dynamic predicates.
    pub dynamic: Vec<(String, usize)>,
    pub query: Term,
}

impl fmt::Display for Program {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.dynamic.iter().try_for_each(|(name, arity)| writeln!(out, ":- dynamic {name}/{arity}."))?;
        self.clauses.iter().try_for_each(|clause| writeln!(out, "{clause}."))?;
        writeln!(out, "query({}).", self.query)
    }
}
