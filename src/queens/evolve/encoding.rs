//! How a board is written as genes, and where the first boards come from.

use super::Settings;
use crate::queens::{Board, Random, choice, repair};
use rand::RngExt;
use rand::seq::{IteratorRandom, SliceRandom};

/// Rows counted from 1, or bits.
pub type Genes = Vec<usize>;

choice! {
    /// The less an encoding can get wrong, the smaller the space to search.
    Encoding {
        /// Each column's row, with every row used once
        Permutation = "permutation",
        /// Each column's row; rows may repeat
        Integer = "integer",
        /// A bit for every square
        Binary = "binary",
    }
}

impl Encoding {
    pub(super) fn encode(self, board: &[usize]) -> Genes {
        let column_bits = |&queen: &usize| (1..=board.len()).map(move |row| usize::from(row == queen));
        match self {
            Self::Permutation | Self::Integer => board.to_vec(),
            Self::Binary => board.iter().flat_map(column_bits).collect(),
        }
    }

    /// Breeding can leave a column of bits with several queens, of which one stays, or with none, and then
    /// it gets one. So every board has the right number of queens.
    pub(super) fn decode(self, genes: &[usize], size: usize, random: &mut Random) -> Board {
        let one_queen = |bits: &[usize]| {
            let queens = (1..=size).filter(|row| bits[row - 1] == 1);
            queens.choose(random).unwrap_or_else(|| random.random_range(1..=size))
        };
        match self {
            Self::Permutation | Self::Integer => genes.to_vec(),
            Self::Binary => genes.chunks(size.max(1)).map(one_queen).collect(),
        }
    }
}

choice! {
    /// The first generation: a good start gets there sooner, and a varied one gets stuck less.
    Start {
        /// Any board of the encoding
        Random = "random",
        /// Each column tries a few rows for a safe one
        Heuristic = "heuristic",
        /// Either, by the toss of a coin
        Mixed = "mixed",
    }
}

impl Start {
    pub(super) fn board(self, settings: &Settings, random: &mut Random) -> Board {
        let size = settings.size;
        if self == Self::Heuristic || (self == Self::Mixed && random.random_bool(0.5)) {
            repair::greedy(size, 4, random)
        } else if settings.encoding == Encoding::Permutation {
            let mut board: Board = (1..=size).collect();
            board.shuffle(random);
            board
        } else {
            (0..size).map(|_| random.random_range(1..=size)).collect()
        }
    }
}
