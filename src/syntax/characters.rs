//! The classes of characters, which the reader and the writer share.

/// White space, with the marks that editors leave behind: Ctrl-Z and the zero-width spaces.
pub fn is_layout(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{1a}' | '\u{feff}' | '\u{200b}')
}

/// Whether a character can go on a name or a variable.
#[inline]
pub fn is_alphanumeric(character: char) -> bool {
    if character.is_ascii() {
        return character.is_ascii_alphanumeric() || character == '_';
    }
    character.is_alphanumeric() || is_combining(character)
}

/// Whether a character can be part of an atom such as `=..`.
#[inline]
pub fn is_symbol(character: char) -> bool {
    match character {
        '#' | '$' | '&' | '*' | '+' | '-' | '.' | '/' | ':' | '<' | '=' | '>' | '?' | '@' | '^' | '~'
        | '\\' => true,
        '\0'..='\x7f' => false,
        _ => is_printable(character) && !is_alphanumeric(character) && !is_curly_quote(character),
    }
}

pub fn starts_name(character: char) -> bool {
    character.is_alphabetic() && !character.is_uppercase()
}

pub fn starts_variable(character: char) -> bool {
    character == '_' || character.is_uppercase()
}

pub fn is_curly_quote(character: char) -> bool {
    matches!(character, '\u{2018}'..='\u{201f}' | '´')
}

/// Whether a character shows when it is printed. `escape_debug` is the standard library's only way to ask.
pub fn is_printable(character: char) -> bool {
    if character.is_ascii() {
        return !character.is_ascii_control();
    }
    character.escape_debug().len() == 1 || is_combining(character)
}

/// `escape_debug` escapes a combining mark only at the start of a text.
fn is_combining(character: char) -> bool {
    character.escape_debug().len() > 1 && String::from_iter(['a', character]).escape_debug().count() == 2
}

/// The length in bytes of the run of `class` that starts `text`.
#[inline]
pub fn run_length(text: &str, class: impl Fn(char) -> bool) -> usize {
    text.find(|character| !class(character)).unwrap_or(text.len())
}
