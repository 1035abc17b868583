//! `why/1` and `whynot/1`: the observer of their searches, and the built-ins of `inquiry.pl`.
//!
//! A search is given up only if it is proved to be stuck, or has been under suspicion for all the time that is allowed.

use std::time::Duration;

use indexmap::IndexSet;

use super::branch::{Branch, may_cut};
use super::cuts::Omission;
use super::effects::{self, Effect};
use super::event::{Event, Kind, Site};
use super::explanation::{Ending, Explanation, Finding};
use super::failure::Blame;
use super::frame::Frame;
use super::loops::{Certainty, Loop, Suspect};
use super::naming::Names;
use super::pacing::{Credit, Stopwatch, Treatment};
use super::proof::{Proof, SHOWN_STEPS};
use super::{Pace, Slot, Tracer, attach, set_watching, tabled};
use crate::machine::{Machine, Outcome, State};
use crate::term::{Atom, Cell, Fault, Terms, names};

const EARNEST_EVENTS: usize = 3_000_000;
const TRIAL_EVENTS: usize = 100_000;
const TRIAL_TIME: Duration = Duration::from_millis(500);
/// A search for further answers tells nothing until it has spent its events, however slow the machine is.
const FURTHER_TIME: Duration = Duration::from_secs(4);
const TRIED_CUTS: usize = 16;
const TIME_BETWEEN_REVIEWS: Duration = Duration::from_millis(20);
const FIRST_GLIMPSE: Duration = Duration::from_millis(200);

/// How a goal is searched. Only the first is run to its end.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Manner {
    /// For the answer with this number.
    Earnest(usize),
    /// For a loop, past all answers.
    Survey,
    /// The same after an earnest search, so with no side effect.
    Further,
    /// For any answer, with the cut at this site left out, and with no side effect.
    Without(u64),
}

/// One run of the goal.
struct Search {
    manner: Manner,
    branch: Branch,
    blame: Blame,
    omission: Omission,
    credit: Credit,
    is_over: bool,
    answers: usize,
    credit_at_answer: usize,
    stopwatch: Stopwatch,
    last_review: Duration,
    next_glimpse: Duration,
    suspected_for: Duration,
}

#[derive(Default)]
struct Inquiry {
    search: Option<Box<Search>>,
    goal: String,
    may_cut: bool,
    patience: Duration,
    /// The sites of the cuts that removed something from the earnest search.
    cuts: IndexSet<u64>,
    /// Whether that had no effect beyond output, so that another would find the program as it did.
    is_repeatable: bool,
    finding: Option<Finding>,
}

impl State for Inquiry {
    fn is_per_query() -> bool {
        true
    }

    fn fork(&self) -> Inquiry {
        Inquiry::default()
    }

    fn mark_atoms(&self, held: &mut [bool]) {
        if let Some(search) = &self.search {
            search.branch.mark_atoms(held);
            search.blame.mark_atoms(held);
        }
        if let Some(Finding::Failure(failure)) = &self.finding {
            failure.chain.iter().for_each(|link| link.mark_atoms(held));
        }
    }

    fn bytes(&self) -> usize {
        self.search.as_ref().map_or(0, |search| search.branch.bytes())
    }

    fn tidy_up(machine: &mut Machine) {
        machine.overseer = None;
    }

    fn end_query(&mut self) {
        *self = Inquiry::default();
    }
}

pub(super) fn begin(machine: &mut Machine, [goal, seconds]: [Cell; 2]) -> Outcome {
    if machine.state::<Tracer>().observer.is_some() {
        return Err(Fault::permission("start", "inquiry", "why").noting("another one is running"));
    }
    let seconds = machine.as_float(seconds).unwrap_or_default().max(0.0);
    let patience = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
    let may_cut = may_cut(machine, goal);
    let goal =
        Names::with(machine, |machine, names| names.goal(machine, machine.strip_module(names::USER, goal).1));
    *machine.state() = Inquiry { goal, may_cut, patience, ..Inquiry::default() };
    super::observe(machine, observe);
    machine.overseer = Some(oversee);
    Frame::enter_root(machine);
    attach(machine)
}

pub(super) fn end(machine: &mut Machine, []: [Cell; 0]) -> Outcome {
    machine.state::<Inquiry>().search = None;
    (machine.state::<Tracer>().observer, machine.overseer) = (None, None);
    Frame::current(machine).leave(machine);
    attach(machine)
}

