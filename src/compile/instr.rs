//! The instruction set. Every instruction is 16 bytes.
//!
//! Instructions work on registers, written `x[n]`. Frame slots, `y[n]`, only carry values across calls.
//! In a name, "new" is an operand that is written and "old" one that is unified with or read.

use std::cmp::Ordering;
use std::num::NonZeroU32;

use super::Procedure;
use crate::arith::Function;
use crate::term::{Atom, Cell, Functor, Key, Stored, Tag};

pub type Reg = u16;
/// The distance to another instruction, in bytes. Where a test's is 0, failing it backtracks.
pub type Offset = i32;

pub const INSTR_BYTES: Offset = 16;
pub const REGISTERS: usize = 8192;
/// The registers above it are enough for the temporaries of any clause.
pub const MAX_PREDICATE_ARITY: usize = 6000;
/// The most heap that code takes between two checks.
pub const UNCHECKED_HEAP_CELLS: usize = 256;

/// The orders that a comparison accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comparison(u8);

impl Comparison {
    pub const LESS: Comparison = Comparison(0b0001);
    pub const EQUAL: Comparison = Comparison(0b0010);
    pub const GREATER: Comparison = Comparison(0b0100);
    pub const LESS_OR_EQUAL: Comparison = Comparison(0b0011);
    pub const GREATER_OR_EQUAL: Comparison = Comparison(0b0110);
    /// The only one that holds of a NaN.
    pub const NOT_EQUAL: Comparison = Comparison(0b1101);

    #[inline(always)]
    pub fn accepts(self, order: Option<Ordering>) -> bool {
        self.0 >> order.map_or(3, |order| order as i8 + 1) & 1 != 0
    }

    /// The same comparison with its operands swapped.
    pub fn mirrored(self) -> Comparison {
        Comparison(self.0 & 0b1010 | (self.0 & 1) << 2 | self.0 >> 2 & 1)
    }

    pub fn excludes(self, other: Comparison) -> bool {
        self.0 & other.0 == 0
    }
}

/// A type test, as a bit for each tag that may pass and for each that needs a closer look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TypeTest {
    pub passing: u8,
    pub doubtful: u8,
}

const fn bit(tag: Tag) -> u8 {
    1 << tag as u8
}

impl TypeTest {
    pub const VAR: TypeTest = TypeTest::of(bit(Tag::Ref) | bit(Tag::Attributed), 0);
    pub const NONVAR: TypeTest = TypeTest::of(!TypeTest::VAR.passing, 0);
    pub const ATOM: TypeTest = TypeTest::of(0, bit(Tag::Atom));
    pub const NUMBER: TypeTest = TypeTest::of(bit(Tag::Int) | bit(Tag::Boxed), 0);
    pub const ATOMIC: TypeTest = TypeTest::of(TypeTest::NUMBER.passing | bit(Tag::Atom), 0);
    pub const COMPOUND: TypeTest = TypeTest::of(bit(Tag::Struct) | bit(Tag::List), 0);
    pub const CALLABLE: TypeTest = TypeTest::of(TypeTest::COMPOUND.passing, bit(Tag::Atom));
    pub const INTEGER: TypeTest = TypeTest::of(bit(Tag::Int), bit(Tag::Boxed));
    pub const FLOAT: TypeTest = TypeTest::of(0, bit(Tag::Boxed));

    const fn of(passing: u8, doubtful: u8) -> TypeTest {
        TypeTest { passing, doubtful }
    }

    /// What the tag of a dereferenced term says, if it is enough.
    #[inline(always)]
    pub fn by_tag(self, term: Cell) -> Option<bool> {
        let passes = u32::from(self.passing) >> term.tag_number() & 1 != 0;
        (passes || u32::from(self.doubtful) >> term.tag_number() & 1 == 0).then_some(passes)
    }
}

/// A slot of the frame. Slots go downwards, so its number is kept inverted, ready to index with.
#[derive(Clone, Copy, Debug)]
pub struct Slot(i32);

/// One of the first slots, in half the room.
#[derive(Clone, Copy, Debug)]
pub struct NearSlot(i16);

impl Slot {
    pub fn new(number: u32) -> Slot {
        Slot(!number.cast_signed())
    }

    #[inline(always)]
    pub fn number(self) -> usize {
        !(self.0 as isize) as usize
    }

    pub fn near(self) -> Option<NearSlot> {
        self.0.try_into().ok().map(NearSlot)
    }
}

impl From<NearSlot> for Slot {
    #[inline(always)]
    fn from(near: NearSlot) -> Slot {
        Slot(near.0.into())
    }
}

/// The slots of a frame that the code after a call still reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LiveSlots(u32);

