//! The limit on memory, and when to collect and to grow.
//!
//! One limit covers the heap, the stack, the trail, clauses, code, atoms, bags, streams and state. It is judged
//! after a collection. Between collections the heap may overshoot by one request.

use super::Machine;
use super::heap::{INITIAL_BYTES, SLACK};
use super::trail::TrailEntry;
use crate::compile::Instr;
use crate::term::cost::system_has;
use crate::term::{AtomTable, Fault};

/// A busy heap grows to this, which fits a processor's cache, and beyond it only with what is live.
const WORKING_HEAP_BYTES: usize = 2 << 20;
/// Atoms, erased clauses and retired code are not collected for less than this.
const SWEEP_BYTES: usize = 1 << 20;
/// An engine uses this much without asking the system first.
const UNASKED_BYTES: usize = 16 << 20;

pub(super) struct Memory {
    /// The heap is collected when it has this much in use.
    heap_allowance: usize,
    /// The same for the trail, and for atoms and retired code.
    trail_allowance: usize,
    sweep_allowance: usize,
    /// After running out: the higher limit under which handlers run, until memory is given back.
    reprieve: usize,
    /// The use for which the system was last found to have room.
    assured: usize,
    collections: usize,
}

impl Default for Memory {
    fn default() -> Memory {
        Memory {
            heap_allowance: INITIAL_BYTES / 2,
            trail_allowance: INITIAL_BYTES,
            sweep_allowance: SWEEP_BYTES,
            reprieve: 0,
            assured: UNASKED_BYTES,
            collections: 0,
        }
    }
}

impl Machine {
    pub fn collections(&self) -> usize {
        self.memory.collections
    }

    /// The host's limit, or less where the system is not known to have that much.
    fn own_limit(&self) -> usize {
        self.budget().memory.min(self.memory.assured)
    }

    /// Asks the system for what a use of `wanted` bytes may need at its peak, which is up to three times that.
    fn assure(&mut self, wanted: usize) {
        if wanted.min(self.budget().memory) > self.memory.assured {
            let next = wanted.max(self.memory.assured.saturating_mul(2)).min(self.budget().memory);
            if system_has([next, next, next.saturating_sub(self.memory_in_use())]) {
                self.memory.assured = next;
            }
        }
    }

    /// A resource error if the running built-in could not have `bytes` more, even after a collection.
    #[inline(always)]
    pub fn require_room(&mut self, bytes: usize) -> Result<(), Fault> {
        if bytes > 1 << 14 { self.require_much_room(bytes) } else { Ok(()) }
    }

    #[cold]
    fn require_much_room(&mut self, bytes: usize) -> Result<(), Fault> {
        self.look_soon();
        let wanted = bytes.saturating_add(self.heap.spilled_bytes());
        if wanted <= self.budget().memory {
            self.assure(wanted);
        }
        if wanted > self.own_limit() { Err(Fault::memory()) } else { Ok(()) }
    }

    /// Has the next call collect everything.
    pub fn collect_soon(&mut self) {
        self.memory.sweep_allowance = 0;
        self.look_soon();
    }

    /// Variables are named by their distance from it.
    pub fn heap_base(&self) -> usize {
        self.heap.base
    }

    pub fn heap_bytes(&self) -> usize {
        self.heap.used_bytes()
    }

    /// All that counts towards the memory limit, garbage included.
    pub fn memory_in_use(&self) -> usize {
        let states: usize = self.states.values.iter().map(|state| state.bytes()).sum();
        let program = self.database.bytes()
            + self.tier.bytes()
            + self.atoms.bytes()
            + self.operators.bytes()
            + self.door.bytes();
        let outside =
            program + self.bags.bytes() + self.streams.bytes() + self.evaluator.watch.bytes() + states;
        self.heap.used_bytes() + self.stack.used_bytes() + self.trail_bytes() + outside
    }

    /// Whether the host may add a little to the program under `limit`, with no need for a collection first.
    pub fn is_roomy(&self, limit: usize) -> bool {
        self.sweepable_bytes() < self.memory.sweep_allowance
            && self.memory_in_use() < limit.min(self.memory.assured)
    }

    fn trail_bytes(&self) -> usize {
        self.heap.trail.len() * size_of::<TrailEntry>()
    }

    fn sweepable_bytes(&self) -> usize {
        self.atoms.bytes() + self.database.code.retired_bytes() + self.tier.bytes()
    }

    /// Joins any spill blocks to the heap. No Rust variable may hold a cell across this.
    #[inline(always)]
    pub(super) fn settle(&mut self) {
        if self.heap.has_spilled() {
            self.grow_heap();
        }
    }