/// Starts a search. It fails if that would be a second one, and the first cannot be repeated.
pub(super) fn start(machine: &mut Machine, [manner]: [Cell; 1]) -> Outcome {
    let number = machine.field(manner, 0).and_then(Cell::as_int).unwrap_or(0).cast_unsigned();
    let manner = match machine.name_and_arity(manner) {
        Some(("answer", 1)) => Manner::Earnest(number as usize),
        Some(("survey", 0)) => Manner::Survey,
        Some(("without", 1)) => Manner::Without(number),
        _ => Manner::Further,
    };
    let mut search = Search::new(machine, manner);
    let (is_begun, inquiry) = (machine.overseer.is_some(), machine.state::<Inquiry>());
    if !is_begun || search.is_repeated() && !inquiry.is_repeatable {
        return Ok(false);
    }
    search.branch.may_cut = inquiry.may_cut;
    inquiry.search = Some(search.into());
    machine.state::<Tracer>().opened.clear();
    [Slot::Calls, Slot::Kept].into_iter().for_each(|slot| slot.set(machine, Cell::NIL));
    Slot::Searching.set(machine, names::TRUE.into());
    set_watching(machine, true);
    Ok(true)
}

/// Lends out the inquiry and its search, if there is one.
fn with_search<T: Default>(
    machine: &mut Machine,
    work: impl FnOnce(&mut Machine, &mut Inquiry, &mut Search) -> T,
) -> T {
    machine.with_state(|machine, inquiry: &mut Inquiry| {
        let Some(mut search) = inquiry.search.take() else { return T::default() };
        let result = work(machine, inquiry, &mut search);
        inquiry.search = Some(search);
        result
    })
}

/// What ends a search from inside. `inquiry.pl` catches it.
fn over(machine: &mut Machine) -> Fault {
    Fault::ball(machine.atom("$inquiry_over"))
}

fn stop_if(machine: &mut Machine, is_over: bool) -> Result<(), Fault> {
    if is_over { Err(over(machine)) } else { Ok(()) }
}

impl Search {
    fn new(machine: &Machine, manner: Manner) -> Search {
        let is_earnest = matches!(manner, Manner::Earnest(_));
        Search {
            manner,
            branch: Branch::default(),
            blame: Blame::default(),
            omission: Omission::default(),
            credit: Credit::new(machine, if is_earnest { EARNEST_EVENTS } else { TRIAL_EVENTS }, is_earnest),
            is_over: false,
            answers: 0,
            credit_at_answer: 0,
            stopwatch: Stopwatch::start(machine),
            last_review: Duration::ZERO,
            next_glimpse: FIRST_GLIMPSE,
            suspected_for: Duration::ZERO,
        }
    }

    fn is_repeated(&self) -> bool {
        matches!(self.manner, Manner::Further | Manner::Without(_))
    }

    /// Ends the search before its time, with whatever shows that it loops. Always true.
    fn give_up(&mut self, machine: &mut Machine, inquiry: &mut Inquiry, ending: Ending) -> bool {
        self.is_over = true;
        inquiry.is_repeatable |= !self.is_repeated() && self.branch.effects == 0;
        let found = Loop::find(machine, &self.branch);
        match (self.manner, &mut inquiry.finding) {
            (Manner::Earnest(_) | Manner::Survey, finding) => {
                *finding = found.map(|found| Finding::Loop(found, ending))
            }
            // Answers that keep coming are no fault.
            (Manner::Further, Some(Finding::Proof { further, .. })) => {
                let has_dried_up = self.credit.events == 0 && self.credit_at_answer > TRIAL_EVENTS / 4 * 3;
                let is_told = |certainty| {
                    certainty == Certainty::Stuck || certainty == Certainty::Infinite && has_dried_up
                };
                *further = found.filter(|found| is_told(found.certainty)).map(|found| (self.answers, found));
            }
            _ => {}
        }
        true
    }

    /// Whether the search is over.
    fn review(&mut self, machine: &mut Machine, inquiry: &mut Inquiry, may_schedule: bool) -> bool {
        self.stopwatch.look(machine);
        let elapsed = self.stopwatch.elapsed;
        if elapsed - self.last_review < TIME_BETWEEN_REVIEWS {
            return false;
        }
        let since_review = elapsed - std::mem::replace(&mut self.last_review, elapsed);
        if !matches!(self.manner, Manner::Earnest(_)) {
            let allowed = if self.manner == Manner::Further { FURTHER_TIME } else { TRIAL_TIME };
            return elapsed > allowed && self.give_up(machine, inquiry, Ending::Time(elapsed));
        }
        if Suspect::find(&self.branch).is_some() {
            self.suspected_for += since_review;
            // The rest of the time goes further at full speed.
            if self.suspected_for > inquiry.patience / 3 {
                self.credit.withdraw();
            }
            return self.suspected_for > inquiry.patience
                && self.give_up(machine, inquiry, Ending::Time(inquiry.patience));
        }
        self.suspected_for = Duration::ZERO;
        if self.credit.events == 0 && may_schedule && elapsed >= self.next_glimpse {
            self.next_glimpse = elapsed + elapsed / 2;
            // The tracer cannot take over in the middle of a table's evaluation.
            if machine.database.predicates().all(|(_, predicate)| predicate.wrapper.is_none()) {
                let glimpse = machine.atom("$inquiry_glimpse");
                machine.schedule(glimpse);
            }
        }
        false
    }
}

