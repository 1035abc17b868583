//! Opening, closing and choosing streams.

use super::access::{
    Setting, Unit, as_stream, expect_input, expect_output, expect_stream, io_fault, stream_term, with_output,
};
use super::files::{file_fault, permitted_path};
use super::memory::keep_bytes;
use super::options::pass_over;
use crate::builtins::ignored;
use crate::host::Access;
use crate::machine::{Builtin, Machine, Outcome, det};
use crate::stream::{Buffering, Channel, Encoding, EofAction, Input, Output, Stream, StreamId};
use crate::term::{Cell, Fault, Part, Terms};

pub(super) const STREAMS: &[Builtin] = &[
    det!(
        "open" / 3,
        |machine, [file, mode, stream]| open(machine, [file, mode, stream, Cell::NIL]),
        "open(+File, +Mode, -Stream): Open a file to read, write or append."
    ),
    det!(
        "open" / 4,
        open,
        "open(+File, +Mode, -Stream, +Options): Open a file, with type, alias, encoding, bom, newline, buffer, eof_action or reposition."
    ),
    det!("open_string" / 2, open_string, "open_string(+Text, -Stream): Open Text for reading."),
    det!(
        "open_null_stream" / 1,
        |machine, [stream]| add(machine, Output::discarding(), stream),
        "open_null_stream(-Stream): Open a stream that drops what is written to it."
    ),
    det!(
        "close" / 1,
        |machine, [stream]| close(machine, [stream, Cell::NIL]),
        "close(+Stream): Close a stream."
    ),
    det!(
        "close" / 2,
        close,
        "close(+Stream, +Options): Close a stream; force(true) ignores a failure to flush it."
    ),
    det!(
        "current_input" / 1,
        |machine, [stream]| current(machine, machine.streams.current_input, stream),
        "current_input(?Stream): Stream is the current input."
    ),
    det!(
        "current_output" / 1,
        |machine, [stream]| current(machine, machine.streams.current_output, stream),
        "current_output(?Stream): Stream is the current output."
    ),
    det!("set_input" / 1, set_input, "set_input(+Stream): Make Stream the current input."),
    det!("set_output" / 1, set_output, "set_output(+Stream): Make Stream the current output."),
    det!(
        "flush_output" / 0,
        |machine, []| flush(machine, None),
        "flush_output: Pass on what has been written."
    ),
    det!(
        "flush_output" / 1,
        |machine, [stream]| flush(machine, Some(stream)),
        "flush_output(+Stream): Pass on what has been written to Stream."
    ),
    det!(
        "at_end_of_stream" / 0,
        |machine, []| at_end(machine, machine.streams.current_input),
        "at_end_of_stream: Nothing is left in the current input."
    ),
    det!(
        "at_end_of_stream" / 1,
        |machine, [stream]| at_end(machine, expect_stream(machine, stream)?),
        "at_end_of_stream(+Stream): Nothing is left in Stream."
    ),
    det!(
        "is_stream" / 1,
        |machine, [term]| Ok(expect_stream(machine, term).is_ok()),
        "is_stream(@Term): Term is an open stream or its alias."
    ),
    det!(
        "set_stream" / 2,
        set_stream,
        "set_stream(+Stream, +Option): Change a stream's alias, type, encoding, newline, buffer, eof_action, file_name or line_position."
    ),
    det!(
        "prompt" / 2,
        prompt,
        "prompt(-Old, +New): Change what a terminal shows when a program reads from it."
    ),
];

pub(super) const EOF_ACTIONS: [(&str, EofAction); 3] =
    [("error", EofAction::Error), ("eof_code", EofAction::EofCode), ("reset", EofAction::Reset)];
pub(super) const BUFFERINGS: [(&str, Buffering); 3] =
    [("full", Buffering::Full), ("line", Buffering::Line), ("false", Buffering::Unbuffered)];
const LINE_ENDS: [(&str, bool); 3] = [("posix", false), ("dos", true), ("detect", true)];

/// An option of `open/4` or `set_stream/2`.
#[derive(Clone, PartialEq)]
enum Change {
    Alias(String),
    Binary(bool),
    Repositions(bool),
    ByteOrderMark(bool),
    Encoding(Encoding),
    EofAction(EofAction),
    Buffering(Buffering),
    DosLineEnds(bool),
    FileName(String),
    Column(usize),
    Nothing,
}