    /// Makes room for compiled code to go on taking cells unchecked.
    #[inline]
    pub(super) fn reserve(&mut self) {
        if self.heap.has_spilled() || self.heap.is_full() {
            self.grow_heap();
        }
    }

    #[cold]
    #[inline(never)]
    fn grow_heap(&mut self) {
        let used = self.heap.used_bytes();
        self.reshape_heap(used + used / 4 + SLACK);
    }

    fn reshape_heap(&mut self, room: usize) {
        let trails_all = self.heap.boundary == usize::MAX;
        if let Some(relocation) = self.heap.reshape(room) {
            self.registers.iter_mut().chain(self.stack.words()).for_each(|word| relocation.update(word));
            self.heap.boundary = relocation.address(self.heap.boundary);
        }
        if trails_all {
            self.reset_boundary();
        }
        // The trigger was an address in the old block.
        self.look_soon();
    }

    /// The heap's top at which a collection is due.
    pub(super) fn next_collection(&self) -> usize {
        self.heap.base + self.memory.heap_allowance.min(self.heap.room())
    }

    pub(super) fn check_memory(
        &mut self,
        arity: usize,
        resume: *const Instr,
        is_routine: bool,
    ) -> Result<(), Fault> {
        let heap_is_due =
            self.heap.used_bytes() >= self.memory.heap_allowance || self.flags.switches.collect_always;
        if !is_routine && !heap_is_due {
            return Ok(());
        }
        let in_use = self.memory_in_use();
        let sweep_is_due = self.sweepable_bytes() >= self.memory.sweep_allowance;
        let collection_is_due = heap_is_due || self.trail_bytes() > self.memory.trail_allowance;
        if !sweep_is_due && !collection_is_due && in_use <= self.own_limit() {
            return Ok(());
        }
        self.assure(in_use.saturating_mul(2));
        // A shielded goal has room to run to its end.
        let own_limit = self.own_limit();
        let limit = own_limit
            .saturating_add(if self.is_shielded() { own_limit / 4 } else { 0 })
            .max(self.memory.reprieve);
        // Nearer the limit than this, collections would follow each other with no work between.
        let workable = limit - limit / 16;
        if sweep_is_due
            || self.flags.switches.collect_always && self.inferences().is_multiple_of(64)
            || in_use > limit
        {
            self.sweep(arity, resume);
        } else if collection_is_due {
            self.collect_heap(arity, None);
            if self.memory_in_use() > workable {
                self.sweep(arity, resume);
            }
        } else {
            return Ok(());
        }
        self.plan_next_collection(limit);
        let in_use = self.memory_in_use();
        if in_use > workable || self.atoms.count() > AtomTable::COMFORTABLE_COUNT {
            self.memory.reprieve = (in_use + in_use / 8 + own_limit / 8).min(own_limit.saturating_mul(4));
            // The first call after the stacks have unwound finds out how much that gave back.
            self.memory.heap_allowance = 0;
            self.look_soon();
            return Err(Fault::memory());
        }
        if in_use < own_limit - own_limit / 8 {
            self.memory.reprieve = 0;
        }
        Ok(())
    }

    fn sweep(&mut self, arity: usize, resume: *const Instr) {
        let is_thorough = self.memory.sweep_allowance == 0 || self.memory_in_use() > self.own_limit() / 2;
        self.collect_all(arity, resume, is_thorough || self.flags.switches.collect_always);
        // A sweep reads everything, so the garbage that it waits for is in proportion to everything.
        self.memory.sweep_allowance = self.sweepable_bytes() + SWEEP_BYTES.max(self.memory_in_use() / 8);
    }

    /// Leaves free space in proportion to what a collection must read, within the limit.
    fn plan_next_collection(&mut self, limit: usize) {
        self.memory.collections += 1;
        let live = self.heap.used_bytes();
        let work = live + self.stack.used_bytes() + self.trail_bytes();
        let working = (2 * self.heap.room()).min(WORKING_HEAP_BYTES);
        let free = (2 * work).max(working).min(limit.saturating_sub(self.memory_in_use())).max(SLACK);
        self.memory.heap_allowance = live + free;
        self.memory.trail_allowance = self.trail_bytes() + free;
        // Room past the allowance lets most built-ins finish without a spill.
        let room = live + free + free / 4;
        if self.heap.room() < live + free || self.heap.room() > 4 * room {
            self.reshape_heap(room);
            self.heap.trail.trim();
        }
        self.stack.trim();
    }

    /// Gives back what a finished query made the machine take.
    pub(super) fn release_memory(&mut self) {
        self.stack.trim();
        if self.heap.room() > 4 * WORKING_HEAP_BYTES.max(self.heap.used_bytes()) {
            self.collect_heap(0, None);
            self.plan_next_collection(self.own_limit());
        }
    }
}
