//! Arithmetic: the evaluable functions, and the evaluation of expressions.

mod apply;
mod evaluate;
mod float;
mod function;
mod integer;
mod magnitude;
mod modular;
mod plain;
mod random;
mod ratio;
#[cfg(test)]
mod tests;
mod words;

use rand_xoshiro::Xoshiro256PlusPlus;
use rustc_hash::FxHashMap;

use crate::term::{Dialect, Fault, Functor, Number, Watch};
pub use function::Function;
pub use integer::on_words;
pub use plain::Plain;
pub use words::Words;

type Value = Result<Number, Fault>;

/// What `/` makes of two integers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quotients {
    /// As ISO Prolog has it.
    Float,
    WholeOrFloat,
    Exact,
}

/// What the flags say of arithmetic.
#[derive(Clone, Copy)]
pub struct Rules {
    pub quotients: Quotients,
    /// With these three, the result is the one of IEEE 754, and no error.
    pub allows_overflow: bool,
    pub allows_zero_divisor: bool,
    pub allows_undefined: bool,
}

/// One engine's arithmetic.
pub struct Evaluator {
    pub rules: Rules,
    /// A larger result is refused before it is computed.
    pub max_bytes: usize,
    /// Polled between the steps of a long operation.
    pub watch: Watch,
    dialect: Dialect,
    /// Seeded on first use.
    generator: Option<Xoshiro256PlusPlus>,
    functions: FxHashMap<Functor, Function>,
    stacks: evaluate::Stacks,
}

impl Evaluator {
    pub fn new(dialect: Dialect, watch: Watch) -> Evaluator {
        let quotients = if dialect == Dialect::Iso { Quotients::Float } else { Quotients::WholeOrFloat };
        Evaluator {
            rules: Rules {
                quotients,
                allows_overflow: false,
                allows_zero_divisor: false,
                allows_undefined: false,
            },
            max_bytes: 1 << 30,
            watch,
            dialect,
            generator: None,
            functions: FxHashMap::default(),
            stacks: evaluate::Stacks::default(),
        }
    }

    /// To be called when atoms have been collected, since their places will be used again.
    pub fn forget_atoms(&mut self) {
        self.functions.clear();
    }

    fn is_strict(&self) -> bool {
        self.dialect == Dialect::Iso
    }

    fn poll(&self) -> Result<(), Fault> {
        self.watch.look()
    }
}

fn undefined() -> Fault {
    Fault::evaluation("undefined")
}

fn zero_divisor() -> Fault {
    Fault::evaluation("zero_divisor")
}
