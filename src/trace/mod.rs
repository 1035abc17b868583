//! The tracer.
//!
//! While it is on, the machine hands every call of the program's own predicates to a watcher in `trace.pl`,
//! which runs their clauses goal by goal on the machine's own stacks. While it is off there is no watcher, so
//! it costs nothing. The built-ins here turn each step into an [`Event`], and this file decides who hears it:
//! an observer if there is one; or else, as lines of text, the query's [`Audience`].

mod branch;
mod clauses;
mod constraints;
mod cuts;
mod effects;
mod event;
mod explanation;
mod failure;
mod fixes;
mod frame;
mod hints;
mod inquiry;
mod lines;
mod loops;
mod naming;
mod pacing;
mod parsing;
mod proof;
mod refusal;
#[cfg(feature = "explain")]
pub mod search;
mod slice;
mod slots;
mod table;
mod tabled;
mod written;

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

pub use event::{Event, Kind};
pub use explanation::{Explanation, Finding};
pub use inquiry::take_explanation;
pub use lines::{Line, Port};
pub use loops::{Certainty, Loop};
pub use slots::Slot;

use crate::builtins::predicates::name_pattern;
use crate::database::{Definition, PredicateId};
use crate::machine::{Builtin, Machine, Outcome, State, control, det};
use crate::stream::StreamId;
use crate::term::{Atom, Cell, Fault, Functor, Record, Terms, names};
use event::Site;
use frame::Frame;
use naming::Names;

/// Where nobody is stepping, a query's trace ends after this many lines, unless `trace/1` says otherwise.
const STEP_LIMIT: usize = 100_000;
/// The tracer's own predicates, which no trace shows.
const COMMANDS: &[&str] = &["trace", "notrace", "spy", "nospy", "nospyall", "why", "whynot", "$inquire"];
/// How many of a query's goals are searched for one of those.
const SEARCHED_GOALS: usize = 256;

/// The text of `library(trace)`.
pub const LIBRARY: &str = concat!(
    include_str!("trace.pl"),
    include_str!("inquiry.pl"),
    include_str!("tabled.pl"),
    include_str!("proving.pl")
);

pub const TRACING: &[Builtin] = &[
    control!("$trace_on" / 2, turn_on, ""),
    control!("$trace_off" / 0, turn_off, ""),
    control!("$trace_spy" / 2, spy, ""),
    control!("$trace_nospy" / 1, nospy, ""),
    control!("$trace_names" / 1, name_query, ""),
    det!("$trace_watched" / 3, frame::call_watched, ""),
    det!("$trace_written" / 4, frame::call_written, ""),
    control!("$trace_pass" / 1, frame::pass, ""),
    control!("$trace_clause" / 2, clauses::each_clause, ""),
    det!("$trace_try" / 4, clauses::try_clause, ""),
    control!("$trace_commit" / 0, frame::commit, ""),
    control!("$trace_cut" / 2, frame::cut, ""),
    control!("$trace_exit" / 4, frame::exit, ""),
    det!("$trace_redo" / 0, frame::redo, ""),
    det!("$trace_fail" / 1, |machine, [frame]| Frame::expect(machine, frame)?.emit(machine, Kind::Fail), ""),
    det!(
        "$trace_throw" / 2,
        |machine, [frame, ball]| Frame::expect(machine, frame)?.emit(machine, Kind::Exception(ball)),
        ""
    ),
    det!("$trace_part" / 3, site_part, ""),
    det!("$trace_prepare" / 2, prepare, ""),
    det!("$trace_fold" / 0, frame::fold, ""),
    det!("$trace_opens" / 2, tabled::opens, ""),
    control!("$trace_slot" / 2, tabled::each_slot, ""),
    det!("$trace_rule" / 4, tabled::rule, ""),
    det!("$trace_kind" / 2, tabled::kind, ""),
    control!("$inquiry_tabled" / 1, inquiry::tabled_goals, ""),
    control!("$inquiry_begin" / 2, inquiry::begin, ""),
    control!("$inquiry_end" / 0, inquiry::end, ""),
    control!("$inquiry_start" / 1, inquiry::start, ""),
    control!("$inquiry_glimpse" / 0, inquiry::glimpse, ""),
    control!("$inquiry_answer" / 1, inquiry::answer, ""),
    control!("$inquiry_failed" / 1, inquiry::failed, ""),
    control!("$inquiry_raised" / 1, inquiry::raised, ""),
    control!("$inquiry_failure" / 1, inquiry::failure, ""),
    control!("$inquiry_report" / 3, inquiry::report, ""),
];

