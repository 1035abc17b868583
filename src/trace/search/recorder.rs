//! From the tracer's events to the nodes of a search. A front end calls [`begin`], runs the query and passes on
//! each [`answer`], and then calls [`finish`].

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::choices::{Choice, Choices, Ways};
use super::disjunctions::Disjunctions;
use super::listing::{TERM_BYTES, clipped};
use super::position::Position;
use super::tree::{LONG_BYTES, Tree};
use super::{Clash, Ending, Happening, Head, Listing, Node, Passage, Search, Untried};
use crate::compile::Clause;
use crate::machine::{Machine, Origin, State};
use crate::stream::{Output, StreamId};
use crate::term::{Cell, Fault, Stop, Terms};
use crate::trace::branch::{Branch, identity};
use crate::trace::event::{self, Attempt};
use crate::trace::naming::{Names, as_written};
use crate::trace::refusal::{Refusal, Within};
use crate::trace::{self, Event, Kind, Loop, Pace, Tracer};

/// A goal on the present branch.
#[derive(Default)]
struct Goal {
    node: usize,
    /// The height of the choice stack when it was called.
    level: usize,
    has_clauses: bool,
    has_exited: bool,
}

#[derive(Default)]
struct Recorder {
    tree: Tree,
    listing: Listing,
    branch: Branch,
    /// By number, less one.
    goals: Vec<Goal>,
    /// By the node of a goal, the clauses that it had when it was called, unless they are a large table.
    clauses: FxHashMap<usize, Arc<[Clause]>>,
    choices: Choices,
    disjunctions: Disjunctions,
    answers: usize,
    /// Whether the last event was an exception's.
    is_throwing: bool,
    has_looped: bool,
    displaced_output: Option<Output>,
}

impl State for Recorder {
    fn is_per_query() -> bool {
        true
    }

    fn fork(&self) -> Recorder {
        Recorder::default()
    }

    fn mark_atoms(&self, held: &mut [bool]) {
        self.branch.mark_atoms(held);
        self.clauses
            .values()
            .flat_map(|clauses| clauses.iter())
            .for_each(|clause| clause.term.mark_atoms(held));
    }
}

/// Records the next query, which is written as `goal`. Its output goes into the record.
pub fn begin(machine: &mut Machine, goal: &str) {
    let mut recorder = Recorder {
        displaced_output: machine.streams.replace_output(StreamId::USER_OUTPUT, Output::to_memory()),
        ..Recorder::default()
    };
    recorder.tree.push(Node { happening: Happening::Query(goal.to_owned()), ..Node::default() });
    recorder.listing.add_program(machine);
    *machine.state() = recorder;
    trace::observe(machine, observe);
    machine.state::<Tracer>().tries_every_clause = true;
}

/// The query has given this answer. False if the search is to go no further.
pub fn answer(machine: &mut Machine, text: &str) -> bool {
    machine.with_state(|machine, recorder: &mut Recorder| {
        Names::with(machine, |machine, names| {
            recorder.catch_up(machine, false);
            recorder.answers += 1;
            let text = recorder.tree.shown(text.to_owned(), LONG_BYTES);
            recorder.tree.step(machine, names, Happening::Answer(recorder.answers, text), None);
        });
        !recorder.is_over()
    })
}

/// The query has come to `ending`, unless the recorder has stopped it.
pub fn finish(machine: &mut Machine, ending: Ending) -> Search {
    let mut recorder = std::mem::take(machine.state::<Recorder>());
    recorder.tree.take_output(machine);
    recorder.displaced_output.take().map(|own| machine.streams.replace_output(StreamId::USER_OUTPUT, own));
    recorder.back_to(machine, 0, recorder.is_over() || !matches!(ending, Ending::Complete));
    let ending = match recorder {
        Recorder { has_looped: true, .. } => Ending::Loop,
        Recorder { tree: Tree { is_full: true, .. }, .. } => Ending::Limit,
        _ => ending,
    };
    Search { nodes: recorder.tree.nodes, listing: recorder.listing, ending }
}

fn observe(machine: &mut Machine, event: &Event) -> Result<Pace, Fault> {
    machine.with_state(|machine, recorder: &mut Recorder| {
        // Cleanup goals run on after the search.
        if recorder.is_over() || recorder.tree.nodes.is_empty() {
            return Ok(Pace::Run);
        }
        Names::with(machine, |machine, names| recorder.hear(machine, names, event));
        if recorder.is_over() { Err(Fault::stop(Stop::Inferences)) } else { Ok(Pace::Step) }
    })
}

impl Recorder {
    fn is_over(&self) -> bool {
        self.has_looped || self.tree.is_full
    }

