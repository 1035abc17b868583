//! `examples/queens_select.pl` in Rust: choose a free row, then test its diagonals.
//!
//! The boards come in the program's order. Prolog keeps every older list for backtracking to return to;
//! here two vectors change in place, and `backtrack` puts them back as they were.

use super::Board;

/// A search in progress, which yields one board for each answer of `queens(Size, Board)`.
pub struct Queens {
    free_rows: Vec<usize>,
    /// The list `Placed` back to front: its head is the last element.
    placed: Vec<usize>,
    /// The choice points of `select/3`: where in `free_rows` each placed row was.
    choices: Vec<usize>,
    started: bool,
}

/// ```prolog
/// queens(Size, Board) :- numlist(1, Size, Rows), queens(Rows, [], Board).
/// ```
pub fn queens(size: usize) -> Queens {
    // `numlist(1, 0, _)` fails, so the empty board starts as a search with no choice left.
    let started = size == 0;
    Queens { free_rows: (1..=size).collect(), placed: Vec::new(), choices: Vec::new(), started }
}

impl Queens {
    /// ```prolog
    /// queens(FreeRows, Placed, Board) :-
    ///     select(Row, FreeRows, OtherRows),
    ///     \+ attack(Row, Placed),
    ///     queens(OtherRows, [Row|Placed], Board).
    /// queens([], Board, Board).
    /// ```
    /// The first `select/3` starts at `choice`.
    fn place_rows(&mut self, mut choice: usize) -> Option<Board> {
        while !self.free_rows.is_empty() {
            choice = match self.free_rows.get(choice) {
                None => self.backtrack()?,
                Some(&row) if attack(row, &self.placed) => choice + 1,
                Some(_) => {
                    self.placed.push(self.free_rows.remove(choice));
                    self.choices.push(choice);
                    0
                }
            };
        }
        Some(self.placed.iter().rev().copied().collect())
    }

    /// Frees the newest queen's row, and gives the choice that `select/3` makes next.
    /// With no choice point left, the whole query fails.
    fn backtrack(&mut self) -> Option<usize> {
        let choice = self.choices.pop()?;
        self.free_rows.insert(choice, self.placed.pop()?);
        Some(choice + 1)
    }
}

/// ```prolog
/// attack(Row, Placed) :- attack(Row, 1, Placed).
///
/// attack(Row, Distance, [Other|_]) :- ( Row is Other + Distance ; Row is Other - Distance ).
/// attack(Row, Distance, [_|Placed]) :- Further is Distance + 1, attack(Row, Further, Placed).
/// ```
fn attack(row: usize, placed: &[usize]) -> bool {
    placed.iter().rev().zip(1..).any(|(&other, distance)| row.abs_diff(other) == distance)
}

impl Iterator for Queens {
    type Item = Board;

    /// Every call after the first is a `;` at the prompt.
    fn next(&mut self) -> Option<Board> {
        let choice = if self.started { self.backtrack()? } else { 0 };
        self.started = true;
        self.place_rows(choice)
    }
}
