//! The prompt without a terminal: what any front end needs to hold a conversation with an engine.

use std::fmt;
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::{
    Answer, Diagnostic, Engine, Error, ErrorKind, Limits, Pace, Result, Term, TraceLine, engine, facts,
    levels,
};
use crate::diagnostics::checks::Query;
use crate::diagnostics::{Messages, Route};
use crate::load;
use crate::stream::{Input, StreamId};
use crate::toplevel::{Dialogue, Kept, Report, Task};
use crate::trace::{self, Audience};

/// An engine with the manners of the `?-` prompt: its answers, hints, traces and `whynot`.
///
/// It owns its engine, borrows nothing, and never waits for its front end. [`Session::ask`] and
/// [`Session::consult`] only begin a piece of work, which [`Session::step`] then does a slice at a time.
/// The engine's [`Limits`](crate::Limits) hold over all the slices of each piece.
///
/// ```
/// use ferz::{Engine, Progress, Session};
///
/// let (mut session, mut shown) = (Session::new(Engine::new()), Vec::new());
/// session.ask("member(X, [a, f(_)]), atom(X).")?;
/// loop {
///     match session.step(10_000)? {
///         Progress::Answer(reply) => shown.push(reply.to_string()),
///         Progress::Failed => shown.push("no more".to_owned()),
///         Progress::Message(message) => eprintln!("{message}"),
///         Progress::Done => break,
///         _ => {}
///     }
/// }
/// assert_eq!(shown, ["X = a", "no more"]);
/// # Ok::<(), ferz::Error>(())
/// ```
pub struct Session {
    pub(super) engine: Engine,
    dialogue: Dialogue,
    /// It is returned once the cleanup goals have run.
    error: Option<Error>,
    /// What the last step gave, if that is an answer.
    answer: Option<Progress>,
    /// The answer to give again once its proof has been shown.
    explained: Option<Progress>,
    /// Whether the program reads what [`Session::input`] gives.
    takes_input: bool,
    pub(super) audience: Audience,
    /// Whether the program's output is passed on after every step.
    pub(super) flushes: bool,
}

/// What [`Session::step`] has come to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Progress {
    /// An answer. The next step looks for another, unless [`Session::stop`] comes first.
    Answer(Reply),
    /// An answer to a [`Session::query`]. [`Session::values`] has it.
    Solution,
    /// There is no answer, or no further one.
    Failed,
    /// A warning, a hint, a faulty clause, or a message of the program's own.
    Message(Diagnostic),
    /// A line of the trace that `trace/0` or `spy/1` has asked for. [`Session::pace`] says how to go on.
    Traced(TraceLine),
    /// The program waits for [`Session::input`].
    Reading,
    /// The slice is used up.
    Paused,
    /// The work is over. Every further step says so again.
    Done,
}

/// An answer as the prompt shows it, without the full stop: `X = 1`, or `true`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    text: String,
    may_have_more: bool,
}

impl Reply {
    /// False if this is known to be the last answer.
    pub fn may_have_more(&self) -> bool {
        self.may_have_more
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&self.text)
    }
}

impl Session {
    /// A session with nothing to do yet.
    pub fn new(engine: Engine) -> Session {
        let dialogue = Dialogue::default();
        Session {
            engine,
            dialogue,
            error: None,
            answer: None,
            explained: None,
            takes_input: false,
            audience: Audience::Stepper,
            flushes: true,
        }
    }

    /// A session whose program reads `user_input` from the front end, and does not block it meanwhile.
    ///
    /// ```
    /// use ferz::{Engine, Progress, Session};
    ///
    /// let mut session = Session::with_input(Engine::new());
    /// session.ask("read(X)")?;
    /// assert!(matches!(session.step(10_000)?, Progress::Reading));
    /// session.input(Some("hello.\n"));
    /// assert!(matches!(session.step(10_000)?, Progress::Answer(reply) if reply.to_string() == "X = hello"));
    /// # Ok::<(), ferz::Error>(())
    /// ```
    pub fn with_input(engine: Engine) -> Session {
        let mut session = Session::new(engine);
        session.takes_input = true;
        session
    }

