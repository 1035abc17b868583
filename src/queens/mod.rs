//! Native solvers for the queens puzzle. They know nothing of the engine.

pub mod claim;
pub mod select;

/// The row of each column's queen, counted from 1, as `queens/2` gives it: `[3, 1, 4, 2]`.
pub type Board = Vec<usize>;
