//! Counts the completions of a position, many partial boards at once.
//!
//! Each open row has a pile of partial boards that wait for a queen there. One step takes a batch from a
//! pile and gives every board a queen on its first untried square. Boards with squares left go back on the
//! pile, and the new boards that can still go on move to the next. No branch depends on a single board, so
//! the step runs on vectors, and the piles are packed so that every lane has work.

use super::lanes::{Lanes, MAX_WIDTH};
use super::position::Position;

/// How many boards a step takes. The piles in use should fit the first-level cache.
const BATCH: usize = 256;
/// A pile gets a batch only while it holds less than one, and a store may write a whole vector past the end.
const CAPACITY: usize = 2 * BATCH + MAX_WIDTH;
/// A new board is dropped when one of this many rows below it has no free square.
const LOOKAHEAD: usize = 3;

/// Partial boards, as an array for each of their four masks: the columns taken, the two kinds of diagonal as
/// they cross this pile's row, and the squares of that row that are still to try.
#[derive(Clone)]
pub struct Pile {
    masks: [[u32; CAPACITY]; 4],
    len: usize,
}

impl Pile {
    /// Enough empty piles for a board of `size` rows. A count leaves them empty again.
    pub fn for_board(size: u32) -> Vec<Self> {
        vec![Self { masks: [[0; CAPACITY]; 4], len: 0 }; size as usize]
    }

    /// Packs the boards whose `alive` lane is not zero into the places from `at` on, and counts them.
    #[inline(always)]
    fn store<V: Lanes>(&mut self, at: usize, boards: [V; 4], alive: V) -> usize {
        let keep = alive.nonzero();
        for (mask, lanes) in self.masks.iter_mut().zip(boards) {
            lanes.store_packed(keep, &mut mask[at..]);
        }
        keep.count_ones() as usize
    }
}

/// A row below the one being filled: how far below, and the squares that the starting position leaves free.
type RowAhead = (u32, u32);

#[inline(always)]
pub fn completions<V: Lanes>(start: Position, piles: &mut [Pile]) -> u64 {
    let rows: Vec<_> = start.open_rows().map(|row| (row, start.free_columns(row))).collect();
    let last = match rows[..] {
        [] => return 1,
        [(_, free)] => return free.count_ones().into(),
        _ => rows.len() - 1,
    };
    let ahead = |depth: usize| {
        let rows_below = std::array::from_fn(|skipped| rows[last.min(depth + 1 + skipped)]);
        rows_below.map(|(row, free)| (row - rows[depth].0, free))
    };
    let rows_ahead: Vec<_> = (0..last).map(ahead).collect();
    for (mask, value) in piles[0].masks.iter_mut().zip([0, 0, 0, rows[0].1]) {
        mask[0] = value;
    }
    piles[0].len = 1;

    // Always step the deepest pile that holds a full batch, which bounds memory. Only the topmost pile in
    // use, which nothing will refill, is stepped with less.
    let (mut topmost, mut depth, mut count) = (0, 0, 0);
    while topmost < last {
        let [pile, next, ..] = &mut piles[depth..] else { unreachable!("there is a pile for each row") };
        if pile.len >= BATCH || (depth == topmost && pile.len > 0) {
            step::<V>(pile, next, rows_ahead[depth]);
            if depth + 1 == last {
                // One column is left for the last row, so a free square there is one solution.
                count += std::mem::take(&mut next.len) as u64;
            } else {
                depth += 1;
            }
        } else if depth == topmost {
            topmost += 1;
            depth += 1;
        } else {
            depth -= 1;
        }
    }
    count
}

// Closures would not inherit the caller's CPU features, so the vector code here uses plain loops.
#[inline(always)]
fn step<V: Lanes>(pile: &mut Pile, next: &mut Pile, rows_ahead: [RowAhead; LOOKAHEAD]) {
    let (first, end) = (pile.len.saturating_sub(BATCH), pile.len);
    // The spare lanes of the last vector get nothing to try.
    V::splat(0).store_packed(0, &mut pile.masks[3][end..]);
    let (mut kept, mut moved) = (first, next.len);
    for at in (first..end).step_by(V::WIDTH) {
        let [columns, ups, downs, untried] = &pile.masks;
        let (columns, untried) = (V::load(&columns[at..]), V::load(&untried[at..]));
        let (ups, downs) = (V::load(&ups[at..]), V::load(&downs[at..]));
        let queen = untried.and(V::splat(0).minus(untried));
        let untried = untried.minus(queen);
        kept += pile.store(kept, [columns, ups, downs, untried], untried);

        let placed = [columns.or(queen), ups.or(queen), downs.or(queen)];
        let board = seen_from(placed, rows_ahead[0]);
        let mut alive = queen.min(board[3]);
        for &row in &rows_ahead[1..] {
            alive = alive.min(seen_from(placed, row)[3]);
        }
        moved += next.store(moved, board, alive);
    }
    (pile.len, next.len) = (kept, moved);
}

/// The four masks of boards at a lower row, where the diagonals have moved apart.
#[inline(always)]
fn seen_from<V: Lanes>([columns, ups, downs]: [V; 3], (distance, free): RowAhead) -> [V; 4] {
    let (ups, downs) = (ups.shift_right(V::splat(distance)), downs.shift_left(V::splat(distance)));
    [columns, ups, downs, columns.or(ups).or(downs).not_and(V::splat(free))]
}
