//! Native solvers for the queens puzzle. They know nothing of the engine.

mod choice;
pub mod claim;
pub mod count;
pub mod evolve;
mod lines;
pub mod repair;
pub mod rows;
pub mod select;
#[cfg(test)]
mod tests;

pub use choice::Choice;
pub(crate) use choice::choice;

/// The row of each column's queen, counted from 1, as `queens/2` gives it: `[3, 1, 4, 2]`.
pub type Board = Vec<usize>;

/// A named generator, so that a seed means the same run on every platform.
type Random = rand_xoshiro::Xoshiro256PlusPlus;
