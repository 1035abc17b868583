//! Prolog text: reading it into terms, and writing terms as it.
//!
//! The lexer cuts one clause into tokens, the grammar pairs its brackets, and the resolver applies the
//! operators. Tokens and terms live in flat vectors, so nothing here recurses.

mod characters;
mod cycles;
mod error;
mod layout;
mod lexer;
mod literal;
mod mistakes;
mod operators;
mod reader;
mod resolver;
mod spelling;
#[cfg(test)]
mod tests;
mod writer;

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all, unused)]
    brackets
);

pub use characters::{is_alphanumeric, is_symbol};
pub use cycles::cycle_points;
pub use error::{ReadError, SyntaxError};
pub use layout::{Layout, Span, Variable};
pub use lexer::{Completeness, completeness, parse_number};
pub use operators::{Fixity, Operator, Operators, Specifier};
pub use reader::Reader;
pub use spelling::{variable_name, write_number};
pub use writer::{WriteOptions, write_term};

use crate::term::{Atom, Dialect, names};

/// What quoted text is read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quotes {
    Codes,
    Chars,
    Atom,
    String,
}

impl Quotes {
    pub fn named(name: &str) -> Option<Quotes> {
        [Quotes::Codes, Quotes::Chars, Quotes::Atom, Quotes::String]
            .into_iter()
            .find(|kind| kind.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Quotes::Codes => "codes",
            Quotes::Chars => "chars",
            Quotes::Atom => "atom",
            Quotes::String => "string",
        }
    }
}

/// The rules by which one term is read or written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Syntax {
    pub dialect: Dialect,
    /// The module whose operators apply, before those of `user` and then the defaults.
    pub module: Atom,
    /// Whether the operators of `user` are left out.
    pub isolated: bool,
    pub double_quotes: Quotes,
    /// `None` makes back quotes a syntax error.
    pub back_quotes: Option<Quotes>,
    pub char_conversion: bool,
}

impl Syntax {
    /// The defaults of a dialect, in module `user`.
    pub fn new(dialect: Dialect) -> Syntax {
        let is_iso = dialect == Dialect::Iso;
        Syntax {
            dialect,
            module: names::USER,
            isolated: false,
            double_quotes: if is_iso { Quotes::Codes } else { Quotes::String },
            back_quotes: (!is_iso).then_some(Quotes::Codes),
            char_conversion: false,
        }
    }

    /// How a bundled library is read, whatever the engine's dialect and the program's operators.
    pub fn library(module: Atom) -> Syntax {
        Syntax { module, isolated: true, ..Syntax::new(Dialect::Everyday) }
    }

    fn is_iso(self) -> bool {
        self.dialect == Dialect::Iso
    }
}
