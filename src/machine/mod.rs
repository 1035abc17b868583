//! The abstract machine: stacks, unification, dispatch, the collector and the limits.
//!
//! It runs one query at a time. A built-in that needs a goal run asks for that as it returns, and only a host may
//! `nest` one query in another. `builtin` and `terms` are what a built-in sees, and `query` is what a host sees.
//!
//! Where a function here returns an instruction's address, that is where the machine goes next. Failure
//! and the end of the query are addresses too, those of `fixed`.

mod arithmetic;
mod bags;
mod bodies;
mod builtin;
mod calls;
mod choice;
mod code;
mod collect;
mod continuation;
mod determinism;
mod dispatch;
mod fixed;
mod guard;
mod heap;
mod limits;
mod matching;
mod memory;
#[cfg(native)]
mod native_calls;
mod nest;
mod occurs;
mod order;
mod query;
mod registers;
mod settings;
mod stack;
mod state;
mod terms;
mod text;
mod throw;
#[cfg_attr(not(native), path = "no_tier.rs")]
mod tier;
mod trail;
mod transfer;
mod unify;
mod wake;
mod walk;
mod wide;

pub use builtin::{Builtin, Foreign, HostArguments, Outcome, Tabler, leading};
pub(crate) use builtin::{control, det};
pub use continuation::{Carrier, Continuation};
pub use limits::Budget;
pub use query::Step;
pub use settings::{Capability, Flags, NativeCode, OccursCheck, Switches, Unknown};
pub use state::State;
pub use terms::{Loaded, Root};
pub use throw::{Origin, Thrown};
pub use walk::Visit;

use crate::arith::Evaluator;
use crate::compile::{Instr, REGISTERS};
use crate::database::{Database, PredicateId};
use crate::host::Door;
use crate::stream::Streams;
use crate::syntax::{Operators, Reader};
use crate::term::{
    Atom, AtomTable, Cell, Copier, Dialect, Fault, Functor, OnHeap, RecordBuilder, Stop, Terms, Watch,
};

/// Loads the bundled library that exports a name, if there is one, and returns that predicate.
pub type Autoload = fn(&mut Machine, Functor) -> Option<PredicateId>;

/// It may make terms and, if its second argument says so, [schedule](Machine::schedule) a goal.
pub type Overseer = fn(&mut Machine, bool) -> Result<(), Fault>;

/// One Prolog engine. It is a [`Terms`] for the terms on its heap.
#[repr(C)]
pub struct Machine<Registers = [Cell; REGISTERS]> {
    // What most instructions touch comes first.
    heap: heap::Heap,
    stack: stack::Stack,
    shallow_trail_length: usize,
    /// The alternative of the choice point that the running clause has put off pushing, if any.
    shallow_alternative: *const Instr,
    /// The calls left before the next look at the limits.
    fuel: i64,
    /// The instruction that made the latest call, until that leads to code. It is only ever looked up, never read.
    call_site: *const Instr,
    /// How many registers the latest backtracking restored, as an integer.
    restored: Cell,
    /// How many choice points hold a cleanup goal.
    cleanup_count: usize,

    pub atoms: AtomTable,
    pub database: Database,
    pub operators: Operators,
    pub reader: Reader,
    pub streams: Streams,
    pub evaluator: Evaluator,
    pub flags: Flags,
    pub door: Door,
    /// While a tracer runs the clauses, it knows better where an error comes from.
    pub traced_origin: Option<fn(&mut Machine) -> Option<Origin>>,
    /// It is called at each look at the limits. After an error from it, the next call looks again.
    pub overseer: Option<Overseer>,
    pub tabler: Option<Tabler>,
    pub carrier: Option<Carrier>,
    builtins: Vec<&'static Builtin>,
    foreign: Vec<Foreign>,
    recent_calls: calls::RecentCalls,
    bodies: bodies::Bodies,
    tier: tier::Tier,
    autoload: Autoload,
    /// The module that called the running built-in, unless that runs in place.
    caller: Option<Atom>,
    sequel: builtin::Sequel,
    limits: limits::Limits,
    memory: memory::Memory,
    bags: bags::Bags,
    copier: Copier,
    scratch: RecordBuilder,
    wide_words: Vec<u64>,
    free_roots: Vec<Root>,
    states: state::States,
    query: query::Progress,
    outer: Vec<nest::Outer>,
    /// Shared with every [`Continuation`].
    code_keeper: std::sync::Arc<()>,
    registers: Registers,
}

#[allow(unsafe_code)]
// SAFETY: the raw pointers and `Rc`s in a machine point only to what it owns, or to immutable statics, and
// none is handed out to live on: so moving the machine to another thread moves all their uses with it.
unsafe impl Send for Machine {}

/// The registers are too many to be made on the native stack and moved.
#[allow(unsafe_code)]
fn with_registers(rest: Machine<()>) -> Box<Machine> {
    let mut whole = Box::<Machine>::new_uninit();
    // SAFETY: the registers come last in a `repr(C)` struct, so every other field has the same place in both types.
    unsafe {
        whole.as_mut_ptr().cast::<Machine<()>>().write(rest);
        let first = (&raw mut (*whole.as_mut_ptr()).registers).cast::<Cell>();
        (0..REGISTERS).for_each(|index| first.add(index).write(Cell::ZERO));
        whole.assume_init()
    }
}

