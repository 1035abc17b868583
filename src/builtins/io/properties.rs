//! What can be asked of a stream, and moving within one.

use super::access::{Unit, expect_input, expect_stream, io_fault, stream_term};
use super::streams::{BUFFERINGS, EOF_ACTIONS, stream_or_var};
use crate::machine::{Builtin, Machine, Outcome, control, det};
use crate::stream::{Channel, EofAction, Position, Stream, StreamId};
use crate::term::{Cell, Fault, Terms};

pub(super) const PROPERTIES: &[Builtin] = &[
    control!(
        "stream_property" / 2,
        stream_property,
        "stream_property(?Stream, ?Property): An open stream has a property, such as alias(A) or position(P)."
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
];

const PROPERTY_NAMES: [&str; 9] = [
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
    let is_iso = machine.is_iso();
    let Some(stream) = machine.streams.get_mut(id) else { return Vec::new() };
    let (buffering, is_dos) = match &stream.channel {
        Channel::Input(_) => (None, false),
        Channel::Output(output) => (Some(output.buffering), output.has_dos_line_ends),
    };
    let buffering = BUFFERINGS.iter().find(|&&(_, known)| Some(known) == buffering).map(|&(name, _)| name);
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
        ("buffer", buffering.filter(|_| !is_iso)),
        ("newline", (!is_iso).then_some(if is_dos { "dos" } else { "posix" })),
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
        Some((name, 1)) if PROPERTY_NAMES.contains(&name) || !machine.is_iso() => {}
        _ if property.is_var() => {}
        _ => return Err(Fault::domain("stream_property", property)),
    }
    let mut solutions = Vec::new();
    let alias =
        machine.args(property).next().filter(|_| machine.name_and_arity(property) == Some(("alias", 1)));
    let candidates = match (named, alias.and_then(Cell::as_atom)) {
        (Some(id), _) => vec![id],
        (None, Some(alias)) => Vec::from_iter(machine.streams.aliased(machine.atoms.name(alias))),
        (None, None) => machine.streams.ids().collect(),
    };
    for id in candidates {
        let term = if named.is_some() { stream } else { stream_term(machine, id) };
        for found in properties(machine, id) {
            solutions.push(machine.list(&[term, found]));
        }
    }
    let wanted = machine.list(&[stream, property]);
    machine.unify_each(wanted, &solutions)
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
    let bytes = usize::try_from(target.int_value()).map_err(|_| Fault::domain("position", offset))?;
    Ok(reposition(machine, stream, Position { chars: bytes, bytes, ..Position::default() })?
        && machine.unify(place, target)?)
}