impl Change {
    fn new(machine: &mut Machine, setting: &Setting) -> Result<Change, Fault> {
        Ok(match setting.name.as_str() {
            "alias" => Change::Alias(setting.choice(machine, |alias| Some(alias.to_owned()))?),
            "type" => Change::Binary(setting.among(machine, &[("text", false), ("binary", true)])?),
            "reposition" => Change::Repositions(setting.boolean(machine)?),
            "bom" => Change::ByteOrderMark(setting.boolean(machine)?),
            "encoding" => Change::Encoding(setting.choice(machine, Encoding::named)?),
            "eof_action" => Change::EofAction(setting.among(machine, &EOF_ACTIONS)?),
            "buffer" => Change::Buffering(setting.among(machine, &BUFFERINGS)?),
            "newline" => Change::DosLineEnds(setting.among(machine, &LINE_ENDS)?),
            "file_name" => Change::FileName(machine.text(setting.value)?.to_string()),
            "line_position" => Change::Column(setting.count()?.min(u32::MAX as usize / 2)),
            _ => pass_over(machine, "stream", setting).map(|()| Change::Nothing)?,
        })
    }

    fn apply(&self, machine: &mut Machine, id: StreamId) {
        let Some(stream) = machine.streams.get_mut(id) else { return };
        match (self, &mut stream.channel) {
            (Change::Alias(alias), _) => machine.streams.set_alias(alias, id),
            (&Change::Binary(binary), _) => {
                stream.binary = binary;
                if binary {
                    Change::Encoding(Encoding::Octet).apply(machine, id);
                }
            }
            (&Change::Repositions(repositions), _) => stream.repositions = repositions,
            (&Change::Encoding(encoding), Channel::Input(input)) => input.set_encoding(encoding),
            (&Change::Encoding(encoding), Channel::Output(output)) => output.encoding = encoding,
            (&Change::EofAction(action), Channel::Input(input)) => input.eof_action = action,
            (&Change::Buffering(buffering), Channel::Output(output)) => output.buffering = buffering,
            (&Change::DosLineEnds(is_dos), Channel::Output(output)) => output.has_dos_line_ends = is_dos,
            (Change::DosLineEnds(true), Channel::Input(input)) => read_any_line_ends(input),
            (Change::ByteOrderMark(false), Channel::Input(input)) => keep_byte_order_mark(input),
            (Change::FileName(name), _) => stream.file_name = Some(name.clone()),
            (&Change::Column(column), Channel::Output(output)) => output.set_column(column),
            (Change::Column(_), Channel::Input(_)) => {
                ignored::warn(machine, "line_position/1 on an input stream")
            }
            _ => {}
        }
    }
}

/// A program's text is read so. Once its first line has been looked at, that is not taken for a `#!` line.
fn read_any_line_ends(input: &mut Input) {
    if input.before_waiting().is_none() {
        // The next read meets any fault again.
        let _ = input.peek_char();
    }
    input.set_encoding(input.encoding());
    *input = std::mem::take(input).into_program();
}

/// No mark is looked for in input that has been read as bytes.
fn keep_byte_order_mark(input: &mut Input) {
    let encoding = input.encoding();
    input.set_encoding(Encoding::Octet);
    input.set_encoding(encoding);
}

fn open(machine: &mut Machine, [file, mode, stream, options]: [Cell; 4]) -> Outcome {
    if file.is_var() || mode.is_var() {
        return Err(Fault::instantiation());
    }
    let settings = Setting::all(machine, options, "stream_option")?;
    let mode_name = machine.atoms.name(machine.expect_atom(mode)?);
    if !stream.is_var() {
        return Err(Fault::uninstantiation(stream));
    }
    let access = match mode_name {
        "read" => Access::Read,
        "write" => Access::Write,
        "append" => Access::Append,
        "update" if !machine.is_iso() => Access::Update,
        "$private" => Access::Private,
        _ => return Err(Fault::domain("io_mode", mode)),
    };
    let mut changes =
        settings.iter().map(|setting| Change::new(machine, setting)).collect::<Result<Vec<_>, _>>()?;
    let refusal = |name, value: &str| {
        Fault::permission("open", "source_sink", Part::Compound(name, vec![value.into()]))
    };
    for change in &changes {
        match change {
            Change::Alias(alias) if machine.is_iso() && machine.streams.aliased(alias).is_some() => {
                return Err(refusal("alias", alias));
            }
            Change::Repositions(true) if access == Access::Append => {
                return Err(refusal("reposition", "true"));
            }
            _ => {}
        }
    }
    let path = permitted_path(machine, file)?;
    let opened = machine.door.open(&path, access);
    let (handle, is_regular) = opened.map_err(|error| file_fault("open", "source_sink", file, &error))?;
    if !is_regular && changes.contains(&Change::Repositions(true)) {
        return Err(refusal("reposition", "true"));
    }
    let (reads, appends) = (access == Access::Read, access == Access::Append);
    let plain: Stream = if reads { Input::from_file(handle).into() } else { Output::to_file(handle).into() };
    let repositions = is_regular && !appends;
    let id = machine.streams.add(Stream { file_name: Some(path), appends, repositions, ..plain });
    if machine.is_iso() {
        Change::EofAction(EofAction::Error).apply(machine, id);
    }
    // This one starts to read, so it waits for those that say how.
    changes.sort_by_key(|change| matches!(change, Change::DosLineEnds(_)));
    changes.iter().for_each(|change| change.apply(machine, id));
    if access == Access::Write && changes.contains(&Change::ByteOrderMark(true)) {
        with_output(machine, id, |output| output.put_text("\u{feff}"))?;
    }
    let term = stream_term(machine, id);
    machine.unify(stream, term)
}

