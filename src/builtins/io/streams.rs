//! Opening, closing, choosing and inspecting streams.

use std::fs::OpenOptions;
use std::io;

use super::access::{
    Setting, Unit, as_stream, expect_input, expect_output, expect_stream, io_fault, stream_term, with_output,
};
use super::files::{file_fault, permitted_path};
use crate::machine::{Builtin, Machine, Outcome, control, det};
use crate::stream::{Buffering, Channel, Encoding, EofAction, Input, Output, Position, Stream, StreamId};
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
        "open(+File, +Mode, -Stream, +Options): Open a file, with type, alias, encoding, bom, eof_action or reposition."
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
    control!(
        "stream_property" / 2,
        stream_property,
        "stream_property(?Stream, ?Property): An open stream has a property, such as alias(A) or position(P)."
    ),
    det!(
        "set_stream" / 2,
        set_stream,
        "set_stream(+Stream, +Option): Change a stream's alias, type, encoding, buffer or eof_action."
    ),
    det!(
        "set_stream_position" / 2,
        set_stream_position,
        "set_stream_position(+Stream, +Position): Go back to a position that stream_property/2 gave."
    ),
    det!(
        "seek" / 4,
        seek,
        "seek(+Stream, +Offset, +From, -Place): Move an input to a byte counted from bof, current or eof."
    ),
    det!(
        "line_count" / 2,
        |machine, [stream, line]| measure(machine, stream, line, |at| at.line),
        "line_count(+Stream, -Line): Stream is on this line, from 1."
    ),
    det!(
        "line_position" / 2,
        |machine, [stream, column]| measure(machine, stream, column, |at| at.column),
        "line_position(+Stream, -Column): Stream is at this column, from 0."
    ),
    det!(
        "character_count" / 2,
        |machine, [stream, count]| measure(machine, stream, count, |at| at.chars),
        "character_count(+Stream, -Count): This many characters have passed."
    ),
    det!(
        "prompt" / 2,
        prompt,
        "prompt(-Old, +New): Change what a terminal shows when a program reads from it."
    ),
];

const EOF_ACTIONS: [(&str, EofAction); 3] =
    [("error", EofAction::Error), ("eof_code", EofAction::EofCode), ("reset", EofAction::Reset)];
const BUFFERINGS: [(&str, Buffering); 3] =
    [("full", Buffering::Full), ("line", Buffering::Line), ("false", Buffering::Unbuffered)];
const PROPERTIES: [&str; 9] = [
    "file_name",
    "mode",
    "alias",
    "position",
    "end_of_stream",
    "eof_action",
    "reposition",
    "type",
    "encoding",
];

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
    Nothing,
}