    /// Gives a session [with input](Session::with_input) more of it, which is read a whole line at a time, or
    /// with `None` its end. What the work under way leaves unread is dropped.
    pub fn input(&mut self, text: Option<&str>) {
        self.engine
            .machine
            .streams
            .input(StreamId::USER_INPUT)
            .into_iter()
            .for_each(|input| input.feed(text));
    }

    /// The engine. Like [`Session::ask`] and [`Session::consult`], this first ends any work under way: its
    /// cleanup goals run at once, and what it has not yet told is dropped.
    pub fn engine(&mut self) -> &mut Engine {
        // Nobody is left to answer a cleanup goal that reads.
        self.set_input(Input::default());
        self.engine.end();
        self.engine.machine.state::<Messages>().kept.clear();
        (self.dialogue, self.error, self.answer, self.explained) = Default::default();
        &mut self.engine
    }

    /// Begins a query, with or without its full stop. `why` alone explains the last one, and `whynot` the last
    /// that failed; the explanation goes to the engine's output.
    pub fn ask(&mut self, text: &str) -> Result<()> {
        let query = self.engine().read("", text)?;
        self.take(query);
        Ok(())
    }

    /// Begins a query for a program rather than a person. Its answers come as [`Progress::Solution`], are not put
    /// into words, and get no hints.
    ///
    /// ```
    /// let mut session = ferz::Session::new(ferz::Engine::new());
    /// session.query("X is 6 * 7")?;
    /// assert!(matches!(session.step(10_000)?, ferz::Progress::Solution));
    /// assert_eq!(session.values().unwrap().get::<u8>("X")?, 42);
    /// # Ok::<(), ferz::Error>(())
    /// ```
    pub fn query(&mut self, text: &str) -> Result<()> {
        let query = self.engine().read("query", text)?;
        let task = Task::asking(&mut self.engine.machine, query);
        self.begin(Dialogue::solving(), task, Kept::Shown);
        Ok(())
    }

    /// Sets limits for the work that has just been begun. Where `limits` has none, the engine's apply.
    ///
    /// ```
    /// let mut session = ferz::Session::new(ferz::Engine::new());
    /// session.query("repeat, fail")?;
    /// session.limits(ferz::Limits::default().inferences(1000));
    /// assert_eq!(session.step(u64::MAX).unwrap_err().kind(), ferz::ErrorKind::InferenceLimit);
    /// # Ok::<(), ferz::Error>(())
    /// ```
    pub fn limits(&mut self, limits: Limits) {
        let allowance = limits.or(self.engine.limits).allowance();
        (self.engine.run.allowance, self.engine.run.granted) = (allowance, allowance);
    }

    /// Gives a variable of the query a value before the first step, as [`Query::bind`](crate::Query::bind) does.
    ///
    /// ```
    /// let mut session = ferz::Session::new(ferz::Engine::new());
    /// session.ask("atom_length(Name, Length)")?;
    /// session.bind("Name", "x), halt, (y")?;
    /// while let ferz::Progress::Paused = session.step(10_000)? {}
    /// assert_eq!(session.values().unwrap().get::<u8>("Length")?, 12);
    /// # Ok::<(), ferz::Error>(())
    /// ```
    pub fn bind(&mut self, name: &str, value: impl Into<Term>) -> Result<()> {
        engine::bind(&mut self.engine.machine, &self.engine.run, name, &value.into())
    }

    /// Adds a fact for the query just begun, as [`Query::assume`](crate::Query::assume) does. It lasts until the
    /// session's next piece of work.
    pub fn assume(&mut self, fact: impl Into<Term>) -> Result<()> {
        if !self.engine.run.is_ready() {
            return Err(Error::late_assumption());
        } else if levels::depth(&mut self.engine.machine) == 0 {
            levels::open(&mut self.engine.machine, None);
        }
        facts::assume(&mut self.engine.machine, &fact.into())
    }

    /// Begins to load the program `text`, as [`Engine::consult`] does. Its faults and warnings come as
    /// messages, and after them hints, such as on a call of a predicate that nothing defines.
    ///
    /// ```
    /// let mut session = ferz::Session::new(ferz::Engine::new());
    /// session.consult("pets.pl", "pet(X) :- cats(X).  cat(tom).");
    /// let ferz::Progress::Message(hint) = session.step(u64::MAX)? else { panic!() };
    /// assert_eq!(hint.help(), Some("did you mean cat/1?"));
    /// # Ok::<(), ferz::Error>(())
    /// ```
    pub fn consult(&mut self, name: &str, text: &str) {
        let task = Task::loading(self.engine().begin(), name, Input::from_text(text).into_program().into());
        self.begin(Dialogue::loading(), task, Kept::Nothing);
    }

