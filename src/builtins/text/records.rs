//! Cutting comma-separated text into records, under `library(csv)`.

use std::io::Read;

use csv::{ReaderBuilder, StringRecord};

use crate::machine::{Builtin, Machine, Outcome, det};
use crate::term::{Cell, Fault};

pub(super) const RECORDS: &[Builtin] = &[det!("$csv_records" / 5, csv_records, "")];

const BYTES_PER_FIELD: usize = 96;
/// A record that is put after the text. The reader accepts a quote that is never closed, and then swallows this.
const LAST_RECORD: &str = "\u{1}";

/// The line ends in `text[start..end]`, of which a carriage return and a line feed are one.
fn line_ends(text: &[u8], start: usize, end: usize) -> usize {
    let is_end = |&at: &usize| text[at] == b'\r' || text[at] == b'\n' && text[..at].last() != Some(&b'\r');
    (start..end.min(text.len())).filter(is_end).count()
}

/// `Records` has `Line-Fields` for each, with strings for fields and none for an empty line. `Open` is the line
/// of a record whose quote is never closed, or else `none`.
fn csv_records(machine: &mut Machine, [text, separator, quoting, records, open]: [Cell; 5]) -> Outcome {
    let text = machine.text(text)?;
    let delimiter = machine.as_code(separator).filter(|&mark| mark.is_ascii() && !"\r\n\u{1}".contains(mark));
    let delimiter = delimiter.ok_or_else(|| Fault::domain("csv_separator", separator))? as u8;
    machine.require_text_room(text.len())?;
    let bytes = text.as_bytes();
    machine.require_room(
        bytes.iter().filter(|&&byte| byte == delimiter).count().saturating_mul(BYTES_PER_FIELD),
    )?;
    let ending = if text.ends_with(['\r', '\n']) || text.is_empty() { "" } else { "\n" };
    let mut reader = ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .quoting(quoting == Cell::boolean(true))
        .from_reader(bytes.chain(ending.as_bytes()).chain(LAST_RECORD.as_bytes()));
    let (mut record, mut found, mut line, mut start) = (StringRecord::new(), Vec::new(), 1, 0);
    let unclosed = loop {
        reader
            .read_record(&mut record)
            .map_err(|error| Fault::syntax("illegal_csv").noting(error.to_string()))?;
        let end = reader.position().byte() as usize;
        let gap = bytes.iter().skip(start).take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
        let empty_lines = line_ends(bytes, start, start + gap);
        machine.require_room((empty_lines + record.len()).saturating_mul(BYTES_PER_FIELD))?;
        machine.spend(end - start)?;
        found.extend(
            (line..line + empty_lines).map(|line| machine.term("-", &[Cell::count(line), Cell::NIL])),
        );
        if end > bytes.len() + ending.len() {
            break (start + gap < bytes.len()).then_some(line + empty_lines);
        }
        let fields: Vec<Cell> = record.iter().map(|field| machine.string(field)).collect();
        let fields = machine.list(&fields);
        found.push(machine.term("-", &[Cell::count(line + empty_lines), fields]));
        (line, start) = (line + line_ends(bytes, start, end), end);
    };
    let (found, unclosed) =
        (machine.list(&found), unclosed.map_or_else(|| machine.atom("none"), Cell::count));
    Ok(machine.unify(records, found)? && machine.unify(open, unclosed)?)
}
