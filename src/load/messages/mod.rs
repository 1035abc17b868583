//! Messages for people: what they hold, and where they go.

use std::ops::Range;

use crate::machine::{Machine, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Note,
    Warning,
    Error,
}

/// A piece of a source file that a message points into.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Excerpt {
    pub file: String,
    /// The number, from 1, of the first line of `text`.
    pub first_line: usize,
    /// Whole lines; empty where only the line's number is known.
    pub text: String,
    /// The bytes of `text` that the caret goes under.
    pub span: Range<usize>,
    pub label: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub severity: Severity,
    pub text: String,
    /// The place of the fault first, then any others.
    pub excerpts: Vec<Excerpt>,
    /// One way to mend it.
    pub help: Option<String>,
}

/// Where a machine's messages go.
#[derive(Default)]
pub struct Messages {
    /// Lays a message out for `user_error`. Without it, messages are kept for the host.
    pub render: Option<fn(&Message) -> String>,
    pub kept: Vec<Message>,
    pub errors: usize,
    pub warnings: usize,
}

impl State for Messages {}

pub fn report(machine: &mut Machine, message: Message) {
    let messages = machine.state::<Messages>();
    messages.errors += usize::from(message.severity == Severity::Error);
    messages.warnings += usize::from(message.severity == Severity::Warning);
    let Some(render) = messages.render else { return messages.kept.push(message) };
    if let Some(output) = machine.streams.output(crate::stream::StreamId::USER_ERROR) {
        // There is nowhere left to say that a message could not be written.
        let _ = output.put_text(&render(&message));
    }
}