impl Change {
    fn new(machine: &Machine, setting: &Setting) -> Result<Change, Fault> {
        Ok(match setting.name.as_str() {
            "alias" => Change::Alias(setting.choice(machine, |alias| Some(alias.to_owned()))?),
            "type" => Change::Binary(setting.among(machine, &[("text", false), ("binary", true)])?),
            "reposition" => Change::Repositions(setting.boolean(machine)?),
            "bom" => Change::ByteOrderMark(setting.boolean(machine)?),
            "encoding" => Change::Encoding(setting.choice(machine, Encoding::named)?),
            "eof_action" => Change::EofAction(setting.among(machine, &EOF_ACTIONS)?),
            "buffer" => Change::Buffering(setting.among(machine, &BUFFERINGS)?),
            _ => setting.unknown(machine).map(|()| Change::Nothing)?,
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
            _ => {}
        }
    }
}

fn open(machine: &mut Machine, [file, mode, stream, options]: [Cell; 4]) -> Outcome {
    if file.is_var() || mode.is_var() {
        return Err(Fault::instantiation());
    }
    let settings = Setting::all(machine, options, "stream_option")?;
    let (mut how, mode_name) = (OpenOptions::new(), machine.atoms.text(machine.expect_atom(mode)?).clone());
    if !stream.is_var() {
        return Err(Fault::uninstantiation(stream));
    }
    match &*mode_name {
        "read" => how.read(true),
        "write" => how.write(true).create(true).truncate(true),
        "append" => how.append(true).create(true),
        "update" if !machine.is_iso() => how.write(true).create(true).truncate(false),
        _ => return Err(Fault::domain("io_mode", mode)),
    };
    let changes =
        settings.iter().map(|setting| Change::new(machine, setting)).collect::<Result<Vec<_>, _>>()?;
    let refusal = |name, value: &str| {
        Fault::permission("open", "source_sink", Part::Compound(name, vec![value.into()]))
    };
    for change in &changes {
        match change {
            Change::Alias(alias) if machine.is_iso() && machine.streams.aliased(alias).is_some() => {
                return Err(refusal("alias", alias));
            }
            Change::Repositions(true) if &*mode_name == "append" => {
                return Err(refusal("reposition", "true"));
            }
            _ => {}
        }
    }
    let path = permitted_path(machine, file)?;
    let opened = how.open(&path).and_then(|handle| match handle.metadata()? {
        found if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        found => Ok((handle, found.is_file())),
    });
    let (handle, is_regular) = opened.map_err(|error| file_fault("open", "source_sink", file, &error))?;
    if !is_regular && changes.contains(&Change::Repositions(true)) {
        return Err(refusal("reposition", "true"));
    }
    let (reads, appends) = (&*mode_name == "read", &*mode_name == "append");
    let plain: Stream = if reads { Input::from_file(handle).into() } else { Output::to_file(handle).into() };
    let repositions = is_regular && !appends;
    let id = machine.streams.add(Stream { file_name: Some(path), appends, repositions, ..plain });
    if machine.is_iso() {
        Change::EofAction(EofAction::Error).apply(machine, id);
    }
    changes.iter().for_each(|change| change.apply(machine, id));
    if &*mode_name == "write" && changes.contains(&Change::ByteOrderMark(true)) {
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
            _ => setting.unknown(machine)?,
        }
    }
    let id = expect_stream(machine, stream)?;
    let flushed = machine.streams.output(id).map_or(Ok(()), Output::flush);
    machine.streams.remove(id);
    match flushed {
        Err(error) if !is_forced => Err(io_fault("write", id, &error)),
        _ => Ok(true),
    }
}

