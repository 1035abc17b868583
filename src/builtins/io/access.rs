//! From terms to streams and options, with the errors that ISO Prolog asks for.
//!
//! A stream argument of `None` stands for the current input or output.

use std::io;

use crate::host::Interruption;
use crate::machine::Machine;
use crate::stream::{Channel, Encoding, Input, Output, Starved, StreamId};
use crate::term::{Cell, Fault, Part, Stop, Terms, dict, names};

/// What a built-in reads or writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Text,
    Bytes,
    Either,
}

pub fn stream_term(machine: &mut Machine, id: StreamId) -> Cell {
    machine.compound(names::STREAM, &[Cell::count(id.0)])
}

fn stream_part(id: StreamId) -> Part {
    Part::Compound("$stream", vec![Cell::count(id.0).into()])
}

/// The id in a stream term, whether or not it is open.
pub fn as_stream(machine: &Machine, term: Cell) -> Option<StreamId> {
    let [number] = machine.as_compound(term, names::STREAM)?;
    usize::try_from(number.as_int()?).ok().map(StreamId)
}

/// The open stream that a stream term or an alias names.
pub fn expect_stream(machine: &Machine, term: Cell) -> Result<StreamId, Fault> {
    let id = match term.as_atom().map(|alias| machine.atoms.name(alias)) {
        Some("current_input") if !machine.is_iso() => Some(machine.streams.current_input),
        Some("current_output") if !machine.is_iso() => Some(machine.streams.current_output),
        Some(alias) => machine.streams.aliased(alias),
        None if term.is_var() => return Err(Fault::instantiation()),
        None => Some(as_stream(machine, term).ok_or_else(|| Fault::domain("stream_or_alias", term))?),
    };
    id.filter(|&id| machine.streams.get(id).is_some()).ok_or_else(|| Fault::existence("stream", term))
}

fn suitable(machine: &Machine, term: Option<Cell>, is_input: bool, unit: Unit) -> Result<StreamId, Fault> {
    let streams = &machine.streams;
    let (action, current) =
        if is_input { ("input", streams.current_input) } else { ("output", streams.current_output) };
    let id = term.map_or(Ok(current), |term| expect_stream(machine, term))?;
    match streams.get(id) {
        Some(stream) if matches!(stream.channel, Channel::Input(_)) == is_input => match unit {
            Unit::Text if stream.binary && machine.is_iso() => {
                Err(Fault::permission(action, "binary_stream", stream_part(id)))
            }
            Unit::Bytes if !stream.binary && (machine.is_iso() || id > StreamId::USER_ERROR) => {
                Err(Fault::permission(action, "text_stream", stream_part(id)))
            }
            _ => Ok(id),
        },
        _ => Err(Fault::permission(action, "stream", term.map_or_else(|| stream_part(id), Part::Term))),
    }
}

pub fn expect_input(machine: &Machine, term: Option<Cell>, unit: Unit) -> Result<StreamId, Fault> {
    suitable(machine, term, true, unit)
}

pub fn expect_output(machine: &Machine, term: Option<Cell>, unit: Unit) -> Result<StreamId, Fault> {
    suitable(machine, term, false, unit)
}

pub fn io_fault(action: &str, id: StreamId, error: &io::Error) -> Fault {
    match error.kind() {
        _ if Interruption::take(error) => Fault::stop(Stop::Interrupt),
        _ if Starved::is(error) => Fault::wait(),
        io::ErrorKind::OutOfMemory => Fault::memory(),
        io::ErrorKind::BrokenPipe if id == StreamId::USER_OUTPUT => Fault::stop(Stop::Halt(0)),
        _ => Fault::error("io_error", vec![action.into(), stream_part(id)]).noting(error.to_string()),
    }
}

/// Readies an input stream for a read: shows the prompt if that is due, and obeys its `eof_action`.
pub fn prepare_input(machine: &mut Machine, id: StreamId, skips_layout: bool) -> Result<(), Fault> {
    let Some(input) = machine.streams.input(id) else { return Ok(()) };
    if !input.prepare() {
        return Err(Fault::permission("input", "past_end_of_stream", stream_part(id)));
    }
    let is_spent = |at_hand: &[u8]| at_hand.iter().all(|byte| skips_layout && byte.is_ascii_whitespace());
    if id == StreamId::USER_INPUT && input.before_waiting().is_some_and(is_spent) {
        machine.streams.show_prompt();
    }
    Ok(())
}

pub fn with_input<T>(
    machine: &mut Machine,
    id: StreamId,
    work: impl FnOnce(&mut Input) -> io::Result<T>,
) -> Result<T, Fault> {
    prepare_input(machine, id, false)?;
    let input = machine.streams.input(id).ok_or_else(|| Fault::existence("stream", stream_part(id)))?;
    work(input).map_err(|error| io_fault("read", id, &error))
}