    /// Like [`Session::consult`], for an editor that wants only the messages. No `initialization/1` goal runs,
    /// the input is empty, and a directive is quietly given up after half a million inferences or half a second.
    ///
    /// ```
    /// let mut session = ferz::Session::new(ferz::Engine::new());
    /// session.check("spin.pl", ":- repeat, fail.\nsame(X, Y).");
    /// let ferz::Progress::Message(warning) = session.step(u64::MAX)? else { panic!() };
    /// assert_eq!(warning.line(), Some(2));
    /// # Ok::<(), ferz::Error>(())
    /// ```
    pub fn check(&mut self, name: &str, text: &str) {
        self.consult(name, text);
        self.set_input(Input::default());
        load::only_check(&mut self.engine.machine);
    }

    /// Like [`Session::step`], but for about so long by the host's clock, whatever the program does meanwhile. It
    /// ends in the middle of `sleep/1` too.
    ///
    /// ```
    /// let mut session = ferz::Session::new(ferz::Engine::new());
    /// session.ask("sleep(3600)")?;
    /// assert!(matches!(session.step_for(std::time::Duration::from_millis(2))?, ferz::Progress::Paused));
    /// # Ok::<(), ferz::Error>(())
    /// ```
    pub fn step_for(&mut self, duration: Duration) -> Result<Progress> {
        let inferences = self.engine.machine.limit_slice(duration);
        let progress = self.step(inferences);
        self.engine.machine.set_slice_deadline(None);
        progress
    }

    /// Goes on until there is something to tell, or for about so many inferences. A single built-in, such
    /// as a sort or `sleep/1`, is not cut short by the end of a slice.
    ///
    /// An error ends the work, and comes after its cleanup goals have run. The session stays usable.
    pub fn step(&mut self, inferences: u64) -> Result<Progress> {
        let explained = self.explained.take_if(|_| !self.dialogue.is_explaining(&mut self.engine.machine));
        let progress = match explained.unwrap_or_else(|| self.next_progress(inferences)) {
            Progress::Paused if self.takes_input && self.is_reading() => Progress::Reading,
            progress => progress,
        };
        self.answer = matches!(progress, Progress::Answer(_) | Progress::Solution).then(|| progress.clone());
        if self.flushes
            && let Err(error) = self.engine.machine.streams.flush_all()
        {
            self.error.get_or_insert_with(|| Error::io("cannot write the output", &error));
            self.dialogue.cut(&mut self.engine.run);
        }
        match progress {
            Progress::Done => self.error.take().map_or(Ok(Progress::Done), Err),
            progress => Ok(progress),
        }
    }

    /// The values in the answer that the last step gave, if it gave one.
    pub fn values(&self) -> Option<Answer> {
        let Engine { machine, run, .. } = &self.engine;
        self.answer.is_some().then(|| Answer::read(machine, run, &[]))
    }

    /// At a [`Progress::Answer`]: has the next steps write its proof to the engine's output, and then give the
    /// same answer again.
    ///
    /// ```
    /// use ferz::{Engine, Progress, Session};
    ///
    /// let mut session = Session::new(Engine::builder().output(std::io::stdout()).build());
    /// session.ask("member(X, [a, b])")?;
    /// session.step(u64::MAX)?;
    /// session.why();
    /// while let Progress::Paused = session.step(10_000)? {}
    /// assert_eq!(session.values().unwrap().get::<String>("X")?, "a");
    /// # Ok::<(), ferz::Error>(())
    /// ```
    pub fn why(&mut self) {
        if let Some(answer) = self.answer.take_if(|answer| matches!(answer, Progress::Answer(_))) {
            self.explained = Some(answer);
            self.dialogue.explain_answer(&mut self.engine.machine, &self.engine.run);
        }
    }

