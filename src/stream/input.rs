//! Input, decoded a line at a time, so that the encoding can change and a pipe is never waited on early.
//!
//! `text[cursor..]` is always the decoding of `raw[consumed..decoded]`.

use std::io::{self, Read, Seek, SeekFrom};

use super::{Encoding, Position, not_repositionable};
use crate::host::File;

const BLOCK_BYTES: usize = 16 << 10;
/// Bounds the look-ahead on input that never ends a line or a clause. Offsets into it fit in 32 bits.
const MOST_PENDING_BYTES: usize = 256 << 20;
const LINE_FEED: u16 = b'\n' as u16;
const CARRIAGE_RETURN: u16 = b'\r' as u16;

/// What reading does once the end of the input has been read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EofAction {
    Error,
    #[default]
    EofCode,
    Reset,
}

#[derive(Default)]
enum Source {
    /// All the bytes are in the buffer, and stay there.
    #[default]
    Memory,
    /// The same, but a front end adds to them whenever a read has found too few.
    Fed {
        is_starved: bool,
    },
    File(Box<dyn File>),
    Reader(Box<dyn Read + Send>),
}

/// The error of a read that can be made again once [`Input::feed`] has given more.
#[derive(Debug)]
pub struct Starved;

impl Starved {
    pub fn is(error: &io::Error) -> bool {
        error.get_ref().is_some_and(|cause| cause.is::<Starved>())
    }
}

impl std::fmt::Display for Starved {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("nothing has been typed yet")
    }
}

impl std::error::Error for Starved {}

/// A source of characters or bytes. The default is empty.
#[derive(Default)]
pub struct Input {
    source: Source,
    raw: Vec<u8>,
    consumed: usize,
    decoded: usize,
    text: String,
    /// Where, in `text`, the line of the cursor starts.
    line_start: usize,
    cursor: usize,
    /// Whether the pending text differs from its bytes.
    transcoded: bool,
    encoding: Encoding,
    /// Whether the start has been searched for a byte order mark.
    started: bool,
    is_program: bool,
    exhausted: bool,
    position: Position,
    /// Whether a read has returned the end of the input.
    pub past_end: bool,
    pub eof_action: EofAction,
    /// A tighter bound than the usual on the look-ahead.
    pub(super) most_pending_bytes: Option<usize>,
}

impl Input {
    pub fn from_text(text: &str) -> Input {
        Input { raw: text.into(), ..Input::default() }
    }

    pub fn from_file(file: Box<dyn File>) -> Input {
        Input { source: Source::File(file), ..Input::default() }
    }

    pub fn from_reader(reader: Box<dyn Read + Send>) -> Input {
        Input { source: Source::Reader(reader), ..Input::default() }
    }

    pub fn fed() -> Input {
        Input { source: Source::Fed { is_starved: false }, ..Input::default() }
    }

    /// Adds to an input that is [fed](Input::fed). `None` ends it, until that end has been read.
    pub fn feed(&mut self, text: Option<&str>) {
        if let Source::Fed { is_starved } = &mut self.source {
            self.raw.extend(text.unwrap_or_default().bytes());
            (*is_starved, self.exhausted) = (false, text.is_none());
        }
    }

    pub fn is_starved(&self) -> bool {
        matches!(self.source, Source::Fed { is_starved: true })
    }

    /// Reads as a source file is read: CRLF and CR become LF, and a first line with `#!` is skipped.
    pub fn into_program(self) -> Input {
        Input { is_program: true, ..self }
    }

    pub fn is_program(&self) -> bool {
        self.is_program
    }

    pub fn position(&self) -> Position {
        self.position
    }

    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// Takes effect from the next character. A program saved as UTF-16 stays so, whatever it declares.
    pub fn set_encoding(&mut self, encoding: Encoding) {
        if self.is_program && self.encoding.unit_width() > 1 {
            return;
        }
        self.started |= matches!(encoding, Encoding::Latin1 | Encoding::Octet);
        self.encoding = encoding;
        self.forget_decoding();
    }

    pub fn buffered_bytes(&self) -> usize {
        self.raw.capacity() + self.text.capacity()
    }

    /// The text that is decoded and not consumed. It ends at the end of a line, or of the input.
    #[inline]
    pub fn pending(&self) -> &str {
        &self.text[self.cursor..]
    }

