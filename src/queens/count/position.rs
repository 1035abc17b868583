//! A board with some queens on it, anywhere, as bit masks of the lines that they hold.

/// A row and a column, counted from 0.
pub type Square = (u32, u32);

/// Queens that do not attack each other, on a board of 1 to 32 rows.
#[derive(Clone, Copy)]
pub struct Position {
    size: u32,
    rows: u32,
    columns: u32,
    ups: u64,
    downs: u64,
}

impl Position {
    pub fn empty(size: u32) -> Self {
        Self { size, rows: 0, columns: 0, ups: 0, downs: 0 }
    }

    pub fn queens(self) -> u32 {
        self.rows.count_ones()
    }

    /// The rows that have no queen yet, from the top.
    pub fn open_rows(self) -> impl Iterator<Item = u32> {
        (0..self.size).filter(move |row| self.rows & (1 << row) == 0)
    }

    /// The columns where no queen attacks an open row.
    pub fn free_columns(self, row: u32) -> u32 {
        let diagonals = (self.ups >> row) | (self.downs >> (self.size - row));
        (u32::MAX >> (32 - self.size)) & !(self.columns | diagonals as u32)
    }

    /// Adds a queen on each square, unless one would be attacked. A square named twice gets one queen.
    pub fn with(mut self, squares: &[Square]) -> Option<Self> {
        for (index, &(row, column)) in squares.iter().enumerate() {
            if squares[..index].contains(&(row, column)) {
                continue;
            }
            if self.rows & (1 << row) != 0 || self.free_columns(row) & (1 << column) == 0 {
                return None;
            }
            self.rows |= 1 << row;
            self.columns |= 1 << column;
            self.ups |= 1 << (column + row);
            self.downs |= 1 << (column + self.size - row);
        }
        Some(self)
    }

    /// Every way to fill rows from the top until `queens` stand, or the board is full.
    pub fn extensions(self, queens: u32) -> Vec<Self> {
        let rows = self.open_rows().take(queens.saturating_sub(self.queens()) as usize);
        rows.fold(vec![self], |positions, row| {
            let place = |from: Self| (0..self.size).filter_map(move |column| from.with(&[(row, column)]));
            positions.into_iter().flat_map(place).collect()
        })
    }

    /// Counts the completions that look the same after `quarter_turns` (1 or 2), as this position must.
    /// Each queen brings her images along, so the search is tiny beside the whole count.
    pub fn symmetric_completions(self, quarter_turns: usize) -> u64 {
        let Some(row) = self.open_rows().next() else { return 1 };
        let last = self.size - 1;
        let with_images = |column| {
            let images =
                [(row, column), (last - row, last - column), (column, last - row), (last - column, row)];
            self.with(&images[..4 / quarter_turns])
        };
        (0..self.size).filter_map(with_images).map(|next| next.symmetric_completions(quarter_turns)).sum()
    }
}
