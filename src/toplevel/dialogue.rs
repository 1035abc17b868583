//! A query as a person sees it: its answers in words, its messages, the lines of its trace, and hints.

use std::collections::VecDeque;

use super::reading::{Asked, Queries, describe};
use super::rehearsal::Rehearsal;
use super::review::{Review, Verdict};
use super::{Kept, Run, Task, Turn, answer};
use crate::diagnostics::checks::Query;
use crate::diagnostics::{self, Message, Messages, Severity};
use crate::machine::{Machine, Step, Thrown};
use crate::stream::StreamId;
use crate::term::Stop;
use crate::trace::{self, Line};

/// A query that is stopped sooner than this was waiting, not looping.
const RUNAWAY_INFERENCES: u64 = 100_000;
/// The answers after these get no note.
const CHECKED_ANSWERS: usize = 16;

/// What there is to tell after a slice.
pub enum Report {
    Answer {
        text: String,
        may_have_more: bool,
    },
    /// An answer that is not put into words.
    Solution,
    Failed,
    Message(Message),
    Traced(Line),
    /// The ball's atoms last only until the next step.
    Raised(Thrown, Message),
    Stopped(Stop),
    /// The message says where.
    Interrupted(Message),
    /// A fuller message for the stop, or the lack of memory, that has been told.
    Account(Message),
    Paused,
    Done,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Purpose {
    /// To run a goal once, with no answer to show.
    #[default]
    Command,
    /// The same, and then to give hints on what it has loaded.
    Load,
    Question,
    /// To find answers for a program, which wants no words and no hints.
    Solutions,
    /// To explain a failure by running it again in earnest.
    WhyNot,
}

#[derive(Default)]
pub struct Dialogue {
    purpose: Purpose,
    answers: usize,
    /// It starts at once at an answer, and otherwise when the query is over.
    review: Option<Review>,
    rehearsal: Option<Rehearsal>,
    /// What the last slice came to. It is told after the messages and lines that led to it.
    outcome: Option<Report>,
    /// They are told once the query is over.
    remarks: VecDeque<Message>,
}

impl Dialogue {
    pub fn loading() -> Dialogue {
        Dialogue { purpose: Purpose::Load, ..Dialogue::default() }
    }

    pub fn solving() -> Dialogue {
        Dialogue { purpose: Purpose::Solutions, ..Dialogue::default() }
    }

    /// Takes a query that was typed at a prompt. It has no task if it is only a command to the prompt.
    pub fn asking(machine: &mut Machine, query: Query) -> (Dialogue, Option<Task>) {
        if let Some(refusal) = query.refusal() {
            return (Dialogue::remarking(refusal), None);
        }
        match query.command(machine).map(str::to_owned) {
            Some(command) => (Dialogue::commanding(machine, &command), None),
            None => {
                machine.state::<Queries>().last = None;
                (
                    Dialogue { purpose: Purpose::Question, ..Dialogue::default() },
                    Some(Task::asking(machine, query)),
                )
            }
        }
    }

    fn remarking(remark: Message) -> Dialogue {
        Dialogue { remarks: [remark].into(), ..Dialogue::default() }
    }

    /// Takes one of the words of [`Query::command`].
    pub fn commanding(machine: &mut Machine, command: &str) -> Dialogue {
        let Queries { last, last_failed, .. } = machine.state();
        let (review, otherwise) = match command {
            "why" | "w" => {
                (last.clone().map(Review::of), "there is no answer or failure to explain; ask a query first")
            }
            "whynot" => (last_failed.clone().map(Review::NoAnswer), "no query has failed yet"),
            ";" => (None, "`;` asks for the next answer, and no query is waiting to give one"),
            "edit" => {
                (None, "ferz has no editor; change the file in your own, and then load it again with `make.`")
            }
            _ => (
                None,
                "ferz has no graphical tracer; use `trace.` here, or `ferz --explain GOAL --format html FILE`",
            ),
        };
        match review {
            Some(review) => Dialogue { review: Some(review), ..Dialogue::default() },
            None => Dialogue::remarking(Message::note(otherwise)),
        }
    }

    /// Has the next steps show the proof of the answer that has just been told, for as long as it
    /// [is explaining](Dialogue::is_explaining).
    pub fn explain_answer(&mut self, machine: &mut Machine, run: &Run) {
        self.review = machine.state::<Queries>().last.clone().map(Review::Answer);
        self.rehearsal = self.review.as_ref().map(|review| review.rehearsal(machine, run.granted));
    }

    pub fn is_explaining(&self, machine: &mut Machine) -> bool {
        self.rehearsal.is_some() || !machine.state::<Messages>().kept.is_empty()
    }

    /// Drops an answer that has been found and not yet told, and cuts the query.
    pub fn cut(&mut self, run: &mut Run) {
        self.outcome
            .take_if(|outcome| matches!(outcome, Report::Answer { .. } | Report::Solution | Report::Failed));
        (self.review, self.rehearsal) = (None, None);
        run.cut();
    }

