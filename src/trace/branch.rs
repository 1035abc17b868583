//! The present branch of a search: the goals that have been called and not backtracked over.
//!
//! Each call of a predicate inside itself is a round of a recursion, and is compared with the earlier rounds.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Slot;
use super::effects::{self, Effect};
use super::event::{Attempt, Clash, Event, Kind, Site};
use super::frame::{Field, Frame};
use super::lines::{clause_name, name_new_variables, place_of, written_goal};
use super::naming::Names;
use crate::compile::{Clause, evaluated_arguments};
use crate::machine::Machine;
use crate::term::{Atom, Attributes, Cell, Functor, ListEnd, Number, Of, Record, Terms, names};

/// A recursion is noticed if it goes through no more goals than this in a round.
const LONGEST_ROUND: usize = 32;
/// A call is compared with so many rounds before it, and with one that lies ever further back.
const COMPARED_ROUNDS: usize = 8;
const COMPARED_ARGUMENTS: usize = 8;
/// A goal of more subterms is copied only in its first rounds, and only while the allowance lasts.
const SMALL_GOAL: usize = 256;
const LARGE_COPIES_BYTES: usize = 4 << 20;
/// A guess at the memory of a step, with its text.
pub(super) const STEP_BYTES: usize = 1024;

/// A call that is the same as one around it was, but for the names of its variables.
#[derive(Clone, Copy)]
pub(super) struct Repeat {
    /// That goal's number.
    pub ancestor: usize,
    /// Whether nothing has changed since, so that this call will in turn come to the same.
    pub is_certain: bool,
    /// Whether, besides, that goal has given no answer: then it never will.
    pub is_endless: bool,
}

/// How an argument has changed over the rounds of a recursion.
#[derive(Clone, Copy, Default)]
pub(super) struct Changes {
    pub has_grown: bool,
    pub has_shrunk: bool,
    /// It has changed while too large to measure.
    pub may_have_shrunk: bool,
    pub has_risen: bool,
    pub has_fallen: bool,
}

#[derive(Clone, Default)]
pub(super) struct Recursion {
    /// The index of the last round's step.
    pub previous: Option<usize>,
    pub round: usize,
    /// The index of the latest round whose count is a power of two.
    landmark: usize,
    pub changes: [Changes; COMPARED_ARGUMENTS],
    pub repeat: Option<Repeat>,
}

pub(super) struct Step {
    /// No two steps of a search share it.
    pub serial: usize,
    /// The index of the step around it.
    pub parent: Option<usize>,
    pub depth: usize,
    pub module: Atom,
    pub functor: Functor,
    pub site: Site,
    /// The goal as it was called.
    pub text: String,
    /// The clause that it is using, or for any other goal how and where it was written.
    pub source: String,
    pub clause: Option<Clause>,
    pub has_clauses: bool,
    /// Whether it is one of the program's own, and was run without being followed.
    pub is_folded: bool,
    /// Whether it was seen in a glimpse of what goes on inside such a goal.
    pub is_glimpsed: bool,
    /// Whether its answers are only tested for or collected, so that the branch will not keep it.
    pub is_tested: bool,
    /// Whether it runs under a limit of the program's own, which would end a loop.
    is_limited: bool,
    /// Whether something around it could drop its choices, and whether its own clause could drop those inside it.
    pub is_cuttable: bool,
    may_cut: bool,
    /// Whether it is a library goal that has no last answer.
    pub is_generator: bool,
    pub answers: usize,
    /// The height of the choice stack when it was called, and the least at any unnoted call after its latest answer.
    pub level: usize,
    pub level_after: usize,
    pub called: Option<Record>,
    /// The size of each argument when it was called; 0 if it was unbound, and `None` if it was large.
    sizes: [Option<u16>; COMPARED_ARGUMENTS],
    effects_before: usize,
    pub recursion: Recursion,
}

impl Step {
    /// Whether nothing beyond output has happened before it, so that the way to it depends on the program alone.
    pub fn has_no_effects_before(&self) -> bool {
        self.effects_before == 0
    }
}

/// The distance between two numbers that a test or a head compares, with the serials of when it last changed.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    width: f64,
    pub widened: usize,
    pub narrowed: usize,
}

