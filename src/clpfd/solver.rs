//! Propagators, and the loop that runs them until none has anything left to do.
//!
//! A propagator is a term on the heap: its [`Kind`], whether it is retired, whether it is queued, the goal
//! that shows it in an answer (or `[]`), where it came from if failures are being explained, and then its own
//! operands. A program can get at these terms through
//! `get_attr/3`, so nothing here trusts their shape.

use std::collections::VecDeque;

use super::bound::{Bound, Range};
use super::small::Small;
use super::variable::Event;
use super::witness::Witness;
use crate::machine::{Machine, Outcome, State};
use crate::term::{Cell, Fault, Functor, Landmark, Tag, Terms, names};

const RETIRED: usize = 1;
/// Not trailed: it is clear whenever no built-in is running.
const QUEUED: usize = 2;
pub(super) const SHOWN: usize = 3;
const ORIGIN: usize = 4;
pub(super) const OPERANDS: usize = 5;

const YES: Cell = Cell::small(1);
/// What running a propagator is charged, beside its operands.
const RUN_WORK: usize = 32;
/// After writing this many cells of finite domains, the loop lets the collector and the limits have a turn.
const CELLS_BETWEEN_PAUSES: usize = 1 << 18;
/// Longer queues are not kept for the next query.
const KEPT_PLACES: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Equal,
    Unequal,
    AtMost,
    Function,
    Member,
    Different,
    Element,
    Table,
    Distinct,
    Watch,
}

impl Kind {
    const ALL: [Kind; 10] = {
        use Kind::*;
        [Equal, Unequal, AtMost, Function, Member, Different, Element, Table, Distinct, Watch]
    };
}

/// Why propagation ends early.
pub(super) enum Conflict {
    Failure,
    Error(Fault),
}

impl From<Fault> for Conflict {
    fn from(fault: Fault) -> Conflict {
        Conflict::Error(fault)
    }
}

pub(super) type Step<T = ()> = Result<T, Conflict>;

pub(super) fn require(holds: bool) -> Step {
    if holds { Ok(()) } else { Err(Conflict::Failure) }
}

/// What a propagator says of itself after a run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    Pending,
    /// It holds whatever happens, or another has taken over.
    Done,
}

/// Space to use again, whose contents mean nothing between built-ins, and who is to hear of failures.
#[derive(Default)]
pub(super) struct Room {
    queues: [VecDeque<Cell>; 2],
    /// The propagators of each newly fixed variable, as a list.
    pub fixed: Vec<Cell>,
    cells: Vec<Cell>,
    pub open: Vec<Cell>,
    pub values: Vec<i64>,
    pub terms: Vec<(i64, Small)>,
    pub witness: Option<Witness>,
}

impl State for Room {
    fn fork(&self) -> Room {
        Room::default()
    }

    fn end_query(&mut self) {
        self.witness = None;
        if self.queues[0].capacity().max(self.cells.capacity()).max(self.fixed.capacity()) > KEPT_PLACES {
            *self = Room::default();
        }
    }
}

/// The work of one built-in.
pub(super) struct Solver<'a> {
    pub machine: &'a mut Machine,
    pub room: &'a mut Room,
    pub cells_written: usize,
    /// How often infinite domains have shrunk.
    pub creep: i64,
    /// The propagator that is running, or `[]`.
    running: Cell,
    /// At a failure: the term that was left with no value, and the attribute that it had.
    pub emptied: Option<[Cell; 2]>,
    /// Space to use again.
    pub summands: Vec<(Bound, Cell)>,
    pub parts: Vec<Range>,
}

/// Does `work`, and then all the propagation that follows from it.
#[inline]
pub(super) fn solve(machine: &mut Machine, work: impl FnOnce(&mut Solver) -> Step) -> Outcome {
    machine.lend_state(|machine, room| {
        let (summands, parts) = Default::default();
        let mut solver = Solver {
            machine,
            room,
            cells_written: 0,
            creep: 0,
            running: Cell::NIL,
            emptied: None,
            summands,
            parts,
        };
        work(&mut solver)
            .and_then(|()| solver.propagate())
            .map_or_else(|conflict| solver.give_up(conflict), |()| Ok(true))
    })
}

