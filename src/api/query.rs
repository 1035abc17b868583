//! A query: an iterator that runs the machine from one answer to the next.

use std::fmt;
use std::io::{self, Write};
use std::ops::{Deref, DerefMut};
use std::task::Poll;
use std::time::Duration;

use smallvec::SmallVec;

use super::levels::{self, Level, Levels};
use super::term::Node;
use super::transfer::Naming;
use super::{Answer, Engine, Error, ErrorKind, Event, Limits, Result, Term, engine, facts};
use crate::machine::{Machine, Step};
use crate::stream::{Output, StreamId};
use crate::term::{Cell, Stop};
use crate::toplevel::{self, Allowance, HAS_VALUE, Kept, Run, Task, Turn};
use crate::trace::{self, Audience};

/// How long output may wait before it is passed to a borrowed writer.
const INFERENCES_PER_DELIVERY: u64 = 2048;
const FEW_GIVEN: usize = 3;

/// The answers to a query, each found when it is asked for. An error is the last item.
///
/// Dropping it cuts the query and runs its cleanup goals. If it is leaked, that happens at the engine's
/// next use.
///
/// ```
/// let mut engine = ferz::Engine::new();
/// let query = engine.query("between(1, inf, N), N mod Step =:= 0")?.bind("Step", 7)?;
/// let multiples = query.take(3).map(|answer| answer?.get("N"));
/// assert_eq!(multiples.collect::<ferz::Result<Vec<u32>>>()?, [7, 14, 21]);
/// # Ok::<(), ferz::Error>(())
/// ```
#[must_use = "a query runs only when it is asked for an answer"]
pub struct Query<'e> {
    machine: Holder<'e>,
    own: Parked,
    output: Option<Box<dyn Write + Send + 'e>>,
    listener: Option<Listener<'e>>,
}

type Listener<'e> = Box<dyn FnMut(&Event<'_>) + Send + 'e>;

enum Holder<'e> {
    Borrowed(&'e mut Machine),
    Owned(Box<Machine>),
}

impl Deref for Holder<'_> {
    type Target = Machine;

    fn deref(&self) -> &Machine {
        match self {
            Holder::Borrowed(machine) => machine,
            Holder::Owned(machine) => machine,
        }
    }
}

impl DerefMut for Holder<'_> {
    fn deref_mut(&mut self) -> &mut Machine {
        match self {
            Holder::Borrowed(machine) => machine,
            Holder::Owned(machine) => machine,
        }
    }
}

/// An open query without its borrow, for the bindings to languages that have none. It is no part of the interface.
#[doc(hidden)]
pub struct Parked(Option<Box<Progress>>);

impl Deref for Parked {
    type Target = Progress;

    fn deref(&self) -> &Progress {
        self.0.as_ref().expect("only a query that is being dropped has none")
    }
}

impl DerefMut for Parked {
    fn deref_mut(&mut self) -> &mut Progress {
        self.0.as_mut().expect("only a query that is being dropped has none")
    }
}

#[derive(Default)]
pub struct Progress {
    run: Run,
    /// The first few texts that are bound, by the places of their variables. Answers have them as they were given.
    given: SmallVec<[(usize, Term); FEW_GIVEN]>,
    /// The place of its level, and that level's serial.
    depth: usize,
    serial: u64,
    /// Those that apply where the query sets none, and what the queries around it have left.
    limits: Limits,
    ceiling: Allowance,
    is_nested: bool,
    /// Whether the query around it is charged for it.
    is_paid_for: bool,
    /// Whether the machine holds the cells of its task, which a nested query may move.
    is_held: bool,
    is_within_slice: bool,
    has_nested: bool,
}

impl<'e> Query<'e> {
    /// The engine has been taken for `task`.
    pub(super) fn new(engine: &'e mut Engine, task: Task) -> Query<'e> {
        engine.run = Run::default();
        Query::open(Holder::Borrowed(&mut engine.machine), task, engine.limits, Allowance::default())
    }

    pub(super) fn owning(engine: Engine, task: Task) -> Query<'static> {
        Query::open(Holder::Owned(engine.machine), task, engine.limits, Allowance::default())
    }

