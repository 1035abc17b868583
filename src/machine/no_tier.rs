//! What stands for `tier` in a build that has no native code.

use super::Machine;
use crate::compile::{Code, EntryPoint, Instr};

#[derive(Default)]
pub(super) struct Tier {}

impl Tier {
    pub fn bytes(&self) -> usize {
        0
    }
}

impl Machine {
    pub(super) fn add_code(&mut self, code: Code) -> EntryPoint {
        self.database.code.add(code)
    }

    pub(super) fn sample(&mut self, _: *const Instr) {}

    #[inline(always)]
    pub(super) fn sampled(&mut self, destination: *const Instr) -> *const Instr {
        destination
    }

    pub(super) fn sweep_native_code(&mut self) {}
}
