//! One query, from its goal to its last cleanup goal, a slice at a time.

use std::sync::Arc;
use std::time::Duration;

use smallvec::SmallVec;
use smol_str::SmolStr;

use super::reading::Queries;
use crate::diagnostics::checks::Query;
use crate::machine::{Budget, Machine, Step, Thrown};
use crate::stream::{Stream, StreamId};
use crate::term::{Atom, Attributes, Cell, Deadline, Stop, Tag, Terms, names};
use crate::{load, tabling, trace};

pub const HAS_VALUE: &str = "it has a value already";

/// What a query may spend, over all its slices. The host's time between them is free.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Allowance {
    pub inferences: Option<u64>,
    pub time: Option<Duration>,
    pub memory: Option<usize>,
}

impl Allowance {
    pub fn within(self, other: Allowance) -> Allowance {
        fn least<T: Ord>(one: Option<T>, other: Option<T>) -> Option<T> {
            one.into_iter().chain(other).min()
        }
        let (inferences, time) = (least(self.inferences, other.inferences), least(self.time, other.time));
        Allowance { inferences, time, memory: least(self.memory, other.memory) }
    }

    #[cfg(feature = "explain")]
    pub fn at_most(self, inferences: u64) -> Allowance {
        self.within(Allowance { inferences: Some(inferences), ..Allowance::default() })
    }
}

#[derive(Clone, Copy, Default)]
pub struct Spent {
    pub inferences: u64,
    pub time: Duration,
}

impl std::ops::AddAssign for Spent {
    fn add_assign(&mut self, more: Spent) {
        (self.inferences, self.time) = (self.inferences + more.inferences, self.time + more.time);
    }
}

/// The variables whose values an answer has. The machine's query term is then `Values-Goals`: those values,
/// and the constraints on them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kept {
    All,
    /// Those whose names do not start with `_`.
    Shown,
    /// There is no such term.
    Nothing,
}

/// A goal that has yet to start. Its cells stay where they are, as the machine does not run meanwhile.
pub struct Task {
    pub module: Atom,
    pub goal: Cell,
    names: Arc<[SmolStr]>,
    variables: SmallVec<[Cell; 4]>,
    /// A stream that is open for this task alone.
    stream: Option<StreamId>,
}

impl Task {
    pub fn new(goal: Cell) -> Task {
        Task { module: names::USER, goal, names: Arc::default(), variables: SmallVec::new(), stream: None }
    }

    pub fn with_variable(goal: Cell, name: &str, variable: Cell) -> Task {
        Task { names: [name.into()].into(), variables: [variable][..].into(), ..Task::new(goal) }
    }

    /// Puts a query on the heap, and keeps it for messages.
    pub fn asking(machine: &mut Machine, query: Query) -> Task {
        let module = machine.flags.syntax.module;
        machine.foresee_occurs_check(&query.term, false);
        let plain = load::without_dots(machine, module, &query.term, query.goal());
        let copy = machine.load_record(plain.as_ref().unwrap_or(&query.term));
        let variables = query.layout.names().map(|(_, cell)| copy.term(cell)).collect();
        let names = Arc::clone(&query.names);
        let goal = copy.term(plain.map_or(query.goal(), |plain| plain.root()));
        machine.state::<Queries>().running = Some(query);
        Task { module, goal, names, variables, stream: None }
    }

    /// Loads the program in `stream`, under `name`.
    pub fn loading(machine: &mut Machine, name: &str, stream: Stream) -> Task {
        let stream = machine.streams.add(stream);
        let handle = machine.compound(names::STREAM, &[Cell::count(stream.0)]);
        let option = machine.term("stream", &[handle]);
        let source = [names::USER.into(), machine.atom(name)];
        let args = [machine.compound(names::COLON, &source), machine.list(&[option])];
        Task { module: names::SYSTEM, stream: Some(stream), ..Task::new(machine.term("load_files", &args)) }
    }
}

#[derive(Default)]
enum Stage {
    Ready(Task, Kept),
    Running,
    /// It has been cut in the middle of a slice, perhaps inside a setup or a cleanup goal, which must end first.
    Stopping,
    /// It has had its last answer, or has been cut.
    Cut,
    CleaningUp,
    #[default]
    Over,
}

/// What came of a slice.
pub enum Turn {
    /// After any step but a pause or an answer that may have more, only cleanup goals are left.
    Goal(Step),
    /// A cleanup goal threw this. Nothing is left to run.
    CleanupError(Thrown),
    Over,
}