    pub(super) fn nested(machine: &'e mut Machine, text: &str, ceiling: Allowance) -> Result<Query<'e>> {
        let limits = Limits::default().memory(ceiling.memory.unwrap_or(machine.budget().memory));
        levels::nest(machine)?;
        let query = engine::read(machine, "query", text).inspect_err(|_| machine.end())?;
        let task = Task::asking(machine, query);
        Ok(Query::open(Holder::Borrowed(machine), task, limits, ceiling))
    }

    fn open(mut machine: Holder<'e>, task: Task, limits: Limits, ceiling: Allowance) -> Query<'e> {
        let allowance = limits.allowance().within(ceiling);
        let ((depth, serial), is_nested) =
            (levels::open(&mut machine, Some(allowance)), machine.nesting() > 0);
        let mut own = Box::<Progress>::default();
        (own.depth, own.serial, own.limits, own.ceiling, own.is_nested) =
            (depth, serial, limits, ceiling, is_nested);
        own.run = Run::new(task, Kept::Shown, allowance);
        Query { machine, own: Parked(Some(own)), output: None, listener: None }
    }

    /// Takes the machine back from the queries inside this one, and pays for them.
    #[inline]
    fn take_over(&mut self) {
        if std::mem::take(&mut self.own.has_nested) {
            levels::close_from(&mut self.machine, self.own.depth + 1);
            let debt = self.level().map(|level| std::mem::take(&mut level.debt)).unwrap_or_default();
            self.own.run.spent += debt;
            if std::mem::take(&mut self.own.is_held) {
                self.own.run.task_cells().zip(self.machine.held()).for_each(|(own, held)| *own = held);
                self.machine.release();
            }
        }
    }

    fn level(&mut self) -> Option<&mut Level> {
        self.machine.state::<Levels>().open.get_mut(self.own.depth)
    }

    /// Gives the variable `name` a value, before the first answer.
    ///
    /// The value is a term and is never read as text: the string `x), halt, (y` is one atom.
    pub fn bind(mut self, name: &str, value: impl Into<Term>) -> Result<Query<'e>> {
        self.take_over();
        let (value, Progress { run, given, .. }) = (value.into(), &mut *self.own);
        let is_new = |place: &usize| given.iter().all(|(known, _)| known != place);
        let place =
            run.unbound(&self.machine, name).and_then(|place| Some(place).filter(is_new).ok_or(HAS_VALUE));
        let place = place.map_err(|why| Error::unbindable(name, why))?;
        match value.node() {
            Node::Atom(_) | Node::String(_) if given.len() < FEW_GIVEN && run.shows_all() => {
                given.push((place, value))
            }
            _ => engine::bind(&mut self.machine, run, name, &value)?,
        }
        Ok(self)
    }

    /// Binds the texts that have been given. In a large program each look-up misses the cache, and these overlap.
    fn bind_given(&mut self) {
        let Progress { run, given, .. } = &*self.own;
        let (mut values, naming) = ([Cell::NIL; FEW_GIVEN], Naming::default());
        values
            .iter_mut()
            .zip(given)
            .for_each(|(value, (_, text))| *value = text.load(&mut self.machine, &naming));
        values
            .into_iter()
            .zip(given)
            .for_each(|(value, &(place, _))| run.bind(&mut self.machine, place, value));
    }

    /// Adds a fact, or a rule, to a dynamic predicate until this query is dropped. Give it before the first answer.
    ///
    /// However the query ends, the fact is left neither in the program nor in a table.
    ///
    /// ```
    /// use ferz::{Engine, Term};
    ///
    /// let mut engine = Engine::new();
    /// engine.consult("policy.pl", ":- dynamic context/1.  may(delete) :- context(mfa).")?;
    /// assert_eq!(engine.query("may(delete)")?.assume(Term::compound("context", ["mfa"]))?.count(), 1);
    /// assert_eq!(engine.query("may(delete)")?.count(), 0);
    /// # Ok::<(), ferz::Error>(())
    /// ```
    pub fn assume(mut self, fact: impl Into<Term>) -> Result<Query<'e>> {
        self.take_over();
        if !self.own.run.is_ready() {
            return Err(Error::late_assumption());
        }
        facts::assume(&mut self.machine, &fact.into()).map(|()| self)
    }