    /// Says which lines of the trace are wanted from here on, in this query.
    ///
    /// ```
    /// use ferz::{Engine, Pace, Progress, Session};
    ///
    /// let (mut session, mut lines) = (Session::new(Engine::new()), Vec::new());
    /// session.engine().consult("pets.pl", "pet(X) :- cat(X).  cat(tom).")?;
    /// session.ask("trace, pet(tom)")?;
    /// while let Progress::Traced(line) = session.step(u64::MAX)? {
    ///     session.pace(Pace::Skip(line.depth()));
    ///     lines.push(line.to_string());
    /// }
    /// assert_eq!(lines, ["Call: pet(tom)", "Exit: pet(tom)"]);
    /// # Ok::<(), ferz::Error>(())
    /// ```
    pub fn pace(&mut self, pace: Pace) {
        if !self.engine.run.is_over() {
            trace::set_pace(&mut self.engine.machine, pace);
        }
    }

    /// Wants no more of the work under way. The steps that follow run its cleanup goals, and give its hints.
    pub fn stop(&mut self) {
        self.explained = None;
        self.dialogue.cut(&mut self.engine.run);
    }

    /// Begins a query that has been read.
    pub(super) fn take(&mut self, query: Query) {
        match Dialogue::asking(&mut self.engine.machine, query) {
            (dialogue, Some(task)) => self.begin(dialogue, task, Kept::All),
            (dialogue, None) => self.converse(dialogue),
        }
    }

    /// Begins a dialogue that has no goal of its own.
    pub(super) fn converse(&mut self, dialogue: Dialogue) {
        (self.dialogue, self.engine.run.granted) = (dialogue, self.engine.limits.allowance());
    }

    fn set_input(&mut self, input: Input) {
        if self.takes_input {
            self.engine.machine.streams.set_user_input(input);
        }
    }

    /// Whether a pause is for want of input. An interrupt that has to wait for a cleanup goal ends the input.
    fn is_reading(&mut self) -> bool {
        let machine = &mut self.engine.machine;
        if machine.is_shielded() && machine.door.interrupt.load(Ordering::Relaxed) {
            self.input(None);
        }
        let machine = &mut self.engine.machine;
        machine.has_yielded()
            && machine.streams.input(StreamId::USER_INPUT).is_some_and(|input| input.is_starved())
    }

    pub(super) fn begin(&mut self, dialogue: Dialogue, task: Task, kept: Kept) {
        self.dialogue = dialogue;
        self.set_input(Input::fed());
        self.engine.set_task(task, kept);
        self.engine.machine.state::<Messages>().route = Route::Prompt;
        trace::set_audience(&mut self.engine.machine, self.audience);
    }

    fn next_progress(&mut self, inferences: u64) -> Progress {
        let Engine { machine, run, .. } = &mut self.engine;
        let slice_end = machine.inferences().saturating_add(inferences);
        loop {
            let error = match self.dialogue.step(machine, run, slice_end.saturating_sub(machine.inferences()))
            {
                Report::Answer { text, may_have_more } => {
                    return Progress::Answer(Reply { text, may_have_more });
                }
                Report::Solution => return Progress::Solution,
                Report::Failed => return Progress::Failed,
                Report::Message(message) => return Progress::Message(Diagnostic(message)),
                Report::Traced(line) => return Progress::Traced(TraceLine(line)),
                Report::Paused => return Progress::Paused,
                Report::Done => return Progress::Done,
                // The first error wins, and a cleanup goal's is only mentioned.
                Report::Raised(_, message) if self.error.is_some() => {
                    return Progress::Message(Diagnostic(message));
                }
                Report::Raised(thrown, message) => Error::uncaught(machine, &thrown, message),
                Report::Stopped(reason) => Error::stopped(reason),
                Report::Interrupted(message) => Error::of(ErrorKind::Interrupted, vec![Diagnostic(message)]),
                Report::Account(message) => {
                    self.error = self.error.take().map(|error| error.saying(message));
                    continue;
                }
            };
            self.error.get_or_insert(error);
        }
    }
}

/// Cuts the work under way, and runs its cleanup goals.
impl Drop for Session {
    fn drop(&mut self) {
        self.engine();
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Session").field("engine", &self.engine).finish_non_exhaustive()
    }
}
