//! How good a board is, and the two ways to treat a broken rule: charge for it, or mend it.

use super::Settings;
use crate::queens::lines::Lines;
use crate::queens::{Random, repair};
use rand::seq::SliceRandom;

/// The number of pairs of queens: 28 for eight.
pub fn perfect_fitness(size: usize) -> f64 {
    size as f64 * size.saturating_sub(1) as f64 / 2.0
}

/// The conflicts and the fitness of a board, in linear time. With weights of 1 and no penalty, the fitness
/// is the number of pairs of queens that do not attack each other.
pub fn score(settings: &Settings, board: &[usize]) -> (u64, f64) {
    let lines = Lines::of(board);
    let base = perfect_fitness(board.len())
        - settings.row_weight * lines.row_conflicts as f64
        - settings.diagonal_weight * lines.diagonal_conflicts as f64;
    (lines.conflicts(), base - settings.penalty * lines.conflicts() as f64)
}

/// Gives each queen a row of her own, then moves one attacked queen to a better square.
pub fn repair(board: &mut [usize], random: &mut Random) {
    let mut used = vec![false; board.len() + 1];
    let mut doubles: Vec<_> =
        board.iter_mut().filter_map(|row| std::mem::replace(&mut used[*row], true).then_some(row)).collect();
    doubles.shuffle(random);
    for (double, unused) in doubles.into_iter().zip((1..).filter(|&row| !used[row])) {
        *double = unused;
    }
    repair::improve(board, 1, random);
}
