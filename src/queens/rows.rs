//! Row-by-row backtracking on bit masks: the search of [`super::claim`], testing a whole row at once.

use super::Board;

/// A row must fit in one mask.
pub const MAX_SIZE: usize = u128::BITS as usize;

/// One row of the search, with a bit for each column.
#[derive(Clone, Copy)]
struct Row {
    /// The columns that have no queen in the rows above.
    open: u128,
    /// The squares that those queens attack along each kind of diagonal.
    ups: u128,
    downs: u128,
    untried: u128,
    /// The column of this row's queen.
    column: usize,
}

impl Row {
    fn new(open: u128, ups: u128, downs: u128) -> Self {
        Self { open, ups, downs, untried: open & !(ups | downs), column: 0 }
    }
}

/// A search in progress, which yields the boards of `examples/queens.pl` in the same order.
pub struct Queens {
    rows: Vec<Row>,
}

/// Starts a search, unless `size` is more than [`MAX_SIZE`].
pub fn queens(size: usize) -> Option<Queens> {
    let all = u128::MAX.unbounded_shr(MAX_SIZE.checked_sub(size)? as u32);
    Some(Queens { rows: vec![Row::new(all, 0, 0)] })
}

impl Iterator for Queens {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        loop {
            let row = self.rows.last_mut()?;
            if row.untried != 0 {
                row.column = row.untried.trailing_zeros() as usize;
                let queen = 1 << row.column;
                row.untried ^= queen;
                let below = Row::new(row.open ^ queen, (row.ups | queen) >> 1, (row.downs | queen) << 1);
                self.rows.push(below);
            } else if self.rows.pop()?.open == 0 {
                let mut board = vec![0; self.rows.len()];
                for (row, number) in self.rows.iter().zip(1..) {
                    board[row.column] = number;
                }
                return Some(board);
            }
        }
    }
}
