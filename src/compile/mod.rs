//! The compiler: clauses in, instructions out.
//!
//! `lower` turns a clause's control constructs into local blocks of straight-line branches, and `share`
//! finds their arguments. `bound` cuts goals down to a size that registers can hold, `emit` makes a branch
//! into instructions, and `link` joins the branches of a predicate or a block behind switches. `shape` makes
//! a clause of a goal that is only given at run time. `verify` holds the result to what `effects` says of
//! each instruction, and `listing` shows it.

mod bound;
mod clause;
mod code;
mod constraint;
mod effects;
mod emit;
mod goals;
mod instr;
mod link;
mod listing;
mod lower;
mod operands;
#[cfg(native)]
mod patch;
mod registers;
mod scope;
mod shape;
mod share;
#[cfg(test)]
mod tests;
mod verify;

pub use clause::{Clause, Place, control_construct, evaluated_arguments};
pub use code::{Code, EntryPoint, Procedure, Site};
pub use instr::{
    Comparison, Instr, LiveSlots, MAX_PREDICATE_ARITY, NearSlot, Offset, REGISTERS, Reg, Slot, TypeTest,
};
pub use instr::{INSTR_BYTES, UNCHECKED_HEAP_CELLS, case_position};
pub use link::{compile_clause, compile_predicate};
pub use scope::{Callee, Scope};
pub use shape::Shape;
#[cfg(native)]
pub use {instr::CASE_MULTIPLIER, link::FAIL, registers::VOID};
