//! The engine, and how one is set up.

use std::fmt;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};

use super::levels;
use super::shared::{Shared, Standard};
use super::transfer::Naming;
use super::{Diagnostic, Error, ErrorKind, Interrupt, Limits, Parked, Query, Result, Term};
use crate::diagnostics::checks;
use crate::diagnostics::{Messages, Route};
use crate::host::{Access, Door, Host, OperatingSystem, Permits};
use crate::machine::{Machine, NativeCode, Switches};
use crate::stream::{Input, Stream};
use crate::system::new_machine;
use crate::term::{Dialect, names};
use crate::toplevel::{self, Kept, Run, Task};

/// A Prolog engine: a program, and the machine that answers queries about it.
///
/// Engines are independent, and can be sent to other threads. A new one is a sandbox: its programs reach no
/// file, environment variable, shell or standard stream until its [`Builder`] says so.
///
/// ```
/// let mut engine = ferz::Engine::new();
/// engine.consult("family.pl", "parent(tom, bob). parent(tom, liz).")?;
/// let children = engine.query("parent(tom, Child)")?.map(|answer| answer?.get("Child"));
/// assert_eq!(children.collect::<ferz::Result<Vec<String>>>()?, ["bob", "liz"]);
/// # Ok::<(), ferz::Error>(())
/// ```
pub struct Engine {
    pub(crate) machine: Box<Machine>,
    pub(crate) limits: Limits,
    /// A session's work, or the host's own use of the machine. A [`Query`] has its own.
    pub(super) run: Run,
    standard: Standard,
    /// For tests: each piece of work runs on a new copy of the machine.
    forks_always: bool,
}

/// Sets up an [`Engine`].
///
/// ```
/// use ferz::{Engine, Limits};
///
/// let limits = Limits::default().memory(64 << 20);
/// let mut engine = Engine::builder().limits(limits).output(std::io::stdout()).build();
/// engine.query("writeln(hello)")?.next().unwrap()?;
/// # Ok::<(), ferz::Error>(())
/// ```
#[derive(Default)]
#[must_use]
pub struct Builder {
    dialect: Dialect,
    limits: Limits,
    host: Option<Arc<dyn Host>>,
    permits: Permits,
    interrupter: Option<fn() -> bool>,
    native_code: NativeCode,
    switches: Switches,
    forks_always: bool,
    standard: Standard,
}

impl Builder {
    /// Whether to speak strict ISO Prolog, rather than what a user of SWI-Prolog expects.
    pub fn iso(self, strict: bool) -> Builder {
        Builder { dialect: if strict { Dialect::Iso } else { Dialect::Everyday }, ..self }
    }

    /// What each query and each consult may spend.
    pub fn limits(self, limits: Limits) -> Builder {
        Builder { limits, ..self }
    }

    /// Where `user_input` comes from. By default it is empty. No limit can stop a read that blocks.
    pub fn input(mut self, reader: impl Read + Send + 'static) -> Builder {
        self.standard.input = Some(Shared(Arc::new(Mutex::new(reader))));
        self
    }

    /// Where `user_output` goes, a line at a time. By default it is thrown away.
    pub fn output(mut self, writer: impl Write + Send + 'static) -> Builder {
        self.standard.output = Some(Shared(Arc::new(Mutex::new(writer))));
        self
    }

    /// Where `user_error` and the messages of queries go. By default they are thrown away.
    pub fn error_output(mut self, writer: impl Write + Send + 'static) -> Builder {
        self.standard.error_output = Some(Shared(Arc::new(Mutex::new(writer))));
        self
    }

    /// Where clocks, seeds, files, the environment and the shell come from. By default, the [`OperatingSystem`].
    pub fn host(self, host: impl Host + 'static) -> Builder {
        Builder { host: Some(Arc::new(host)), ..self }
    }

    /// Whether programs may read, write and load any file that this process may.
    pub fn allow_files(mut self, allowed: bool) -> Builder {
        self.permits.files = allowed;
        self
    }

    /// Whether programs may read environment variables.
    pub fn allow_environment(mut self, allowed: bool) -> Builder {
        self.permits.environment = allowed;
        self
    }

    /// Whether programs may run shell commands, and so do all that this process may.
    pub fn allow_shell(mut self, allowed: bool) -> Builder {
        self.permits.shell = allowed;
        self
    }

