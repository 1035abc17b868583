//! The engine, and how one is set up.

use std::fmt;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::Arc;

use super::transfer::Naming;
use super::{Diagnostic, Error, ErrorKind, Interrupt, Limits, Query, Result, Term};
use crate::diagnostics::checks;
use crate::diagnostics::{Messages, Route};
use crate::host::{Access, Door, Host, OperatingSystem, Permits};
use crate::machine::{Machine, Switches};
use crate::stream::{Buffering, Input, Output, Stream, StreamId};
use crate::system::new_machine;
use crate::term::{Dialect, names};
use crate::toplevel::{self, Kept, Run, Task};

/// A Prolog engine: a program, and the machine that answers queries about it.
///
/// Engines share nothing, and can be sent to other threads. A new one is a sandbox: its programs reach no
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
    /// The latest query. One that was leaked is not over yet.
    pub(super) run: Run,
    /// The engine's own output, while a query has another.
    pub(super) displaced_output: Option<Output>,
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
    switches: Switches,
    forks_always: bool,
    input: Option<Box<dyn Read + Send>>,
    output: Option<Box<dyn Write + Send>>,
    error_output: Option<Box<dyn Write + Send>>,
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
    pub fn input(self, reader: impl Read + Send + 'static) -> Builder {
        Builder { input: Some(Box::new(reader)), ..self }
    }

    /// Where `user_output` goes, a line at a time. By default it is thrown away.
    pub fn output(self, writer: impl Write + Send + 'static) -> Builder {
        Builder { output: Some(Box::new(writer)), ..self }
    }

    /// Where `user_error` and the messages of queries go. By default they are thrown away.
    pub fn error_output(self, writer: impl Write + Send + 'static) -> Builder {
        Builder { error_output: Some(Box::new(writer)), ..self }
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
        let mut machine = new_machine(self.dialect, Door::new(host, self.permits));
        machine.flags.switches = self.switches;
        if let Some(reader) = self.input {
            machine.streams.set_user_input(Input::from_reader(reader));
        }
        for (stream, writer) in
            [(StreamId::USER_OUTPUT, self.output), (StreamId::USER_ERROR, self.error_output)]
        {
            writer.map(|writer| {
                machine.streams.replace_output(stream, Output::to_writer(writer, Buffering::Line))
            });
        }
        Engine {
            machine,
            limits: self.limits,
            run: Run::default(),
            displaced_output: None,
            forks_always: self.forks_always,
        }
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

    /// Adds a fact, or a rule, at the end of its dynamic predicate, as `assertz/1` does.
    ///
    /// ```
    /// use ferz::{Engine, Term};
    ///
    /// let mut engine = Engine::new();
    /// engine.assert(Term::compound("price", [Term::from("green tea"), Term::from(300)]))?;
    /// assert_eq!(engine.query("price(_, P)")?.next().unwrap()?.get::<u32>("P")?, 300);
    /// # Ok::<(), ferz::Error>(())
    /// ```
    pub fn assert(&mut self, clause: impl Into<Term>) -> Result<()> {
        let machine = self.begin();
        let clause = clause.into().load(machine, &Naming::default());
        let goal = machine.term("assertz", &[clause]);
        Query::new(self, Task::new(goal)).next().transpose().map(drop)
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
        self.interrupt_handle().reset();
        self.run = Run::idle();
        &mut self.machine
    }

    /// Takes the machine for the query in `text`, which messages say is in `file`.
    pub(super) fn read(&mut self, file: &str, text: &str) -> Result<checks::Query> {
        let query = Error::unless_read(file, toplevel::read_text(self.begin(), text))?;
        query.ok_or_else(|| Error::new(ErrorKind::Syntax, "the query is empty"))
    }

    /// Gives the machine, which has been taken, its task.
    pub(super) fn set_task(&mut self, task: Task, kept: Kept) {
        self.run = Run::new(task, kept, self.limits.allowance());
    }

    pub(super) fn bind(&mut self, name: &str, value: Term) -> Result<()> {
        let bound = self.run.bind(&mut self.machine, name, |machine| value.load(machine, &Naming::default()));
        bound.map_err(|why| Error::new(ErrorKind::Parameter, format!("cannot bind {name}: {why}")))
    }

    /// Cuts the open query, if there is one. Returns the output that it has not passed on.
    pub(super) fn end(&mut self) -> Vec<u8> {
        if !self.run.is_over() {
            self.run.finish(&mut self.machine);
            self.machine.flags.syntax.module = names::USER;
        }
        let own = self.displaced_output.take();
        let borrowed = own.and_then(|own| self.machine.streams.replace_output(StreamId::USER_OUTPUT, own));
        borrowed.map(|mut output| output.take_bytes()).unwrap_or_default()
    }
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