/// The machine calls this whenever it looks at its limits.
fn oversee(machine: &mut Machine, may_schedule: bool) -> Result<(), Fault> {
    if Slot::Searching.get(machine) == Cell::NIL || machine.is_shielded() {
        return Ok(());
    }
    // If the program catches the ball, it is thrown again.
    let is_over = with_search(machine, |machine, inquiry, search| {
        search.is_over || search.review(machine, inquiry, may_schedule)
    });
    stop_if(machine, is_over)
}

pub(super) fn glimpse(machine: &mut Machine, []: [Cell; 0]) -> Outcome {
    if let Some(search) = &mut machine.state::<Inquiry>().search {
        search.credit.renew(&mut search.branch, true);
        set_watching(machine, true);
    }
    Ok(true)
}

/// Decides on a goal that is about to be called.
pub(super) fn treat(machine: &mut Machine, module: Atom, goal: Cell, site: Site) -> Result<Treatment, Fault> {
    let (steps, level, functor) = (Slot::Calls.count(machine), machine.choice_level(), machine.functor(goal));
    let Some(search) = &mut machine.state::<Inquiry>().search else { return Ok(Treatment::Follow) };
    let treatment = match search.is_over {
        true => Treatment::Pass,
        false => search.credit.treatment(&mut search.branch, (site.key(), functor)),
    };
    let (follows, is_earnest) = (treatment == Treatment::Follow, matches!(search.manner, Manner::Earnest(_)));
    search.branch.is_coasting = !follows && is_earnest;
    if treatment == Treatment::Pass {
        search.branch.pass(steps, level);
    }
    let effect = if search.is_repeated() { effects::of_call(machine, module, goal) } else { Effect::None };
    if !is_earnest && !follows || effect == Effect::Other {
        with_search(machine, |machine, inquiry, search| {
            search.is_over || search.give_up(machine, inquiry, Ending::Proved)
        });
        return Err(over(machine));
    }
    set_watching(machine, follows);
    Ok(if effect == Effect::Output { Treatment::Skip } else { treatment })
}

fn observe(machine: &mut Machine, event: &Event) -> Result<Pace, Fault> {
    let is_over = with_search(machine, |machine, inquiry, search| {
        let Search { branch, blame, manner, is_over: false, .. } = search else { return false };
        let index = Names::with(machine, |machine, names| {
            let index = branch.record(machine, names, event)?;
            if let Manner::Earnest(_) = manner {
                blame.record(machine, names, event, branch, index);
            }
            Some(index)
        });
        search.credit.spend(branch, matches!(event.kind, Kind::Call { .. }));
        match (index, &event.kind) {
            (Some(_), Kind::Call { .. }) => {
                let goals = [event.goal, Slot::Kept.get(machine)];
                let goals = machine.compound(names::CONS, &goals);
                Slot::Kept.set(machine, goals);
                branch.repeat().is_some_and(|repeat| repeat.is_endless)
                    && search.give_up(machine, inquiry, Ending::Proved)
            }
            (Some(index), Kind::Cut { clauses, goals }) if clauses.is_some() || !goals.is_empty() => {
                let is_candidate = !branch.steps[index].is_tested && inquiry.cuts.len() < TRIED_CUTS;
                inquiry.cuts.extend(Some(event.site.key()).filter(|&site| is_candidate && site != 0));
                false
            }
            _ => false,
        }
    });
    stop_if(machine, is_over).map(|()| Pace::Step)
}

/// Whether the cut at `site`, of the goal with this number, is to be left out.
pub(super) fn spares(machine: &mut Machine, site: Site, number: usize) -> bool {
    let search = machine.state::<Inquiry>().search.as_mut();
    let Some(search) = search.filter(|search| search.manner == Manner::Without(site.key())) else {
        return false;
    };
    search.omission.note(&search.branch, number);
    true
}

/// The goal of each step of the branch.
fn goals_on_branch(machine: &mut Machine) -> Vec<Cell> {
    let goals = Slot::Kept.get(machine);
    let mut goals = machine.expect_list(goals).unwrap_or_default();
    goals.reverse();
    goals
}

