//! Measures how alike the boards are, and keeps one family from taking over the population.

use super::Individual;
use crate::queens::Random;
use rand::RngExt;

/// How many members a child is compared with under crowding.
const CROWD: usize = 10;

/// The share of columns in which two boards differ.
fn distance(left: &Individual, right: &Individual) -> f64 {
    let differences = left.board.iter().zip(&right.board).filter(|(left, right)| left != right);
    differences.count() as f64 / left.board.len() as f64
}

/// The mean distance over all pairs, from a tally of each column's rows instead of pair by pair.
pub fn diversity(population: &[Individual]) -> f64 {
    let size = population[0].board.len();
    let mut tally = vec![0; size + 1];
    let mut differences = 0u64;
    for column in 0..size {
        for (earlier, member) in (0..).zip(population) {
            differences += earlier - tally[member.board[column]];
            tally[member.board[column]] += 1;
        }
        population.iter().for_each(|member| tally[member.board[column]] = 0);
    }
    let pairs = population.len() as f64 * (population.len() - 1) as f64 / 2.0;
    differences as f64 / (pairs * size as f64).max(1.0)
}

/// Fitness sharing: boards closer than `radius` divide their lead over the worst board among themselves.
/// A radius of 0 leaves fitness as it is.
pub fn shared_fitness(population: &[Individual], radius: f64) -> Vec<f64> {
    if radius == 0.0 {
        return population.iter().map(|member| member.fitness).collect();
    }
    let worst = population.iter().map(|member| member.fitness).fold(f64::INFINITY, f64::min);
    let shared = |member| {
        let closeness = |other| (1.0 - distance(member, other) / radius).max(0.0);
        // Cubed, or being rare would count for more than being fit.
        let lead = member.fitness - worst + 1.0;
        lead * lead * lead / population.iter().map(closeness).sum::<f64>()
    };
    population.iter().map(shared).collect()
}

/// Crowding: a child replaces the most similar of a few members, unless that one is fitter.
pub fn crowd_in(population: &mut [Individual], child: Individual, random: &mut Random) {
    let crowd = (0..CROWD).map(|_| random.random_range(0..population.len()));
    let crowd = crowd.map(|index| (distance(&child, &population[index]), index));
    if let Some((_, rival)) = crowd.min_by(|left, right| left.0.total_cmp(&right.0))
        && child.fitness >= population[rival].fitness
    {
        population[rival] = child;
    }
}