/// Whoever keeps one must have it [mark its atoms](Branch::mark_atoms).
#[derive(Default)]
pub(super) struct Branch {
    /// By number, less one.
    pub steps: Vec<Step>,
    /// The index of the innermost goal that is running.
    pub innermost: Option<usize>,
    /// While it is set, goals are noted with no text and compared with nothing.
    pub is_coasting: bool,
    /// Whether any goal has been run with no step at all.
    pub has_gaps: bool,
    /// Whether following was last taken up in the middle of some goal, which may be one of those.
    pub is_glimpsing: bool,
    /// How many goals have had an effect beyond output, or may have.
    pub effects: usize,
    /// Whether a goal that was followed has.
    pub has_seen_effect: bool,
    /// Whether the query itself has a cut or a condition.
    pub may_cut: bool,
    /// By the site of a test, or the line of a clause and an argument.
    pub gaps: FxHashMap<(u64, usize), Gap>,
    /// The sites of the tested goals, and the [identities](identity) of the clauses that those have used.
    pub tested: FxHashSet<u64>,
    pub tested_clauses: FxHashSet<usize>,
    serial: usize,
    large_copies_bytes: usize,
}

/// It tells a clause from any other that exists at the same time.
pub(super) fn identity(clause: &Clause) -> usize {
    if clause.identity > 0 {
        (clause.identity << 1 | 1) as usize
    } else {
        clause.term.cells().as_ptr().addr()
    }
}

/// Whether a body has a cut or a condition anywhere in it.
pub(super) fn may_cut<T: Terms>(terms: &T, body: Of<T>) -> bool {
    terms.any_subterm(body, |part| {
        terms.functor(part).is_some_and(|part| matches!(part.name(), names::CUT | names::ARROW))
    })
}

/// How many subterms a term has, if they are few.
fn small_size(machine: &Machine, term: Cell) -> Option<u16> {
    let mut size = 0;
    let is_large = machine.any_subterm(term, |_| {
        size += 1;
        size > SMALL_GOAL
    });
    (!is_large).then_some(size as u16)
}

/// Whether `part` is among the first few subterms of `whole`, taken breadth first.
fn is_near_top(machine: &Machine, part: Cell, whole: Cell) -> bool {
    let mut level = vec![whole];
    (0..3).any(|_| {
        level = level.iter().flat_map(|&term| machine.args(term).take(4)).collect();
        level.contains(&part)
    })
}

fn is_generator(machine: &Machine, goal: Cell) -> bool {
    let is_open = |list| matches!(machine.walk_list(list, |_| {}), ListEnd::Open(_));
    let is_list = |list| machine.walk_list(list, |_| {}) == ListEnd::Nil;
    match machine.name_and_arity(goal) {
        Some(("repeat", 0)) => true,
        Some(("between", 3)) => machine.arg(goal, 2).is_var() && machine.is_atom(machine.arg(goal, 1)),
        Some(("length", 2)) => machine.arg(goal, 1).is_var() && is_open(machine.arg(goal, 0)),
        Some(("member", 2)) => is_open(machine.arg(goal, 1)),
        Some(("append", 3)) => is_open(machine.arg(goal, 0)) && is_open(machine.arg(goal, 2)),
        Some(("select" | "reverse" | "permutation" | "last" | "same_length" | "maplist", 2 | 3)) => {
            !machine.args(goal).any(is_list)
        }
        _ => false,
    }
}

impl Branch {
    pub fn mark_atoms(&self, held: &mut [bool]) {
        for step in &self.steps {
            held[step.functor.name().index()] = true;
            held[step.module.index()] = true;
            let clause = step.clause.iter().map(|clause| &clause.term);
            clause.chain(&step.called).for_each(|record| record.mark_atoms(held));
        }
    }

    pub fn bytes(&self) -> usize {
        self.steps.len() * STEP_BYTES + self.large_copies_bytes
    }

    /// What the goal that has just been called repeats.
    pub fn repeat(&self) -> Option<Repeat> {
        self.steps.last()?.recursion.repeat
    }