/// Which steps of a trace are wanted next. See [`Session::pace`](crate::Session::pace).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pace {
    /// Each one.
    Step,
    /// Those that are no deeper than this.
    Skip(usize),
    /// Those at spy points.
    Leap,
    /// None, for the rest of the query.
    Run,
}

/// Who is told the lines of a trace. For all but `user_error` the machine pauses, and the host takes the
/// [`next_line`].
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Audience {
    #[default]
    UserError,
    /// It hears every step, whether or not the program has asked for a trace.
    Listener,
    /// It hears what the program has asked for, and may [`set_pace`] after each line.
    Stepper,
}

/// Takes every event in place of the trace.
pub type Observer = fn(&mut Machine, &Event) -> Result<Pace, Fault>;

/// A pinned name, with an arity or for all of them.
type Pattern = (Atom, Option<usize>);

#[derive(Default)]
struct Tracer {
    is_on: bool,
    /// If there are any, only these predicates are traced.
    filter: Vec<Pattern>,
    limit: Option<usize>,
    spy_points: Vec<Pattern>,
    // The rest lasts for one query.
    observer: Option<(Observer, Pace)>,
    /// Whether the observer wants to hear of the clauses that indexing would skip, even after an answer.
    tries_every_clause: bool,
    audience: Audience,
    /// The lines that the host has yet to take, each with its event's indent and whether that is spied on.
    unheard: VecDeque<(Line, usize, bool)>,
    pace: Option<Pace>,
    /// The watcher, even while an inquiry has taken it off.
    watcher: Option<PredicateId>,
    /// The tabled goals whose clauses have been shown. They are only compared, so their atoms need not last.
    opened: FxHashSet<Record>,
    steps: usize,
}

impl State for Tracer {
    fn is_per_query() -> bool {
        true
    }

    fn fork(&self) -> Tracer {
        let (filter, spy_points) = (self.filter.clone(), self.spy_points.clone());
        Tracer { is_on: self.is_on, filter, limit: self.limit, spy_points, ..Tracer::default() }
    }

    fn end_query(&mut self) {
        (self.observer, self.audience, self.pace, self.steps) = (None, Audience::UserError, None, 0);
        self.unheard.clear();
        self.opened = FxHashSet::default();
        (self.watcher, self.tries_every_clause) = (None, false);
    }
}

fn matches_any(patterns: &[Pattern], functor: Functor) -> bool {
    patterns
        .iter()
        .any(|&(name, arity)| name == functor.name() && arity.is_none_or(|arity| arity == functor.arity()))
}

impl Tracer {
    fn is_active(&self) -> bool {
        self.is_on
            || !self.spy_points.is_empty()
            || self.observer.is_some()
            || self.audience == Audience::Listener
    }

    fn shows(&self, indent: usize, is_spied: bool) -> bool {
        let usual = if self.is_on || self.audience == Audience::Listener { Pace::Step } else { Pace::Leap };
        match self.observer.map(|(_, pace)| pace).or(self.pace).unwrap_or(usual) {
            Pace::Step => true,
            Pace::Skip(depth) => indent <= depth,
            Pace::Leap => is_spied,
            Pace::Run => false,
        }
    }

    /// Where nobody can step into a spy point, all that happens under it is shown.
    fn is_under_spy(&self, parent_is_spied: bool) -> bool {
        parent_is_spied && self.audience != Audience::Stepper
    }

    fn has_filter(&self) -> bool {
        self.observer.is_none() && !self.filter.is_empty()
    }
}

fn emit(machine: &mut Machine, event: &Event, is_spied: bool) -> Outcome {
    let tracer = machine.state::<Tracer>();
    if !tracer.shows(event.indent(), is_spied) {
        return Ok(true);
    }
    if let Some((observer, _)) = tracer.observer {
        machine.state::<Tracer>().observer = Some((observer, observer(machine, event)?));
        return Ok(true);
    }
    for line in lines::narrate(machine, event) {
        let tracer = machine.state::<Tracer>();
        if tracer.audience != Audience::UserError {
            tracer.unheard.push_back((line, event.indent(), is_spied));
            Slot::Goal.set(machine, event.goal);
            machine.pause_soon();
        } else if admit(machine, event.indent(), is_spied) {
            tell(machine, &line.to_string());
        }
    }
    Ok(true)
}