    /// The next thing to tell, if it comes within `slice` inferences.
    pub fn step(&mut self, machine: &mut Machine, run: &mut Run, slice: u64) -> Report {
        let slice_end = machine.inferences().saturating_add(slice.max(1));
        loop {
            let message = machine.state::<Messages>().kept.pop_front().map(Report::Message);
            let waiting = message.or_else(|| trace::next_line(machine).map(Report::Traced));
            if let Some(report) = waiting.or_else(|| self.outcome.take()) {
                return report;
            }
            if self.rehearsal.is_some() || run.is_over() && self.review.is_some() {
                return self.rehearse(machine, run, slice);
            }
            if run.is_over() {
                return self.remarks.pop_front().map_or(Report::Done, Report::Message);
            }
            let left = slice_end.saturating_sub(machine.inferences());
            if left == 0 {
                return Report::Paused;
            }
            self.outcome = match run.step(machine, left) {
                Turn::Goal(step) => self.take(machine, run, step),
                Turn::CleanupError(thrown) => Some(self.raised(machine, run, thrown)),
                Turn::Over if matches!(self.purpose, Purpose::Command | Purpose::Solutions) => None,
                Turn::Over => {
                    self.remarks.extend(diagnostics::hints(machine));
                    None
                }
            };
        }
    }

    fn rehearse(&mut self, machine: &mut Machine, run: &mut Run, slice: u64) -> Report {
        let Some(review) = self.review.take() else { return Report::Paused };
        let mut rehearsal = self.rehearsal.take().unwrap_or_else(|| review.rehearsal(machine, run.granted));
        rehearsal.machine.set_slice_deadline(machine.slice_deadline());
        let Some(outcome) = rehearsal.step(slice) else {
            (self.review, self.rehearsal) = (Some(review), Some(rehearsal));
            return Report::Paused;
        };
        match review.verdict(&mut rehearsal.machine, outcome) {
            Verdict::Account(message) => return Report::Account(message),
            Verdict::Told { text, remark } => {
                machine
                    .streams
                    .output(StreamId::USER_OUTPUT)
                    .into_iter()
                    .for_each(|output| output.put_text_quietly(&text));
                machine.state::<Messages>().kept.extend(remark);
            }
            Verdict::NeedsRealRun(asked) => {
                let mut task = Task::asking(machine, asked.query);
                task.goal = machine.term("whynot", &[task.goal]);
                (*run, self.purpose) = (Run::new(task, Kept::All, run.granted), Purpose::WhyNot);
            }
        }
        Report::Paused
    }

    /// The running query, as far as it has come.
    fn asked(&self, machine: &mut Machine, answer: Option<String>) -> Option<Asked> {
        let queries = machine.state::<Queries>();
        let asked = Asked { query: queries.running.clone()?, answers: self.answers, answer };
        if self.purpose == Purpose::Question {
            queries.last = Some(asked.clone());
            queries.last_failed =
                asked.answer.is_none().then(|| asked.clone()).or(queries.last_failed.take());
        }
        Some(asked)
    }

    fn take(&mut self, machine: &mut Machine, run: &mut Run, step: Step) -> Option<Report> {
        match (step, self.purpose) {
            (Step::Paused, _) => machine.has_yielded().then_some(Report::Paused),
            (Step::Answer { .. }, Purpose::Solutions) => Some(Report::Solution),
            (Step::Answer { may_have_more }, Purpose::Question) => {
                Some(Report::Answer { text: self.answer(machine, run), may_have_more })
            }
            (Step::Answer { .. }, _) | (Step::NoMore, Purpose::WhyNot) => {
                run.cut();
                None
            }
            (Step::NoMore, Purpose::Question) if self.answers == 0 => {
                self.remarks.extend(self.asked(machine, None)?.query.futility(machine));
                Some(Report::Failed)
            }
            (Step::NoMore, _) => Some(Report::Failed),
            (Step::Error(thrown), _) => Some(self.raised(machine, run, thrown)),
            (Step::Stopped(Stop::Interrupt), _) => {
                let origin = machine.take_stop_origin();
                let message = diagnostics::stopped(machine, origin);
                self.plan_account(machine, run, &message);
                Some(self.ended_by(Report::Interrupted(message)))
            }
            (Step::Stopped(reason), _) => Some(self.ended_by(Report::Stopped(reason))),
        }
    }

    fn answer(&mut self, machine: &mut Machine, run: &Run) -> String {
        self.answers += 1;
        let text = answer::of_run(machine, run);
        if let Some(Asked { query, answers, .. }) = self.asked(machine, Some(text.clone()))
            && answers <= CHECKED_ANSWERS
            && self.remarks.is_empty()
        {
            let [values, _] = answer::parts(machine);
            let uncalculated = (answers == 1).then(|| query.uncalculated(machine, &values)).flatten();
            self.remarks.extend(uncalculated.or_else(|| query.near_list(machine, &values)));
        }
        text
    }

    fn plan_account(&mut self, machine: &mut Machine, run: &Run, message: &Message) {
        // A copy of a program that has filled the memory would fill it again.
        let is_worthwhile = !matches!(self.purpose, Purpose::WhyNot | Purpose::Solutions)
            && (message.severity == Severity::Error || run.inferences_spent() >= RUNAWAY_INFERENCES)
            && machine.database.bytes() + machine.atoms.bytes() < machine.budget().memory / 4;
        self.review = self
            .asked(machine, None)
            .filter(|_| is_worthwhile)
            .map(|asked| Review::Account(asked, message.clone()));
    }

    fn raised(&mut self, machine: &mut Machine, run: &Run, thrown: Thrown) -> Report {
        let message = describe(machine, &thrown, matches!(self.purpose, Purpose::Question | Purpose::WhyNot));
        if diagnostics::is_out_of_memory(machine, &thrown.ball) {
            self.plan_account(machine, run, &message);
        }
        self.ended_by(Report::Raised(thrown, message))
    }

    /// An error is the last word: no hint goes with it.
    fn ended_by(&mut self, error: Report) -> Report {
        self.remarks.clear();
        self.purpose = Purpose::Command;
        error
    }
}