    fn hear(&mut self, machine: &mut Machine, names: &mut Names, event: &Event) {
        // The position is first made while only the query's variables have names.
        Position::of(machine);
        self.branch.record(machine, names, event);
        if let Kind::Redo = event.kind {
            return;
        }
        let was_throwing = std::mem::replace(&mut self.is_throwing, matches!(event.kind, Kind::Exception(_)));
        self.catch_up(machine, was_throwing || self.is_throwing);
        let cut = matches!(event.kind, Kind::Cut { .. }).then_some(self.tree.nodes.len());
        let exiting =
            self.goal(event.number).filter(|_| matches!(event.kind, Kind::Exit { .. })).map(|goal| goal.node);
        self.choices.close_above(machine.choice_level(), cut, exiting);
        match event.kind {
            Kind::Call { has_clauses } => self.call(machine, names, event, has_clauses),
            Kind::Match { attempt, bound } => self.enter(machine, names, attempt, bound),
            Kind::Mismatch { attempt, clash } => self.refuse(machine, names, attempt, clash),
            Kind::Cut { .. } => {
                let passage = self.listing.site(machine, event);
                self.tree.step(machine, names, Happening::Cut, passage);
            }
            Kind::Exit { bound } => self.exit(machine, names, event, bound),
            Kind::Fail => self.fail(machine, names, event),
            Kind::Exception(ball) if !was_throwing => {
                let ball = self.tree.goal_text(machine, names, ball);
                let passage = self.listing.site(machine, event);
                self.tree.step(machine, names, Happening::Throw(ball), passage);
            }
            Kind::Exception(_) | Kind::Redo => {}
        }
        self.tree.take_output(machine);
    }

    fn goal(&mut self, number: usize) -> Option<&mut Goal> {
        self.goals.get_mut(number.checked_sub(1)?)
    }

    /// Follows any backtracking since the last event.
    fn catch_up(&mut self, machine: &mut Machine, jumped: bool) {
        let tip = Position::of(machine).tip(machine);
        self.back_to(machine, tip, jumped);
    }

    fn back_to(&mut self, machine: &Machine, tip: usize, jumped: bool) {
        while let Some((Choice { goal, ways, .. }, cut)) = self.choices.next_removed(tip, jumped) {
            let untried = match ways {
                Ways::Clauses(later) => {
                    let all = self.clauses.get(&goal).cloned().unwrap_or_default();
                    Untried::Clauses(
                        later.map(|index| self.head(machine, &all[index], Some(index + 1))).collect(),
                    )
                }
                Ways::Answers => Untried::Answers,
                Ways::Alternative(clause, address) => {
                    let text = as_written(machine, &clause, clause.term.fetch(address));
                    Untried::Alternative(self.tree.shown(text, TERM_BYTES))
                }
            };
            let passage = cut
                .and_then(|cut| self.tree.nodes.get(cut))
                .unwrap_or(&self.tree.nodes[goal])
                .passage
                .clone();
            self.tree.dead_end(goal, Happening::Removed { untried, cut }, passage);
        }
    }

    fn head(&mut self, machine: &Machine, clause: &Clause, number: Option<usize>) -> Head {
        let text = self.tree.shown(as_written(machine, clause, clause.parts()[0]), TERM_BYTES);
        Head { clause: self.listing.add(machine, clause), number, text }
    }

    fn call(&mut self, machine: &mut Machine, names: &mut Names, event: &Event, has_clauses: bool) {
        let (goal, passage) =
            (self.tree.goal_text(machine, names, event.goal), self.listing.site(machine, event));
        let repeat = self.branch.repeat();
        let repeats = repeat.and_then(|repeat| Some(self.goal(repeat.ancestor)?.node));
        let happening = Happening::Call { goal, has_clauses, outcome: None, repeats };
        let Some(node) = self.tree.step(machine, names, happening, passage) else { return };
        self.goals.resize_with(event.number.saturating_sub(1), Goal::default);
        self.goals.push(Goal { node, level: machine.choice_level(), has_clauses, has_exited: false });
        if let Some(Origin { clause, goal, .. }) = event.site.origin(machine) {
            for right in self.disjunctions.opened_by(&clause, goal) {
                let ways = Ways::Alternative(clause.clone(), right);
                let (goal, level) = (self.tree.nodes[node].parent, machine.choice_level());
                self.choices.add(Choice { goal, taken: node, ways, level });
            }
        }
        if has_clauses && let Some(clauses) = own_clauses(machine, event) {
            self.clauses.insert(node, clauses);
        }
        if let Some(from) = repeats.filter(|_| repeat.is_some_and(|repeat| repeat.is_endless)) {
            let account =
                Loop::find(machine, &self.branch).map(|found| found.to_string()).unwrap_or_default();
            let (account, passage) =
                (clipped(account, 10 * LONG_BYTES), self.tree.nodes[node].passage.clone());
            self.tree.step(machine, names, Happening::Loop { from, account }, passage);
            self.has_looped = self.tree.nodes.len() > node + 1;
        }
    }

