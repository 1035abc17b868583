//! Classes of characters, and letter case. A change of case never changes the number of characters.

use crate::machine::{Builtin, Machine, Outcome, control, det};
use crate::syntax::{Quotes, is_alphanumeric, is_symbol};
use crate::term::{Cell, Fault, Terms, names};

pub(super) const CHARACTERS: &[Builtin] = &[
    det!(
        "char_code" / 2,
        char_code,
        "char_code(?Char, ?Code): Code is the Unicode number of the character Char."
    ),
    control!(
        "char_type" / 2,
        classify::<true>,
        "char_type(?Char, ?Type): Char is of a Type such as alpha, digit(Weight), space, punct, upper or lower(Upper)."
    ),
    control!(
        "code_type" / 2,
        classify::<false>,
        "code_type(?Code, ?Type): Like char_type/2, but it gives codes."
    ),
    det!(
        "upcase_atom" / 2,
        |machine, args| change_case(machine, args, upper, Quotes::Atom),
        "upcase_atom(+Text, -Atom): Atom is Text in upper case."
    ),
    det!(
        "downcase_atom" / 2,
        |machine, args| change_case(machine, args, lower, Quotes::Atom),
        "downcase_atom(+Text, -Atom): Atom is Text in lower case."
    ),
    det!(
        "string_upper" / 2,
        |machine, args| change_case(machine, args, upper, Quotes::String),
        "string_upper(+Text, -String): String is Text in upper case."
    ),
    det!(
        "string_lower" / 2,
        |machine, args| change_case(machine, args, lower, Quotes::String),
        "string_lower(+Text, -String): String is Text in lower case."
    ),
];

type Test = fn(char) -> bool;
type Mapping = fn(char) -> char;

#[derive(Clone, Copy)]
enum Class {
    /// A test that nothing outside ASCII passes, so that enumerating it ends early.
    Ascii(Test),
    Unicode(Test),
    /// The digits of a radix. The argument is the digit's value.
    Digit(u32),
    /// The characters that pass a test. The argument is their partner, and the second mapping leads back.
    Paired(Test, Mapping, Mapping),
    /// Any character. It is the second mapping of a given argument; an unbound one becomes the first of it.
    Converted(Mapping, Mapping),
}

const CLASSES: &[(&str, Class)] = &[
    ("alnum", Class::Unicode(char::is_alphanumeric)),
    ("alpha", Class::Unicode(char::is_alphabetic)),
    ("csym", Class::Unicode(is_alphanumeric)),
    ("csymf", Class::Unicode(|it| it.is_alphabetic() || it == '_')),
    ("prolog_var_start", Class::Unicode(|it| it.is_uppercase() || it == '_')),
    ("prolog_atom_start", Class::Unicode(|it| it.is_alphabetic() && !it.is_uppercase())),
    ("prolog_identifier_continue", Class::Unicode(is_alphanumeric)),
    ("prolog_symbol", Class::Unicode(is_symbol)),
    ("ascii", Class::Ascii(|it| it.is_ascii())),
    ("white", Class::Ascii(|it| it == ' ' || it == '\t')),
    ("cntrl", Class::Unicode(char::is_control)),
    ("digit", Class::Ascii(|it| it.is_ascii_digit())),
    ("print", Class::Unicode(|it| !it.is_control())),
    ("space", Class::Unicode(is_space)),
    ("graph", Class::Unicode(is_visible)),
    ("upper", Class::Unicode(char::is_uppercase)),
    ("lower", Class::Unicode(char::is_lowercase)),
    ("punct", Class::Unicode(|it| is_visible(it) && !it.is_alphanumeric())),
    ("end_of_file", Class::Ascii(|_| false)),
    ("end_of_line", Class::Ascii(|it| matches!(it, '\n'..='\r'))),
    ("newline", Class::Ascii(|it| it == '\n')),
    ("period", Class::Ascii(|it| ".?!".contains(it))),
    ("quote", Class::Ascii(|it| "'\"`".contains(it))),
    ("paren", Class::Ascii(|it| "()[]{}".contains(it))),
    ("upper", Class::Paired(char::is_uppercase, lower, upper)),
    ("lower", Class::Paired(char::is_lowercase, upper, lower)),
    ("to_lower", Class::Converted(upper, lower)),
    ("to_upper", Class::Converted(lower, upper)),
    ("paren", Class::Paired(|it| "([{".contains(it), other_bracket, other_bracket)),
    ("digit", Class::Digit(10)),
    ("xdigit", Class::Digit(16)),
];