impl LiveSlots {
    /// The most slots that a mask can tell apart.
    pub const MASK_WIDTH: usize = 31;

    pub const fn mask(bits: u32) -> LiveSlots {
        LiveSlots(bits)
    }

    pub const fn first(count: u32) -> LiveSlots {
        LiveSlots(1 << 31 | count)
    }

    /// The number of slots, where all from the first are live.
    pub fn leading(self) -> Option<usize> {
        (self.0 >> 31 == 1).then_some((self.0 << 1 >> 1) as usize)
    }

    pub fn for_each(self, mut visit: impl FnMut(usize)) {
        if let Some(count) = self.leading() {
            return (0..count).for_each(visit);
        }
        let mut bits = self.0;
        while bits != 0 {
            visit(bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }
}

pub const CASE_MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;

/// Where a switch of `1 << bits` cases starts to look for `key`.
#[inline(always)]
pub fn case_position(key: Key, bits: u8) -> usize {
    if bits == 0 { 0 } else { (key.bits().wrapping_mul(CASE_MULTIPLIER) >> (64 - bits)) as usize }
}

#[derive(Clone, Copy, Debug)]
#[repr(u8)]
#[rustfmt::skip]
pub enum Instr {
    // Unification.
    GetConst { reg: Reg, value: Cell },                     // x[reg] = value
    GetValue { left: Reg, right: Reg },                     // x[left] = x[right]
    GetStruct { reg: Reg, functor: Functor },               // x[reg] = functor(the Arg instructions that follow)
    GetPair { reg: Reg, args: [Reg; 2], functor: Functor }, // x[reg] = functor(two new arguments)
    GetList { reg: Reg },                                   // x[reg] = a list cell of the two that follow
    GetListNewNew { reg: Reg, head: Reg, tail: Reg },       // x[reg] = [x[head]|x[tail]]
    GetListOldNew { reg: Reg, head: Reg, tail: Reg },
    GetListNewOld { reg: Reg, head: Reg, tail: Reg },
    GetListOldOld { reg: Reg, head: Reg, tail: Reg },
    GetListsNewNew { cells: [[Reg; 3]; 2] },                // two of those with new tails; the name gives their heads
    GetListsNewOld { cells: [[Reg; 3]; 2] },
    GetListsOldOld { cells: [[Reg; 3]; 2] },
    GetListConstNew { reg: Reg, tail: Reg, head: Cell },
    ArgNew { reg: Reg },                                    // an argument, read by the instruction before it
    ArgOld { reg: Reg },
    ArgConst { value: Cell },
    Field { to: Reg, from: Reg, index: u32 },               // x[to] := that argument of the structure x[from]

    // Building.
    PutVar { to: Reg },                                     // x[to] := a new variable
    PutConst { to: Reg, value: Cell },                      // x[to] := value
    PutFloat { to: Reg, value: f64 },                       // x[to] := value, boxed
    PutStruct { to: Reg, functor: Functor },                // x[to] := functor(the Arg instructions that follow)
    PutList { to: Reg },                                    // x[to] := a list cell of the two that follow
    PutListOldOld { to: Reg, head: Reg, tail: Reg },        // x[to] := [x[head]|x[tail]]
    PutRecord { to: Reg, count: u32, cells: *const Stored },// x[to] := a copy of a record that the code owns
    Reserve,                                                // make room for UNCHECKED_HEAP_CELLS more

    // Registers and frames. Pairs are (to, from), and run in order.
    Move { pair: [Reg; 2] },
    Move2 { pairs: [[Reg; 2]; 2] },
    Move3 { pairs: [[Reg; 2]; 3] },
    Load { to: Reg, slot: Slot },                           // x[to] := y[slot]
    Load2 { pairs: [(Reg, NearSlot); 2] },
    Load3 { pairs: [(Reg, NearSlot); 3] },
    Save { from: Reg, slot: Slot },                         // y[slot] := x[from]
    Allocate { count: u8, saved: [Reg; 5], slots: u32 },    // push a frame, and save `count` registers in it

    // Arithmetic and tests.
    Add { to: Reg, left: Reg, right: Reg },                 // x[to] := x[left] + x[right]
    Subtract { to: Reg, left: Reg, right: Reg },
    Multiply { to: Reg, left: Reg, right: Reg },
    MultiplyConst { to: Reg, left: Reg, factor: i32 },
    AddConst { to: Reg, left: Reg, amount: i32 },
    ModConst { to: Reg, left: Reg, divisor: NonZeroU32 },
    DivideConst { to: Reg, left: Reg, divisor: NonZeroU32 },
    Binary { function: Function, to: Reg, left: Reg, right: Reg },
    BinaryConst { function: Function, to: Reg, left: Reg, right: Cell },
    Unary { function: Function, to: Reg, from: Reg },
    Evaluate { to: Reg, from: Reg },                        // x[to] := the value of x[from]
    Less { left: Reg, right: Reg, otherwise: Offset },      // x[left] < x[right], or else go there
    LessOrEqual { left: Reg, right: Reg, otherwise: Offset },
    Equal { left: Reg, right: Reg, otherwise: Offset },
    NotEqual { left: Reg, right: Reg, otherwise: Offset },
    CompareConst { accept: Comparison, left: Reg, otherwise: Offset, right: Cell },
    GreaterConst { left: Reg, otherwise: Offset, right: Cell },
    Order { accept: Comparison, left: Reg, right: Reg, otherwise: Offset },     // in the standard order
    Type { test: TypeTest, reg: Reg, otherwise: Offset },
    Argument { to: Reg, position: Reg, term: Reg, builtin: u16 },   // arg(x[position], x[term], x[to])
    NameArity { name: Reg, arity: Reg, term: Reg, builtin: u16 },   // functor(x[term], x[name], x[arity])
    Builtin { arity: u8, builtin: u16, args: [Reg; 6] },    // run a deterministic built-in in place
    Wake,                                                   // run the goals that bindings have woken

    // Calls. Each makes the one check for collection, limits, interrupts and woken goals.
    Call { live: LiveSlots, callee: *const Procedure },
    Execute { callee: *const Procedure },                   // a last call
    Repeat { entry: i16, target: i16, callee: *const Procedure },   // a last call of this same code
    RepeatOnList { reg: u8, entry: i16, target: i16, callee: *const Procedure },    // the same, if that starts with a switch
    PopExecute { callee: *const Procedure },                // pop the frame, then a last call
    CallLocal { arity: u16, live: LiveSlots, target: Offset },
    ExecuteLocal { pop: bool, arity: u16, target: Offset },
    Proceed,                                                // return, once woken goals have run
    PopProceed,                                             // pop the frame and return

    // Choice. A clause is entered with no choice point of its predicate on the stack.
    Switch { bits: u8, reg: Reg, on_list: Offset, on_var: Offset, on_other: Offset },
    Case { target: Offset, key: Key },                      // one of the 1 << bits after a switch; hashed if several
    Try { alternative: Offset },                            // until the neck, failure goes there, unstacked
    Neck { arity: u16 },                                    // push the choice point that `Try` put off
    NeckProceed { arity: u16 },                             // and return
    NeckCut,                                                // or never push it
    Choice { arity: u16, alternative: Offset },             // push a choice point now
    Level { to: Reg },                                      // x[to] := the height of the choice stack
    Cut { level: Reg },                                     // drop the choice points above that
    SoftCut { level: Reg },                                 // drop only the first one above that
    ExactlyOnce { shown: Reg, cause: Reg },                 // with no frame: what follows must succeed, with no choice left
    Fail,

    // Entries of predicates that have no code of their own.
    Resolve { predicate: u32 },                             // find, load or compile the definition
    Native { builtin: u16, module: Atom },                  // run a built-in as a call from `module`
    Foreign { index: u32, functor: Functor },               // run a host's predicate
    Rows { predicate: u32 },                                // walk the stored clauses
    Meta { extra: u16, module: Atom },                      // call/N
    Qualify { module: Atom, predicate: u32 },               // add `module` to meta-arguments, then call
    Wrap { predicate: u32 },                                // hand the goal to the predicate's wrapper

    // The machine's own continuations and alternatives.
    Frame { live: LiveSlots },                              // stands before a continuation, as a call does
    Succeed,                                                // the query has an answer
    Exhausted,                                              // it has no more
    Leave,                                                  // it has been stopped, or has paused
    Redo,                                                   // go on with a nondeterministic built-in
    NextInteger,                                            // go on with between/3
    NextRow,                                                // go on with a walk over clauses
    Catch,                                                  // marks a catch/3; fails
    Cleanup,                                                // marks a cleanup goal; runs it and fails
    LeaveGuard,                                             // the goal of either has exited
    NoAnswer,                                               // a goal that must succeed once has failed
    LeaveOnce,                                              // or it has exited
    Delimiter,                                              // where a captured continuation ends
    Resume,                                                 // woken goals are done: restore registers

    // It takes the place of an instruction that has native code. If that was a call, it has its live slots.
    #[cfg(native)]
    Enter { live: LiveSlots, native: usize },
}

const _: () = assert!(size_of::<Instr>() == INSTR_BYTES as usize);
