//! Small random changes, which bring in what no parent had.

use super::encoding::Genes;
use super::{Encoding, Settings};
use crate::queens::lines::Lines;
use crate::queens::{Random, choice};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

choice! {
    /// What happens at a gene that mutates.
    Mutation {
        /// Exchange two genes
        Swap = "swap",
        /// Reverse a section
        Inversion = "inversion",
        /// Shuffle a section
        Scramble = "scramble",
        /// Give a column a random row
        Reset = "reset",
        /// Turn a bit over
        BitFlip = "bit-flip",
        /// Conflict-directed: move a queen that is attacked
        Conflict = "conflict",
    }
}

impl Mutation {
    pub(super) fn fits(self, encoding: Encoding) -> bool {
        match self {
            Self::Swap | Self::Inversion | Self::Scramble => true,
            Self::Reset => encoding == Encoding::Integer,
            Self::BitFlip => encoding == Encoding::Binary,
            Self::Conflict => encoding != Encoding::Binary,
        }
    }

    /// Starts a mutation at each gene with the chance `rate`.
    pub(super) fn apply(self, settings: &Settings, genes: &mut Genes, rate: f64, random: &mut Random) {
        for place in 0..genes.len() {
            if random.random::<f64>() < rate {
                let other = random.random_range(0..genes.len());
                self.at(settings.encoding, genes, [place, other], random);
            }
        }
    }

    /// Mutates at `place`. `other` is the partner of a swap, or the other end of a section.
    pub(super) fn at(
        self,
        encoding: Encoding,
        genes: &mut Genes,
        [place, other]: [usize; 2],
        random: &mut Random,
    ) {
        let section = place.min(other)..=place.max(other);
        match self {
            Self::Swap => genes.swap(place, other),
            Self::Inversion => genes[section].reverse(),
            Self::Scramble => genes[section].shuffle(random),
            Self::Reset => genes[place] = random.random_range(1..=genes.len()),
            Self::BitFlip => genes[place] ^= 1,
            Self::Conflict => {
                let plain = if encoding == Encoding::Permutation { Self::Swap } else { Self::Reset };
                if let Some(&attacked) = Lines::of(genes).attacked(genes).choose(random) {
                    plain.at(encoding, genes, [attacked, other], random);
                }
            }
        }
    }
}

/// Twice `rate` at the start, to explore, and down to half of it as the best board's conflicts go.
pub fn adapted_rate(rate: f64, first_conflicts: u64, conflicts: u64) -> f64 {
    let way_to_go = (conflicts as f64 / first_conflicts as f64).min(1.0);
    rate * (0.5 + 1.5 * way_to_go)
}
