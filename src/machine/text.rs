//! Getting the text of a term, and making a term of text.

use super::{Machine, Outcome};
use crate::syntax::{Quotes, WriteOptions, parse_number, write_number, write_term};
use crate::term::{CELL_BYTES, Cell, Fault, ListEnd, Number, Terms, Text, cost};

/// The most text that one term may become.
const MOST_BYTES: usize = 256 << 20;

impl Machine {
    /// The character of a one-character atom.
    #[inline]
    pub fn as_char(&self, term: Cell) -> Option<char> {
        self.atoms.only_character(self.deref(term).as_atom()?)
    }

    /// The character of a code.
    pub fn as_code(&self, term: Cell) -> Option<char> {
        char::from_u32(self.deref(term).as_int()?.try_into().ok()?)
    }

    pub fn expect_char(&self, term: Cell) -> Result<char, Fault> {
        self.as_char(term).ok_or_else(|| Fault::expected("character", self.deref(term)))
    }

    pub fn expect_code(&self, term: Cell) -> Result<char, Fault> {
        self.as_code(term).ok_or_else(|| match self.expect_integer(term) {
            Err(fault) => fault,
            Ok(_) if self.is_iso() => Fault::representation("character_code"),
            Ok(_) => Fault::type_error("character_code", term),
        })
    }

    /// The text of an atom, a string or a number; for any other term, an error that names the type `expected`.
    #[inline]
    pub fn atomic_text(&self, term: Cell, expected: &str) -> Result<Text, Fault> {
        let term = self.deref(term);
        let Some(atom) = term.as_atom().or(term.as_string()) else { return self.spelling(term, expected) };
        self.charge(self.atoms.name(atom).len() / 8);
        Ok(self.atoms.text(atom).clone())
    }

    fn spelling(&self, term: Cell, expected: &str) -> Result<Text, Fault> {
        let number = self.as_number(term).ok_or_else(|| Fault::expected(expected, term))?;
        self.afford_digits(&number)?;
        let mut digits = String::with_capacity(24);
        write_number(&mut digits, &number);
        Ok(Text::new(&digits))
    }

    /// Finding the digits of a huge integer cannot be stopped, so it is not begun if it would outlast a time limit
    /// or the memory.
    pub fn afford_digits(&self, number: &Number) -> Result<(), Fault> {
        match number.bits() {
            ..cost::LONG_BITS => Ok(()),
            bits if bits / 3 > self.budget().memory / 2 => Err(Fault::memory()),
            bits => self.watch().afford(cost::of_digits(bits)),
        }
    }

    /// The number that `text` spells, as `number_codes/2` reads it.
    pub fn parse_number(&self, text: &str) -> Result<Option<Number>, Fault> {
        if text.len() > cost::LONG_BITS / 4 {
            self.watch()
                .afford(cost::of_numeral(text.trim_start_matches(|first: char| !first.is_ascii_digit())))?;
        }
        Ok(parse_number(text, self.dialect()))
    }

    /// The text of an argument that ISO Prolog wants to be an atom.
    pub fn atom_text(&self, term: Cell) -> Result<Text, Fault> {
        if self.is_iso() {
            self.expect_atom(term)?;
        }
        self.atomic_text(term, "atom")
    }

    /// The text of an atom, a string, a number, or a list of codes or characters. `[]` is empty.
    pub fn text(&self, term: Cell) -> Result<Text, Fault> {
        let term = self.deref(term);
        if term == Cell::NIL || self.as_cons(term).is_some() {
            return Ok(Text::new(&self.list_text(term, None)?.ok_or_else(Fault::instantiation)?));
        }
        self.atomic_text(term, "text")
    }