/// Counts a line that is wanted, and says whether it is within the trace's limit.
fn admit(machine: &mut Machine, indent: usize, is_spied: bool) -> bool {
    let tracer = machine.state::<Tracer>();
    if !tracer.shows(indent, is_spied) {
        return false;
    }
    tracer.steps += 1;
    let limit = tracer.limit.or((tracer.audience == Audience::UserError).then_some(STEP_LIMIT));
    let Some(limit) = limit.filter(|&limit| tracer.steps > limit) else { return true };
    tell(machine, &format!("The trace ends here, at its limit of {limit} steps; the program runs on."));
    set_pace(machine, Pace::Run);
    false
}

fn tell(machine: &mut Machine, line: &str) {
    let written =
        machine.streams.output(StreamId::USER_ERROR).map(|output| output.put_text(&format!("{line}\n")));
    if !matches!(written, Some(Ok(()))) {
        set_pace(machine, Pace::Run);
    }
}

/// Whether `trace/0` is in force.
pub fn is_on(machine: &mut Machine) -> bool {
    machine.state::<Tracer>().is_on
}

pub fn set_pace(machine: &mut Machine, pace: Pace) {
    machine.state::<Tracer>().pace = Some(pace);
}

/// Sends the events of the next query to `observer`.
pub fn observe(machine: &mut Machine, observer: Observer) {
    machine.state::<Tracer>().observer = Some((observer, Pace::Step));
}

/// Sets who is told the lines of the next query.
pub fn set_audience(machine: &mut Machine, audience: Audience) {
    machine.state::<Tracer>().audience = audience;
}

pub fn next_line(machine: &mut Machine) -> Option<Line> {
    loop {
        let tracer = machine.state::<Tracer>();
        let (line, indent, is_spied) = tracer.unheard.pop_front()?;
        if tracer.audience == Audience::Listener || admit(machine, indent, is_spied) {
            return Some(line);
        }
    }
}

/// The goal of the event that the query has paused at.
pub fn paused_goal(machine: &mut Machine) -> Cell {
    Slot::Goal.get(machine)
}

/// The goal to begin a query with. If the tracer has a part in it, that runs `goal` step by step, under the
/// names of its variables; if not, it is `goal`.
pub fn watch_query<'a>(
    machine: &mut Machine,
    module: Atom,
    goal: Cell,
    variables: impl Iterator<Item = (&'a str, Cell)>,
) -> Cell {
    let conjuncts =
        std::iter::successors(Some(goal), |&rest| Some(machine.as_compound::<2>(rest, names::COMMA)?[1]));
    let has_command = conjuncts.take(SEARCHED_GOALS).any(|rest| {
        let goal = machine.as_compound::<2>(rest, names::COMMA).map_or(rest, |[first, _]| first);
        machine
            .name_and_arity(goal)
            .is_some_and(|(name, arity)| arity < 2 && COMMANDS.contains(&name) || name == "$inquire")
    });
    if !has_command && !machine.state::<Tracer>().is_active() {
        set_watcher(machine, None);
        return goal;
    }
    let pair = |(name, var)| {
        let name = machine.atom(name);
        machine.compound(names::UNIFY, &[name, var])
    };
    let pairs: Vec<Cell> = variables.map(pair).collect();
    let arguments = [goal, module.into(), machine.list(&pairs)];
    machine.term("$trace_query", &arguments)
}

fn set_watcher(machine: &mut Machine, watcher: Option<PredicateId>) {
    machine.database.set_watcher(watcher);
    machine.traced_origin = watcher.and(Some(frame::origin));
    machine.carrier = watcher.and(Some(frame::CARRIER));
}

/// Sets or clears the watcher, which is in the module that called the running built-in.
fn attach(machine: &mut Machine) -> Outcome {
    let watch = Functor::new(machine.atoms.intern("watch"), 1);
    let watcher = machine.state::<Tracer>().is_active().then(|| machine.predicate(machine.caller(), watch));
    machine.state::<Tracer>().watcher = watcher;
    set_watcher(machine, watcher);
    Ok(true)
}

/// Takes the watcher off, so that the program runs at full speed, or puts it back.
fn set_watching(machine: &mut Machine, is_watching: bool) {
    let watcher = machine.state::<Tracer>().watcher.filter(|_| is_watching);
    set_watcher(machine, watcher);
}

fn name_query(machine: &mut Machine, [pairs]: [Cell; 1]) -> Outcome {
    for pair in machine.expect_list(pairs)? {
        if let Some([name, var]) = machine.as_compound(pair, names::UNIFY).filter(|[_, var]| var.is_var()) {
            let name = machine.expect_atom(name)?;
            Names::with(machine, |machine, names| names.add(machine, var, name));
        }
    }
    attach(machine)
}