    fn enter(&mut self, machine: &mut Machine, names: &mut Names, attempt: &Attempt, bound: &[Cell]) {
        let (position, head) = (Position::of(machine), self.head(machine, &attempt.clause, attempt.number));
        let (goal, passage) = (position.tip(machine), Some(Passage::whole(head.clause)));
        let Some(taken) = self.tree.push(Node {
            parent: goal,
            happening: Happening::Match(head),
            passage,
            ..Node::default()
        }) else {
            return;
        };
        position.set_tip(machine, taken);
        position.enter(machine, taken, attempt);
        self.tree.note_values(machine, names, taken, bound);
        let is_tried = |clause: &Clause| identity(clause) == identity(&attempt.clause);
        let later =
            self.clauses.get(&goal).and_then(|all| Some(all.iter().position(is_tried)? + 1..all.len()));
        if let Some(clauses) = later.filter(|later| !later.is_empty()) {
            self.choices.add(Choice {
                goal,
                taken,
                ways: Ways::Clauses(clauses),
                level: machine.choice_level(),
            });
        }
    }

    fn refuse(&mut self, machine: &mut Machine, names: &mut Names, attempt: &Attempt, clash: event::Clash) {
        let Refusal { argument, clash: needs, within, .. } = Refusal::new(machine, names, attempt, clash);
        let (wanted, found) =
            (as_written(machine, &attempt.clause, clash.wanted), names.value(machine, clash.found));
        let reason = match &within {
            Some(Within { pattern, .. }) => format!("in argument {argument}, {pattern} needs {needs}"),
            None => format!("argument {argument} needs {needs}"),
        };
        let whole = || Within { pattern: wanted.clone(), mark: 0..wanted.len(), value: found.clone() };
        let Within { pattern, mark, value } = within.unwrap_or_else(whole);
        let bytes = if pattern.len() > TERM_BYTES { 0..0 } else { mark };
        let [pattern, given, wanted, found] =
            [pattern, value, wanted, found].map(|text| self.tree.shown(text, TERM_BYTES));
        let reason = self.tree.shown(reason, LONG_BYTES);
        let head = self.head(machine, &attempt.clause, attempt.number);
        let passage = Some(self.listing.argument(machine, &attempt.clause, clash.argument));
        let clash = Clash { argument, pattern, given, wanted, bytes, found, reason };
        self.tree.dead_end(Position::of(machine).tip(machine), Happening::Mismatch(head, clash), passage);
    }

    fn exit(&mut self, machine: &mut Machine, names: &mut Names, event: &Event, bound: &[Cell]) {
        let is_tested =
            event.site.is_test() && self.goal(event.parent).is_some_and(|outer| !outer.has_clauses);
        let Some(goal) = self.goal(event.number) else { return };
        goal.has_exited = true;
        let (node, has_clauses, level) = (goal.node, goal.has_clauses, machine.choice_level());
        let (position, has_more) = (Position::of(machine), level > goal.level);
        if has_clauses {
            position.leave(machine);
        } else if !has_more && self.tree.conclude(node, true) {
            return self.tree.note_values(machine, names, node, bound);
        }
        // The steps inside a goal show its choices, but a library's own and a table's are out of sight.
        let tip = position.tip(machine);
        let hides_choices = if has_clauses {
            self.tree.nodes[tip].parent == node && !self.clauses.contains_key(&node)
        } else {
            tip == node
        };
        if !has_clauses || is_tested {
            let (goal, passage) =
                (self.tree.goal_text(machine, names, event.goal), self.listing.site(machine, event));
            let Some(exit) = self.tree.step(machine, names, Happening::Exit(goal), passage) else { return };
            self.tree.note_values(machine, names, exit, bound);
        }
        if has_more && hides_choices {
            self.choices.add(Choice { goal: node, taken: position.tip(machine), ways: Ways::Answers, level });
        }
    }

    fn fail(&mut self, machine: &mut Machine, names: &mut Names, event: &Event) {
        let Some(&mut Goal { node, has_clauses, has_exited, .. }) = self.goal(event.number) else { return };
        if !self.tree.conclude(node, false) && !has_clauses && !has_exited {
            let (goal, passage) =
                (self.tree.goal_text(machine, names, event.goal), self.listing.site(machine, event));
            self.tree.dead_end(node, Happening::Fail(goal), passage);
        }
    }
}

/// The clauses of the goal that has just been called, unless they are a large table.
fn own_clauses(machine: &mut Machine, event: &Event) -> Option<Arc<[Clause]>> {
    let predicate = machine.expect_predicate(event.module, machine.functor(event.goal)?).ok()?;
    let rows = &machine.database[predicate].rows;
    (rows.len() <= super::listing::TABLE_CLAUSES).then(|| rows.clauses().collect())
}
