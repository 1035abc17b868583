//! Reading and writing characters, codes, bytes and lines.

use super::access::{Unit, expect_input, expect_output, put_text, reading_whole, with_input, with_output};
use crate::machine::{Builtin, Machine, Outcome, det};
use crate::stream::{Input, StreamId};
use crate::term::{Cell, Fault, names};

pub(super) const CHARACTERS: &[Builtin] = &[
    det!("get_char" / 1, get::<CHAR, TAKE, 1>, "get_char(?Char): Read a character, or end_of_file."),
    det!("get_char" / 2, get::<CHAR, TAKE, 2>, "get_char(+Stream, ?Char): Read a character from Stream."),
    det!("peek_char" / 1, get::<CHAR, PEEK, 1>, "peek_char(?Char): Look at the next character."),
    det!(
        "peek_char" / 2,
        get::<CHAR, PEEK, 2>,
        "peek_char(+Stream, ?Char): Look at Stream's next character."
    ),
    det!("put_char" / 1, put::<CHAR, 1>, "put_char(+Char): Write a character."),
    det!("put_char" / 2, put::<CHAR, 2>, "put_char(+Stream, +Char): Write a character to Stream."),
    det!("get_code" / 1, get::<CODE, TAKE, 1>, "get_code(?Code): Read a character's code, or -1 at the end."),
    det!("get_code" / 2, get::<CODE, TAKE, 2>, "get_code(+Stream, ?Code): Read a code from Stream."),
    det!("peek_code" / 1, get::<CODE, PEEK, 1>, "peek_code(?Code): Look at the next character's code."),
    det!("peek_code" / 2, get::<CODE, PEEK, 2>, "peek_code(+Stream, ?Code): Look at Stream's next code."),
    det!("put_code" / 1, put::<CODE, 1>, "put_code(+Code): Write the character with this code."),
    det!(
        "put_code" / 2,
        put::<CODE, 2>,
        "put_code(+Stream, +Code): Write a character to Stream by its code."
    ),
    det!("get_byte" / 1, get::<BYTE, TAKE, 1>, "get_byte(?Byte): Read a byte, or -1 at the end."),
    det!("get_byte" / 2, get::<BYTE, TAKE, 2>, "get_byte(+Stream, ?Byte): Read a byte from Stream."),
    det!("peek_byte" / 1, get::<BYTE, PEEK, 1>, "peek_byte(?Byte): Look at the next byte."),
    det!("peek_byte" / 2, get::<BYTE, PEEK, 2>, "peek_byte(+Stream, ?Byte): Look at Stream's next byte."),
    det!("put_byte" / 1, put::<BYTE, 1>, "put_byte(+Byte): Write a byte."),
    det!("put_byte" / 2, put::<BYTE, 2>, "put_byte(+Stream, +Byte): Write a byte to Stream."),
    det!("nl" / 0, |machine, []| nl(machine, None), "nl: End the line."),
    det!("nl" / 1, |machine, [stream]| nl(machine, Some(stream)), "nl(+Stream): End the line on Stream."),
    det!("tab" / 1, tab, "tab(+Count): Write Count spaces; it may be an expression."),
    det!("tab" / 2, tab, "tab(+Stream, +Count): Write Count spaces to Stream."),
    det!(
        "read_line_to_string" / 2,
        read_line_to_string,
        "read_line_to_string(+Stream, -String): Read a line without its end, or end_of_file."
    ),
    det!(
        "read_string" / 3,
        read_counted,
        "read_string(+Stream, ?Length, -String): Read Length characters, or all that are left."
    ),
    det!(
        "read_string" / 5,
        read_until,
        "read_string(+Stream, +Ends, +Pad, -End, -String): Read up to one of Ends, and trim Pad."
    ),
];

const CHAR: u8 = 0;
const CODE: u8 = 1;
const BYTE: u8 = 2;
const TAKE: bool = true;
const PEEK: bool = false;
const END: Cell = Cell::small(-1);

/// The arguments of a built-in whose stream may be left out: that stream, and the last argument.
pub(super) fn stream_and_last<const N: usize>(arguments: [Cell; N]) -> (Option<Cell>, Cell) {
    ((N > 1).then_some(arguments[0]), arguments[N - 1])
}

fn as_byte(term: Cell) -> Option<u8> {
    term.as_int()?.try_into().ok()
}

