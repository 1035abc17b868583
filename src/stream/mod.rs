//! Streams: buffers, encodings and positions.

mod encoding;
mod input;
mod output;
mod table;

pub use encoding::Encoding;
pub use input::{EofAction, Input, Starved};
pub use output::{Buffering, Output};
pub use table::{Channel, Stream, StreamId, Streams};

/// How far a stream has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub chars: usize,
    /// From 1.
    pub line: usize,
    /// From 0.
    pub column: usize,
    pub bytes: usize,
}

impl Default for Position {
    fn default() -> Position {
        Position { chars: 0, line: 1, column: 0, bytes: 0 }
    }
}

impl Position {
    /// Moves over `text` as a terminal would show it.
    pub fn show(&mut self, text: &str) {
        self.pass(text, 8);
    }

    /// Moves over `text`, leaving the count of bytes to the caller. Tab stops are `tab_width` apart.
    fn pass(&mut self, text: &str, tab_width: usize) {
        let line = text.strip_suffix('\n').unwrap_or(text);
        if line.bytes().fold(true, |plain, byte| plain & (b' '..=b'~').contains(&byte)) {
            let ends = text.len() - line.len();
            (self.chars, self.line) = (self.chars + text.len(), self.line + ends);
            self.column = if ends == 0 { self.column + line.len() } else { 0 };
            return;
        }
        for character in text.chars() {
            self.chars += 1;
            match character {
                '\n' => (self.line, self.column) = (self.line + 1, 0),
                '\t' => self.column += tab_width - self.column % tab_width,
                _ => self.column += 1,
            }
        }
    }
}

impl Encoding {
    /// No character above this one can be stored.
    pub fn highest_char(self) -> char {
        match self {
            Encoding::Ascii => '\u{7f}',
            Encoding::Latin1 | Encoding::Octet => '\u{ff}',
            Encoding::Utf8 | Encoding::Utf16Le | Encoding::Utf16Be => char::MAX,
        }
    }
}

/// The bytes that a stream would write for `text`.
pub fn encoded(text: &str, encoding: Encoding) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    encoding.encode(text, &mut bytes);
    bytes
}

/// The text that a stream would read from `bytes`.
pub fn decoded(mut bytes: &[u8], encoding: Encoding) -> String {
    let mut text = String::with_capacity(bytes.len());
    while !bytes.is_empty() {
        let (character, width) = encoding.decode(bytes);
        text.push(character);
        bytes = &bytes[width..];
    }
    text
}

fn not_repositionable() -> std::io::Error {
    std::io::Error::new(std::io::ErrorKind::NotSeekable, "the stream cannot be repositioned")
}