fn add(machine: &mut Machine, opened: impl Into<Stream>, stream: Cell) -> Outcome {
    if !stream.is_var() {
        return Err(Fault::uninstantiation(stream));
    }
    let id = machine.streams.add(opened);
    let term = stream_term(machine, id);
    machine.unify(stream, term)
}

fn open_string(machine: &mut Machine, [text, stream]: [Cell; 2]) -> Outcome {
    let text = machine.text(text)?;
    machine.require_room(text.len())?;
    add(machine, Stream { repositions: true, ..Input::from_text(&text).into() }, stream)
}

fn close(machine: &mut Machine, [stream, options]: [Cell; 2]) -> Outcome {
    let mut is_forced = false;
    for setting in Setting::all(machine, options, "close_option")? {
        match setting.name.as_str() {
            "force" => is_forced = setting.boolean(machine)?,
            _ => pass_over(machine, "close", &setting)?,
        }
    }
    let id = expect_stream(machine, stream)?;
    let flushed = machine.streams.output(id).map_or(Ok(()), Output::flush);
    keep_bytes(machine, id);
    machine.streams.remove(id);
    match flushed {
        Err(error) if !is_forced => Err(io_fault("write", id, &error)),
        _ => Ok(true),
    }
}

/// The open stream that `term` must name, or `None` if it is unbound. ISO Prolog takes no alias here.
pub(super) fn stream_or_var(machine: &Machine, term: Cell) -> Result<Option<StreamId>, Fault> {
    match expect_stream(machine, term) {
        _ if term.is_var() => Ok(None),
        Ok(id) if !machine.is_iso() || as_stream(machine, term).is_some() => Ok(Some(id)),
        Err(fault) if !machine.is_iso() && as_stream(machine, term).is_some() => Err(fault),
        _ => Err(Fault::domain("stream", term)),
    }
}

fn current(machine: &mut Machine, id: StreamId, stream: Cell) -> Outcome {
    let term = stream_term(machine, id);
    stream_or_var(machine, stream)?.map_or_else(|| machine.unify(stream, term), |named| Ok(named == id))
}

fn set_input(machine: &mut Machine, [stream]: [Cell; 1]) -> Outcome {
    machine.streams.current_input = expect_input(machine, Some(stream), Unit::Either)?;
    Ok(true)
}

fn set_output(machine: &mut Machine, [stream]: [Cell; 1]) -> Outcome {
    machine.streams.current_output = expect_output(machine, Some(stream), Unit::Either)?;
    Ok(true)
}

fn flush(machine: &mut Machine, stream: Option<Cell>) -> Outcome {
    with_output(machine, expect_output(machine, stream, Unit::Either)?, Output::flush).map(|()| true)
}

fn at_end(machine: &mut Machine, id: StreamId) -> Outcome {
    machine
        .streams
        .input(id)
        .map_or(Ok(false), Input::is_at_end)
        .map_err(|error| io_fault("read", id, &error))
}

fn set_stream(machine: &mut Machine, [stream, option]: [Cell; 2]) -> Outcome {
    let id = expect_stream(machine, stream)?;
    let setting = Setting::new(machine, option, "stream_option")?;
    Change::new(machine, &setting)?.apply(machine, id);
    Ok(true)
}

fn prompt(machine: &mut Machine, [old, new]: [Cell; 2]) -> Outcome {
    let current = machine.atoms.intern(&machine.streams.prompt).into();
    if !machine.unify(old, current)? {
        return Ok(false);
    }
    machine.streams.prompt = machine.text(machine.deref(new))?.to_string();
    Ok(true)
}
