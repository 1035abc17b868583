//! From the tracer's events to what happened on the board. Nothing here knows how queens attack.
//!
//! The three lists are the last three arguments of `place_queen/4`. A clause of that which does not call it
//! again is one that claims a square. Every call sees the tails of three whole lists.

use super::memory::Memory;
use super::story::{Answer, Happening, Refusal, Step, Story, Value};
use crate::api::Engine;
use crate::diagnostics;
use crate::machine::{Machine, State, Step as Progress};
use crate::term::{Cell, Fault, Functor, Stop, Terms, names};
use crate::toplevel::{Allowance, Kept, Run, Task, Turn};
use crate::trace::search::{self, Passage};
use crate::trace::{self, Event, Kind, Pace};

/// How many queens may be placed, refused and taken back.
const MAX_EVENTS: usize = 200_000;
/// On any larger board, the search for a first solution has far more events than that.
const MAX_SIZE: usize = 64;
/// A program that spends more than this is going round in circles.
const MAX_INFERENCES: u64 = 300 * MAX_EVENTS as u64;
const USUAL_MEMORY: usize = 256 << 20;

/// A queen on the board, or one whose claiming clause is running.
struct Claim {
    /// That of her goal.
    number: usize,
    /// Her square, and the lists without her.
    square: Step,
    /// Where the cut is that has taken her other squares away.
    cut: Option<Option<Passage>>,
}

/// The first goal to fail since any succeeded.
struct Failure {
    goal: String,
    passage: Option<Passage>,
    /// For each list, whether the queen who is claiming a square has its cell.
    passed: [bool; 3],
}

struct Recorder {
    story: Story,
    events: usize,
    /// The goals of `place_queen/4` on the present branch: each one's number, and its square when it was called.
    goals: Vec<(usize, Step)>,
    standing: Vec<Claim>,
    claiming: Option<Claim>,
    failure: Option<Failure>,
    problem: Option<String>,
}

impl Default for Recorder {
    fn default() -> Recorder {
        let (events, goals, standing, claiming, failure, problem) = Default::default();
        Recorder { story: Story::new(0), events, goals, standing, claiming, failure, problem }
    }
}

impl State for Recorder {
    fn is_per_query() -> bool {
        true
    }

    fn fork(&self) -> Recorder {
        Recorder::default()
    }
}

fn too_long(size: usize) -> String {
    format!(
        "the story of {size} queens has more than 200,000 events; choose a smaller N (4 to 8 teach best), \
         leave out --all, or use `ferz queens solve {size}` for the answer alone"
    )
}

/// Runs `queens/2` on an engine that has loaded `file`, and is idle. An error says why there is no story.
pub fn record(engine: &mut Engine, file: &str, size: usize, all: bool) -> Result<Story, String> {
    let (machine, allowance) = (&mut *engine.machine, engine.limits.allowance().at_most(MAX_INFERENCES));
    check_program(machine, file)?;
    if size > MAX_SIZE {
        return Err(too_long(size));
    }
    *machine.state::<Recorder>() = Recorder { story: Story::new(size), ..Recorder::default() };
    trace::observe(machine, observe);
    let queens = machine.var();
    let task = Task::with_variable(machine.term("queens", &[Cell::count(size), queens]), "Queens", queens);
    let mut run =
        Run::new(task, Kept::All, Allowance { memory: allowance.memory.or(Some(USUAL_MEMORY)), ..allowance });
    let story = follow(machine, &mut run, all);
    run.finish(machine);
    story
}

