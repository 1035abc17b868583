//! Parts of text by position. Reaching a position takes about constant time.

use super::characters::lower;
use super::join::{form_of, known_text};
use crate::machine::{Builtin, Machine, Outcome, control, det};
use crate::term::{Cell, Fault, Terms};

pub(super) const PARTS: &[Builtin] = &[
    control!(
        "sub_atom" / 5,
        sub_text::<false>,
        "sub_atom(+Atom, ?Before, ?Length, ?After, ?Part): Part has Length characters of Atom, between Before and After others."
    ),
    control!(
        "sub_string" / 5,
        sub_text::<true>,
        "sub_string(+Text, ?Before, ?Length, ?After, ?Part): Like sub_atom/5, but Part is a string."
    ),
    det!(
        "sub_atom_icasechk" / 3,
        find_in_any_case,
        "sub_atom_icasechk(+Text, ?Before, +Part): Part first occurs after Before characters, in any letter case."
    ),
    control!(
        "string_code" / 3,
        string_code,
        "string_code(?Index, +Text, ?Code): Code is the character of Text at Index, counting from 1."
    ),
];

/// What is known of where a part lies in a text of `total` characters.
#[derive(Clone, Copy)]
struct Bounds {
    total: usize,
    before: Option<usize>,
    length: Option<usize>,
    after: Option<usize>,
}

impl Bounds {
    fn of(machine: &Machine, total: usize, [before, length, after]: [Cell; 3]) -> Result<Bounds, Fault> {
        let known = |count| machine.count_or_var(count);
        Ok(Bounds { total, before: known(before)?, length: known(length)?, after: known(after)? })
    }

    fn fixes_start(self) -> bool {
        self.before.is_some() || (self.length.is_some() && self.after.is_some())
    }

    /// The first start and length that fit.
    fn first(self) -> Option<(usize, usize)> {
        self.first_at(match (self.before, self.length, self.after) {
            (Some(before), _, _) => before,
            (_, Some(length), Some(after)) => self.total.checked_sub(length)?.checked_sub(after)?,
            _ => 0,
        })
    }

    fn first_at(self, start: usize) -> Option<(usize, usize)> {
        let room = self.total.checked_sub(start)?.checked_sub(self.after.unwrap_or(0))?;
        let length = self.length.unwrap_or(if self.after.is_some() { room } else { 0 });
        (length <= room).then_some((start, length))
    }

    fn next(self, start: usize, length: usize) -> Option<(usize, usize)> {
        if self.length.is_none() && self.after.is_none() && start + length < self.total {
            Some((start, length + 1))
        } else {
            self.first_at(start + 1).filter(|_| !self.fixes_start())
        }
    }
}

fn sub_text<const STRINGS: bool>(
    machine: &mut Machine,
    [whole, before, length, after, part]: [Cell; 5],
) -> Outcome {
    let text = known_text(machine, whole, STRINGS)?.ok_or_else(Fault::instantiation)?;
    let wanted = known_text(machine, part, STRINGS)?;
    let mut bounds = Bounds::of(machine, text.char_count(), [before, length, after])?;
    // A number is spelt once, and not again for each solution.
    let whole = if whole.is_number() { machine.atom(&text) } else { whole };
    if let Some(wanted) = wanted {
        bounds.length = Some(wanted.char_count());
        if !bounds.fixes_start() {
            return search(machine, [whole, before, length, after, part, Cell::ZERO]);
        }
    }
    let Some((start, count)) = bounds.first() else { return Ok(false) };
    slice::<STRINGS>(machine, [whole, before, length, after, part, Cell::count(start), Cell::count(count)])
}

fn unify_counts(
    machine: &mut Machine,
    terms: [Cell; 3],
    total: usize,
    start: usize,
    count: usize,
) -> Outcome {
    Ok(machine.unify(terms[0], Cell::count(start))?
        && machine.unify(terms[1], Cell::count(count))?
        && machine.unify(terms[2], Cell::count(total - start - count))?)
}

fn slice<const STRINGS: bool>(machine: &mut Machine, state: [Cell; 7]) -> Outcome {
    let [whole, before, length, after, part, start, count] = state;
    let (start, count) = (start.int_value() as usize, count.int_value() as usize);
    let (text, counts) = (machine.atomic_text(whole, "atom")?, [before, length, after]);
    if part.is_var()
        && let Some((start, count)) = Bounds::of(machine, text.char_count(), counts)?.next(start, count)
    {
        machine.retry(
            slice::<STRINGS>,
            [whole, before, length, after, part, Cell::count(start), Cell::count(count)],
        );
    }
    Ok(machine.unify_text(part, form_of(STRINGS), text.slice(start, count))?
        && unify_counts(machine, counts, text.char_count(), start, count)?)
}

fn search(machine: &mut Machine, [whole, before, length, after, part, from]: [Cell; 6]) -> Outcome {
    let (text, wanted) = (machine.atomic_text(whole, "atom")?, machine.atomic_text(part, "atom")?);
    let from = from.int_value() as usize;
    let ahead = &text[text.byte_offset(from)..];
    let Some(skipped) = ahead.find(&*wanted) else { return Ok(false) };
    let start = from + ahead[..skipped].chars().count();
    if start + wanted.char_count() < text.char_count() {
        machine.retry(search, [whole, before, length, after, part, Cell::count(start + 1)]);
    }
    unify_counts(machine, [before, length, after], text.char_count(), start, wanted.char_count())
}

fn find_in_any_case(machine: &mut Machine, [whole, before, part]: [Cell; 3]) -> Outcome {
    let folded = |term| machine.text(term).map(|text| text.chars().map(lower).collect::<String>());
    let (text, wanted) = (folded(whole)?, folded(part)?);
    match machine.count_or_var(before)? {
        Some(start) => Ok(text.chars().skip(start).take(wanted.chars().count()).eq(wanted.chars())),
        None => match text.find(&wanted) {
            Some(offset) => machine.unify(before, Cell::count(text[..offset].chars().count())),
            None => Ok(false),
        },
    }
}

fn string_code(machine: &mut Machine, [index, string, code]: [Cell; 3]) -> Outcome {
    let text = machine.text(string)?;
    let Some(place) = machine.count_or_var(index)? else {
        let string = machine.string(&text);
        return each_code(machine, [index, string, code, Cell::count(1)]);
    };
    match place.checked_sub(1).and_then(|start| text.slice(start, 1).chars().next()) {
        Some(character) => machine.unify(code, Cell::code(character)),
        None => Ok(false),
    }
}

fn each_code(machine: &mut Machine, [index, string, code, place]: [Cell; 4]) -> Outcome {
    if (place.int_value() as usize) < machine.text(string)?.char_count() {
        machine.retry(each_code, [index, string, code, Cell::small(place.int_value() + 1)]);
    }
    Ok(machine.unify(index, place)? && string_code(machine, [place, string, machine.deref(code)])?)
}
