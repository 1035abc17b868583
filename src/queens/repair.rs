//! Min-conflicts local search: start from a nearly good board, then move attacked queens to better squares.
//!
//! The board is always a permutation and a move is a swap of two columns, so only diagonals can clash.
//! Time and memory are linear in the size. The search can find a solution, but never prove there is none.

use super::lines::Lines;
use super::{Board, Random};
use rand::{RngExt, SeedableRng};
use std::collections::VecDeque;

/// How many swaps a move compares. Looking at every column would make a move cost as much as the board.
const PARTNERS: usize = 24;
/// Small boards have many dead ends; large ones hardly ever need a second start.
const STARTS: usize = 1000;

/// Finds a solution, the same one every time, or gives up.
pub fn queens(size: usize) -> Option<Board> {
    let random = &mut Random::seed_from_u64(0);
    (0..STARTS).find_map(|_| {
        let mut board = greedy(size, 100, random);
        improve(&mut board, 200 + size, random).then_some(board)
    })
}

/// A permutation in which each column tries up to `tries` of the unused rows for a safe one.
pub(super) fn greedy(size: usize, tries: usize, random: &mut Random) -> Board {
    let mut board: Board = (1..=size).collect();
    let mut lines = Lines::empty(size);
    for column in 0..size {
        for _ in 0..tries {
            board.swap(column, random.random_range(column..size));
            if lines.diagonals_are_free(column, board[column]) {
                break;
            }
        }
        lines.add(column, board[column]);
    }
    board
}

/// Makes up to `moves` moves on a permutation, none for the worse, and says whether it is now a solution.
pub(super) fn improve(board: &mut [usize], mut moves: usize, random: &mut Random) -> bool {
    let mut lines = Lines::of(board);
    // Of each pair of queens in conflict, at least one is in this queue.
    let mut suspects = VecDeque::from(lines.attacked(board));
    suspects.rotate_left(random.random_range(0..=suspects.len()));
    while moves > 0
        && let Some(column) = suspects.pop_front()
    {
        if lines.is_attacked(column, board[column]) {
            let partner = best_partner(board, &mut lines, column, random);
            lines.swap(board, column, partner);
            suspects.push_back(column);
            suspects.extend((partner != column).then_some(partner));
            moves -= 1;
        }
    }
    lines.conflicts() == 0
}

/// The sampled column whose swap with `column` leaves the fewest conflicts; `column` itself if all do harm.
fn best_partner(board: &mut [usize], lines: &mut Lines, column: usize, random: &mut Random) -> usize {
    let (mut best, mut fewest) = (column, lines.conflicts());
    for _ in 0..PARTNERS.min(board.len()) {
        let partner = random.random_range(0..board.len());
        lines.swap(board, column, partner);
        // Taking a tie lets the search walk across level ground.
        if lines.conflicts() <= fewest {
            (best, fewest) = (partner, lines.conflicts());
        }
        lines.swap(board, column, partner);
    }
    best
}