fn follow(machine: &mut Machine, run: &mut Run, all: bool) -> Result<Story, String> {
    loop {
        let progress = match run.step(machine, u64::MAX) {
            Turn::Goal(Progress::Paused) => continue,
            Turn::Goal(progress) => progress,
            Turn::CleanupError(thrown) => Progress::Error(thrown),
            Turn::Over => Progress::NoMore,
        };
        let mut recorder = std::mem::take(machine.state::<Recorder>());
        match progress {
            Progress::Answer { .. } => recorder.answer(machine)?,
            Progress::NoMore => {
                recorder.take_back_to(0);
                recorder.story.is_whole = true;
            }
            Progress::Error(thrown) => return Err(diagnostics::describe(machine, &thrown).to_string()),
            _ => {
                let stopped = "the program halted, or ran on and on without placing a queen";
                return Err(recorder.problem.unwrap_or(stopped.to_owned()));
            }
        }
        recorder.check_length()?;
        if recorder.story.is_whole || !all {
            recorder.story.cast_roles();
            return Ok(recorder.story);
        }
        *machine.state::<Recorder>() = recorder;
    }
}

fn observe(machine: &mut Machine, event: &Event) -> Result<Pace, Fault> {
    machine.with_state(|machine, recorder: &mut Recorder| {
        recorder.problem = recorder.hear(machine, event).and_then(|()| recorder.check_length()).err();
        if recorder.problem.is_some() { Err(Fault::stop(Stop::Inferences)) } else { Ok(Pace::Step) }
    })
}

impl Recorder {
    fn check_length(&self) -> Result<(), String> {
        let fits = self.events <= MAX_EVENTS && self.story.steps.len() <= 4 * MAX_EVENTS;
        if fits { Ok(()) } else { Err(too_long(self.story.size)) }
    }

    fn tell(&mut self, happening: Happening, step: Step) {
        use Happening::{Clash, Place, Solution, Undo};
        self.events += usize::from(matches!(happening, Place | Undo | Clash(_) | Solution(_)));
        self.story.steps.push(Step { happening, ..step });
    }

    fn last_step(&self) -> Step {
        self.story.steps.last().cloned().unwrap_or_default()
    }

    /// The same step, with the lists as they are now.
    fn refreshed(&mut self, machine: &mut Machine, step: Step) -> Step {
        let (built, bindings) = Memory::of(machine).read(machine);
        Step { built, bindings: self.story.bindings.insert_full(bindings).0, ..step }
    }

    fn square_of_goal(&self, number: usize) -> Option<&Step> {
        Some(&self.goals[self.goals.binary_search_by_key(&number, |goal| goal.0).ok()?].1)
    }

    fn hear(&mut self, machine: &mut Machine, event: &Event) -> Result<(), String> {
        self.take_back_to(Memory::of(machine).standing(machine));
        let is_over =
            |claim: &mut Claim| claim.number == event.number && !matches!(event.kind, Kind::Cut { .. });
        if let Some(claim) = self.claiming.take_if(is_over) {
            match event.kind {
                Kind::Exit { .. } => self.place(machine, claim),
                _ => self.refuse_by_body(claim.square),
            }
        }
        match event.kind {
            Kind::Call { .. } => self.call(machine, event),
            Kind::Match { .. } | Kind::Mismatch { .. } => return self.try_clause(machine, event),
            Kind::Cut { clauses, goals } if clauses.is_some() || !goals.is_empty() => {
                self.cut(machine, event)
            }
            Kind::Exit { .. } => self.failure = None,
            Kind::Fail if self.failure.is_none() && (self.claiming.is_some() || self.has_just_placed()) => {
                self.failure = search::failed_goal(machine, event).map(|goal| Failure {
                    goal,
                    passage: self.story.listing.site(machine, event),
                    passed: self.claiming.as_ref().map_or([false; 3], |claim| passed(machine, &claim.square)),
                });
            }
            _ => {}
        }
        Ok(())
    }

    fn has_just_placed(&self) -> bool {
        let happening = self.story.steps.last().map(|step| &step.happening);
        matches!(happening, Some(Happening::Place | Happening::Cut(_) | Happening::Slide))
    }

