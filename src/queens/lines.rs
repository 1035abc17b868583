//! How many queens stand on each row and diagonal, which finds all attacks on a board in linear time.
//!
//! As in a [`super::Board`], columns are indices from 0, rows count from 1, and no column has two queens.

pub struct Lines {
    rows: Vec<u32>,
    ups: Vec<u32>,
    downs: Vec<u32>,
    /// The pairs of queens that share a row.
    pub row_conflicts: u64,
    /// The pairs of queens that share a diagonal.
    pub diagonal_conflicts: u64,
}

impl Lines {
    pub fn empty(size: usize) -> Self {
        let (rows, ups, downs) = (vec![0; size], vec![0; 2 * size], vec![0; 2 * size]);
        Self { rows, ups, downs, row_conflicts: 0, diagonal_conflicts: 0 }
    }

    pub fn of(board: &[usize]) -> Self {
        let mut lines = Self::empty(board.len());
        board.iter().enumerate().for_each(|(column, &row)| lines.add(column, row));
        lines
    }

    pub fn conflicts(&self) -> u64 {
        self.row_conflicts + self.diagonal_conflicts
    }

    /// Whether neither diagonal through a square has a queen.
    pub fn diagonals_are_free(&self, column: usize, row: usize) -> bool {
        let [_, up, down] = self.indices(column, row);
        self.ups[up] == 0 && self.downs[down] == 0
    }

    /// Whether the queen on this square shares a line with another.
    pub fn is_attacked(&self, column: usize, row: usize) -> bool {
        let [row, up, down] = self.indices(column, row);
        self.rows[row] > 1 || self.ups[up] > 1 || self.downs[down] > 1
    }

    /// The columns of the attacked queens of `board`, which is the board counted here.
    pub fn attacked(&self, board: &[usize]) -> Vec<usize> {
        (0..board.len()).filter(|&column| self.is_attacked(column, board[column])).collect()
    }

    pub fn add(&mut self, column: usize, row: usize) {
        let [row, up, down] = self.indices(column, row);
        self.row_conflicts += u64::from(self.rows[row]);
        self.diagonal_conflicts += u64::from(self.ups[up] + self.downs[down]);
        self.rows[row] += 1;
        self.ups[up] += 1;
        self.downs[down] += 1;
    }

    fn remove(&mut self, column: usize, row: usize) {
        let [row, up, down] = self.indices(column, row);
        self.rows[row] -= 1;
        self.ups[up] -= 1;
        self.downs[down] -= 1;
        self.row_conflicts -= u64::from(self.rows[row]);
        self.diagonal_conflicts -= u64::from(self.ups[up] + self.downs[down]);
    }

    /// Exchanges the rows of two columns, on `board` and in the counts.
    pub fn swap(&mut self, board: &mut [usize], first: usize, second: usize) {
        let (first_row, second_row) = (board[first], board[second]);
        for (column, row) in [(first, second_row), (second, first_row)] {
            self.remove(column, board[column]);
            self.add(column, row);
            board[column] = row;
        }
    }

    fn indices(&self, column: usize, row: usize) -> [usize; 3] {
        [row - 1, column + row, column + self.rows.len() - row]
    }
}