    /// The indexes of a step and of those around it, innermost first.
    pub fn outwards(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |&index| self.steps[index].parent)
    }

    /// Takes each event, and returns the index of its step. A program that tampers with frames can cause one with none.
    pub fn record(&mut self, machine: &mut Machine, names: &mut Names, event: &Event) -> Option<usize> {
        if !self.is_coasting {
            name_new_variables(machine, names, event);
        }
        let is_call = matches!(event.kind, Kind::Call { .. });
        let known = self.steps.len() + usize::from(is_call);
        let index = event.number.checked_sub(1).filter(|&index| index < known && event.parent <= index)?;
        // An exception leaves the branch as it was when that was raised.
        if matches!(event.kind, Kind::Exception(_)) {
            return Some(index);
        }
        self.steps.truncate(if is_call { index } else { Slot::Calls.count(machine).max(index + 1) });
        self.innermost = Some(index);
        match event.kind {
            Kind::Call { has_clauses } => self.push(machine, names, event, has_clauses),
            Kind::Match { attempt, .. } => {
                let step = &mut self.steps[index];
                (step.source, step.clause) = (clause_name(machine, attempt), Some(attempt.clause.clone()));
                step.may_cut = may_cut(&attempt.clause.term, attempt.clause.parts()[1]);
                self.tested_clauses.extend(step.is_tested.then(|| identity(&attempt.clause)));
            }
            Kind::Mismatch { attempt, clash } => self.measure_clash(machine, attempt, clash),
            Kind::Exit { .. } => {
                self.steps[index].answers += 1;
                self.steps.last_mut().into_iter().for_each(|last| last.level_after = usize::MAX);
                self.innermost = self.steps[index].parent;
            }
            Kind::Fail => self.innermost = self.steps[index].parent,
            _ => {}
        }
        Some(index)
    }

    /// Takes a goal that is run with no event, after so many steps of the present branch.
    pub fn pass(&mut self, steps: usize, level: usize) {
        self.steps.truncate(steps);
        self.steps.last_mut().into_iter().for_each(|last| last.level_after = last.level_after.min(level));
        (self.effects, self.has_gaps) = (self.effects + 1, true);
    }

    fn push(&mut self, machine: &mut Machine, names: &mut Names, event: &Event, has_clauses: bool) {
        let (goal, parent) = (event.goal, event.parent.checked_sub(1));
        let functor = machine.functor(goal).unwrap_or(Functor::CONS);
        let around = parent.map(|parent| &self.steps[parent]);
        let collects = |step: &Step| matches!(machine.atoms.name(step.functor.name()), "bagof" | "setof");
        self.serial += 1;
        let mut step = Step {
            serial: self.serial,
            parent,
            depth: event.depth,
            module: event.module,
            functor,
            site: event.site,
            text: String::new(),
            source: String::new(),
            clause: None,
            has_clauses,
            is_folded: !has_clauses && self.is_coasting && effects::is_own(machine, event.module, functor),
            is_glimpsed: self.is_glimpsing && self.has_gaps
                || around.is_some_and(|step| step.is_folded || step.is_glimpsed),
            is_tested: event.site.is_test() || around.is_some_and(|step| step.is_tested || collects(step)),
            is_limited: around.is_some_and(|step| {
                step.is_limited || machine.atoms.name(step.functor.name()).starts_with("call_with_")
            }),
            is_cuttable: around.map_or(self.may_cut, |step| step.is_cuttable || step.may_cut),
            may_cut: !has_clauses && machine.atoms.name(functor.name()) != "phrase",
            is_generator: !has_clauses && is_generator(machine, goal),
            answers: 0,
            level: machine.choice_level(),
            level_after: usize::MAX,
            called: None,
            sizes: [None; COMPARED_ARGUMENTS],
            effects_before: self.effects,
            recursion: Recursion { landmark: self.steps.len(), ..Recursion::default() },
        };
        self.tested.extend(step.is_tested.then(|| event.site.key()));
        if self.is_coasting {
            self.effects += 1;
        } else if has_clauses {
            step.text = names.goal(machine, goal);
            self.compare(machine, &mut step, goal);
            // A call that comes back by way of a table is no loop.
            self.effects += usize::from(effects::is_wrapped(machine, event.module, functor));
        } else {
            step.text = names.goal(machine, goal);
            let place = place_of(machine, event.site).map(|place| format!("({place})"));
            let words: Vec<String> =
                written_goal(machine, event, &step.text).into_iter().chain(place).collect();
            step.source = words.join(" ");
            match effects::of_goal(machine, event.module, goal) {
                Effect::None => self.measure_test(machine, &step, goal),
                Effect::Output => {}
                Effect::Other => (self.effects, self.has_seen_effect) = (self.effects + 1, true),
            }
        }
        self.steps.push(step);
    }

    /// Compares a call with the earlier rounds of its recursion, if there are any.
    fn compare(&mut self, machine: &mut Machine, step: &mut Step, goal: Cell) {
        for (size, argument) in step.sizes.iter_mut().zip(machine.args(goal)) {
            *size = if argument.is_var() { Some(0) } else { small_size(machine, argument) };
        }
        let is_namesake =
            |other: &Step| other.has_clauses && (other.module, other.functor) == (step.module, step.functor);
        let around = step.parent.into_iter().flat_map(|parent| self.outwards(parent)).take(LONGEST_ROUND);
        if let Some((distance, previous)) =
            around.enumerate().find(|&(_, index)| is_namesake(&self.steps[index]))
        {
            let earlier = &self.steps[previous];
            step.recursion = Recursion { previous: Some(previous), repeat: None, ..earlier.recursion };
            step.recursion.round += 1;
            if earlier.recursion.round.is_power_of_two() {
                step.recursion.landmark = previous;
            }
            let frame = (0..=distance).fold(Frame::current(machine), |frame, _| frame.parent(machine));
            note_changes(machine, step, goal, earlier, frame.get(machine, Field::Goal));
        }
        let is_small = step.sizes.iter().take(step.functor.arity()).all(Option::is_some)
            && (step.functor.arity() <= COMPARED_ARGUMENTS || small_size(machine, goal).is_some());
        let mut cells_left =
            0..LARGE_COPIES_BYTES.saturating_sub(self.large_copies_bytes) / size_of::<Cell>();
        let is_unfit =
            |term| !is_small && cells_left.next().is_none() || machine.attributes(term) != Cell::NIL;
        // Constraints are no part of a copy, so they could tell apart two calls that look the same.
        let is_copied = (is_small || step.recursion.round < 4) && !machine.any_subterm(goal, is_unfit);
        self.large_copies_bytes += if is_small { 0 } else { cells_left.start * size_of::<Cell>() };
        step.called = is_copied.then(|| machine.record(goal, Attributes::Drop));
        let rounds =
            std::iter::successors(step.recursion.previous, |&index| self.steps[index].recursion.previous);
        let landmark = step.recursion.previous.map(|_| step.recursion.landmark);
        let is_same = |&index: &usize| is_copied && self.steps[index].called == step.called;
        step.recursion.repeat = rounds.take(COMPARED_ROUNDS).chain(landmark).find(is_same).map(|index| {
            let is_certain = self.steps[index].effects_before == self.effects && !step.is_limited;
            Repeat {
                ancestor: index + 1,
                is_certain,
                is_endless: is_certain && self.steps[index].answers == 0,
            }
        });
    }

    fn measure_test(&mut self, machine: &mut Machine, step: &Step, goal: Cell) {
        let is_evaluated = evaluated_arguments(step.functor).len() == 2;
        let is_equation = matches!(machine.name_and_arity(goal), Some(("=" | "\\=" | "==" | "\\==", 2)));
        if is_evaluated || is_equation && machine.args(goal).all(Cell::is_number) {
            let sides = [0, 1].map(|index| machine.evaluate(machine.arg(goal, index)).ok());
            self.measure((step.site.key(), 0), sides);
        }
    }

    fn measure_clash(&mut self, machine: &Machine, attempt: &Attempt, clash: Clash) {
        let sides =
            [attempt.on_heap(clash.wanted), clash.found].map(|side| machine.as_number(machine.deref(side)));
        self.measure((identity(&attempt.clause) as u64, clash.argument + 1), sides);
    }

    fn measure(&mut self, key: (u64, usize), sides: [Option<Number>; 2]) {
        let [Some(left), Some(right)] = sides.map(|side| side.map(|number| number.to_float())) else {
            return;
        };
        let width = (left - right).abs();
        let gap = self.gaps.entry(key).or_insert(Gap { width, widened: self.serial, narrowed: 0 });
        if width < gap.width {
            gap.narrowed = self.serial;
        } else if width > gap.width {
            gap.widened = self.serial;
        }
        gap.width = width;
    }
}

fn note_changes(machine: &Machine, step: &mut Step, goal: Cell, earlier: &Step, earlier_goal: Cell) {
    let pairs = machine.args(goal).zip(machine.args(earlier_goal)).enumerate();
    for ((index, (now, then)), changes) in pairs.zip(&mut step.recursion.changes) {
        match (step.sizes[index], earlier.sizes[index]) {
            (Some(0), _) | (_, Some(0)) => {}
            _ if now == then => {}
            _ if now.is_number() && then.is_number() => {
                let order = machine.compare(now, then);
                changes.has_risen |= order.is_gt();
                changes.has_fallen |= order.is_lt();
            }
            (Some(size), Some(earlier)) => {
                changes.has_grown |= size > earlier;
                changes.has_shrunk |= size < earlier;
            }
            (None, Some(_)) => changes.has_grown = true,
            (Some(_), None) => changes.has_shrunk = true,
            _ if is_near_top(machine, then, now) => changes.has_grown = true,
            _ => changes.may_have_shrunk = true,
        }
    }
}
