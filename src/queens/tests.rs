//! The searches and the count, against known figures and against each other.

use super::count::{Count, Shard, Simd};
use super::{Board, claim, repair, rows, select};

/// OEIS A000170 and A002562, from N = 0.
const ALL: [u128; 14] = [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712];
const UNIQUE: [u128; 14] = [1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233];

/// Counts attacking pairs the slow and plain way.
pub fn attacking_pairs(board: &[usize]) -> usize {
    let pairs = (0..board.len()).flat_map(|right| (0..right).map(move |left| (left, right)));
    pairs.filter(|&(left, right)| [0, right - left].contains(&board[left].abs_diff(board[right]))).count()
}

pub fn is_permutation(board: &[usize]) -> bool {
    let mut sorted = board.to_vec();
    sorted.sort_unstable();
    sorted.into_iter().eq(1..=board.len())
}

fn shard_counts(size: u32, unique: bool, total: usize, simd: Simd) -> Vec<u128> {
    (1..=total).map(|index| Count::new(size, unique, Shard { index, total }).run(simd, || ())).collect()
}

#[test]
fn the_searches_find_the_same_boards() {
    for (size, &expected) in ALL.iter().enumerate().take(10).skip(1) {
        let mut claimed: Vec<Board> = claim::queens(size).collect();
        assert_eq!(claimed.len() as u128, expected);
        assert!(claimed.iter().all(|board| is_permutation(board) && attacking_pairs(board) == 0));
        assert_eq!(claimed, rows::queens(size).unwrap().collect::<Vec<_>>());
        let mut selected: Vec<Board> = select::queens(size).collect();
        claimed.sort();
        selected.sort();
        assert_eq!(claimed, selected);
    }
}

#[test]
fn each_port_follows_its_program() {
    assert_eq!(claim::queens(8).nth(1).unwrap(), [1, 7, 4, 6, 8, 2, 5, 3]);
    assert_eq!(select::queens(8).nth(1).unwrap(), [5, 2, 4, 7, 3, 8, 6, 1]);
    assert_eq!(claim::queens(0).collect::<Vec<_>>(), [Board::new()]);
    assert_eq!(rows::queens(0).unwrap().collect::<Vec<_>>(), [Board::new()]);
    assert_eq!(select::queens(0).next(), None);
}

#[test]
fn repair_solves_every_size_that_has_a_solution() {
    for size in (0..=200).chain([2000]) {
        let solved =
            repair::queens(size).map(|board| (board.len(), is_permutation(&board), attacking_pairs(&board)));
        assert_eq!(solved, (size != 2 && size != 3).then_some((size, true, 0)));
    }
}

#[test]
fn every_kernel_gives_the_known_counts() {
    for simd in Simd::available() {
        for (size, (all, unique)) in (0..).zip(ALL.into_iter().zip(UNIQUE)) {
            assert_eq!(shard_counts(size, false, 1, simd), [all], "{simd}, {size}");
            assert_eq!(shard_counts(size, true, 1, simd), [unique], "{simd}, {size}");
        }
    }
}

#[test]
fn shards_add_up_and_are_balanced() {
    let simd = Simd::available().next().unwrap();
    for (size, total) in [(0, 2), (5, 40), (9, 3), (12, 5)] {
        assert_eq!(shard_counts(size, false, total, simd).iter().sum::<u128>(), ALL[size as usize]);
        assert_eq!(shard_counts(size, true, total, simd).iter().sum::<u128>(), UNIQUE[size as usize]);
    }
    let even = ALL[13] / 4;
    let counts = shard_counts(13, false, 4, simd);
    assert!(counts.iter().all(|count| count.abs_diff(even) < even / 10), "{counts:?}");
}