    /// Has a running query ask `is_wanted`, very often and on its own thread, whether to stop as at an [`Interrupt`].
    /// It is for a host that can only poll its signals.
    pub fn interrupt_when(self, is_wanted: fn() -> bool) -> Builder {
        Builder { interrupter: Some(is_wanted), ..self }
    }

    /// When predicates are compiled to machine code. By default, when they are hot.
    pub fn native_code(self, native_code: NativeCode) -> Builder {
        Builder { native_code, ..self }
    }

    /// Makes the engine work in an unusual way, for ferz's own tests. It is no part of the interface.
    #[doc(hidden)]
    pub fn test_switch(mut self, name: &str) -> Builder {
        match name {
            "collect-always" => self.switches.collect_always = true,
            "rows" | "compile" => self.switches.runs_from_rows = Some(name == "rows"),
            "interpret" => self.switches.interprets = true,
            "fork" => self.forks_always = true,
            _ => panic!("there is no switch called {name}"),
        }
        self
    }

    /// The engine, with an empty program.
    pub fn build(self) -> Engine {
        let host = self.host.unwrap_or_else(|| Arc::new(OperatingSystem::default()));
        let mut door = Door::new(host, self.permits);
        door.interrupter = self.interrupter;
        let mut machine = new_machine(self.dialect, door);
        machine.flags.switches = self.switches;
        machine.flags.start_with(self.native_code);
        self.standard.connect(&mut machine);
        let Builder { limits, standard, forks_always, .. } = self;
        Engine { machine, limits, run: Run::default(), standard, forks_always }
    }
}

impl Engine {
    /// An engine with the defaults of [`Builder`].
    pub fn new() -> Engine {
        Engine::builder().build()
    }

    /// Starts to set up an engine.
    pub fn builder() -> Builder {
        Builder::default()
    }

    /// Loads the program `text`, runs its directives, and returns its warnings.
    ///
    /// `name` is what messages call it. Consulting the same name again replaces its clauses. If any clause
    /// or directive is faulty the error is of kind [`ErrorKind::Load`], and the others are loaded.
    pub fn consult(&mut self, name: &str, text: &str) -> Result<Vec<Diagnostic>> {
        self.load(name, Input::from_text(text).into_program().into())
    }

    /// Like [`Engine::consult`], for a file.
    ///
    /// The sandbox does not apply to this file, which the host has chosen, but it does to any that it loads.
    pub fn consult_file(&mut self, path: impl AsRef<Path>) -> Result<Vec<Diagnostic>> {
        let name = path.as_ref().to_string_lossy();
        let opened = self.machine.door.open(&path, Access::Read);
        let (file, _) = opened.map_err(|error| Error::io(format_args!("cannot read {name}"), &error))?;
        self.load(
            &name,
            Stream { file_name: Some(name.to_string()), ..Input::from_file(file).into_program().into() },
        )
    }

    fn load(&mut self, name: &str, stream: Stream) -> Result<Vec<Diagnostic>> {
        let machine = self.begin();
        let task = Task::loading(machine, name, stream);
        machine.state::<Messages>().route = Route::Kept;
        let outcome = Query::new(self, task).next().transpose();
        let diagnostics: Vec<Diagnostic> =
            self.machine.state::<Messages>().kept.drain(..).map(Diagnostic).collect();
        outcome?;
        match diagnostics.iter().any(Diagnostic::is_error) {
            true => Err(Error::of(ErrorKind::Load, diagnostics)),
            false => Ok(diagnostics),
        }
    }

