//! What only the `ferz` command needs: a session that shares the standard streams with its program.
//!
//! It serves that binary, and is no part of the library's interface.

use std::io::{self, Read, Write};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::transfer::Naming;
use super::{Diagnostic, Engine, Error, Result, Session, Term};
use crate::diagnostics::{self, Messages};
use crate::load;
use crate::machine::Machine;
use crate::stream::{Buffering, Channel, Input, Output, StreamId};
use crate::syntax::{Completeness, completeness, is_alphanumeric};
use crate::term::{Dialect, names};
use crate::toplevel::{self, Dialogue, Kept, Task};
use crate::trace::{self, Audience};

pub use crate::host::{Interruptible, Interruption, polled};

pub struct Console {
    pub session: Session,
}

/// The streams of a process.
pub struct Terminal {
    pub input: Box<dyn Read + Send>,
    pub output: Box<dyn Write + Send>,
    pub errors: Box<dyn Write + Send>,
    /// Whether somebody watches the output, which then comes a line at a time.
    pub is_watched: bool,
    /// Whether they also type the input.
    pub is_typed: bool,
    /// Whether they can step through a trace, which otherwise goes to `errors`.
    pub is_stepped: bool,
}

/// Output that did not arrive.
pub struct Loss {
    /// The file, or the standard stream, in words.
    pub destination: String,
    pub reason: String,
    /// Whether the stream has failed before, and the program or the front end was given that fault.
    pub is_known: bool,
}

/// What [`Interrupt::trigger`](super::Interrupt::trigger) sets, for a signal handler to set.
pub fn interrupt_flag(engine: &Engine) -> Arc<AtomicBool> {
    engine.machine.interrupt_flag()
}

/// Whether `error` is that of a failed write.
pub fn is_loss(error: &Error) -> bool {
    let formal = error.term().and_then(|ball| ball.as_compound("error"));
    formal
        .and_then(|[formal, _]| formal.as_compound("io_error"))
        .is_some_and(|[action, _]| action == "write".into())
}

/// A line that is meant for an answer, and needs no full stop.
fn stray_key(line: &str) -> Option<&'static str> {
    [";", "w"].into_iter().find(|key| *key == line.trim())
}

impl Console {
    pub fn new(engine: Engine, terminal: Terminal) -> Console {
        let mut session = Session::new(engine);
        session.flushes = false;
        session.audience = if terminal.is_stepped { Audience::Stepper } else { Audience::UserError };
        let streams = &mut session.engine.machine.streams;
        let buffering = if terminal.is_watched { Buffering::Line } else { Buffering::Full };
        streams.shows_prompt = terminal.is_typed;
        streams.set_user_input(Input::from_reader(terminal.input));
        streams.replace_output(StreamId::USER_OUTPUT, Output::to_writer(terminal.output, buffering));
        streams
            .replace_output(StreamId::USER_ERROR, Output::to_writer(terminal.errors, Buffering::Unbuffered));
        Console { session }
    }

    fn machine(&mut self) -> &mut Machine {
        &mut self.session.engine.machine
    }

    /// The words of the flag `argv`.
    pub fn arguments(&mut self) -> &mut Vec<String> {
        &mut self.machine().flags.arguments
    }

    /// Begins to run the goal in `text` once. It shows no answer.
    pub fn run_text(&mut self, text: &str) -> Result<()> {
        let query = self.session.engine().read("", text)?;
        let task = Task::asking(self.machine(), query);
        self.session.begin(Dialogue::default(), task, Kept::Nothing);
        Ok(())
    }

    /// The same for a goal that is given as a term.
    pub fn run_term(&mut self, goal: &Term) {
        let goal = goal.load(self.session.engine().begin(), &Naming::default());
        self.session.begin(Dialogue::default(), Task::new(goal), Kept::Nothing);
    }

    /// Begins the next query of the input. False at its end.
    pub fn ask_next(&mut self) -> Result<bool> {
        let machine = self.session.engine().begin();
        let dialect = machine.dialect();
        if machine.streams.shows_prompt
            && let Some(input) = machine.streams.input(StreamId::USER_INPUT)
        {
            // A Ctrl-D or half a line that was meant for the program is not meant for the prompt.
            input.past_end = true;
            input.prepare();
            if completeness(input.pending(), dialect) == Completeness::Partial {
                input.consume(input.pending().len());
            }
        }
        if let Some(key) = self.take_line(stray_key) {
            self.obey(key);
            return Ok(true);
        }
        let query = Error::unless_read("", toplevel::read_input(self.machine()))?;
        self.session.engine.interrupt_handle().reset();
        Ok(query.map(|query| self.session.take(query)).is_some())
    }

