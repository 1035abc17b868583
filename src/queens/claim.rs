//! `examples/queens.pl` in Rust: each queen claims a column and two diagonals.
//!
//! The boards come in the program's order. What Prolog supplies unseen is spelled out here: a variable is
//! an `Option`, a choice point is an entry of `placed`, and backtracking unbinds by hand.

use super::Board;

/// A logic variable: unbound, or bound to the row of the queen that claimed this line.
type Line = Option<usize>;

/// A search in progress, which yields one board for each answer of `queens(Size, Columns)`.
pub struct Queens {
    columns: Vec<Line>,
    ups: Vec<Line>,
    downs: Vec<Line>,
    /// The choice points: the column that each row's queen holds, from row 1 on.
    placed: Vec<usize>,
    started: bool,
}

/// ```prolog
/// queens(Size, Columns) :- length(Columns, Size), place_queens(Size, Columns, _Ups, _Downs).
/// ```
pub fn queens(size: usize) -> Queens {
    Queens {
        columns: vec![None; size],
        ups: vec![None; 2 * size],
        downs: vec![None; 2 * size],
        placed: Vec::with_capacity(size),
        started: false,
    }
}

impl Queens {
    /// ```prolog
    /// place_queens(0, _Columns, _Ups, _Downs).
    /// place_queens(Row, Columns, Ups, [_|Downs]) :-
    ///     Row > 0, RowBefore is Row - 1,
    ///     place_queens(RowBefore, Columns, [_|Ups], Downs),
    ///     place_queen(Row, Columns, Ups, Downs).
    /// ```
    /// The program places its queens on the way back from the recursion, so row 1 comes first.
    /// The next queen starts at `first_column`.
    fn place_queens(&mut self, mut first_column: usize) -> Option<Board> {
        while self.placed.len() < self.columns.len() {
            let row = self.placed.len() + 1;
            first_column = if self.place_queen(row, first_column) { 0 } else { self.backtrack()? };
        }
        self.columns.iter().copied().collect()
    }

    /// ```prolog
    /// place_queen(Row, [Row|_], [Row|_], [Row|_]).
    /// place_queen(Row, [_|Columns], [_|Ups], [_|Downs]) :- place_queen(Row, Columns, Ups, Downs).
    /// ```
    fn place_queen(&mut self, row: usize, first_column: usize) -> bool {
        for column in first_column..self.columns.len() {
            let lines = self.lines_through(row, column);
            if lines.iter().all(|line| line.is_none()) {
                lines.into_iter().for_each(|line| *line = Some(row));
                self.placed.push(column);
                return true;
            }
        }
        false
    }

    /// The heads of the three lists at a square. The program shifts `Ups` and `Downs` by one for each row,
    /// in opposite directions; here the index moves instead.
    fn lines_through(&mut self, row: usize, column: usize) -> [&mut Line; 3] {
        let size = self.columns.len();
        [&mut self.columns[column], &mut self.ups[column + row], &mut self.downs[column + size - row]]
    }

    /// Unbinds what the newest queen claimed, and gives the column that she tries next.
    /// With no choice point left, the whole query fails.
    fn backtrack(&mut self) -> Option<usize> {
        let row = self.placed.len();
        let column = self.placed.pop()?;
        self.lines_through(row, column).into_iter().for_each(|line| *line = None);
        Some(column + 1)
    }
}

impl Iterator for Queens {
    type Item = Board;

    /// Every call after the first is a `;` at the prompt.
    fn next(&mut self) -> Option<Board> {
        let first_column = if self.started { self.backtrack()? } else { 0 };
        self.started = true;
        self.place_queens(first_column)
    }
}
