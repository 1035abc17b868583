//! Who gets to breed.

use super::Settings;
use crate::queens::{Random, choice};
use rand::RngExt;

choice! {
    /// How a parent is drawn.
    Selection {
        /// The fittest of a few, drawn at random
        Tournament = "tournament",
        /// By chance, in proportion to scaled fitness
        Roulette = "roulette",
        /// By chance, in proportion to rank
        Rank = "rank",
    }
}

choice! {
    /// How fitness becomes a share of the roulette wheel. Raw fitness hardly tells boards apart: 27 pairs
    /// against 24 is a far better board, and only an eighth more of the wheel.
    Scaling {
        /// Raw fitness
        None = "none",
        /// Stretched so that the best gets twice the share of the mean
        Linear = "linear",
        /// Measured from one standard deviation below the mean
        Sigma = "sigma",
        /// 1 for the worst, 2 for the next, and so on
        Rank = "rank",
    }
}

impl Scaling {
    /// No share is negative.
    pub(super) fn shares(self, fitness: &[f64]) -> Vec<f64> {
        let average = mean(fitness.iter().copied());
        let zero = match self {
            Self::None => 0.0,
            Self::Linear => average - (fitness.iter().copied().fold(average, f64::max) - average),
            Self::Sigma => {
                average - mean(fitness.iter().map(|value| (value - average) * (value - average))).sqrt()
            }
            Self::Rank => return ranks(fitness),
        };
        fitness.iter().map(|value| (value - zero).max(0.0)).collect()
    }
}

/// Equals share the lowest of their ranks.
fn ranks(fitness: &[f64]) -> Vec<f64> {
    let mut sorted = fitness.to_vec();
    sorted.sort_by(f64::total_cmp);
    fitness.iter().map(|value| sorted.partition_point(|other| other < value) as f64 + 1.0).collect()
}

pub fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

/// Draws parents from one generation, by their index.
pub enum Selector {
    Tournament { fitness: Vec<f64>, size: usize },
    Wheel { slice_ends: Vec<f64> },
}

impl Selector {
    pub fn new(settings: &Settings, fitness: Vec<f64>) -> Self {
        let scaling = match settings.selection() {
            Selection::Tournament => return Self::Tournament { fitness, size: settings.tournament_size },
            Selection::Roulette => settings.scaling.unwrap_or(Scaling::Sigma),
            Selection::Rank => Scaling::Rank,
        };
        let mut slice_ends = scaling.shares(&fitness);
        for index in 1..slice_ends.len() {
            slice_ends[index] += slice_ends[index - 1];
        }
        Self::Wheel { slice_ends }
    }

    pub fn pick(&self, random: &mut Random) -> usize {
        match self {
            Self::Tournament { fitness, size } => tournament(fitness, *size, random),
            Self::Wheel { slice_ends } => spin(slice_ends, random),
        }
    }
}

fn tournament(fitness: &[f64], size: usize, random: &mut Random) -> usize {
    let entrants = (0..size).map(|_| random.random_range(0..fitness.len()));
    entrants.max_by(|&left, &right| fitness[left].total_cmp(&fitness[right])).unwrap_or(0)
}

fn spin(slice_ends: &[f64], random: &mut Random) -> usize {
    let ball = random.random::<f64>() * slice_ends[slice_ends.len() - 1];
    let slice = slice_ends.partition_point(|&end| end <= ball);
    // The ball finds no slice when every share is zero, and then all are equal.
    if slice < slice_ends.len() { slice } else { random.random_range(0..slice_ends.len()) }
}
