//! The state of one translation: where it is, what is left to do, and the ways out of an instruction.
//!
//! The usual case of an instruction is emitted in line, and its other cases after all the code.

use std::collections::{BTreeMap, VecDeque};

use dynasmrt::x64::X64Relocation;
use dynasmrt::{DynamicLabel, VecAssembler};
use rustc_hash::{FxHashMap, FxHashSet};

use super::registers::{FLOATS, RAX, RCX, RDX, cells, emit};
use super::{Compiler, Layout};
use crate::compile::{Code, INSTR_BYTES, Instr, Offset, Reg};
use crate::term::Key;

pub(super) type Assembler = VecAssembler<X64Relocation>;
pub(super) type Label = DynamicLabel;

/// A register that holds, dereferenced, a term with this key.
pub(super) type Switched = Option<(Reg, Key)>;

/// What is known between a `Try` and its neck.
#[derive(Clone, Copy)]
pub(super) struct Trying {
    pub alternative: usize,
    /// Whether a failure may have bindings to undo, or heap to give back.
    pub has_changes: bool,
}

/// What is known at the instruction in hand.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub position: usize,
    pub trying: Option<Trying>,
    pub switched: Switched,
    /// For each register of floats, the `x` that it may stand for.
    pub unboxed: [Option<Reg>; FLOATS.len()],
    /// Where the instruction goes in a case that it has no code for.
    pub bail: Option<Label>,
}

type Aside<'a> = Box<dyn FnOnce(&mut Emitter<'a>) + 'a>;

pub(super) struct Emitter<'a> {
    pub ops: Assembler,
    pub at: &'static Layout,
    pub compiler: &'a Compiler,
    pub code: &'a Code,
    twin: &'a Code,
    pub place: Place,
    /// The starts of the runs of instructions that are yet to be translated, with what holds on all ways there.
    waiting: BTreeMap<usize, Switched>,
    labels: FxHashMap<usize, Label>,
    entries: FxHashSet<usize>,
    asides: VecDeque<(Label, Place, Aside<'a>)>,
    /// For each alternative, the code that undoes a clause's work and goes there.
    pub undoers: FxHashMap<usize, Label>,
    constants: Vec<u64>,
    /// The constants that are to be the distances of labels from `->start`.
    distances: Vec<(usize, Label)>,
}

/// The machine code, its constants, and each position at which it may be entered, with the offset for it.
type Finished = (Vec<u8>, Box<[u64]>, Vec<(usize, usize)>);

