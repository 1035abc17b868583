//! Each part on a worked example, and whole runs.

use super::*;
use crate::queens::Choice;
use crate::queens::tests::{attacking_pairs, is_permutation};

const FIRST: [usize; 8] = [3, 5, 8, 1, 7, 2, 6, 4];
const SECOND: [usize; 8] = [4, 6, 2, 5, 8, 1, 3, 7];

fn random() -> Random {
    Random::seed_from_u64(1)
}

fn run(settings: &Settings, seed: u64) -> Run {
    settings.check().unwrap();
    evolve(settings, seed, |_| ())
}

fn population(boards: &[[usize; 8]]) -> Vec<Individual> {
    boards.iter().map(|board| develop(&Settings::new(8), board, &mut random())).collect()
}

#[test]
fn crossovers_on_a_worked_example() {
    assert_eq!(crossover::partially_mapped(&FIRST, &SECOND, 2..5), [4, 6, 8, 1, 7, 5, 3, 2]);
    assert_eq!(crossover::order(&FIRST, &SECOND, 2..5), [2, 5, 8, 1, 7, 3, 4, 6]);
    assert_eq!(crossover::cycle(&[1, 2, 3, 4, 5, 6], &[2, 1, 4, 3, 6, 5]), [1, 2, 4, 3, 5, 6]);
}

#[test]
fn mutations_on_a_worked_example() {
    let mutated = |mutation: Mutation, places| {
        let mut genes = FIRST.to_vec();
        mutation.at(Encoding::Permutation, &mut genes, places, &mut random());
        genes
    };
    assert_eq!(mutated(Mutation::Swap, [1, 5]), [3, 2, 8, 1, 7, 5, 6, 4]);
    assert_eq!(mutated(Mutation::Inversion, [1, 4]), [3, 7, 1, 8, 5, 2, 6, 4]);
    assert_eq!([10, 5, 0].map(|conflicts| mutation::adapted_rate(0.5, 10, conflicts)), [1.0, 0.625, 0.25]);
}

#[test]
fn fitness_counts_the_pairs_at_peace() {
    let (settings, random) = (Settings { encoding: Encoding::Integer, ..Settings::new(8) }, &mut random());
    for _ in 0..200 {
        let mut board = Start::Mixed.board(&settings, random);
        assert_eq!(fitness::score(&settings, &board).1, 28.0 - attacking_pairs(&board) as f64);
        assert_eq!(Encoding::Binary.decode(&Encoding::Binary.encode(&board), 8, random), board);
        fitness::repair(&mut board, random);
        assert!(is_permutation(&board));
    }
    let weighted = Settings { row_weight: 3.0, diagonal_weight: 0.5, penalty: 0.25, ..Settings::new(3) };
    assert_eq!(fitness::score(&weighted, &[1, 1, 2]), (2, 3.0 - 3.0 - 0.5 - 0.5));
}

#[test]
fn scaling_and_selection_favour_the_fit() {
    let fitness = [20.0, 26.0, 20.0, 26.0];
    assert_eq!(Scaling::Linear.shares(&[20.0, 22.0, 27.0]), [1.0, 3.0, 8.0]);
    assert_eq!(Scaling::Sigma.shares(&fitness), [0.0, 6.0, 0.0, 6.0]);
    assert_eq!(Scaling::Rank.shares(&fitness), [1.0, 3.0, 1.0, 3.0]);
    for &selection in Selection::ALL {
        let settings = Settings { selection: Some(selection), ..Settings::new(8) };
        let (selector, random) = (Selector::new(&settings, fitness.to_vec()), &mut random());
        assert!((0..1000).filter(|_| selector.pick(random) % 2 == 1).count() > 700, "{selection}");
    }
}

#[test]
fn twins_lower_diversity_and_share_their_fitness() {
    let members = population(&[FIRST, FIRST, SECOND]);
    assert_eq!(diversity::diversity(&members), 2.0 / 3.0);
    let without_twin = diversity::shared_fitness(&members[1..], 0.5);
    assert_eq!(diversity::shared_fitness(&members, 0.5)[1..], [without_twin[0] / 2.0, without_twin[1]]);
}

#[test]
fn every_mix_that_fits_breeds_valid_boards_and_keeps_its_best() {
    for &encoding in Encoding::ALL {
        for &crossover in Crossover::ALL {
            for (&mutation, crowding) in Mutation::ALL.iter().zip([false, true].into_iter().cycle()) {
                let (crossover, mutation) = (Some(crossover), Some(mutation));
                let small = Settings { population: 12, generations: 15, immigrants: 1, ..Settings::new(12) };
                let settings = Settings { encoding, crossover, mutation, crowding, ..small };
                if settings.check().is_ok() {
                    let run = run(&settings, 3);
                    assert_eq!(run.conflicts, attacking_pairs(&run.board) as u64);
                    assert!(encoding != Encoding::Permutation || is_permutation(&run.board));
                    assert!(run.history.is_sorted_by_key(|generation| generation.best));
                }
            }
        }
    }
}

#[test]
fn the_defaults_solve() {
    assert!((0..100).all(|seed| run(&Settings::new(8), seed).solved()));
    assert!((0..20).filter(|&seed| run(&Settings::new(30), seed).solved()).count() >= 18);
    assert!(run(&Settings { local_search: true, population: 10, ..Settings::new(200) }, 0).solved());
    assert!(run(&Settings::new(0), 0).solved());
}

#[test]
fn each_limit_stops_a_run() {
    let ending = |settings| {
        let run = run(&settings, 0);
        (run.stop, run.generations())
    };
    assert_eq!(ending(Settings { generations: 7, ..Settings::new(3) }), (Stop::Generations, 7));
    assert_eq!(ending(Settings { stagnation: Some(5), ..Settings::new(3) }), (Stop::Stagnation, 5));
    let inbred = Settings { mutation_rate: Some(0.0), min_diversity: 0.1, ..Settings::new(40) };
    assert_eq!(ending(inbred).0, Stop::Diversity);
}

#[test]
fn threads_do_not_change_a_run() {
    let settings = Settings { generations: 3, ..Settings::new(1000) };
    let on = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| run(&settings, 9))
    };
    assert_eq!(on(1), on(3));
}
