//! Running a query for the sake of its search.

use super::Ending;
use crate::api::{Engine, Error, Result};
use crate::diagnostics::Severity;
use crate::machine::Machine;
use crate::term::Stop;
use crate::toplevel::{Dialogue, Kept, Report, Run};
use crate::trace::search::{self, Happening, Search};

/// A library goal or a tabled one is a single step, so steps alone do not bound a search.
pub const INFERENCE_LIMIT: u64 = 100_000_000;

pub struct Told {
    pub search: Search,
    /// The hints that the prompt would give.
    notes: Vec<String>,
}

impl Told {
    /// What is said after the end: the error or the account of the loop, and any hints.
    pub(super) fn remarks(&self) -> Vec<&str> {
        let error = if let Ending::Error(message) = &self.search.ending { Some(message) } else { None };
        let account = self.search.nodes.iter().find_map(|node| match &node.happening {
            Happening::Loop { account, .. } => Some(account),
            _ => None,
        });
        let remarks = error.into_iter().chain(account).chain(&self.notes);
        remarks.map(|remark| remark.trim_end()).filter(|remark| !remark.is_empty()).collect()
    }
}

/// Runs `goal` to the end of its search, or to a limit. An error says that it could not be read.
pub fn record(engine: &mut Engine, goal: &str) -> Result<Told> {
    // This reads the goal as a query, with the usual message if it cannot, and runs nothing.
    drop(engine.query(goal)?);
    let (machine, allowance) = (&mut *engine.machine, engine.limits.allowance().at_most(INFERENCE_LIMIT));
    let (mut dialogue, mut run) = (Dialogue::default(), Run::idle());
    search::begin(machine, goal.trim());
    if let Ok(Some(query)) = crate::toplevel::read_text(machine, goal) {
        let task;
        (dialogue, task) = Dialogue::asking(machine, query);
        run = task.map_or(run, |task| Run::new(task, Kept::All, allowance));
    }
    Ok(follow(machine, &mut dialogue, &mut run))
}

fn follow(machine: &mut Machine, dialogue: &mut Dialogue, run: &mut Run) -> Told {
    let (mut notes, mut ending) = (Vec::new(), None);
    loop {
        match dialogue.step(machine, run, u64::MAX) {
            Report::Answer { text, .. } if !search::answer(machine, &text) => dialogue.cut(run),
            Report::Message(message) if message.severity == Severity::Error => {
                ending.get_or_insert(Ending::Error(message.to_string()));
            }
            Report::Message(message) => notes.push(format!("{}: {message}", message.severity.name())),
            Report::Raised(_, message) => _ = ending.get_or_insert(Ending::Error(message.to_string())),
            Report::Account(message) => ending = Some(Ending::Error(message.to_string())),
            Report::Stopped(Stop::Halt(status)) => _ = ending.get_or_insert(Ending::Halt(status)),
            Report::Stopped(Stop::Abort) => _ = ending.get_or_insert(Ending::Abort),
            Report::Stopped(Stop::Inferences) if run.granted.inferences == Some(INFERENCE_LIMIT) => {
                ending.get_or_insert(Ending::Busy);
            }
            Report::Stopped(reason) => {
                _ = ending.get_or_insert(Ending::Error(Error::stopped(reason).to_string()))
            }
            Report::Interrupted(message) => _ = ending.get_or_insert(Ending::Error(message.to_string())),
            Report::Done => {
                return Told { search: search::finish(machine, ending.unwrap_or(Ending::Complete)), notes };
            }
            _ => {}
        }
    }
}