    /// Begins what `;` or `w` asks for when no query is waiting.
    pub fn obey(&mut self, key: &str) {
        let dialogue = Dialogue::commanding(self.session.engine().begin(), key);
        self.session.converse(dialogue);
    }

    /// Consumes the next line of the input, if `choose` makes something of it.
    pub fn take_line<T>(&mut self, choose: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let input = self.machine().streams.input(StreamId::USER_INPUT)?;
        input.peek_char().ok()?;
        let chosen = choose(input.pending())?;
        input.get_line().ok().and(Some(chosen))
    }

    /// Writes after what the program has written. [`Console::flush`] tells of a fault.
    pub fn write(&mut self, text: &str) {
        self.write_to(StreamId::USER_OUTPUT, text);
    }

    pub fn write_error(&mut self, text: &str) {
        self.write_to(StreamId::USER_ERROR, text);
    }

    fn write_to(&mut self, id: StreamId, text: &str) {
        if let Some(output) = self.machine().streams.output(id) {
            output.put_text_quietly(text);
        }
    }

    /// Whether standard output has ever refused anything.
    pub fn is_output_broken(&mut self) -> bool {
        self.machine().streams.output(StreamId::USER_OUTPUT).is_some_and(|output| output.has_failed())
    }

    /// Flushes every stream. A file's fault that the program was given is the program's to deal with, but what
    /// a standard stream has refused stays lost, unless its reader just wanted no more.
    pub fn flush(&mut self) -> Vec<Loss> {
        let streams = &mut self.machine().streams;
        let ids: Vec<StreamId> = streams.ids().collect();
        let loss = |id| {
            let stream = streams.get_mut(id)?;
            let Channel::Output(output) = &mut stream.channel else { return None };
            let is_known = output.given_fault().is_some();
            let fault = output.flush().err();
            let (destination, fault) = match id {
                StreamId::USER_OUTPUT => ("standard output", output.given_fault()?),
                StreamId::USER_ERROR => ("standard error", output.given_fault()?),
                _ => (stream.file_name.as_deref().unwrap_or("a stream"), fault.as_ref()?),
            };
            let is_unwanted = id <= StreamId::USER_ERROR && fault.kind() == io::ErrorKind::BrokenPipe;
            (!is_unwanted).then(|| Loss {
                destination: destination.into(),
                reason: fault.to_string(),
                is_known,
            })
        };
        ids.into_iter().filter_map(loss).collect()
    }

    /// How many characters the output has had, unless they end a line.
    pub fn unfinished_output(&mut self) -> Option<usize> {
        let position = self.machine().streams.get(StreamId::USER_OUTPUT)?.position();
        (position.column > 0).then_some(position.chars)
    }

    /// The hints on the files that have been loaded with none given.
    pub fn hints(&mut self) -> Vec<Diagnostic> {
        diagnostics::hints(self.session.engine().begin()).into_iter().map(Diagnostic).collect()
    }

    /// How many errors and how many warnings loading has met.
    pub fn faults(&mut self) -> (usize, usize) {
        let messages = self.machine().state::<Messages>();
        (messages.errors, messages.warnings)
    }

    /// Whether `initialization(Goal, main)` has left a goal for `'$run_main'`.
    pub fn has_main_goal(&mut self) -> bool {
        load::has_main_goal(self.machine())
    }

    pub fn has_halt_goals(&mut self) -> bool {
        crate::builtins::has_halt_goals(self.machine())
    }

    pub fn skip_initialization(&mut self) {
        load::skip_initialization(self.machine());
    }

    pub fn is_tracing(&mut self) -> bool {
        trace::is_on(self.machine())
    }

    /// What a line editor needs to know, while the engine waits for its line.
    pub fn vocabulary(&mut self) -> Vocabulary {
        let machine = self.session.engine().begin();
        let predicates = diagnostics::known_predicates(machine, names::USER).into_iter();
        let mut names: Vec<String> =
            predicates.map(|functor| machine.atoms.name(functor.name()).into()).collect();
        names.sort_unstable();
        names.dedup();
        Vocabulary { names, dialect: machine.dialect() }
    }
}

#[derive(Clone)]
pub struct Vocabulary {
    /// Those of the predicates that a query can call, in order.
    pub names: Vec<String>,
    dialect: Dialect,
}

impl Vocabulary {
    /// Whether every query in `text` has its full stop.
    pub fn is_finished(&self, mut text: &str) -> bool {
        if stray_key(text).is_some() {
            return true;
        }
        loop {
            match completeness(text, self.dialect) {
                Completeness::Complete(length) => text = &text[length..],
                rest => return rest == Completeness::Blank,
            }
        }
    }

    pub fn is_in_name(character: char) -> bool {
        is_alphanumeric(character)
    }
}
