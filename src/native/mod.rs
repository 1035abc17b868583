//! Native code for x86-64: a template for each instruction.
//!
//! Bytecode defines the language, and this is only a quicker way to run it. The stacks keep their layouts, and hold
//! only the addresses of instructions. Wherever the machine may come into a piece of code, its instruction gives way
//! to an `Enter`, and native code that finds one at its destination jumps straight on. For a rare case it *bails*:
//! it leaves, with nothing done that would matter if done again, for the same instruction of the code's unchanged
//! *twin*.
//!
//! Two things hold while native code runs. No goal waits to be woken: whatever binds an attributed variable goes on
//! in the interpreter. And the alternative of a `Try` is known from the position, so the machine is told it only on
//! the way out.
//!
//! `registers` has the register assignment, `emitter` the state of a translation, `instructions` the template of each
//! instruction, and `routines` the code that all of a machine's native code shares.

mod arithmetic;
mod calls;
mod choice;
mod emitter;
mod floats;
mod inspection;
mod instructions;
mod layout;
mod matching;
mod memory;
mod registers;
mod routines;
mod switch;

pub use layout::{ChoiceWords, Exit, FrameWords, Gate, Layout, Unified, Verdict};

use crate::compile::Code;
use emitter::Emitter;
use memory::Executable;
use routines::Routines;

/// Makes native code for one machine.
pub struct Compiler {
    layout: &'static Layout,
    routines: Routines,
    /// Whether `[]` is an atom.
    is_iso: bool,
}

/// The native form of one piece of code. It may run only while that code, its twin and the compiler exist.
pub struct Native {
    memory: Executable,
    /// The program's large numbers, which are never put where they could be run.
    constants: Box<[u64]>,
}

impl Native {
    pub fn bytes(&self) -> usize {
        self.memory.bytes() + size_of_val(&*self.constants)
    }
}

impl Compiler {
    /// `None` if the system refuses executable memory.
    pub fn new(layout: &'static Layout, is_iso: bool) -> Option<Compiler> {
        Some(Compiler { layout, routines: Routines::new(layout)?, is_iso })
    }

    pub fn gate(&self) -> Gate {
        self.routines.gate()
    }

    /// Also returns each position at which the code may be entered, with the native address for it.
    pub fn compile(&self, code: &Code, twin: &Code) -> Option<(Native, Vec<(usize, usize)>)> {
        let mut emitter = Emitter::new(self, code, twin);
        emitter.translate_all();
        let (bytes, constants, mut entries) = emitter.finish()?;
        let memory = Executable::new(&bytes)?;
        entries.iter_mut().for_each(|(_, offset)| *offset += memory.start());
        Some((Native { memory, constants }, entries))
    }
}