fn get<const KIND: u8, const TAKES: bool, const N: usize>(
    machine: &mut Machine,
    arguments: [Cell; N],
) -> Outcome {
    let (stream, item) = stream_and_last(arguments);
    match KIND {
        _ if item.is_var() || stream.is_some_and(Cell::is_var) => {}
        CHAR if item != names::END_OF_FILE.into() && machine.as_char(item).is_none() => {
            return Err(Fault::type_error("in_character", item));
        }
        CODE if machine.expect_integer(item)? != -1 && machine.as_code(item).is_none() => {
            return Err(Fault::representation("in_character_code"));
        }
        BYTE if item != END && as_byte(item).is_none() => return Err(Fault::type_error("in_byte", item)),
        _ => {}
    }
    let id = expect_input(machine, stream, if KIND == BYTE { Unit::Bytes } else { Unit::Text })?;
    let found = if KIND == BYTE {
        let byte = with_input(machine, id, if TAKES { Input::get_byte } else { Input::peek_byte })?;
        byte.map_or(END, |byte| Cell::small(byte.into()))
    } else {
        match (with_input(machine, id, if TAKES { Input::get_char } else { Input::peek_char })?, KIND) {
            (Some(character), CHAR) => machine.atoms.character(character).into(),
            (None, CHAR) => names::END_OF_FILE.into(),
            (character, _) => character.map_or(END, Cell::code),
        }
    };
    machine.unify(item, found)
}

fn put<const KIND: u8, const N: usize>(machine: &mut Machine, arguments: [Cell; N]) -> Outcome {
    let (stream, item) = stream_and_last(arguments);
    expect_output(machine, stream, Unit::Either)?;
    if KIND == BYTE {
        let byte = as_byte(item).ok_or_else(|| Fault::expected("byte", item))?;
        let id = expect_output(machine, stream, Unit::Bytes)?;
        return with_output(machine, id, |output| output.put_byte(byte)).map(|()| true);
    }
    let character = if KIND == CHAR { machine.expect_char(item)? } else { machine.expect_code(item)? };
    put_text(machine, expect_output(machine, stream, Unit::Text)?, character.encode_utf8(&mut [0; 4]))
}

fn nl(machine: &mut Machine, stream: Option<Cell>) -> Outcome {
    put_text(machine, expect_output(machine, stream, Unit::Text)?, "\n")
}

fn tab<const N: usize>(machine: &mut Machine, arguments: [Cell; N]) -> Outcome {
    let (stream, expression) = stream_and_last(arguments);
    let (id, value) = (expect_output(machine, stream, Unit::Text)?, machine.evaluate(expression)?);
    let value = machine.number(&value);
    let count = usize::try_from(machine.expect_integer(value)?.max(0)).unwrap_or(usize::MAX);
    machine.require_room(count)?;
    put_text(machine, id, &" ".repeat(count))
}

fn read_line_to_string(machine: &mut Machine, [stream, string]: [Cell; 2]) -> Outcome {
    let id = expect_input(machine, Some(stream), Unit::Text)?;
    let line = with_input(machine, id, Input::get_line)?;
    let found =
        line.map_or(names::END_OF_FILE.into(), |line| machine.string(line.trim_end_matches(['\r', '\n'])));
    machine.unify(string, found)
}

/// Reads characters for as long as `wants`, which is told how many have been read, says so of the next.
fn read_while(
    machine: &mut Machine,
    id: StreamId,
    wants: impl Fn(usize, char) -> bool,
) -> Result<String, Fault> {
    let (mut text, mut count) = (String::new(), 0);
    loop {
        let is_over = with_input(machine, id, |input| {
            input.peek_char()?;
            let (pending, start) = (input.pending(), text.len());
            for character in pending.chars() {
                if !wants(count, character) {
                    break;
                }
                text.push(character);
                count += 1;
            }
            let is_over = pending.is_empty() || text.len() - start < pending.len();
            input.consume(text.len() - start);
            Ok(is_over)
        })?;
        machine.require_room(2 * text.len())?;
        machine.poll()?;
        if is_over {
            return Ok(text);
        }
    }
}

fn read_counted(machine: &mut Machine, [stream, length, string]: [Cell; 3]) -> Outcome {
    let (id, limit) = (expect_input(machine, Some(stream), Unit::Text)?, machine.count_or_var(length)?);
    let text =
        reading_whole(machine, id, |machine| read_while(machine, id, |count, _| Some(count) != limit))?;
    let found = machine.string(&text);
    Ok((limit.is_some() || machine.unify(length, Cell::count(text.chars().count()))?)
        && machine.unify(string, found)?)
}

fn read_until(machine: &mut Machine, [stream, ends, pad, end, string]: [Cell; 5]) -> Outcome {
    let id = expect_input(machine, Some(stream), Unit::Text)?;
    let (ends, pad) = (machine.text(ends)?, machine.text(pad)?);
    let is_pad = |character| pad.contains(character);
    let (text, last) = reading_whole(machine, id, |machine| {
        read_while(machine, id, |_, next| is_pad(next))?;
        let text = read_while(machine, id, |_, next| !ends.contains(next))?;
        Ok((text, with_input(machine, id, Input::get_char)?.map_or(END, Cell::code)))
    })?;
    let found = machine.string(text.trim_end_matches(is_pad));
    Ok(machine.unify(end, last)? && machine.unify(string, found)?)
}
