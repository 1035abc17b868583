//! Looking at input without taking it.

use super::access::{Unit, expect_input, with_input};
use crate::machine::{Builtin, Machine, Outcome, det};
use crate::syntax::Quotes;
use crate::term::Cell;

pub(super) const LOOKAHEAD: &[Builtin] = &[det!(
    "peek_string" / 3,
    peek_string,
    "peek_string(+Stream, +Length, -String): Look at the next Length characters, or all that are left."
)];

fn peek_string(machine: &mut Machine, [stream, length, string]: [Cell; 3]) -> Outcome {
    let (id, mut wanted) = (expect_input(machine, Some(stream), Unit::Text)?, machine.expect_count(length)?);
    let mut text = String::new();
    while with_input(machine, id, |input| {
        for character in input.pending()[text.len()..].chars().take(wanted) {
            text.push(character);
            wanted -= 1;
        }
        Ok(wanted > 0 && input.extend()?)
    })? {
        machine.require_text_room(text.len())?;
        machine.poll()?;
    }
    let found = machine.make_text(Quotes::String, &text)?;
    machine.unify(string, found)
}