#[inline]
pub(super) fn lower(character: char) -> char {
    if character.is_ascii() {
        return character.to_ascii_lowercase();
    }
    character.to_lowercase().next().unwrap_or(character)
}

#[inline]
fn upper(character: char) -> char {
    if character.is_ascii() {
        return character.to_ascii_uppercase();
    }
    let mut capitals = character.to_uppercase();
    if capitals.len() == 1 { capitals.next().unwrap_or(character) } else { character }
}

fn other_bracket(bracket: char) -> char {
    let (brackets, partners) = ("()[]{}".chars(), ")(][}{".chars());
    brackets.zip(partners).find(|&(one, _)| one == bracket).map_or(bracket, |(_, partner)| partner)
}

/// As in C, a no-break space does not separate words.
fn is_space(character: char) -> bool {
    character.is_whitespace() && !matches!(character, '\u{85}' | '\u{a0}' | '\u{2007}' | '\u{202f}')
}

fn is_visible(character: char) -> bool {
    !character.is_control() && !is_space(character)
}

impl Class {
    fn arity(self) -> usize {
        usize::from(!matches!(self, Class::Ascii(_) | Class::Unicode(_)))
    }

    fn holds(self, character: char) -> bool {
        match self {
            Class::Ascii(test) | Class::Unicode(test) | Class::Paired(test, ..) => test(character),
            Class::Digit(radix) => character.is_digit(radix),
            Class::Converted(..) => true,
        }
    }

    fn first_from(self, code: u32) -> Option<char> {
        let last = if let Class::Ascii(_) | Class::Digit(_) = self { 0x7f } else { char::MAX.into() };
        (code..=last).filter_map(char::from_u32).find(|&character| self.holds(character))
    }
}

const fn form_of(chars: bool) -> Quotes {
    if chars { Quotes::Chars } else { Quotes::Codes }
}

/// A character given in any way: as a code, an atom or a string.
fn any_character(machine: &Machine, term: Cell) -> Option<char> {
    machine.as_code(term).or_else(|| machine.atoms.only_character(term.as_atom().or(term.as_string())?))
}

fn class_of(machine: &Machine, kind: Cell) -> Result<Class, Fault> {
    let (wanted, arity) = machine.name_and_arity(kind).unwrap_or_default();
    // Comparing the bytes in line is quicker than a call for each class.
    let is_wanted = |name: &str| name.len() == wanted.len() && name.bytes().eq(wanted.bytes());
    let found = CLASSES.iter().find(|&&(name, class)| is_wanted(name) && class.arity() == arity);
    found.map(|&(_, class)| class).ok_or_else(|| Fault::expected("char_type", kind))
}

/// The argument that a class gives a character of its own.
fn argument(machine: &mut Machine, class: Class, character: char, form: Quotes) -> Option<Cell> {
    match class {
        Class::Digit(radix) => character.to_digit(radix).map(|weight| Cell::small(weight.into())),
        Class::Paired(_, partner, _) | Class::Converted(partner, _) => {
            Some(machine.make_character(form, partner(character)))
        }
        _ => None,
    }
}

