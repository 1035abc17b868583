//! All the code that exists, found by any address in it.
#![allow(unsafe_code)]

use std::collections::BTreeMap;

use crate::compile::{Clause, Code, EntryPoint, Instr, Site};

#[derive(Default)]
pub struct CodeStore {
    by_start: BTreeMap<usize, Code>,
    /// The starts of code that nothing new will enter.
    retired: Vec<usize>,
    bytes: usize,
    retired_bytes: usize,
}

impl CodeStore {
    /// Keeps `code`, and returns its entry.
    pub fn add(&mut self, code: Code) -> EntryPoint {
        self.bytes += code.bytes();
        // SAFETY: the database retires code only as it drops the entry, and a sweep spares what is running.
        unsafe { self.by_start.entry(code.addresses().start).or_insert(code).entry() }
    }

    pub fn containing(&self, address: usize) -> Option<&Code> {
        let (_, code) = self.by_start.range(..=address).next_back()?;
        code.addresses().contains(&address).then_some(code)
    }

    /// What is known of the instruction at `instr`, which may be any address.
    pub fn site(&self, instr: *const Instr) -> Option<(&Code, &Site)> {
        let code = self.containing(instr as usize)?;
        Some((code, code.site(instr as usize)?))
    }

    pub fn retire(&mut self, entry: EntryPoint) {
        if let Some((start, bytes)) =
            self.containing(entry.address().addr()).map(|code| (code.addresses().start, code.bytes()))
        {
            self.retired.push(start);
            self.retired_bytes += bytes;
        }
    }

    /// Frees the retired code that none of `words` points into.
    ///
    /// # Safety
    /// They must include every address of code that the machine may yet go to.
    pub unsafe fn sweep(&mut self, words: impl Iterator<Item = usize>) {
        if self.retired.is_empty() {
            return;
        }
        self.retired.sort_unstable();
        let ranges: Vec<_> = self.retired.iter().map(|start| self.by_start[start].addresses()).collect();
        let mut running = vec![false; ranges.len()];
        for word in words {
            // A continuation may be the address just past a last instruction.
            let candidate = ranges.partition_point(|range| range.start <= word).checked_sub(1);
            if let Some(index) = candidate.filter(|&index| word <= ranges[index].end) {
                running[index] = true;
            }
        }
        let mut running = running.into_iter();
        for start in self.retired.extract_if(.., |_| running.next() == Some(false)) {
            let freed = self.by_start.remove(&start).map_or(0, |code| code.bytes());
            self.bytes -= freed;
            self.retired_bytes -= freed;
        }
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Code> {
        self.by_start.values()
    }

    pub(super) fn clauses(&self) -> impl Iterator<Item = &Clause> {
        self.all().flat_map(|code| &code.clauses)
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn retired_bytes(&self) -> usize {
        self.retired_bytes
    }
}