/// The default one is over.
#[derive(Default)]
pub struct Run {
    stage: Stage,
    pub allowance: Allowance,
    /// What that was at first: a stop leaves nothing of it.
    pub granted: Allowance,
    /// The names of the variables that are kept.
    pub names: Option<Arc<[SmolStr]>>,
    /// A host's answer is most often plain, so its constraints are looked for only once it is there. One that is
    /// neither true nor false is an error, since a host could take it for a true one.
    is_for_host: bool,
    pub spent: Spent,
    stream: Option<StreamId>,
}

impl Run {
    /// Only one that is over may be replaced.
    pub fn new(task: Task, kept: Kept, allowance: Allowance) -> Run {
        Run {
            stream: task.stream,
            is_for_host: kept == Kept::Shown,
            stage: Stage::Ready(task, kept),
            allowance,
            granted: allowance,
            ..Run::default()
        }
    }

    /// One with no goal, whose end tidies up after the host's own use of the machine.
    pub fn idle() -> Run {
        Run { stage: Stage::Cut, ..Run::default() }
    }

    pub fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Over)
    }

    /// One whose own `Run` has been lost, and which is only to be finished.
    pub fn abandoned(allowance: Allowance) -> Run {
        Run { stage: Stage::Stopping, allowance, ..Run::default() }
    }

    pub fn inferences_spent(&self) -> u64 {
        self.spent.inferences
    }

    /// What is left of its limits.
    pub fn left(&self) -> Allowance {
        let Allowance { inferences, time, memory } = self.granted;
        let inferences = inferences.map(|limit| limit.saturating_sub(self.spent.inferences));
        Allowance { inferences, time: time.map(|limit| limit.saturating_sub(self.spent.time)), memory }
    }

    pub fn is_ready(&self) -> bool {
        matches!(self.stage, Stage::Ready(..))
    }

    /// The cells that it keeps until its first step.
    pub fn task_cells(&mut self) -> impl Iterator<Item = &mut Cell> {
        let task = if let Stage::Ready(task, _) = &mut self.stage { Some(task) } else { None };
        task.into_iter().flat_map(|task| task.variables.iter_mut().chain([&mut task.goal]))
    }

    /// The place among the task's variables of one that may be given a value, or else why it may not.
    pub fn unbound(&self, machine: &Machine, name: &str) -> Result<usize, &'static str> {
        let Stage::Ready(task, _) = &self.stage else { return Err("the query has started") };
        let place =
            task.names.iter().position(|known| known == name).ok_or("the query has no such variable")?;
        machine.deref(task.variables[place]).is_var().then_some(place).ok_or(HAS_VALUE)
    }

    /// Gives such a variable its value.
    pub fn bind(&self, machine: &mut Machine, place: usize, value: Cell) {
        if let Stage::Ready(task, _) = &self.stage {
            // The value has only new variables, so this cannot fail.
            let _ = machine.unify(task.variables[place], value);
        }
    }

    /// Whether no name of the task's starts with `_`, so that an answer's values are in the places of its variables.
    pub fn shows_all(&self) -> bool {
        matches!(&self.stage, Stage::Ready(task, _) if !task.names.iter().any(|name| name.starts_with('_')))
    }

    /// Wants no more answers. The steps that follow run the cleanup goals.
    pub fn cut(&mut self) {
        match self.stage {
            Stage::Ready(..) => self.stage = Stage::Cut,
            Stage::Running => self.stage = Stage::Stopping,
            _ => {}
        }
    }

    /// Cuts, and runs the cleanup goals to their end.
    pub fn finish(&mut self, machine: &mut Machine) {
        self.cut();
        while !self.is_over() {
            self.step(machine, u64::MAX);
        }
    }

    /// Goes on for at most `slice` inferences.
    pub fn step(&mut self, machine: &mut Machine, slice: u64) -> Turn {
        match std::mem::replace(&mut self.stage, Stage::Running) {
            Stage::Ready(task, kept) => self.start(machine, task, kept),
            Stage::Running => {}
            Stage::Stopping if machine.is_shielded() => {
                let allowance = Allowance { inferences: Some(0), ..self.allowance };
                let is_over = !matches!(self.advance(machine, allowance, slice), Step::Paused);
                self.stage = if is_over { Stage::Cut } else { Stage::Stopping };
                return Turn::Goal(Step::Paused);
            }
            Stage::Stopping | Stage::Cut if machine.clean_up() => {
                // With nothing left of each limit, the cleanup goals have just what any shielded goal has.
                let Allowance { inferences, time, .. } = &mut self.allowance;
                (*inferences, *time) = (inferences.and(Some(0)), time.and(Some(Duration::ZERO)));
                return self.clean_up(machine, slice);
            }
            Stage::CleaningUp => return self.clean_up(machine, slice),
            Stage::Stopping | Stage::Cut => return self.end(machine),
            Stage::Over => {
                self.stage = Stage::Over;
                return Turn::Over;
            }
        }
        let mut step = self.advance(machine, self.allowance, slice);
        if self.is_for_host && matches!(step, Step::Answer { .. }) && has_constraints(machine) {
            let goal = machine.term("$take_constraints", &[machine.query_term()]);
            machine.extend_answer(goal);
            step = self.advance(machine, self.allowance, slice);
        }
        if self.is_for_host && matches!(step, Step::Answer { .. }) && machine.delays() != Cell::NIL {
            let ball = tabling::undefined_answer(machine).and_then(|fault| machine.ball_of(&fault, None));
            let ball = machine.record(ball.unwrap_or(Cell::NIL), Attributes::Drop);
            step = Step::Error(Thrown { ball, origin: None });
        }
        if let Step::Stopped(Stop::Interrupt) = step {
            self.allowance.time = Some(Duration::ZERO);
        }
        if !matches!(step, Step::Paused | Step::Answer { may_have_more: true }) {
            self.stage = Stage::Cut;
        }
        Turn::Goal(step)
    }

    fn start(&mut self, machine: &mut Machine, task: Task, kept: Kept) {
        let Task { module, mut goal, mut names, variables: mut values, .. } = task;
        // A front end's own goals, such as loading a file, are no part of a trace.
        if kept != Kept::Nothing || machine.state::<Queries>().running.is_some() {
            let named = names.iter().map(SmolStr::as_str).zip(values.iter().copied());
            goal = match trace::watch_query(machine, module, goal, named) {
                untraced if untraced == goal && load::expands_goals(machine) => {
                    machine.term("$call_expanded", &[goal])
                }
                watched => watched,
            };
        }
        if kept == Kept::Nothing {
            return machine.begin(module, goal, Cell::NIL);
        }
        if kept == Kept::Shown && names.iter().any(|name| name.starts_with('_')) {
            let mut each = names.iter();
            values.retain(|_| each.next().is_some_and(|name| !name.starts_with('_')));
            names = names.iter().filter(|name| !name.starts_with('_')).cloned().collect();
        }
        self.names = Some(names);
        if kept == Kept::Shown {
            let parts = [machine.list(&values), Cell::NIL];
            let result = machine.compound(names::MINUS, &parts);
            return machine.begin(module, goal, result);
        }
        let args =
            [machine.compound(names::COLON, &[module.into(), goal]), machine.list(&values), machine.var()];
        let portrays = super::answer::options(machine).1;
        let goal = machine.term(if portrays { "$portrayed_answer" } else { "$answer" }, &args);
        machine.begin(names::SYSTEM, goal, args[2]);
    }

    fn advance(&mut self, machine: &mut Machine, allowance: Allowance, slice: u64) -> Step {
        let Allowance { inferences, time, memory } = allowance;
        let now = |machine: &Machine| time.and_then(|_| machine.door.host.clock()).unwrap_or_default();
        let (first_inference, started) = (machine.inferences(), now(machine));
        let deadline = Deadline {
            time: time.map(|limit| started.saturating_add(limit.saturating_sub(self.spent.time))),
            inference: inferences
                .map(|limit| (first_inference - self.spent.inferences).saturating_add(limit)),
        };
        machine.set_budget(Budget { memory: memory.unwrap_or(Budget::default().memory), deadline });
        let step = machine.advance(slice);
        self.spent.inferences += machine.inferences() - first_inference;
        self.spent.time += now(machine).saturating_sub(started);
        step
    }

    fn clean_up(&mut self, machine: &mut Machine, slice: u64) -> Turn {
        self.stage = Stage::CleaningUp;
        match self.advance(machine, self.allowance, slice) {
            Step::Paused => Turn::Goal(Step::Paused),
            Step::Error(thrown) => {
                self.end(machine);
                Turn::CleanupError(thrown)
            }
            _ => self.end(machine),
        }
    }

    fn end(&mut self, machine: &mut Machine) -> Turn {
        // What the host does before the next query is under no limit.
        machine.set_budget(Budget { deadline: Deadline::default(), ..machine.budget() });
        machine.end();
        self.stream.take().map(|stream| machine.streams.remove(stream));
        self.stage = Stage::Over;
        Turn::Over
    }
}

fn has_constraints(machine: &Machine) -> bool {
    let mut may_have = false;
    let values = machine.arg(machine.query_term(), 0);
    machine.walk_list(values, |value| may_have |= value.is_compound() || value.is(Tag::Attributed));
    may_have && machine.any_subterm(values, |term| term.is(Tag::Attributed))
}