impl Solver<'_> {
    /// An argument of the dereferenced `term`, or `[]` if it has none there.
    #[inline(always)]
    pub fn field(&self, term: Cell, index: usize) -> Cell {
        self.machine.field(term, index).unwrap_or(Cell::NIL)
    }

    #[inline(always)]
    pub fn arity(&self, term: Cell) -> usize {
        if term.is(Tag::Struct) { self.machine.arity(term) } else { 0 }
    }

    #[inline]
    pub fn set_field(&mut self, term: Cell, index: usize, value: Cell) {
        if index < self.arity(term) {
            self.machine.set_arg(term, index, value);
        }
    }

    #[inline(always)]
    pub fn operands<const N: usize>(&self, propagator: Cell) -> [Cell; N] {
        std::array::from_fn(|index| self.field(propagator, OPERANDS + index))
    }

    pub fn items(&self, list: Cell) -> Vec<Cell> {
        let mut items = Vec::with_capacity(16);
        self.machine.walk_list(list, |item| items.push(item));
        items
    }

    pub fn unify(&mut self, left: Cell, right: Cell) -> Step {
        require(self.machine.unify(left, right)?)
    }

    /// The kind of a propagator that has not retired.
    #[inline(always)]
    pub fn live_kind(&self, propagator: Cell) -> Option<Kind> {
        let [kind, retired] = self.machine.stored_fields(propagator)?;
        Kind::ALL.get(kind.as_int()? as usize).copied().filter(|_| retired == Cell::ZERO)
    }

    /// The goal that the work in hand comes from, or `[]` if nobody asks.
    pub fn origin(&mut self) -> Cell {
        match (&self.room.witness, self.running) {
            (None, _) => Cell::NIL,
            (Some(witness), Cell::NIL) => self.machine.atom(&witness.goal),
            _ => self.field(self.running, ORIGIN),
        }
    }

    #[inline(always)]
    pub fn retire(&mut self, propagator: Cell) {
        self.set_field(propagator, RETIRED, YES);
    }

    /// Makes a propagator that runs at each `event` of one of `variables`.
    pub fn install(
        &mut self,
        kind: Kind,
        shown: Cell,
        operands: &[Cell],
        event: Event,
        variables: &[Cell],
    ) -> Cell {
        let header = [Cell::count(kind as usize), Cell::ZERO, Cell::ZERO, shown, self.origin()];
        let functor = Functor::new(names::TUPLE, OPERANDS + operands.len());
        let propagator = self.machine.compound_with(functor, |index, _| {
            if index < OPERANDS { header[index] } else { operands[index - OPERANDS] }
        });
        for &variable in variables.iter().filter(|term| term.is_var()) {
            self.subscribe(variable, event, propagator);
        }
        propagator
    }

    /// Like [`Solver::install`], and has it run once in any case.
    pub fn start(&mut self, kind: Kind, shown: Cell, operands: &[Cell], event: Event, variables: &[Cell]) {
        let propagator = self.install(kind, shown, operands, event, variables);
        self.enqueue(propagator);
    }

    #[inline(always)]
    pub fn enqueue(&mut self, propagator: Cell) {
        if let Some([kind, Cell::ZERO, Cell::ZERO]) = self.machine.stored_fields(propagator) {
            self.machine.set_arg_for_good(propagator, QUEUED, YES);
            // The costly ones wait until the others have finished.
            self.room.queues[usize::from(kind.int_value() >= Kind::Table as i64)].push_back(propagator);
        }
    }

    /// Queues a list of propagators. A variable's lists have the newest first, and the oldest runs first.
    #[inline(never)]
    pub fn enqueue_all(&mut self, propagators: Cell) {
        let _ = self
            .enqueue_unless(propagators, |solver, propagator| Ok(solver.is_idle(propagator) == Some(true)));
    }

    /// The same, for those that `run_at_once` does not deal with.
    #[inline(always)]
    fn enqueue_unless(&mut self, list: Cell, run_at_once: impl Fn(&mut Self, Cell) -> Step<bool>) -> Step {
        let (mut rest, base) = (self.machine.deref(list), self.room.cells.len());
        let mut landmark = Landmark::at(rest);
        while let Some([propagator, older]) = self.machine.as_cons(rest) {
            if let Some([_, Cell::ZERO, Cell::ZERO]) = self.machine.stored_fields(propagator)
                && !run_at_once(self, propagator)?
            {
                self.room.cells.push(propagator);
            }
            rest = if landmark.is_reached(older) { Cell::NIL } else { older };
        }
        self.machine.charge(landmark.steps);
        while self.room.cells.len() > base
            && let Some(propagator) = self.room.cells.pop()
        {
            self.enqueue(propagator);
        }
        Ok(())
    }

    #[inline(always)]
    fn dequeue(&mut self) -> Option<Cell> {
        let propagator = self.room.queues.iter_mut().find_map(VecDeque::pop_front)?;
        self.machine.set_arg_for_good(propagator, QUEUED, Cell::ZERO);
        Some(propagator)
    }

    #[inline(never)]
    fn propagate(&mut self) -> Step {
        loop {
            while let Some(propagators) = self.room.fixed.pop() {
                self.enqueue_unless(propagators, Self::run_exclusion)?;
                self.machine.spend(RUN_WORK)?;
            }
            if self.cells_written > CELLS_BETWEEN_PAUSES {
                self.pause();
            }
            let Some(propagator) = self.dequeue() else { return Ok(()) };
            let Some(kind) = self.live_kind(propagator) else { continue };
            self.running = propagator;
            if self.run(kind, propagator)? == Status::Done {
                self.retire(propagator);
            }
            self.machine.spend(RUN_WORK + self.arity(propagator))?;
        }
    }

    /// The commonest propagator in a search is `X #\= Y + C` with one side known. It is not worth queueing.
    #[inline(always)]
    fn run_exclusion(&mut self, propagator: Cell) -> Step<bool> {
        let Some((own, value)) = self.sole_exclusion(propagator) else { return Ok(false) };
        self.running = propagator;
        self.exclude(&own, value)?;
        self.retire(propagator);
        Ok(true)
    }

    fn give_up(&mut self, conflict: Conflict) -> Outcome {
        while self.dequeue().is_some() {}
        self.room.fixed.clear();
        self.room.cells.clear();
        match conflict {
            Conflict::Failure if self.room.witness.is_some() => self.tell_witness(),
            Conflict::Failure => {}
            Conflict::Error(fault) => return Err(fault),
        }
        Ok(false)
    }

    fn pause(&mut self) {
        let waiting: Vec<Cell> = std::iter::from_fn(|| self.dequeue()).collect();
        if waiting.is_empty() {
            return;
        }
        let waiting = self.machine.list(&waiting);
        let resume = self.machine.term("$fd_resume", &[waiting]);
        self.machine.schedule(resume);
    }

    #[inline(always)]
    fn run(&mut self, kind: Kind, propagator: Cell) -> Step<Status> {
        match kind {
            Kind::Equal | Kind::Unequal | Kind::AtMost => {
                self.run_small_linear(kind, propagator).unwrap_or_else(|| self.run_linear(kind, propagator))
            }
            Kind::Function => self.run_function(propagator),
            Kind::Member => self.run_member(propagator),
            Kind::Different | Kind::Distinct => self.run_different(kind, propagator),
            Kind::Element => self.run_element(propagator),
            Kind::Table => self.run_table(propagator),
            Kind::Watch => {
                let [goal] = self.operands(propagator);
                self.machine.schedule(goal);
                Ok(Status::Done)
            }
        }
    }
}
