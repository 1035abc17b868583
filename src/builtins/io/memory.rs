//! Text as bytes, and streams on bytes in memory, under `string_bytes/3` and `library(memfile)`.
//!
//! Bytes are passed as a string with a character for each.

use std::collections::BTreeMap;

use super::access::{as_stream, stream_term};
use crate::machine::{Builtin, Machine, Outcome, State, det};
use crate::stream::{Encoding, Input, Output, Stream, StreamId, decoded, encoded};
use crate::syntax::Quotes;
use crate::term::{Cell, Fault};

pub(super) const MEMORY: &[Builtin] = &[
    det!("$recode" / 4, recode, ""),
    det!("$open_bytes" / 2, open_bytes, ""),
    det!("$open_keeping" / 1, open_keeping, ""),
    det!("$kept_bytes" / 2, kept_bytes, ""),
];

/// What the streams of `'$open_keeping'/1` held as they were closed.
#[derive(Clone, Default)]
struct Kept {
    streams: BTreeMap<StreamId, Vec<u8>>,
    total_bytes: usize,
}

impl State for Kept {
    fn fork(&self) -> Kept {
        self.clone()
    }

    fn bytes(&self) -> usize {
        self.total_bytes + 64 * self.streams.len()
    }
}

/// Comes before a stream is closed.
pub(super) fn keep_bytes(machine: &mut Machine, id: StreamId) {
    if machine.state::<Kept>().streams.contains_key(&id) {
        let bytes = machine.streams.output(id).map(Output::take_bytes).unwrap_or_default();
        let kept = machine.state::<Kept>();
        kept.total_bytes += bytes.len();
        kept.streams.insert(id, bytes);
    }
}

fn expect_encoding(machine: &Machine, name: Cell) -> Result<Encoding, Fault> {
    Encoding::named(machine.atoms.name(machine.expect_atom(name)?))
        .ok_or_else(|| Fault::domain("encoding", name))
}

/// The bytes of `text` in the encoding that `name` names, which must have all its characters.
pub fn text_bytes(machine: &mut Machine, text: Cell, name: Cell) -> Result<Vec<u8>, Fault> {
    let (text, encoding) = (machine.text(text)?, expect_encoding(machine, name)?);
    machine.require_text_room(text.len())?;
    if text.chars().any(|character| character > encoding.highest_char()) {
        return Err(Fault::representation("encoding"));
    }
    Ok(encoded(&text, encoding))
}

fn unify_decoded(machine: &mut Machine, string: Cell, bytes: &[u8], encoding: Encoding) -> Outcome {
    machine.require_text_room(bytes.len())?;
    let found = machine.make_text(Quotes::String, &decoded(bytes, encoding))?;
    machine.unify(string, found)
}

/// Writes a text in one encoding, and reads the bytes in another.
fn recode(machine: &mut Machine, [text, written_as, read_as, string]: [Cell; 4]) -> Outcome {
    let bytes = text_bytes(machine, text, written_as)?;
    unify_decoded(machine, string, &bytes, expect_encoding(machine, read_as)?)
}

fn open_bytes(machine: &mut Machine, [bytes, stream]: [Cell; 2]) -> Outcome {
    let octet = machine.atom("octet");
    let mut input = Input::from_file(Box::new(std::io::Cursor::new(text_bytes(machine, bytes, octet)?)));
    let held_bytes = input.length().unwrap_or_default();
    let id = machine.streams.add(Stream { repositions: true, held_bytes, ..input.into() });
    let term = stream_term(machine, id);
    machine.unify(stream, term)
}

fn open_keeping(machine: &mut Machine, [stream]: [Cell; 1]) -> Outcome {
    let id = machine.streams.add(Output::to_memory());
    machine.state::<Kept>().streams.insert(id, Vec::new());
    let term = stream_term(machine, id);
    machine.unify(stream, term)
}

fn kept_bytes(machine: &mut Machine, [stream, string]: [Cell; 2]) -> Outcome {
    let id = as_stream(machine, stream);
    let kept = machine.state::<Kept>();
    let bytes = id.and_then(|id| kept.streams.remove(&id)).unwrap_or_default();
    kept.total_bytes -= bytes.len();
    unify_decoded(machine, string, &bytes, Encoding::Octet)
}