    /// What has been consumed of the current line.
    pub fn line_so_far(&self) -> &str {
        &self.text[self.line_start..self.cursor]
    }

    /// Adds a line to the pending text. False at the end of the input.
    pub fn extend(&mut self) -> io::Result<bool> {
        let is_first = !std::mem::replace(&mut self.started, true);
        if is_first {
            self.skip_byte_order_mark()?;
        }
        let length = self.next_line_length()?;
        if self.line_start >= self.text.len() / 2 {
            self.text.drain(..self.line_start);
            self.cursor -= std::mem::take(&mut self.line_start);
        }
        self.transcoded &= self.cursor < self.text.len();
        self.decode_bytes(length);
        if is_first && self.is_program && self.pending().starts_with("#!") {
            self.consume(self.pending().len());
            return self.extend();
        }
        Ok(length > 0)
    }

    /// Moves over the first `length` bytes of the pending text.
    pub fn consume(&mut self, length: usize) {
        let passed = &self.text[self.cursor..self.cursor + length];
        let before = self.consumed;
        if self.transcoded {
            for _ in passed.chars() {
                self.consumed += self.character_at(self.consumed, self.decoded).1;
            }
        } else {
            self.consumed += length;
        }
        self.position.pass(passed, 1);
        self.position.bytes += self.consumed - before;
        if self.position.column < length
            && let Some(line_end) = passed.rfind('\n')
        {
            self.line_start = self.cursor + line_end + 1;
        }
        self.cursor += length;
    }

    pub fn peek_char(&mut self) -> io::Result<Option<char>> {
        if self.pending().is_empty() {
            self.extend()?;
        }
        Ok(self.pending().chars().next())
    }

    pub fn get_char(&mut self) -> io::Result<Option<char>> {
        let next = self.peek_char()?;
        self.consume(next.map_or(0, char::len_utf8));
        self.past_end = next.is_none();
        Ok(next)
    }

    /// The next line with its end, or `None` at the end of the input.
    pub fn get_line(&mut self) -> io::Result<Option<String>> {
        self.peek_char()?;
        let line = self.pending().split_inclusive('\n').next().unwrap_or_default().to_owned();
        self.consume(line.len());
        self.past_end = line.is_empty();
        Ok((!line.is_empty()).then_some(line))
    }

    pub fn peek_byte(&mut self) -> io::Result<Option<u8>> {
        if self.consumed == self.raw.len() {
            self.fill()?;
        }
        Ok(self.raw.get(self.consumed).copied())
    }

    pub fn get_byte(&mut self) -> io::Result<Option<u8>> {
        let next = self.peek_byte()?;
        let width = usize::from(next.is_some());
        self.consumed += width;
        self.position.bytes += width;
        self.position.chars += width;
        self.started = true;
        self.forget_decoding();
        self.past_end = next.is_none();
        Ok(next)
    }

    pub fn is_at_end(&mut self) -> io::Result<bool> {
        Ok(self.past_end || self.peek_byte()?.is_none())
    }

    /// The bytes at hand, if reading beyond them might wait for a person or another process.
    pub fn before_waiting(&self) -> Option<&[u8]> {
        (matches!(self.source, Source::Reader(_) | Source::Fed { .. }) && !self.exhausted)
            .then(|| &self.raw[self.consumed..])
    }

    /// Readies the input for a read. False if that would be past the end, and an error.
    pub fn prepare(&mut self) -> bool {
        if self.past_end && self.eof_action == EofAction::Reset {
            (self.past_end, self.exhausted) = (false, false);
        }
        !(self.past_end && self.eof_action == EofAction::Error)
    }

    pub fn seek(&mut self, position: Position) -> io::Result<()> {
        match &mut self.source {
            Source::Reader(_) => return Err(not_repositionable()),
            Source::Memory | Source::Fed { .. } => self.consumed = position.bytes.min(self.raw.len()),
            Source::File(file) => {
                file.seek(SeekFrom::Start(position.bytes as u64))?;
                self.raw.clear();
                self.consumed = 0;
            }
        }
        self.text.clear();
        (self.line_start, self.cursor, self.decoded) = (0, 0, self.consumed);
        (self.position, self.exhausted, self.past_end) = (position, false, false);
        self.started = position.bytes > 0 || matches!(self.encoding, Encoding::Latin1 | Encoding::Octet);
        Ok(())
    }