impl Machine {
    /// A machine with no streams connected.
    pub fn new(
        dialect: Dialect,
        door: Door,
        builtins: impl Iterator<Item = &'static Builtin>,
        autoload: Autoload,
    ) -> Box<Machine> {
        let (mut heap, mut atoms) = (heap::Heap::new(), AtomTable::new(dialect));
        heap.roots.push(Cell::NIL);
        let operators = Operators::new(&mut atoms);
        let mut machine = Machine::around(heap, atoms, Flags::new(dialect), door, autoload);
        (machine.operators, machine.builtins) = (operators, builtins.collect());
        machine.database.builtins.reserve(machine.builtins.len());
        for (index, builtin) in (0..).zip(&machine.builtins) {
            let functor = Functor::new(machine.atoms.pinned(builtin.name), builtin.arity);
            let earlier = machine.database.builtins.insert(functor, index);
            debug_assert!(earlier.is_none(), "{}/{} is built in twice", builtin.name, builtin.arity);
        }
        machine
    }

    /// A copy, made between queries or at an answer. It has the same program, operators, flags and global variables
    /// as if the query had ended, and what each [`State`] says. It has no streams connected, and its own interrupt
    /// flag and random numbers.
    pub fn fork(&mut self) -> Box<Machine> {
        self.fork_with(self.door.fork())
    }

    /// A copy on which a goal can be run again with no effect on anything else. It reaches no files, shell or
    /// predicates of the host's, and the same interrupt stops both.
    pub fn understudy(&mut self) -> Box<Machine> {
        let mut door = self.door.clone();
        (door.permits.files, door.permits.shell) = (false, false);
        let mut copy = self.fork_with(door);
        copy.foreign.fill(std::sync::Arc::new(|_, _| Err(Fault::stop(Stop::Abort))));
        copy
    }

    fn fork_with(&mut self, door: Door) -> Box<Machine> {
        self.settle();
        let heap = self.heap.fork();
        let mut copy = Machine::around(heap, self.atoms.clone(), self.flags.clone(), door, self.autoload);
        (copy.operators, copy.builtins) = (self.operators.clone(), self.builtins.clone());
        (copy.database, copy.foreign, copy.states) =
            (self.database.fork(), self.foreign.clone(), self.states.fork());
        (copy.evaluator.rules, copy.tabler) = (self.evaluator.rules, self.tabler);
        copy.free_roots.clone_from(&self.free_roots);
        copy
    }

    /// One with no operators, built-ins or program.
    fn around(
        heap: heap::Heap,
        atoms: AtomTable,
        flags: Flags,
        door: Door,
        autoload: Autoload,
    ) -> Box<Machine> {
        let mut machine = with_registers(Machine {
            stack: stack::Stack::new(fixed::SUCCEED, fixed::EXHAUSTED, heap.top),
            heap,
            shallow_alternative: std::ptr::null(),
            shallow_trail_length: 0,
            fuel: 0,
            call_site: std::ptr::null(),
            restored: Cell::ZERO,
            cleanup_count: 0,
            registers: (),
            operators: Operators::default(),
            atoms,
            database: Database::default(),
            reader: Reader::default(),
            streams: Streams::default(),
            evaluator: Evaluator::new(flags.syntax.dialect, Watch::new(&door)),
            flags,
            door,
            traced_origin: None,
            overseer: None,
            tabler: None,
            carrier: None,
            builtins: Vec::new(),
            foreign: Vec::new(),
            recent_calls: std::array::from_fn(|_| None),
            bodies: bodies::Bodies::default(),
            tier: tier::Tier::default(),
            autoload,
            caller: None,
            sequel: builtin::Sequel::Return,
            limits: limits::Limits::default(),
            memory: memory::Memory::default(),
            bags: bags::Bags::default(),
            copier: Copier::default(),
            scratch: RecordBuilder::default(),
            wide_words: Vec::new(),
            free_roots: Vec::new(),
            states: state::States::default(),
            query: query::Progress::default(),
            outer: Vec::new(),
            code_keeper: std::sync::Arc::default(),
        });
        machine.set_budget(Budget::default());
        machine
    }

    pub fn dialect(&self) -> Dialect {
        self.flags.syntax.dialect
    }

    pub fn is_iso(&self) -> bool {
        self.dialect() == Dialect::Iso
    }

    #[inline(always)]
    fn fetch(&self, address: usize) -> Cell {
        self.heap.fetch(address)
    }
}

#[allow(unsafe_code)]
impl Terms for Machine {
    type Home = OnHeap;

    #[inline(always)]
    unsafe fn cell_at(&self, address: usize) -> Cell {
        self.fetch(address)
    }

    #[inline(always)]
    fn charge(&self, steps: usize) {
        self.heap.charge(steps);
    }

    fn with_raw_words<T>(&self, boxed: Cell, read: impl FnOnce(&[u64]) -> T) -> T {
        self.heap.with_raw_words(boxed, read)
    }
}