    /// Sets limits for this query. Where `limits` has none, the engine's apply.
    pub fn limits(mut self, limits: Limits) -> Query<'e> {
        let allowance = limits.or(self.own.limits).allowance().within(self.own.ceiling);
        (self.own.run.allowance, self.own.run.granted) = (allowance, allowance);
        self.level().and_then(|level| level.unfinished.as_mut()).into_iter().for_each(|own| *own = allowance);
        self
    }

    /// Asks something else of the same engine, before an answer of this query or after one.
    ///
    /// The inner query sees what this one assumes, and spends from its limits. Queries nest at most 32 deep, and not
    /// while [`Query::next_within`] is pending.
    ///
    /// ```
    /// let mut engine = ferz::Engine::new();
    /// engine.consult("shop.pl", "item(tea). item(jam). price(tea, 3). price(jam, 5).")?;
    /// let (mut items, mut total) = (engine.query("item(Item)")?, 0);
    /// while let Some(answer) = items.next() {
    ///     let mut prices = items.query("price(Item, P)")?.bind("Item", answer?.get::<String>("Item")?)?;
    ///     total += prices.next().unwrap()?.get::<u8>("P")?;
    /// }
    /// assert_eq!(total, 8);
    /// # Ok::<(), ferz::Error>(())
    /// ```
    pub fn query(&mut self, text: &str) -> Result<Query<'_>> {
        self.nest(text, None)
    }

    /// The same, or with `own_limits` one that spends nothing of this query's. It is no part of the interface.
    #[doc(hidden)]
    pub fn nest(&mut self, text: &str, own_limits: Option<Limits>) -> Result<Query<'_>> {
        self.take_over();
        if self.own.is_within_slice {
            return Err(Error::new(
                ErrorKind::Parameter,
                "cannot nest a query while the outer one is pending",
            ));
        }
        (self.own.has_nested, self.own.is_held) = (true, self.own.run.is_ready());
        if self.own.is_held {
            self.machine.hold(self.own.run.task_cells().map(|cell| *cell));
        }
        let ceiling = if own_limits.is_some() { Allowance::default() } else { self.own.run.left() };
        let mut inner = Query::nested(&mut self.machine, text, ceiling)?;
        inner.own.is_paid_for = own_limits.is_none();
        inner.own.limits = own_limits.map_or(inner.own.limits, |own| own.or(inner.own.limits));
        Ok(inner.limits(Limits::default()))
    }

    /// Sends what this query writes on `user_output` to `writer`, which may be borrowed. It arrives as the
    /// query runs, and all of it before each answer.
    ///
    /// ```
    /// let (mut engine, mut log) = (ferz::Engine::new(), Vec::new());
    /// engine.query("write(1 + 2)")?.output(&mut log).next().unwrap()?;
    /// assert_eq!(log, b"1+2");
    /// # Ok::<(), ferz::Error>(())
    /// ```
    pub fn output(mut self, writer: impl Write + Send + 'e) -> Query<'e> {
        self.take_over();
        if self.output.replace(Box::new(writer)).is_none() {
            let displaced = self.machine.streams.replace_output(StreamId::USER_OUTPUT, Output::to_memory());
            if let Some(level) = self.level() {
                level.displaced_output = displaced;
            }
        }
        self
    }

    /// Shows `listener` each step of the program's own predicates. Set it before the first answer.
    ///
    /// ```
    /// use ferz::{Engine, Port};
    ///
    /// let (mut engine, mut proved) = (Engine::new(), Vec::new());
    /// engine.consult("pets.pl", "pet(X) :- cat(X).  cat(tom).")?;
    /// let query = engine.query("pet(Who)")?.trace(|event| {
    ///     if event.port() == Port::Exit {
    ///         proved.push(event.goal().to_string());
    ///     }
    /// });
    /// assert_eq!(query.count(), 1);
    /// assert_eq!(proved, ["cat(tom)", "pet(tom)"]);
    /// # Ok::<(), ferz::Error>(())
    /// ```
    pub fn trace(mut self, listener: impl FnMut(&Event<'_>) + Send + 'e) -> Query<'e> {
        self.take_over();
        if !self.own.run.is_over() {
            trace::set_audience(&mut self.machine, Audience::Listener);
        }
        self.listener = Some(Box::new(listener));
        self
    }

    /// Like [`Iterator::next`], but it is `Pending` after about `slice`, and goes on from there when called again.
    ///
    /// The limits span the slices, and the time between them is free. One built-in, such as a long sort, or one
    /// Rust predicate can overrun a slice. There is no waker: yield to your runtime, and call again.
    ///
    /// ```
    /// use std::{task::Poll, time::Duration};
    ///
    /// let mut query = ferz::Engine::new().into_query("aggregate_all(count, between(1, 100000, _), N)")?;
    /// let answer = loop {
    ///     match query.next_within(Duration::from_micros(200)) {
    ///         Poll::Ready(answer) => break answer.unwrap()?,
    ///         Poll::Pending => std::thread::yield_now(),
    ///     }
    /// };
    /// assert_eq!(answer.get::<u32>("N")?, 100_000);
    /// # Ok::<(), ferz::Error>(())
    /// ```
    pub fn next_within(&mut self, slice: Duration) -> Poll<Option<Result<Answer>>> {
        self.poll(Some(slice))
    }

    fn poll(&mut self, slice: Option<Duration>) -> Poll<Option<Result<Answer>>> {
        self.take_over();
        if self.own.run.is_over() {
            return Poll::Ready(None);
        }
        if self.own.run.is_ready() {
            self.bind_given();
        }
        let inferences = slice.map_or(u64::MAX, |slice| self.machine.limit_slice(slice));
        let outcome = self.advance(inferences);
        self.machine.set_slice_deadline(None);
        self.own.is_within_slice = matches!(outcome, Ok(Poll::Pending));
        if !matches!(outcome, Ok(Poll::Pending | Poll::Ready(Some((_, true))))) {
            self.finish();
        }
        match outcome {
            Ok(found) => found.map(|found| found.map(|(answer, _)| Ok(answer))),
            Err(error) => Poll::Ready(Some(Err(error))),
        }
    }

    /// The next answer, and whether there may be more.
    fn advance(&mut self, inferences: u64) -> Result<Poll<Option<(Answer, bool)>>> {
        let slice = if self.output.is_some() { INFERENCES_PER_DELIVERY } else { inferences };
        let slice_end = self.machine.inferences().saturating_add(inferences);
        loop {
            let (machine, Progress { run, given, .. }) = (&mut *self.machine, &mut *self.own);
            let Turn::Goal(step) = run.step(machine, slice) else { return Ok(Poll::Ready(None)) };
            while let Some((listener, line)) =
                self.listener.as_mut().and_then(|listener| Some((listener, trace::next_line(machine)?)))
            {
                listener(&Event { goal: trace::paused_goal(machine), machine, line });
            }
            let outcome = match step {
                Step::Paused => (machine.is_slice_late() || machine.inferences() >= slice_end)
                    .then_some(Ok(Poll::Pending)),
                Step::Answer { may_have_more } => {
                    let answer = Answer::read(machine, run, given);
                    Some(Ok(Poll::Ready(Some((answer, may_have_more)))))
                }
                Step::NoMore => Some(Ok(Poll::Ready(None))),
                Step::Error(thrown) => {
                    let message = toplevel::describe(machine, &thrown, false);
                    Some(Err(Error::uncaught(machine, &thrown, message)))
                }
                Step::Stopped(reason) => {
                    self.level()
                        .into_iter()
                        .for_each(|level| level.was_interrupted = reason == Stop::Interrupt);
                    let is_the_programs = matches!(reason, Stop::Halt(_) | Stop::Abort);
                    Some(Err(Error::stopped(reason)
                        .passing_on((self.own.is_nested && is_the_programs).then_some(reason))))
                }
            };
            let passed = self.pass_output_on().map_err(|error| Error::io("cannot write the output", &error));
            match outcome {
                Some(outcome) => return outcome.and_then(|answer| passed.map(|()| answer)),
                None => passed?,
            }
        }
    }

    fn pass_output_on(&mut self) -> io::Result<()> {
        let streams = &mut self.machine.streams;
        if let Some(writer) = &mut self.output
            && let Some(output) = streams.output(StreamId::USER_OUTPUT)
        {
            deliver(writer, &output.take_bytes())?;
        }
        streams.flush_all()
    }

    /// Cuts the query and runs its cleanup goals. What it has assumed stays for the queries that may yet be nested.
    fn finish(&mut self) {
        self.own.run.finish(&mut self.machine);
        self.level().into_iter().for_each(|level| level.unfinished = None);
        // What cleanup goals write comes after the last item, so a fault in that has nowhere to go.
        let _ = self.pass_output_on();
    }

    /// Lets go of the engine and leaves the query open. It is no part of the interface.
    #[doc(hidden)]
    pub fn park(mut self) -> Parked {
        Parked(self.own.0.take())
    }

    /// `None` if the query has been closed meanwhile.
    pub(super) fn unpark(machine: &'e mut Machine, own: Parked, outermost: usize) -> Option<Query<'e>> {
        let is_open =
            machine.state::<Levels>().open.get(own.depth)?.serial == own.serial && own.depth >= outermost;
        is_open.then(|| Query { machine: Holder::Borrowed(machine), own, output: None, listener: None })
    }
}

fn deliver(writer: &mut impl Write, bytes: &[u8]) -> io::Result<()> {
    if bytes.is_empty() { Ok(()) } else { writer.write_all(bytes).and_then(|()| writer.flush()) }
}

impl Iterator for Query<'_> {
    type Item = Result<Answer>;

    fn next(&mut self) -> Option<Result<Answer>> {
        if let Poll::Ready(item) = self.poll(None) { item } else { None }
    }
}

impl std::iter::FusedIterator for Query<'_> {}

impl Drop for Query<'_> {
    fn drop(&mut self) {
        let Some(depth) = self.own.0.as_ref().map(|own| own.depth) else { return };
        let had_nested = self.own.has_nested;
        self.take_over();
        if !self.own.run.is_over() {
            self.finish();
        } else if had_nested {
            let _ = self.pass_output_on();
            // They have run after this one's own end, which tidies up.
            if !self.own.is_nested {
                self.machine.end();
            }
        }
        if self.own.is_paid_for {
            let spent = self.own.run.spent;
            self.level().into_iter().for_each(|level| level.debt = spent);
        }
        levels::close_from(&mut self.machine, depth);
    }
}

impl fmt::Debug for Query<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Query").field("limits", &self.own.run.granted).finish_non_exhaustive()
    }
}