fn classify<const CHARS: bool>(machine: &mut Machine, [subject, kind]: [Cell; 2]) -> Outcome {
    if subject.is_var() {
        return generate::<CHARS>(machine, subject, kind);
    }
    let Some(character) = any_character(machine, subject) else {
        let end_of_file = names::END_OF_FILE.into();
        let is_end = subject == Cell::small(-1) || subject == end_of_file;
        return if is_end {
            machine.unify(kind, end_of_file)
        } else {
            Err(Fault::type_error("character", subject))
        };
    };
    if kind.is_var() {
        let mut kinds = Vec::new();
        for &(name, class) in CLASSES.iter().filter(|(_, class)| class.holds(character)) {
            kinds.push(match argument(machine, class, character, form_of(CHARS)) {
                Some(argument) => machine.term(name, &[argument]),
                None => machine.atom(name),
            });
        }
        return machine.unify_each(kind, &kinds);
    }
    test::<CHARS>(machine, class_of(machine, kind)?, character, kind)
}

fn test<const CHARS: bool>(machine: &mut Machine, class: Class, character: char, kind: Cell) -> Outcome {
    if !class.holds(character) {
        return Ok(false);
    }
    let Some(value) = argument(machine, class, character, form_of(CHARS)) else { return Ok(true) };
    match (class, any_character(machine, machine.arg(kind, 0))) {
        (Class::Paired(_, partner, _), Some(given)) => Ok(partner(character) == given),
        (Class::Converted(_, convert), Some(given)) => Ok(convert(given) == character),
        _ => machine.unify(machine.arg(kind, 0), value),
    }
}

fn generate<const CHARS: bool>(machine: &mut Machine, subject: Cell, kind: Cell) -> Outcome {
    let class = class_of(machine, kind)?;
    let given = machine.args(kind).next().filter(|given| !given.is_var());
    let only = match (class, given) {
        (Class::Digit(radix), Some(weight)) => {
            machine.as_code(weight).and_then(|it| char::from_digit(it.into(), radix))
        }
        (Class::Paired(_, _, back) | Class::Converted(_, back), Some(partner)) => {
            any_character(machine, partner).map(back)
        }
        _ => {
            let first = class.first_from(0).map(Cell::code);
            return first.map_or(Ok(false), |first| enumerate::<CHARS>(machine, [subject, kind, first]));
        }
    };
    only.map_or(Ok(false), |character| answer::<CHARS>(machine, class, character, subject, kind))
}

fn enumerate<const CHARS: bool>(machine: &mut Machine, [subject, kind, code]: [Cell; 3]) -> Outcome {
    let (class, character) = (class_of(machine, kind)?, machine.expect_code(code)?);
    if let Some(next) = class.first_from(u32::from(character) + 1) {
        machine.retry(enumerate::<CHARS>, [subject, kind, Cell::code(next)]);
    }
    answer::<CHARS>(machine, class, character, subject, kind)
}

fn answer<const CHARS: bool>(
    machine: &mut Machine,
    class: Class,
    character: char,
    subject: Cell,
    kind: Cell,
) -> Outcome {
    let found = machine.make_character(form_of(CHARS), character);
    Ok(test::<CHARS>(machine, class, character, kind)? && machine.unify(subject, found)?)
}

fn char_code(machine: &mut Machine, [char, code]: [Cell; 2]) -> Outcome {
    if char.is_var() {
        let character = machine.make_character(Quotes::Chars, machine.expect_code(code)?);
        return machine.unify(char, character);
    }
    let character = machine.expect_char(char)?;
    if code.is_var() {
        machine.unify(code, Cell::code(character))
    } else {
        Ok(machine.expect_code(code)? == character)
    }
}

fn change_case(
    machine: &mut Machine,
    [text, changed]: [Cell; 2],
    change: impl Fn(char) -> char,
    form: Quotes,
) -> Outcome {
    let given = machine.atomic_text(text, "atomic")?;
    let mut text = String::with_capacity(given.len());
    text.extend(given.chars().map(change));
    machine.unify_text(changed, form, &text)
}
