//! Buffered output. Dropping it flushes it.
//!
//! No fault of the sink is lost: one that nobody could be told of is kept for the next write or flush.

use std::io::{self, Seek, SeekFrom, Write};

use super::{Encoding, Position, not_repositionable};
use crate::host::File;

const BLOCK_BYTES: usize = 16 << 10;

/// When the buffer is passed on, other than when it is full.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Buffering {
    Full,
    Line,
    Unbuffered,
}

enum Sink {
    /// The buffer keeps everything.
    Memory,
    File(Box<dyn File>),
    Writer(Box<dyn Write + Send>),
}

/// A place that takes characters or bytes.
pub struct Output {
    sink: Sink,
    buffer: Vec<u8>,
    position: Position,
    /// What a quiet flush has met, and nobody has been told.
    kept_fault: Option<io::Error>,
    /// A copy of the first fault that a caller was given.
    given_fault: Option<io::Error>,
    pub encoding: Encoding,
    pub buffering: Buffering,
    /// Whether a carriage return goes before each line feed.
    pub has_dos_line_ends: bool,
}

impl Output {
    fn new(sink: Sink, buffering: Buffering) -> Output {
        Output {
            sink,
            buffer: Vec::new(),
            position: Position::default(),
            kept_fault: None,
            given_fault: None,
            encoding: Encoding::Utf8,
            buffering,
            has_dos_line_ends: false,
        }
    }

    /// Keeps what is written, for [`Output::take_bytes`] or [`Output::take_text`].
    pub fn to_memory() -> Output {
        Output::new(Sink::Memory, Buffering::Full)
    }

    pub fn to_file(file: Box<dyn File>) -> Output {
        Output::new(Sink::File(file), Buffering::Full)
    }

    pub fn to_writer(writer: Box<dyn Write + Send>, buffering: Buffering) -> Output {
        Output::new(Sink::Writer(writer), buffering)
    }

    pub fn discarding() -> Output {
        Output::to_writer(Box::new(io::sink()), Buffering::Unbuffered)
    }

    pub fn position(&self) -> Position {
        self.position
    }

    /// Notes that something else, such as a terminal's echo, has moved the column.
    pub fn set_column(&mut self, column: usize) {
        self.position.column = column;
    }

    pub fn is_flushed(&self) -> bool {
        self.buffer.is_empty() && self.kept_fault.is_none()
    }

    pub fn buffered_bytes(&self) -> usize {
        self.buffer.len()
    }

    pub fn put_text(&mut self, text: &str) -> io::Result<()> {
        let (held, line) = (self.buffer.len(), self.position.line);
        if self.has_dos_line_ends {
            self.encoding.encode(&text.replace('\n', "\r\n"), &mut self.buffer);
        } else {
            self.encoding.encode(text, &mut self.buffer);
        }
        self.position.show(text);
        self.position.bytes += self.buffer.len() - held;
        self.flush_if_due(self.position.line > line)
    }

    pub fn put_byte(&mut self, byte: u8) -> io::Result<()> {
        self.buffer.push(byte);
        self.position.bytes += 1;
        self.position.chars += 1;
        self.flush_if_due(false)
    }

    fn flush_if_due(&mut self, ended_line: bool) -> io::Result<()> {
        match self.buffering {
            Buffering::Unbuffered => self.flush(),
            Buffering::Line if ended_line => self.flush(),
            _ if self.buffer.len() >= BLOCK_BYTES || self.kept_fault.is_some() => self.flush(),
            _ => Ok(()),
        }
    }

    /// Passes the buffer on. What the sink refuses is dropped, so that one fault is reported once.
    pub fn flush(&mut self) -> io::Result<()> {
        self.flush_quietly();
        let Some(fault) = self.kept_fault.take() else { return Ok(()) };
        self.given_fault.get_or_insert_with(|| io::Error::new(fault.kind(), fault.to_string()));
        Err(fault)
    }

    /// For a caller that cannot report a fault.
    pub fn flush_quietly(&mut self) {
        if let Err(fault) = self.empty_buffer() {
            self.kept_fault.get_or_insert(fault);
        }
    }

    /// [`Output::put_text`], for a caller that cannot report a fault.
    pub fn put_text_quietly(&mut self, text: &str) {
        let given = self.given_fault.take();
        self.kept_fault = self.put_text(text).err();
        self.given_fault = given;
    }

    pub fn has_failed(&self) -> bool {
        self.kept_fault.is_some() || self.given_fault.is_some()
    }

    pub fn given_fault(&self) -> Option<&io::Error> {
        self.given_fault.as_ref()
    }

    fn empty_buffer(&mut self) -> io::Result<()> {
        let sink: &mut dyn Write = match &mut self.sink {
            Sink::File(file) if !self.buffer.is_empty() => file,
            Sink::Writer(writer) if !self.buffer.is_empty() => writer,
            _ => return Ok(()),
        };
        let outcome = sink.write_all(&self.buffer).and_then(|()| sink.flush());
        self.buffer.clear();
        self.buffer.shrink_to(2 * BLOCK_BYTES);
        outcome
    }

    pub fn seek(&mut self, position: Position) -> io::Result<()> {
        self.flush()?;
        let Sink::File(file) = &mut self.sink else { return Err(not_repositionable()) };
        file.seek(SeekFrom::Start(position.bytes as u64))?;
        self.position = position;
        Ok(())
    }

    /// Removes and returns what has not been passed on.
    pub fn take_bytes(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.buffer)
    }

    /// [`Output::take_bytes`], read as UTF-8.
    pub fn take_text(&mut self) -> String {
        String::from_utf8(self.take_bytes())
            .unwrap_or_else(|invalid| String::from_utf8_lossy(invalid.as_bytes()).into_owned())
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        self.flush_quietly();
    }
}
