//! Counts solutions without building them.
//!
//! The count is a sum over jobs. A job is one [`Border`] with a few more queens on it, and the kernel counts
//! its completions. The list of jobs depends only on the question and the number of shards, never on the
//! machine, so shards that ran anywhere add up.

mod border;
mod kernel;
mod lanes;
mod position;

use border::Border;
use kernel::Pile;
pub use lanes::Simd;
use position::Position;
use rayon::prelude::*;

/// A row must fit in a 32-bit lane.
pub const MAX_SIZE: u32 = 32;

/// With this many jobs each, shards come out within a few percent of each other.
const JOBS_PER_SHARD: usize = 500;

/// Part `index` of `total`, counted from 1.
#[derive(Clone, Copy)]
pub struct Shard {
    pub index: usize,
    pub total: usize,
}

/// A count that is ready to run.
pub struct Count {
    size: u32,
    /// Whether boards that are rotations or reflections of each other count as one.
    unique: bool,
    shard: Shard,
    borders: Vec<Border>,
    /// How many queens a job starts with.
    queens: u32,
}

impl Count {
    /// `size` is at most [`MAX_SIZE`].
    pub fn new(size: u32, unique: bool, shard: Shard) -> Self {
        // The empty board has no border, and one solution just as the board of one square has.
        let size = size.max(1);
        // Neighbours take similar times. A fixed shuffle keeps the pace even, and so the estimate of time left.
        let mut borders: Vec<_> = (0u32..).zip(border::classes(size)).collect();
        borders.sort_by_key(|(index, _)| index.wrapping_mul(0x9e37_79b9));
        let borders = borders.into_iter().map(|(_, border)| border).collect();
        // Jobs must be long enough to fill the vectors, and short enough for progress to show.
        let queens = match size {
            ..=17 => 4,
            18..=21 => 5,
            _ => 6,
        };
        let mut count = Self { size, unique, shard, borders, queens };
        let wanted = JOBS_PER_SHARD.saturating_mul(shard.total);
        while count.queens < 6 && count.all_jobs().nth(wanted).is_none() {
            count.queens += 1;
        }
        count
    }

    /// How often [`Self::run`] will report.
    pub fn job_count(&self) -> usize {
        self.jobs().count()
    }

    /// Counts on the current thread pool, and calls `job_done` after each job.
    pub fn run(&self, simd: Simd, job_done: impl Fn() + Sync) -> u128 {
        let run_job = |piles: &mut Vec<Pile>, (border, start): (Border, Position)| {
            let solutions = self.solutions(border, simd.completions(start, piles));
            job_done();
            u128::from(solutions)
        };
        self.jobs().par_bridge().map_init(|| Pile::for_board(self.size), run_job).sum()
    }

    fn jobs(&self) -> impl Iterator<Item = (Border, Position)> + Send {
        self.all_jobs().skip(self.shard.index - 1).step_by(self.shard.total)
    }

    fn all_jobs(&self) -> impl Iterator<Item = (Border, Position)> + Send {
        self.borders.iter().flat_map(|&border| {
            // The classes within a symmetric border can only be counted over all of its completions.
            let queens = if self.unique && border.rotations > 1 { 0 } else { self.queens };
            border.position.extensions(queens).into_iter().map(move |start| (border, start))
        })
    }

    /// What a job's completions add to the count.
    fn solutions(&self, border: Border, completions: u64) -> u64 {
        if !self.unique {
            return completions * border.images;
        }
        // Burnside's lemma: there are as many classes as the mean symmetry leaves boards unchanged.
        let unchanged_by = |quarter_turns| border.position.symmetric_completions(quarter_turns);
        match border.rotations {
            1 => completions,
            2 => (completions + unchanged_by(2)) / 2,
            _ => (completions + unchanged_by(2) + 2 * unchanged_by(1)) / 4,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whole counts cannot reach the widest boards, so this completes half of a known solution.
    #[test]
    fn kernels_use_every_bit_of_a_lane() {
        fn plain(position: Position) -> u64 {
            match position.open_rows().next() {
                None => 1,
                Some(_) => position.extensions(position.queens() + 1).into_iter().map(plain).sum(),
            }
        }
        let solution = crate::queens::repair::queens(MAX_SIZE as usize).unwrap();
        let squares: Vec<_> = solution.iter().map(|&row| row as u32 - 1).zip(0..).collect();
        let start = Position::empty(MAX_SIZE).with(&squares[8..24]).unwrap();
        let expected = plain(start);
        assert!(expected > 0);
        for simd in Simd::available() {
            assert_eq!(simd.completions(start, &mut Pile::for_board(MAX_SIZE)), expected, "{simd}");
        }
    }
}
