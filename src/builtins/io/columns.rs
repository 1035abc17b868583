//! The text that `format/2` makes, with its column stops.

use smallvec::SmallVec;
use smol_str::SmolStr;

use crate::stream::Position;

pub(super) struct Columns {
    pub text: String,
    position: Position,
    /// The column of the last stop on this line.
    stop: usize,
    /// Where padding may go since that stop, and with what.
    fills: SmallVec<[(usize, char); 2]>,
}

impl Columns {
    pub fn starting_at(column: usize) -> Columns {
        Columns {
            text: String::with_capacity(128),
            position: Position { column, ..Position::default() },
            stop: 0,
            fills: SmallVec::new(),
        }
    }

    pub fn column(&self) -> usize {
        self.position.column
    }

    pub fn last_stop(&self) -> usize {
        self.stop
    }

    pub fn push(&mut self, text: &str) {
        self.append(|all| all.push_str(text));
    }

    /// Has `write` add to the text.
    #[inline]
    pub fn append<T>(&mut self, write: impl FnOnce(&mut String) -> T) -> T {
        let (line, start) = (self.position.line, self.text.len());
        let outcome = write(&mut self.text);
        self.position.show(&self.text[start..]);
        if self.position.line > line {
            self.stop = 0;
            self.fills.clear();
        }
        outcome
    }

    pub fn allow_fill(&mut self, character: char) {
        self.fills.push((self.text.len(), character));
    }

    /// Pads out to `column`, sharing the padding among the fills; with none, it goes on the right.
    pub fn stop_at(&mut self, column: usize) {
        let padding = column.saturating_sub(self.column());
        if self.fills.is_empty() {
            self.allow_fill(' ');
        }
        let (count, start) = (self.fills.len(), self.fills[0].0);
        let (cell, mut copied) = (SmolStr::new(&self.text[start..]), 0);
        self.text.truncate(start);
        for (index, (offset, fill)) in self.fills.drain(..).enumerate() {
            self.text.push_str(&cell[copied..offset - start]);
            self.text.extend(std::iter::repeat_n(
                fill,
                padding / count + usize::from(count - index <= padding % count),
            ));
            copied = offset - start;
        }
        self.text.push_str(&cell[copied..]);
        self.position.column += padding;
        self.stop = self.column();
    }
}