/// One item, or a list of them.
fn items(machine: &Machine, term: Cell) -> Result<Vec<Cell>, Fault> {
    let term = machine.strip_module(names::USER, term).1;
    if term == Cell::NIL || machine.as_cons(term).is_some() {
        machine.expect_list(term)
    } else {
        Ok(vec![term])
    }
}

/// `Name`, `Name/Arity` or `Name//Arity`.
fn pattern(machine: &mut Machine, term: Cell) -> Result<Pattern, Fault> {
    let term = machine.strip_module(names::USER, term).1;
    let (name, arity) = name_pattern(machine, term)?;
    let name = machine.strip_module(names::USER, name).1;
    let name = name
        .as_atom()
        .ok_or_else(|| Fault::expected("predicate_indicator", if name.is_var() { name } else { term }))?;
    Ok((machine.atoms.pin(name), arity))
}

/// The patterns of `items`, after unifying `unknown` with the items that match none of the program's predicates.
fn patterns(machine: &mut Machine, items: &[Cell], unknown: Cell) -> Result<Vec<Pattern>, Fault> {
    let patterns = items.iter().map(|&item| pattern(machine, item)).collect::<Result<Vec<_>, _>>()?;
    let is_known = |pattern: Pattern| {
        machine.database.predicates().any(|(_, predicate)| {
            matches_any(&[pattern], predicate.functor)
                && predicate.definition == Definition::Clauses
                && !machine.database.is_library(predicate.module)
        })
    };
    let missing: Vec<Cell> = items
        .iter()
        .zip(&patterns)
        .filter(|&(_, &pattern)| !is_known(pattern))
        .map(|(&item, _)| item)
        .collect();
    let missing = machine.list(&missing);
    machine.unify(unknown, missing).map(|_| patterns)
}

fn turn_on(machine: &mut Machine, [options, unknown]: [Cell; 2]) -> Outcome {
    let is_limit = |&option: &Cell| machine.name_and_arity(option) == Some(("limit", 1));
    let (limits, predicates): (Vec<Cell>, Vec<Cell>) =
        items(machine, options)?.into_iter().partition(is_limit);
    let limit = limits.first().map(|&limit| machine.expect_count(machine.arg(limit, 0))).transpose()?;
    let filter = patterns(machine, &predicates, unknown)?;
    let tracer = machine.state::<Tracer>();
    (tracer.is_on, tracer.filter, tracer.limit, tracer.pace, tracer.steps) = (true, filter, limit, None, 0);
    attach(machine)
}

fn turn_off(machine: &mut Machine, []: [Cell; 0]) -> Outcome {
    let tracer = machine.state::<Tracer>();
    (tracer.is_on, tracer.filter, tracer.limit, tracer.pace) = (false, Vec::new(), None, None);
    attach(machine)
}

fn spy(machine: &mut Machine, [predicates, unknown]: [Cell; 2]) -> Outcome {
    let added = patterns(machine, &items(machine, predicates)?, unknown)?;
    let spy_points = &mut machine.state::<Tracer>().spy_points;
    spy_points.retain(|pattern| !added.contains(pattern));
    spy_points.extend(added);
    attach(machine)
}

/// An unbound argument removes every spy point.
fn nospy(machine: &mut Machine, [predicates]: [Cell; 1]) -> Outcome {
    if predicates.is_var() {
        machine.state::<Tracer>().spy_points.clear();
        return attach(machine);
    }
    for item in items(machine, predicates)? {
        let (name, arity) = pattern(machine, item)?;
        let is_removed =
            |point: &Pattern| point.0 == name && point.1.zip(arity).is_none_or(|(own, arity)| own == arity);
        machine.state::<Tracer>().spy_points.retain(|point| !is_removed(point));
    }
    attach(machine)
}

fn site_part(machine: &mut Machine, [site, index, part]: [Cell; 3]) -> Outcome {
    let found = Site::from_cell(site).part(machine, machine.expect_count(index)?);
    machine.unify(part, found.cell())
}

/// Makes a goal fit to run, as `call/1` does.
fn prepare(machine: &mut Machine, [goal, prepared]: [Cell; 2]) -> Outcome {
    machine.expect_callable(goal)?;
    let body = machine.prepare_body(goal)?;
    machine.unify(prepared, body)
}