/// The goal has succeeded. If its proof is wanted, this gives `Index-(Module:Goal)` for each step of it that a
/// table has answered, and stops the watching so that they can be proved at full speed.
pub(super) fn tabled_goals(machine: &mut Machine, [list]: [Cell; 1]) -> Outcome {
    let pairs = with_search(machine, |machine, _, search| {
        let mut pairs = Vec::new();
        if matches!(search.manner, Manner::Earnest(wanted) if wanted <= search.answers + 1) {
            let steps = search.branch.steps.iter().zip(goals_on_branch(machine)).enumerate();
            for (index, (step, goal)) in steps.take(SHOWN_STEPS).filter(|(_, (step, _))| !step.has_clauses) {
                if tabled::is_tabled(machine, step.module, step.functor) {
                    let goal = machine.compound(names::COLON, &[step.module.into(), goal]);
                    pairs.push(machine.compound(names::MINUS, &[Cell::count(index), goal]));
                }
            }
        }
        pairs
    });
    if !pairs.is_empty() {
        Slot::Searching.set(machine, Cell::NIL);
        set_watching(machine, false);
    }
    let pairs = machine.list(&pairs);
    machine.unify(list, pairs)
}

/// Takes an answer, with what `tabled.pl` has found for those steps. This fails if another answer is wanted.
pub(super) fn answer(machine: &mut Machine, [unfolded]: [Cell; 1]) -> Outcome {
    let is_wanted = with_search(machine, |machine, inquiry, search| {
        (search.answers, search.credit_at_answer) = (search.answers + 1, search.credit.events);
        match (search.manner, &mut inquiry.finding) {
            (Manner::Earnest(wanted), finding) if wanted <= search.answers && !search.is_over => {
                let goals = goals_on_branch(machine);
                *finding = Some(Finding::Proof {
                    proof: Proof::new(machine, &search.branch, &goals, unfolded),
                    further: None,
                });
                inquiry.is_repeatable = search.branch.effects == 0;
            }
            (Manner::Without(site), Some(Finding::Failure(failure))) => {
                failure.cut = Some(search.omission.hidden(machine, &search.branch, Site::from_key(site)))
            }
            _ => return false,
        }
        true
    });
    Slot::Searching.set(machine, Cell::NIL);
    Ok(is_wanted)
}

/// The search has ended with no answer. `cuts` is the list of the cuts that may be to blame.
pub(super) fn failed(machine: &mut Machine, [cuts]: [Cell; 1]) -> Outcome {
    let inquiry = machine.state::<Inquiry>();
    let mut sites = Vec::new();
    if let Some(search) = inquiry.search.take().filter(|search| !search.is_over) {
        inquiry.is_repeatable = search.branch.effects == 0;
        inquiry.finding = Some(Finding::Failure(search.blame.into_failure(&search.branch)));
        sites.extend(inquiry.cuts.iter().rev().map(|&site| Site::from_key(site).cell()));
    }
    let sites = machine.list(&sites);
    machine.unify(cuts, sites)
}

/// The search has raised an error. It succeeds if that is to be kept from the program.
pub(super) fn raised(machine: &mut Machine, [is_memory]: [Cell; 1]) -> Outcome {
    Ok(with_search(machine, |machine, inquiry, search| match search.manner {
        Manner::Earnest(_) | Manner::Survey if is_memory == names::TRUE.into() => {
            search.give_up(machine, inquiry, Ending::Memory) && inquiry.finding.is_some()
        }
        _ => search.is_repeated(),
    }))
}

/// What the last inquiry has found, which only lasts as long as its query.
pub fn take_explanation(machine: &mut Machine) -> Option<Explanation> {
    let inquiry = machine.state::<Inquiry>();
    let (goal, is_repeatable) = (std::mem::take(&mut inquiry.goal), inquiry.is_repeatable);
    inquiry.finding.take().map(|finding| Explanation { goal, finding, is_repeatable })
}

/// The explanation as text, for someone who expects the goal to hold or not, and whether it does.
pub(super) fn report(machine: &mut Machine, [expected, text, holds]: [Cell; 3]) -> Outcome {
    let Some(explanation) = take_explanation(machine) else { return Ok(false) };
    let words = machine.string(&explanation.text(expected == names::TRUE.into()));
    Ok(machine.unify(text, words)? && machine.unify(holds, Cell::boolean(explanation.holds()))?)
}

/// The explanation as a term, unless the goal holds.
pub(super) fn failure(machine: &mut Machine, [term]: [Cell; 1]) -> Outcome {
    let Some(explanation) = take_explanation(machine).filter(|found| !found.holds()) else {
        return Ok(false);
    };
    let steps =
        if let Finding::Failure(failure) = &explanation.finding { failure.steps(machine) } else { Cell::NIL };
    let text = machine.string(&explanation.text(false));
    let failure = machine.term("failure", &[steps, text]);
    machine.unify(term, failure)
}