/// The open stream that `term` must name, or `None` if it is unbound. ISO Prolog takes no alias here.
fn stream_or_var(machine: &Machine, term: Cell) -> Result<Option<StreamId>, Fault> {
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

fn position(machine: &Machine, id: StreamId) -> Position {
    machine.streams.get(id).map(Stream::position).unwrap_or_default()
}

pub(super) fn position_term(
    machine: &mut Machine,
    Position { chars, line, column, bytes }: Position,
) -> Cell {
    machine.term("$stream_position", &[chars, line, column, bytes].map(Cell::count))
}

fn measure(machine: &mut Machine, stream: Cell, count: Cell, part: fn(Position) -> usize) -> Outcome {
    machine.unify(count, Cell::count(part(position(machine, expect_stream(machine, stream)?))))
}

/// Every property of a stream. Whether an input is at its end is not found out by waiting.
fn properties(machine: &mut Machine, id: StreamId) -> Vec<Cell> {
    let aliases: Vec<String> = machine.streams.aliases_of(id).map(str::to_owned).collect();
    let Some(stream) = machine.streams.get_mut(id) else { return Vec::new() };
    let (direction, mode, encoding, end, action) = match &mut stream.channel {
        Channel::Input(input) => {
            let is_at_end = input.before_waiting() != Some(&[]) && input.is_at_end().unwrap_or(false);
            let end = if input.past_end { "past" } else { ["not", "at"][usize::from(is_at_end)] };
            ("input", "read", input.encoding(), Some(end), input.eof_action)
        }
        Channel::Output(output) => (
            "output",
            if stream.appends { "append" } else { "write" },
            output.encoding,
            None,
            EofAction::Reset,
        ),
    };
    let file_name = stream.file_name.clone();
    let words = [
        ("file_name", file_name.as_deref()),
        ("mode", Some(mode)),
        ("end_of_stream", end),
        ("eof_action", EOF_ACTIONS.iter().find(|&&(_, known)| known == action).map(|&(name, _)| name)),
        ("reposition", Some(if stream.repositions { "true" } else { "false" })),
        ("type", Some(if stream.binary { "binary" } else { "text" })),
        ("encoding", Some(encoding.name())),
    ];
    let place = position_term(machine, position(machine, id));
    let mut found = vec![machine.atom(direction), machine.term("position", &[place])];
    for (name, word) in words.into_iter().chain(aliases.iter().map(|alias| ("alias", Some(alias.as_str())))) {
        if let Some(word) = word.map(|word| machine.atom(word)) {
            found.push(machine.term(name, &[word]));
        }
    }
    found
}

fn stream_property(machine: &mut Machine, [stream, property]: [Cell; 2]) -> Outcome {
    let named = stream_or_var(machine, stream)?;
    match machine.name_and_arity(property) {
        Some(("input" | "output", 0)) => {}
        Some((name, 1)) if PROPERTIES.contains(&name) || !machine.is_iso() => {}
        _ if property.is_var() => {}
        _ => return Err(Fault::domain("stream_property", property)),
    }
    let mut solutions = Vec::new();
    for id in named.map_or_else(|| machine.streams.ids().collect(), |id| vec![id]) {
        let term = if named.is_some() { stream } else { stream_term(machine, id) };
        for found in properties(machine, id) {
            solutions.push(machine.list(&[term, found]));
        }
    }
    let wanted = machine.list(&[stream, property]);
    machine.unify_each(wanted, &solutions)
}

fn set_stream(machine: &mut Machine, [stream, option]: [Cell; 2]) -> Outcome {
    let id = expect_stream(machine, stream)?;
    Change::new(machine, &Setting::new(machine, option, "stream_option")?)?.apply(machine, id);
    Ok(true)
}

fn reposition(machine: &mut Machine, stream: Cell, position: Position) -> Outcome {
    let id = expect_stream(machine, stream)?;
    let moved =
        match machine.streams.get_mut(id).filter(|found| found.repositions).map(|found| &mut found.channel) {
            Some(Channel::Input(input)) => input.seek(position),
            Some(Channel::Output(output)) => output.seek(position),
            None => return Err(Fault::permission("reposition", "stream", stream)),
        };
    moved.map(|()| true).map_err(|error| io_fault("seek", id, &error))
}

fn set_stream_position(machine: &mut Machine, [stream, place]: [Cell; 2]) -> Outcome {
    if stream.is_var() || place.is_var() {
        return Err(Fault::instantiation());
    }
    let counts = |args: [Cell; 4]| args.map(|count| usize::try_from(count.as_int()?).ok());
    let name = machine.atoms.intern("$stream_position");
    let Some([Some(chars), Some(line), Some(column), Some(bytes)]) =
        machine.as_compound(place, name).map(counts)
    else {
        return Err(Fault::domain("stream_position", place));
    };
    reposition(machine, stream, Position { chars, line, column, bytes })
}

fn seek(machine: &mut Machine, [stream, offset, from, place]: [Cell; 4]) -> Outcome {
    let id = expect_input(machine, Some(stream), Unit::Either)?;
    let origin = match machine.atoms.name(machine.expect_atom(from)?) {
        "bof" => 0,
        "current" => position(machine, id).bytes,
        "eof" => machine.streams.input(id).and_then(|input| input.length().ok()).unwrap_or_default(),
        _ => return Err(Fault::domain("seek_method", from)),
    };
    let target = machine.expect_integer(offset)?.saturating_add(origin as i64);
    let target =
        Cell::int(target).filter(|_| target >= 0).ok_or_else(|| Fault::domain("position", offset))?;
    let bytes = target.int_value() as usize;
    Ok(reposition(machine, stream, Position { chars: bytes, bytes, ..Position::default() })?
        && machine.unify(place, target)?)
}

fn prompt(machine: &mut Machine, [old, new]: [Cell; 2]) -> Outcome {
    let current = machine.atoms.intern(&machine.streams.prompt).into();
    if !machine.unify(old, current)? {
        return Ok(false);
    }
    machine.streams.prompt = machine.text(machine.deref(new))?.to_string();
    Ok(true)
}
