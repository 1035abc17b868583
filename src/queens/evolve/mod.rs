//! A genetic algorithm: a population of boards in which the fitter ones breed.
//!
//! This file is the loop. Each part that it calls has a file of its own, with an enum of alternatives; a new
//! alternative is one variant and one function. Every child gets a generator of its own, seeded in order,
//! so a run does not depend on how many threads breed.

mod crossover;
mod diversity;
mod encoding;
mod fitness;
mod mutation;
mod selection;
mod settings;
#[cfg(test)]
mod tests;

pub use crossover::Crossover;
pub use encoding::{Encoding, Start};
pub use fitness::perfect_fitness;
pub use mutation::Mutation;
pub use selection::{Scaling, Selection};
pub use settings::Settings;

use super::{Board, Random, choice, repair};
use encoding::Genes;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use selection::Selector;

/// Below this much work, handing children to another thread costs more than it saves.
const GENES_PER_THREAD: usize = 20_000;

#[derive(Clone)]
struct Individual {
    genes: Genes,
    /// What the genes stand for.
    board: Board,
    /// The pairs of queens that attack each other.
    conflicts: u64,
    fitness: f64,
}

/// The state of one generation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Generation {
    pub best: f64,
    pub mean: f64,
    /// The share of columns in which two boards differ, on average: 0 when all are the same.
    pub diversity: f64,
}

choice! {
    /// Why a run ended.
    Stop {
        /// found a solution
        Solution = "solution",
        /// reached the limit on generations
        Generations = "generations",
        /// the best fitness stagnated
        Stagnation = "stagnation",
        /// the population lost its diversity
        Diversity = "diversity",
    }
}

/// A finished run.
#[derive(Debug, PartialEq)]
pub struct Run {
    pub stop: Stop,
    /// A solution, or else the fittest board of any generation.
    pub board: Board,
    pub conflicts: u64,
    /// Every generation, from the starting one.
    pub history: Vec<Generation>,
}

impl Run {
    pub fn solved(&self) -> bool {
        self.stop == Stop::Solution
    }

    /// How many generations were bred.
    pub fn generations(&self) -> usize {
        self.history.len() - 1
    }
}

/// Evolves boards under settings that have passed [`Settings::check`], and shows `watch` each generation.
pub fn evolve(settings: &Settings, seed: u64, mut watch: impl FnMut(&Generation)) -> Run {
    let random = &mut Random::seed_from_u64(seed);
    let mut population = newcomers(settings, settings.population, settings.start, random);
    let mut history = Vec::new();
    let (mut champion, mut champion_born) = (population[0].clone(), 0);
    let mut first_conflicts = None;
    loop {
        population.sort_by(|left, right| right.fitness.total_cmp(&left.fitness));
        let age = history.len();
        let generation = Generation {
            best: population[0].fitness,
            mean: selection::mean(population.iter().map(|member| member.fitness)),
            diversity: diversity::diversity(&population),
        };
        watch(&generation);
        history.push(generation);
        // With a weight of zero, a solution need not be the first of the fittest.
        let best = population.iter().find(|member| member.conflicts == 0).unwrap_or(&population[0]);
        if best.fitness > champion.fitness || best.conflicts == 0 {
            (champion, champion_born) = (best.clone(), age);
        }
        let reasons = [
            (Stop::Solution, champion.conflicts == 0),
            (Stop::Stagnation, settings.stagnation.is_some_and(|limit| age - champion_born >= limit)),
            (Stop::Diversity, generation.diversity < settings.min_diversity),
            (Stop::Generations, age >= settings.generations),
        ];
        if let Some(&(stop, _)) = reasons.iter().find(|(_, holds)| *holds) {
            return Run { stop, board: champion.board, conflicts: champion.conflicts, history };
        }
        let mut rate = settings.mutation_rate();
        if settings.adaptive {
            rate =
                mutation::adapted_rate(rate, *first_conflicts.get_or_insert(best.conflicts), best.conflicts);
        }
        population = next_generation(settings, population, rate, random);
    }
}

/// `population` is sorted, the fittest first.
fn next_generation(
    settings: &Settings,
    mut population: Vec<Individual>,
    mutation_rate: f64,
    random: &mut Random,
) -> Vec<Individual> {
    let selector = Selector::new(settings, diversity::shared_fitness(&population, settings.sharing));
    let natives = settings.population - settings.immigrants;
    let children = individuals(settings, natives - settings.elites, random, |random| {
        let [first, second] = [(); 2].map(|()| &population[selector.pick(random)].genes);
        let mut genes = match random.random_bool(settings.crossover_rate) {
            true => settings.crossover().child(first, second, random),
            false => first.clone(),
        };
        settings.mutation().apply(settings, &mut genes, mutation_rate, random);
        genes
    });
    if settings.crowding {
        population.truncate(natives);
        children.into_iter().for_each(|child| diversity::crowd_in(&mut population, child, random));
    } else {
        population.truncate(settings.elites);
        population.extend(children);
    }
    population.extend(newcomers(settings, settings.immigrants, Start::Random, random));
    population
}

/// Individuals that have no parents.
fn newcomers(settings: &Settings, count: usize, start: Start, random: &mut Random) -> Vec<Individual> {
    individuals(settings, count, random, |random| settings.encoding.encode(&start.board(settings, random)))
}

/// Makes `count` sets of genes, in parallel, and develops each.
fn individuals(
    settings: &Settings,
    count: usize,
    random: &mut Random,
    make_genes: impl Fn(&mut Random) -> Genes + Sync,
) -> Vec<Individual> {
    let generators: Vec<_> = (0..count).map(|_| Random::from_rng(random)).collect();
    let generators = generators.into_par_iter().with_min_len(GENES_PER_THREAD / settings.genes().max(1));
    generators.map(|mut random| develop(settings, &make_genes(&mut random), &mut random)).collect()
}

/// Turns genes into a scored board. What repair and local search mend goes back into the genes.
fn develop(settings: &Settings, genes: &[usize], random: &mut Random) -> Individual {
    let mut board = settings.encoding.decode(genes, settings.size, random);
    if settings.repair || settings.local_search {
        fitness::repair(&mut board, random);
    }
    if settings.local_search {
        repair::improve(&mut board, settings.size / 2, random);
    }
    let (conflicts, fitness) = fitness::score(settings, &board);
    Individual { genes: settings.encoding.encode(&board), board, conflicts, fitness }
}