    /// Reads a query, with or without its full stop. Nothing runs until an answer is asked for.
    ///
    /// Keep values out of `text`, and give them to [`Query::bind`].
    pub fn query(&mut self, text: &str) -> Result<Query<'_>> {
        let query = self.read("query", text)?;
        let task = Task::asking(&mut self.machine, query);
        Ok(Query::new(self, task))
    }

    /// Like [`Engine::query`], for a query that owns its engine, and so can be stored or sent to another task.
    ///
    /// ```
    /// let mut engine = ferz::Engine::new();
    /// let [mut odd, mut even] = ["member(N, [1, 3])", "member(N, [2, 4])"].map(|text| engine.fork().into_query(text).unwrap());
    /// let numbers = [odd.next(), even.next(), odd.next()].map(|answer| answer.unwrap()?.get::<u8>("N"));
    /// assert_eq!(numbers.map(Result::unwrap), [1, 2, 3]);
    /// ```
    pub fn into_query(mut self, text: &str) -> Result<Query<'static>> {
        let query = self.read("query", text)?;
        let task = Task::asking(&mut self.machine, query);
        Ok(Query::owning(self, task))
    }

    /// A copy, with the same clauses, operators, flags, global variables and limits. No change to one shows in the
    /// other. It is much cheaper than loading again.
    ///
    /// The two share Rust predicates, handles, the host and the standard streams. The copy starts with no tables and
    /// no open files, and has its own [`Interrupt`] and random numbers.
    ///
    /// ```
    /// let mut engine = ferz::Engine::new();
    /// engine.consult("policy.pl", "allow(ann).")?;
    /// let mut next = engine.fork();
    /// if next.consult("policy.pl", "allow(bob). allow(.").is_ok() {
    ///     engine = next;
    /// }
    /// assert_eq!(engine.query("allow(Who)")?.next().unwrap()?.get::<String>("Who")?, "ann");
    /// # Ok::<(), ferz::Error>(())
    /// ```
    #[must_use]
    pub fn fork(&mut self) -> Engine {
        self.end();
        let mut machine = self.machine.fork();
        self.standard.connect(&mut machine);
        Engine { machine, run: Run::default(), standard: self.standard.clone(), ..*self }
    }

    /// The likely mistakes that show only in the whole program, such as a call of a predicate that it does not define.
    /// They are the hints of `ferz --check`. Nothing is run.
    ///
    /// ```
    /// let mut engine = ferz::Engine::new();
    /// engine.consult("policy.pl", "banned(eve).  deny(Who) :- baned(Who).")?;
    /// assert_eq!(engine.check()[0].help(), Some("did you mean banned/1?"));
    /// # Ok::<(), ferz::Error>(())
    /// ```
    pub fn check(&mut self) -> Vec<Diagnostic> {
        let machine = self.begin();
        machine.state::<Messages>().route = Route::Kept;
        checks::whole_program(machine);
        let hints = machine.state::<Messages>().kept.drain(..).map(Diagnostic).collect();
        self.end();
        hints
    }

    /// Goes on with a parked query, unless that has been closed. It is no part of the interface.
    #[doc(hidden)]
    pub fn unpark(&mut self, query: Parked) -> Option<Query<'_>> {
        Query::unpark(&mut self.machine, query, 0)
    }

    /// A handle by which any thread can stop this engine's queries.
    pub fn interrupt_handle(&self) -> Interrupt {
        Interrupt(self.machine.interrupt_flag())
    }

    /// Takes the machine for a new piece of work.
    pub(crate) fn begin(&mut self) -> &mut Machine {
        self.end();
        if self.forks_always {
            let mut copy = self.machine.fork();
            std::mem::swap(&mut copy.streams, &mut self.machine.streams);
            self.machine = copy;
        }
        self.machine.door.interrupt.store(false, Ordering::Relaxed);
        self.run = Run::idle();
        &mut self.machine
    }

    /// Takes the machine for the query in `text`, which messages say is in `file`.
    pub(super) fn read(&mut self, file: &str, text: &str) -> Result<checks::Query> {
        read(self.begin(), file, text)
    }

    /// Gives the machine, which has been taken, its task.
    pub(super) fn set_task(&mut self, task: Task, kept: Kept) {
        self.run = Run::new(task, kept, self.limits.allowance());
    }

    /// Cuts the work under way, and any query that has been leaked.
    pub(super) fn end(&mut self) {
        // A session's cleanup goals still see what it has assumed.
        if !self.run.is_over() {
            self.run.finish(&mut self.machine);
        }
        levels::close_from(&mut self.machine, 0);
        self.machine.flags.syntax.module = names::USER;
    }
}

pub(super) fn read(machine: &mut Machine, file: &str, text: &str) -> Result<checks::Query> {
    let query = Error::unless_read(file, toplevel::read_text(machine, text))?;
    query.ok_or_else(|| Error::new(ErrorKind::Syntax, "the query is empty"))
}

pub(super) fn bind(machine: &mut Machine, run: &Run, name: &str, value: &Term) -> Result<()> {
    let place = run.unbound(machine, name).map_err(|why| Error::unbindable(name, why))?;
    let value = value.load(machine, &Naming::default());
    run.bind(machine, place, value);
    Ok(())
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Engine").field("limits", &self.limits).finish_non_exhaustive()
    }
}

impl fmt::Debug for Builder {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Builder").field("limits", &self.limits).finish_non_exhaustive()
    }
}
