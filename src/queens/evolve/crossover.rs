//! How two parents make a child. Three of the ways make a permutation of two permutations.

use super::encoding::{Encoding, Genes};
use crate::queens::{Random, choice};
use rand::RngExt;
use std::ops::Range;

choice! {
    /// What a child takes from which parent.
    Crossover {
        /// Partially mapped: a section of one parent, and the rest in the other's places
        Pmx = "pmx",
        /// A section of one parent, and the rest in the other's order
        Order = "order",
        /// Cycles of places from each parent in turn
        Cycle = "cycle",
        /// The start of one parent and the end of the other
        OnePoint = "one-point",
        /// Each gene from either parent
        Uniform = "uniform",
    }
}

impl Crossover {
    pub(super) fn fits(self, encoding: Encoding) -> bool {
        matches!(self, Self::Pmx | Self::Order | Self::Cycle) == (encoding == Encoding::Permutation)
    }

    pub(super) fn child(self, first: &[usize], second: &[usize], random: &mut Random) -> Genes {
        let [cut, other_cut] = [(); 2].map(|()| random.random_range(0..=first.len()));
        let section = cut.min(other_cut)..cut.max(other_cut);
        match self {
            Self::Pmx => partially_mapped(first, second, section),
            Self::Order => order(first, second, section),
            Self::Cycle => cycle(first, second),
            Self::OnePoint => [&first[..cut], &second[cut..]].concat(),
            Self::Uniform => uniform(first, second, random),
        }
    }
}

/// For each row of a permutation, the place where it stands.
fn places(permutation: &[usize]) -> Vec<usize> {
    let mut places = vec![0; permutation.len() + 1];
    permutation.iter().enumerate().for_each(|(place, &row)| places[row] = place);
    places
}

/// A row of `second` that the section already holds is replaced by what `second` has in that place.
pub fn partially_mapped(first: &[usize], second: &[usize], section: Range<usize>) -> Genes {
    let place_in_first = places(first);
    let gene = |place| {
        if section.contains(&place) {
            return first[place];
        }
        let mut row = second[place];
        while section.contains(&place_in_first[row]) {
            row = second[place_in_first[row]];
        }
        row
    };
    (0..first.len()).map(gene).collect()
}

/// Both the reading of `second` and the filling of the child start after the section, and wrap round.
pub fn order(first: &[usize], second: &[usize], section: Range<usize>) -> Genes {
    let place_in_first = places(first);
    let after_section = || (section.end..first.len()).chain(0..section.end);
    let rest =
        after_section().map(|place| second[place]).filter(|&row| !section.contains(&place_in_first[row]));
    let mut child = first.to_vec();
    after_section().zip(rest).for_each(|(place, row)| child[place] = row);
    child
}

/// A cycle is a set of places where both parents hold the same rows, so either can fill it.
pub fn cycle(first: &[usize], second: &[usize]) -> Genes {
    const UNFILLED: usize = 0;
    let place_in_first = places(first);
    let mut child = vec![UNFILLED; first.len()];
    let mut parents = [first, second];
    for start in 0..child.len() {
        if child[start] == UNFILLED {
            let mut place = start;
            while child[place] == UNFILLED {
                child[place] = parents[0][place];
                place = place_in_first[second[place]];
            }
            parents.reverse();
        }
    }
    child
}

fn uniform(first: &[usize], second: &[usize], random: &mut Random) -> Genes {
    first.iter().zip(second).map(|(&one, &other)| if random.random() { one } else { other }).collect()
}