    fn call(&mut self, machine: &mut Machine, event: &Event) {
        self.goals.truncate(self.goals.partition_point(|goal| goal.0 < event.number));
        let is_at_square = machine.functor(event.goal) == Some(place_queen(machine));
        let Some(square) = is_at_square.then(|| self.square(machine, event.goal)).flatten() else { return };
        if let Some(&Step { cells, .. }) = self.square_of_goal(event.parent) {
            let passage = self.story.listing.site(machine, event).map(|call| Passage::whole(call.clause));
            self.tell(Happening::Move(cells), Step { passage, ..square.clone() });
        }
        self.goals.push((event.number, square));
    }

    fn try_clause(&mut self, machine: &mut Machine, event: &Event) -> Result<(), String> {
        let (attempt, clash) = match event.kind {
            Kind::Match { attempt, .. } => (attempt, None),
            Kind::Mismatch { attempt, clash } => (attempt, Some(clash)),
            _ => return Ok(()),
        };
        let (record, place_queen) = (&attempt.clause.term, place_queen(machine));
        let passage = Some(Passage::whole(self.story.listing.add(machine, &attempt.clause)));
        let mut inner_call = None;
        record.any_subterm(attempt.clause.parts()[1], |goal| {
            inner_call = Some(goal).filter(|&goal| record.functor(goal) == Some(place_queen));
            inner_call.is_some()
        });
        let size = self.story.size;
        match (attempt.clause.functor() == place_queen, inner_call) {
            (true, None) if machine.arg(event.goal, 1) != Cell::NIL => {
                let square = self.square_of_goal(event.number).filter(|square| square.column <= size);
                let square = square.cloned().ok_or_else(|| {
                    format!(
                        "place_queen/4 has left the board: its first argument must be a row from 1 to {size}, \
                         and its second a tail of one list of {size} columns"
                    )
                })?;
                let Some(argument) = clash.map(|clash| clash.argument) else {
                    let square = Step { passage, ..square };
                    (self.claiming, self.failure) =
                        (Some(Claim { number: event.number, square, cut: None }), None);
                    return Ok(());
                };
                let rival = argument.checked_sub(1).and_then(|list| self.rival(&square, list));
                let refusal =
                    Refusal { rival, passed: passed(machine, &square), argument: Some(argument), goal: None };
                let passage = Some(self.story.listing.argument(machine, &attempt.clause, argument));
                self.tell(Happening::Clash(refusal), Step { passage, ..square });
            }
            // The goal may not be complete yet, and then there is nothing to show.
            (false, Some(call)) if clash.is_none() => {
                if let Some(row) =
                    self.square(machine, attempt.on_heap(call)).filter(|row| row.column <= size)
                {
                    self.tell(Happening::Slide, Step { passage, ..row });
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// The list and the other queen, if one holds that list's cell of a square.
    fn rival(&self, square: &Step, list: usize) -> Option<(usize, usize)> {
        match self.story.holder(square, list)? {
            &Value::Queen(by) if by != square.queen => Some((list, by)),
            _ => None,
        }
    }

    fn place(&mut self, machine: &mut Machine, claim: Claim) {
        let step = self.refreshed(machine, claim.square.clone());
        self.tell(Happening::Place, step.clone());
        if let Some(passage) = claim.cut.clone() {
            self.tell(Happening::Cut(vec![step.queen]), Step { passage, ..step });
        }
        self.standing.push(claim);
        Memory::of(machine).set_standing(machine, self.standing.len());
    }

    fn refuse_by_body(&mut self, square: Step) {
        let mut refusal =
            Refusal { rival: (0..3).find_map(|list| self.rival(&square, list)), ..Refusal::default() };
        let mut passage = square.passage.clone();
        if let Some(failure) = self.failure.take() {
            (refusal.goal, refusal.passed) = (Some(failure.goal), failure.passed);
            passage = failure.passage.or(passage);
        }
        self.tell(Happening::Clash(refusal), Step { passage, ..square });
    }

    /// A cut that drops any choice drops all those of the goals inside its own.
    fn cut(&mut self, machine: &mut Machine, event: &Event) {
        let (passage, mut queens) = (self.story.listing.site(machine, event), Vec::new());
        if let Some(claim) = self.claiming.as_mut().filter(|claim| claim.number == event.number) {
            claim.cut = Some(passage.clone());
        }
        for claim in
            self.standing.iter_mut().filter(|claim| claim.number >= event.number && claim.cut.is_none())
        {
            claim.cut = Some(passage.clone());
            queens.push(claim.square.queen);
        }
        if !queens.is_empty() {
            self.tell(Happening::Cut(queens), Step { passage, ..self.last_step() });
        }
    }

    fn take_back_to(&mut self, count: usize) {
        if count >= self.standing.len() {
            return;
        }
        if let Some(Failure { goal, passage, .. }) = self.failure.take().filter(|_| self.has_just_placed()) {
            self.tell(Happening::Reject(goal), Step { passage, ..self.last_step() });
        }
        for claim in self.standing.split_off(count).into_iter().rev() {
            self.tell(Happening::Undo, claim.square);
        }
    }

    fn answer(&mut self, machine: &mut Machine) -> Result<(), String> {
        self.take_back_to(Memory::of(machine).standing(machine));
        let values = machine.as_cons(machine.arg(machine.query_term(), 0));
        let rows = values.and_then(|[queens, _]| machine.expect_list(queens).ok());
        let row =
            |&row: &Cell| if row.is_var() { Some(None) } else { machine.expect_count(row).ok().map(Some) };
        let Some(rows) = rows.and_then(|rows| rows.iter().map(row).collect()) else {
            return Err("queens/2 succeeded, but its second argument is not a list of row numbers".into());
        };
        let board: Vec<_> =
            self.standing.iter().map(|claim| (claim.square.queen, claim.square.column)).collect();
        let step = self.refreshed(machine, Step { passage: None, ..self.last_step() });
        self.tell(Happening::Solution(Answer::judge(self.story.size, rows, &board)), step);
        Ok(())
    }

    /// The square that a goal of `place_queen/4` is at, if it is on the board or just past the last column.
    fn square(&mut self, machine: &mut Machine, goal: Cell) -> Option<Step> {
        let (memory, size) = (Memory::of(machine), self.story.size);
        let cells = std::array::from_fn(|list| memory.locate(machine, list, machine.arg(goal, list + 1)));
        let queen =
            usize::try_from(machine.arg(goal, 0).as_int()?).ok().filter(|row| (1..=size).contains(row))?;
        let column = usize::try_from(cells[0]?).ok().filter(|&before| before <= size)? + 1;
        Some(self.refreshed(machine, Step { queen, column, cells, ..Step::default() }))
    }
}

/// For each list, whether its cell of a square has that square's queen in it now.
fn passed(machine: &mut Machine, square: &Step) -> [bool; 3] {
    let (_, bindings) = Memory::of(machine).read(machine);
    let holder = |list: usize| bindings.get(list, square.cells[list]?);
    std::array::from_fn(|list| holder(list) == Some(&Value::Queen(square.queen)))
}

fn place_queen(machine: &mut Machine) -> Functor {
    Functor::new(machine.atoms.intern("place_queen"), 4)
}

fn check_program(machine: &mut Machine, file: &str) -> Result<(), String> {
    let queens = Functor::new(machine.atoms.intern("queens"), 2);
    let needed = [
        (
            place_queen(machine),
            "place_queen/4: the story is told from the calls of place_queen(Row, Columns, Ups, Downs)",
        ),
        (queens, "queens/2: the story starts with the goal queens(N, Columns)"),
    ];
    match needed.iter().find(|(functor, _)| machine.database.meaning(names::USER, *functor).is_none()) {
        Some((_, missing)) => Err(format!("{file} does not define {missing}")),
        None => Ok(()),
    }
}