    /// The text of a list or a string, or `None` if the list is partial or has an unbound element.
    /// Without a `form`, the first element says whether it holds codes or characters.
    pub fn list_text(&self, list: Cell, mut form: Option<Quotes>) -> Result<Option<String>, Fault> {
        if let Some(text) = list.as_string() {
            return Ok(Some(self.atoms.name(text).to_owned()));
        }
        if list.is_var() {
            return Ok(None);
        }
        let (mut text, mut is_complete, mut first_fault) = (String::with_capacity(64), true, None);
        let end = self.walk_list(list, |item| {
            if item.is_var() || first_fault.is_some() {
                is_complete = false;
                return;
            }
            let form = *form.get_or_insert(if item.is_number() { Quotes::Codes } else { Quotes::Chars });
            match if form == Quotes::Codes { self.as_code(item) } else { self.as_char(item) } {
                Some(character) => text.push(character),
                None if form == Quotes::Codes => first_fault = self.expect_code(item).err(),
                None => first_fault = self.expect_char(item).err(),
            }
        });
        match (first_fault, end) {
            (Some(fault), _) => Err(fault),
            (None, ListEnd::Improper) => Err(Fault::type_error("list", list)),
            (None, end) => Ok((is_complete && end == ListEnd::Nil).then_some(text)),
        }
    }

    /// Text takes its room twice while it becomes an atom or a string.
    pub fn require_text_room(&mut self, bytes: usize) -> Result<(), Fault> {
        self.require_room(bytes.saturating_mul(2))
    }

    /// `text` as an atom, a string or a list.
    pub fn make_text(&mut self, form: Quotes, text: &str) -> Result<Cell, Fault> {
        if let Quotes::Codes | Quotes::Chars = form {
            return self.make_text_list(form, text, Cell::NIL);
        }
        self.require_text_room(text.len())?;
        Ok(if form == Quotes::Atom { self.atom(text) } else { self.string(text) })
    }

    /// `text` as characters if that is the `form`, and otherwise as codes, before `tail`.
    pub fn make_text_list(&mut self, form: Quotes, text: &str, tail: Cell) -> Result<Cell, Fault> {
        let length = text.chars().count();
        self.require_room(length.saturating_mul(2 * CELL_BYTES))?;
        if form != Quotes::Chars && length == text.len() {
            return Ok(self.list_with(length, tail, |index, _| Cell::code(text.as_bytes()[index].into())));
        }
        let mut items = Vec::with_capacity(length);
        items.extend(text.chars().map(|character| self.make_character(form, character)));
        Ok(self.list_with(length, tail, |index, _| items[index]))
    }

    #[inline(always)]
    pub fn make_character(&mut self, form: Quotes, character: char) -> Cell {
        if form == Quotes::Chars { self.atoms.character(character).into() } else { Cell::code(character) }
    }

    /// Unifies `term` with `text` in a `form`. An atom or a string matches any atomic term with its text.
    pub fn unify_text(&mut self, term: Cell, form: Quotes, text: &str) -> Outcome {
        if matches!(form, Quotes::Atom | Quotes::String) && self.deref(term).is_atomic() {
            return Ok(*self.atomic_text(term, "atomic")? == *text);
        }
        let made = self.make_text(form, text)?;
        self.unify(term, made)
    }

    /// The options of `write/1`.
    pub fn write_options(&self) -> WriteOptions<'static> {
        let max_bytes = MOST_BYTES.min(self.budget().memory / 4);
        WriteOptions { max_bytes, variable_base: self.heap_base(), ..WriteOptions::plain(self.flags.syntax) }
    }

    /// `term` as text. Too much of it is a resource error, and a limit or an interrupt ends the work.
    pub fn term_text(&self, term: Cell, options: &WriteOptions) -> Result<String, Fault> {
        let mut text = String::new();
        self.append_term(&mut text, term, options).map(|()| text)
    }

    /// Adds that text to `text`, or nothing if there is an error.
    pub fn append_term(&self, text: &mut String, term: Cell, options: &WriteOptions) -> Result<(), Fault> {
        let (start, options) = (text.len(), WriteOptions { watch: Some(self.watch()), ..*options });
        let outcome = write_term(text, self, term, &self.atoms, &self.operators, &options);
        self.charge(text.len() - start);
        outcome.or_else(|_| {
            text.truncate(start);
            self.poll().and(Err(Fault::memory()))
        })
    }
}