/// Makes several reads as one: if the last must wait for more input, all are taken back.
pub fn reading_whole<T>(
    machine: &mut Machine,
    id: StreamId,
    reads: impl FnOnce(&mut Machine) -> Result<T, Fault>,
) -> Result<T, Fault> {
    let start = machine.streams.input(id).map(|input| input.position());
    let outcome = reads(machine);
    if let Some((input, start)) = machine.streams.input(id).filter(|input| input.is_starved()).zip(start) {
        input.seek(start).map_err(|error| io_fault("read", id, &error))?;
    }
    outcome
}

pub fn with_output<T>(
    machine: &mut Machine,
    id: StreamId,
    work: impl FnOnce(&mut Output) -> io::Result<T>,
) -> Result<T, Fault> {
    let output = machine.streams.output(id).ok_or_else(|| Fault::existence("stream", stream_part(id)))?;
    work(output).map_err(|error| io_fault("write", id, &error))
}

/// The highest character that a stream's encoding has.
pub fn highest_char(machine: &mut Machine, id: StreamId) -> char {
    match machine.streams.output(id).map(|output| output.encoding) {
        Some(Encoding::Ascii) => '\x7f',
        Some(Encoding::Latin1 | Encoding::Octet) => '\u{ff}',
        _ => char::MAX,
    }
}

pub fn put_text(machine: &mut Machine, id: StreamId, text: &str) -> Result<bool, Fault> {
    machine.require_room(text.len())?;
    with_output(machine, id, |output| output.put_text(text)).map(|()| true)
}

/// One item of a list of options: `name(value)`.
pub struct Setting {
    pub name: String,
    pub value: Cell,
    whole: Cell,
    domain: &'static str,
}

impl Setting {
    /// The items of `list`. One that is not an option at all is outside `domain`.
    pub fn all(machine: &Machine, list: Cell, domain: &'static str) -> Result<Vec<Setting>, Fault> {
        if dict::size(machine, list).is_some() {
            let setting = |[key, value]: [Cell; 2]| {
                Ok(Setting {
                    name: machine.atoms.name(machine.expect_atom(key)?).to_owned(),
                    value,
                    whole: list,
                    domain,
                })
            };
            return dict::pairs(machine, list).map(setting).collect();
        }
        let items = machine.expect_list(list)?;
        if items.iter().any(|item| item.is_var()) {
            return Err(Fault::instantiation());
        }
        items.into_iter().map(|item| Setting::new(machine, item, domain)).collect()
    }

    pub fn new(machine: &Machine, whole: Cell, domain: &'static str) -> Result<Setting, Fault> {
        let (name, value) = match (machine.name_and_arity(whole), machine.as_compound(whole, names::UNIFY)) {
            (Some((name, 1)), _) => (name, machine.arg(whole, 0)),
            (_, Some([name, value])) if !machine.is_iso() => {
                (machine.atoms.name(machine.expect_atom(name)?), value)
            }
            _ if whole.is_var() => return Err(Fault::instantiation()),
            _ => return Err(Fault::domain(domain, whole)),
        };
        Ok(Setting { name: name.to_owned(), value, whole, domain })
    }

    pub fn invalid(&self) -> Fault {
        if self.value.is_var() { Fault::instantiation() } else { Fault::domain(self.domain, self.whole) }
    }

    /// Only ISO Prolog objects to an option that it does not know.
    pub fn unknown(&self, machine: &Machine) -> Result<(), Fault> {
        if machine.is_iso() { Err(Fault::domain(self.domain, self.whole)) } else { Ok(()) }
    }

    /// What `meaning` makes of a value that is an atom.
    pub fn choice<T>(&self, machine: &Machine, meaning: impl FnOnce(&str) -> Option<T>) -> Result<T, Fault> {
        self.value.as_atom().and_then(|atom| meaning(machine.atoms.name(atom))).ok_or_else(|| self.invalid())
    }

    /// The meaning that `table` gives to the value.
    pub fn among<T: Copy>(&self, machine: &Machine, table: &[(&str, T)]) -> Result<T, Fault> {
        self.choice(machine, |word| table.iter().find(|(name, _)| *name == word).map(|&(_, meaning)| meaning))
    }

    pub fn boolean(&self, machine: &Machine) -> Result<bool, Fault> {
        self.among(machine, &[("true", true), ("false", false)])
    }

    pub fn count(&self) -> Result<usize, Fault> {
        self.value.as_int().and_then(|count| count.try_into().ok()).ok_or_else(|| self.invalid())
    }
}
