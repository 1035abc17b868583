//! Which register or frame slot holds each variable of a branch.
//!
//! A chunk is the goals up to and including a call; no register outlives one. A register is free when
//! nothing holds it: no variable, no operand in hand, no argument that an alternative still needs.

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::{LiveSlots, REGISTERS, Reg, Slot};
use crate::term::Stored;

/// Takes the values that nothing reads.
pub const VOID: Reg = REGISTERS as Reg - 1;

#[derive(Clone, Copy, Default)]
pub(super) struct Variable {
    pub reg: Option<Reg>,
    pub slot: Option<Slot>,
    /// The argument of the chunk's call that it is to be.
    pub wanted: Option<Reg>,
    /// The uses still to come in this chunk.
    pub uses: usize,
    pub first_chunk: Option<usize>,
    pub last_chunk: usize,
    pub defined: bool,
}

pub(super) struct Registers {
    variables: FxHashMap<Stored, Variable>,
    holders: SmallVec<[u32; 16]>,
    /// The variables that have had a register in this chunk.
    resident: SmallVec<[Stored; 8]>,
    slots: Vec<Stored>,
    first_temporary: Reg,
    chunk: usize,
}

impl Registers {
    pub fn new() -> Self {
        let variables = FxHashMap::with_capacity_and_hasher(7, FxBuildHasher);
        let (holders, resident) = (SmallVec::new(), SmallVec::new());
        Self { variables, holders, resident, slots: Vec::new(), first_temporary: 0, chunk: 0 }
    }

    pub fn variable(&mut self, var: Stored) -> &mut Variable {
        self.variables.entry(var).or_default()
    }

    pub fn start_chunk(&mut self, chunk: usize, first_temporary: usize) {
        self.chunk = chunk;
        self.first_temporary = first_temporary as Reg;
        self.holders.clear();
        for var in std::mem::take(&mut self.resident) {
            let variable = self.variable(var);
            (variable.reg, variable.wanted) = (None, None);
        }
    }

    pub fn is_free(&self, reg: Reg) -> bool {
        self.holders.get(usize::from(reg)).is_none_or(|&holders| holders == 0)
    }

    pub fn hold(&mut self, reg: Reg) -> Reg {
        if self.holders.len() <= usize::from(reg) {
            self.holders.resize(usize::from(reg) + 1, 0);
        }
        self.holders[usize::from(reg)] += 1;
        reg
    }

    pub fn release(&mut self, reg: Reg) {
        self.holders[usize::from(reg)] -= 1;
    }

    /// Holds a free register: `wanted` if it can.
    pub fn take(&mut self, wanted: Option<Reg>) -> Reg {
        let free = wanted.into_iter().chain(self.first_temporary..VOID).find(|&reg| self.is_free(reg));
        self.hold(free.expect("goals are bounded so that registers suffice"))
    }

    pub fn held(&self) -> Box<[Reg]> {
        (0..self.holders.len() as Reg).filter(|&reg| !self.is_free(reg)).collect()
    }

    /// Hands the caller's hold on `reg` to `var`.
    pub fn assign(&mut self, var: Stored, reg: Reg) {
        let variable = self.variable(var);
        (variable.reg, variable.defined) = (Some(reg), true);
        self.resident.push(var);
    }

    /// Whether the coming use of `var` is its last.
    pub fn is_last_use(&mut self, var: Stored) -> bool {
        let variable = *self.variable(var);
        variable.uses == 1 && variable.last_chunk == self.chunk
    }

    /// Counts a use of `var`, and frees its register if that has served.
    pub fn used(&mut self, var: Stored) {
        let chunk = self.chunk;
        let variable = self.variable(var);
        variable.uses -= 1;
        let served = variable.uses == 0 && (variable.last_chunk == chunk || variable.slot.is_some());
        if let Some(reg) = variable.reg.take_if(|_| served) {
            self.release(reg);
        }
    }

    /// Gives a slot to each value that later chunks need and that has none; returns where each is now.
    pub fn assign_slots(&mut self) -> Vec<(Reg, Slot)> {
        let mut saves = Vec::new();
        for &var in &self.resident {
            let variable = self.variables.entry(var).or_default();
            if let (Some(reg), None, true) = (variable.reg, variable.slot, variable.last_chunk > self.chunk) {
                saves.push((reg, *variable.slot.insert(Slot::new(self.slots.len() as u32))));
                self.slots.push(var);
            }
        }
        saves
    }

    pub fn slot_count(&self) -> u32 {
        self.slots.len() as u32
    }

    /// The slots that hold what later chunks need. Once there are too many for a mask, a dead one may
    /// have been left stale by a collection, so `large_frame` must be the same for the whole branch.
    pub fn live_slots(&self, large_frame: bool) -> LiveSlots {
        if large_frame {
            return LiveSlots::first(self.slot_count());
        }
        let is_live = |var: &Stored| self.variables[var].last_chunk > self.chunk;
        LiveSlots::mask(self.slots.iter().rev().fold(0, |mask, var| mask << 1 | u32::from(is_live(var))))
    }
}