    /// How many bytes there are in all.
    pub fn length(&mut self) -> io::Result<usize> {
        match &mut self.source {
            Source::Reader(_) | Source::Fed { .. } => Err(not_repositionable()),
            Source::Memory => Ok(self.raw.len()),
            Source::File(file) => {
                let (here, end) = (file.stream_position()?, file.seek(SeekFrom::End(0))?);
                file.seek(SeekFrom::Start(here)).map(|_| end as usize)
            }
        }
    }

    fn forget_decoding(&mut self) {
        self.text.truncate(self.cursor);
        self.decoded = self.consumed;
    }

    /// Reads more bytes, with one request to the source. False at its end.
    fn fill(&mut self) -> io::Result<bool> {
        let source: &mut dyn Read = match &mut self.source {
            Source::File(file) if !self.exhausted => file,
            Source::Reader(reader) if !self.exhausted => reader,
            Source::Fed { is_starved } if !self.exhausted => {
                *is_starved = true;
                return Err(io::Error::other(Starved));
            }
            _ => return Ok(false),
        };
        self.raw.drain(..self.consumed);
        self.decoded -= std::mem::take(&mut self.consumed);
        let held = self.raw.len();
        if held > self.most_pending_bytes.unwrap_or(usize::MAX).min(MOST_PENDING_BYTES) {
            self.raw.shrink_to_fit();
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        self.raw.resize(held + BLOCK_BYTES, 0);
        let outcome = loop {
            match source.read(&mut self.raw[held..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                outcome => break outcome,
            }
        };
        self.raw.truncate(held + outcome.as_ref().map_or(0, |&count| count));
        self.exhausted = outcome? == 0;
        Ok(!self.exhausted)
    }

    fn skip_byte_order_mark(&mut self) -> io::Result<()> {
        for (mark, encoding) in Encoding::MARKS {
            while self.raw.len() < mark.len() && mark.starts_with(&self.raw) && self.fill()? {}
            if self.raw.starts_with(mark) {
                self.encoding = encoding;
                (self.consumed, self.decoded, self.position.bytes) = (mark.len(), mark.len(), mark.len());
            }
        }
        Ok(())
    }

    /// Reads until the undecoded bytes hold a whole line, and returns its length.
    fn next_line_length(&mut self) -> io::Result<usize> {
        let (mut length, mut after_return, width) = (0, false, self.encoding.unit_width());
        loop {
            let rest = &self.raw[self.decoded + length..];
            if width == 1 && !after_return {
                length += rest.iter().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(rest.len());
            }
            match self.encoding.unit(&self.raw[self.decoded + length..]) {
                Some(LINE_FEED) => return Ok(length + width),
                Some(_) if after_return => return Ok(length),
                Some(unit) => {
                    (length, after_return) = (length + width, unit == CARRIAGE_RETURN && self.is_program)
                }
                None if self.fill()? => {}
                None => return Ok(self.raw.len() - self.decoded),
            }
        }
    }

    fn decode_bytes(&mut self, length: usize) {
        let end = self.decoded + length;
        let line = &self.raw[self.decoded..end];
        if self.encoding == Encoding::Utf8
            && !(self.is_program && line.iter().rev().take(2).any(|&byte| byte == b'\r'))
            && let Ok(line) = str::from_utf8(line)
        {
            self.text.push_str(line);
            self.decoded = end;
        }
        while self.decoded < end {
            let (character, width) = self.character_at(self.decoded, end);
            self.text.push(character);
            self.decoded += width;
            self.transcoded = true;
        }
    }

    /// The character that starts `raw[start..end]`, and its width in bytes.
    fn character_at(&self, start: usize, end: usize) -> (char, usize) {
        match self.encoding.decode(&self.raw[start..end]) {
            ('\r', width) if self.is_program => {
                let is_pair = self.encoding.unit(&self.raw[start + width..end]) == Some(LINE_FEED);
                ('\n', if is_pair { 2 * width } else { width })
            }
            other => other,
        }
    }
}
