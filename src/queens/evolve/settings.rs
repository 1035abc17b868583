//! Everything that can be chosen about a run, with the defaults and the mixes that make no sense.

use super::{Crossover, Encoding, Mutation, Scaling, Selection, Start};
use crate::queens::Choice;

/// Two generations of this many genes, and their boards, take under two gigabytes.
const MAX_GENES: usize = 50_000_000;

/// A setting that is `None` follows the others. Rates and shares lie between 0 and 1.
#[derive(Clone)]
pub struct Settings {
    pub size: usize,
    pub population: usize,
    pub encoding: Encoding,
    pub start: Start,
    pub row_weight: f64,
    pub diagonal_weight: f64,
    pub penalty: f64,
    pub repair: bool,
    pub selection: Option<Selection>,
    pub tournament_size: usize,
    pub scaling: Option<Scaling>,
    pub crossover: Option<Crossover>,
    pub crossover_rate: f64,
    pub mutation: Option<Mutation>,
    pub mutation_rate: Option<f64>,
    pub adaptive: bool,
    pub elites: usize,
    pub crowding: bool,
    pub sharing: f64,
    pub immigrants: usize,
    pub local_search: bool,
    pub generations: usize,
    pub stagnation: Option<usize>,
    pub min_diversity: f64,
}

impl Settings {
    pub fn new(size: usize) -> Self {
        Self {
            size,
            population: 100,
            encoding: Encoding::Permutation,
            start: Start::Random,
            row_weight: 1.0,
            diagonal_weight: 1.0,
            penalty: 0.0,
            repair: false,
            selection: None,
            tournament_size: 3,
            scaling: None,
            crossover: None,
            crossover_rate: 0.7,
            mutation: None,
            mutation_rate: None,
            adaptive: false,
            elites: 1,
            crowding: false,
            sharing: 0.0,
            immigrants: 0,
            local_search: false,
            generations: 1000,
            stagnation: None,
            min_diversity: 0.0,
        }
    }

    /// How many genes an individual has.
    pub(super) fn genes(&self) -> usize {
        if self.encoding == Encoding::Binary { self.size.saturating_mul(self.size) } else { self.size }
    }

    pub(super) fn selection(&self) -> Selection {
        self.selection.unwrap_or(if self.scaling.is_some() {
            Selection::Roulette
        } else {
            Selection::Tournament
        })
    }

    pub(super) fn crossover(&self) -> Crossover {
        self.crossover.unwrap_or(match self.encoding {
            Encoding::Permutation => Crossover::Pmx,
            Encoding::Integer => Crossover::Uniform,
            Encoding::Binary => Crossover::OnePoint,
        })
    }

    pub(super) fn mutation(&self) -> Mutation {
        self.mutation.unwrap_or(match self.encoding {
            Encoding::Permutation => Mutation::Swap,
            Encoding::Integer => Mutation::Reset,
            Encoding::Binary => Mutation::BitFlip,
        })
    }

    /// The chance for each gene. By default a child has one mutation on average, whatever its size.
    pub(super) fn mutation_rate(&self) -> f64 {
        // Half of the flipped bits are lost when decoding keeps one queen in their column.
        let mutations = if self.mutation() == Mutation::BitFlip { 2.0 } else { 1.0 };
        self.mutation_rate.unwrap_or(mutations / self.genes().max(2) as f64)
    }

    /// Says what is wrong with a mix that cannot run, or that makes no sense.
    pub fn check(&self) -> Result<(), String> {
        let Self { size, population, elites, immigrants, encoding, .. } = *self;
        self.check_fit("crossover", self.crossover(), Crossover::fits)?;
        self.check_fit("mutation", self.mutation(), Mutation::fits)?;
        let selection = self.selection();
        if self.scaling.is_some() && selection != Selection::Roulette {
            Err(format!("scaling is for roulette selection; {selection} selection only looks at the order"))
        } else if elites.saturating_add(immigrants) >= population {
            Err(format!(
                "a population of {population} has no room for children (elites: {elites}, immigrants: {immigrants})"
            ))
        } else if self.genes().saturating_mul(population) > MAX_GENES {
            Err(format!(
                "{population} boards of {size} queens in the {encoding} encoding have more than {MAX_GENES} genes"
            ))
        } else {
            Ok(())
        }
    }

    fn check_fit<T: Choice>(
        &self,
        kind: &str,
        chosen: T,
        fits: fn(T, Encoding) -> bool,
    ) -> Result<(), String> {
        if fits(chosen, self.encoding) {
            return Ok(());
        }
        let fitting = T::ALL.iter().filter(|other| fits(**other, self.encoding));
        let fitting = fitting.map(|other| other.name()).collect::<Vec<_>>().join(", ");
        Err(format!(
            "{} {kind} does not fit the {} encoding; these do: {fitting}",
            chosen.name(),
            self.encoding
        ))
    }
}