impl<'a> Emitter<'a> {
    pub fn new(compiler: &'a Compiler, code: &'a Code, twin: &'a Code) -> Emitter<'a> {
        let (place, waiting, labels, entries, asides, undoers, constants, distances) = Default::default();
        let (ops, at) = (Assembler::new(0), compiler.layout);
        Emitter {
            ops,
            at,
            compiler,
            code,
            twin,
            place,
            waiting,
            labels,
            entries,
            asides,
            undoers,
            constants,
            distances,
        }
    }

    /// Code is laid down before whatever jumps to it. So by taking the last first, all ways to a run are known.
    pub fn translate_all(&mut self) {
        emit!(self; ->start:);
        self.entry(self.code.entry_position());
        while let Some((position, switched)) = self.waiting.pop_last() {
            let label = self.labels[&position];
            emit!(self; .align 16; =>label);
            self.place = Place { position, switched, ..Place::default() };
            while let Some(length) = self.translate(self.instr(self.place.position)) {
                self.place = Place { position: self.place.position + length, bail: None, ..self.place };
            }
        }
        while let Some((label, place, aside)) = self.asides.pop_front() {
            self.place = place;
            emit!(self; =>label);
            aside(self);
        }
    }

    pub fn finish(mut self) -> Option<Finished> {
        let offset = |label: Label| self.ops.labels().resolve_dynamic(label).ok().map(|offset| offset.0);
        for &(index, label) in &self.distances {
            self.constants[index] = offset(label)? as u64;
        }
        let entries = self.entries.iter().map(|&position| Some((position, offset(self.labels[&position])?)));
        let (entries, constants) = (entries.collect::<Option<_>>()?, self.constants.into_boxed_slice());
        self.compiler.routines.link(&mut self.ops);
        emit!(self; ->constants:; .u64 constants.as_ptr().expose_provenance() as u64);
        let bytes = self.ops.finalize();
        debug_assert!(bytes.is_ok(), "{bytes:?}");
        Some((bytes.ok()?, constants, entries))
    }

    pub fn instr(&self, position: usize) -> Instr {
        self.code.instr(position).expect("no code runs past its end")
    }

    pub fn new_label(&mut self) -> Label {
        self.ops.new_dynamic_label()
    }

    /// A label for the next thing emitted.
    pub fn label_here(&mut self) -> Label {
        let label = self.new_label();
        emit!(self; =>label);
        label
    }

    /// Emits code later, out of the way, with what is known now. It must end in a jump.
    pub fn aside(&mut self, emit: impl FnOnce(&mut Emitter<'a>) + 'a) -> Label {
        let label = self.new_label();
        self.asides.push_back((label, self.place, Box::new(emit)));
        label
    }

    /// Returns their offset from `[->constants]`.
    pub fn add_constants(&mut self, words: &[u64]) -> i32 {
        self.constants.extend(words);
        cells(self.constants.len() - words.len())
    }

    /// Adds to the constants the distance of `label` from `->start`.
    pub fn add_distance(&mut self, label: Label) {
        self.distances.push((self.constants.len(), label));
        self.constants.push(0);
    }

    pub fn position_at(&self, offset: Offset) -> usize {
        self.place.position.wrapping_add_signed((offset / INSTR_BYTES) as isize)
    }

    /// The label of the run at `position`, for a jump on which `switched` holds.
    pub fn run(&mut self, position: usize, switched: Switched) -> Label {
        if let Some(&label) = self.labels.get(&position) {
            self.waiting
                .entry(position)
                .and_modify(|known| _ = known.take_if(|known| Some(*known) != switched));
            return label;
        }
        let label = self.new_label();
        self.labels.insert(position, label);
        self.waiting.insert(position, switched);
        label
    }

    /// The label of a run at which the machine may enter too.
    pub fn entry(&mut self, position: usize) -> Label {
        self.entries.insert(position);
        self.run(position, None)
    }

    /// Lets the machine enter at the next instruction, to which a call returns.
    pub fn enter_next(&mut self) {
        let (position, label) = (self.place.position + 1, self.label_here());
        self.labels.insert(position, label);
        self.entries.insert(position);
        self.place = Place { position: self.place.position, ..Place::default() };
    }

    /// Where to go to have the interpreter run this instruction from its start.
    pub fn bail(&mut self) -> Label {
        let label = self.place.bail.unwrap_or_else(|| self.aside(Emitter::interpret));
        *self.place.bail.insert(label)
    }

    /// Leaves this instruction to the interpreter.
    fn interpret(&mut self) {
        self.box_floats();
        self.put_address(RAX, self.twin.address(self.place.position));
        self.put_alternative();
        emit!(self; jmp QWORD [->bail]);
    }

    /// Has the machine run this instruction, and goes on unless that fails. It may leave instead.
    pub fn step(&mut self, failure: Label) {
        self.box_floats();
        self.put_address(RDX, self.twin.address(self.place.position));
        self.put_alternative();
        emit!(self; call QWORD [->step]; jnz =>failure);
    }

    /// rcx := the alternative that has been put off, or null
    fn put_alternative(&mut self) {
        let alternative = self.place.trying.map(|trying| self.code.address(trying.alternative));
        self.put_address(RCX, alternative.unwrap_or_default());
    }
}
