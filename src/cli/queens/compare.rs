//! `ferz queens evolve --runs`: every mix of the listed settings, each run on the same seeds.

use super::output::progress_bar;
use super::refuse;
use crate::queens::evolve::{Settings, evolve};
use rayon::prelude::*;
use serde_json::{Map, Value, json};
use std::fmt::Display;
use std::io::{self, Write};

const MAX_MIXES: usize = 10_000;

#[derive(Clone)]
struct Mix {
    settings: Settings,
    /// The value of each setting that varies.
    values: Vec<String>,
}

pub struct Grid {
    /// The options that were given more than one value.
    varied: Vec<String>,
    mixes: Vec<Mix>,
}

impl Grid {
    pub fn new(settings: Settings) -> Self {
        Self { varied: Vec::new(), mixes: vec![Mix { settings, values: Vec::new() }] }
    }

    /// Combines every mix with each of `values`. With none, the setting keeps its default.
    pub fn vary<T: Copy + Display>(
        &mut self,
        name: &str,
        values: &[T],
        set: fn(&mut Settings, T),
    ) -> io::Result<()> {
        if self.mixes.len().saturating_mul(values.len()) > MAX_MIXES {
            return refuse(format!("these lists make more than {MAX_MIXES} mixes of settings"));
        }
        let varies = values.len() > 1;
        self.varied.extend(varies.then(|| name.replace('_', "-")));
        let with = |mut mix: Mix, value: T| {
            set(&mut mix.settings, value);
            mix.values.extend(varies.then(|| value.to_string()));
            mix
        };
        if !values.is_empty() {
            let mixes =
                self.mixes.iter().flat_map(|mix| values.iter().map(|&value| with(mix.clone(), value)));
            self.mixes = mixes.collect();
        }
        Ok(())
    }

    pub fn check(&self) -> io::Result<()> {
        self.mixes.iter().try_for_each(|mix| mix.settings.check()).or_else(refuse)
    }

    /// The settings, if nothing varies.
    pub fn only(&self) -> Option<&Settings> {
        self.varied.is_empty().then(|| &self.mixes[0].settings)
    }

    /// Runs every mix on `runs` seeds, in parallel.
    pub fn run(self, first_seed: u64, runs: usize) -> Results {
        let progress = progress_bar(|| runs.saturating_mul(self.mixes.len()));
        let generations_to_solve = |mix: &Mix, index: usize| {
            let run = evolve(&mix.settings, first_seed.wrapping_add(index as u64), |_| ());
            progress.inc(1);
            run.solved().then(|| run.generations())
        };
        let score = |mix: &Mix| {
            let solved: Vec<_> =
                (0..runs).into_par_iter().filter_map(|index| generations_to_solve(mix, index)).collect();
            Score { values: mix.values.clone(), solved: solved.len(), median_generations: median(solved) }
        };
        let scores = self.mixes.par_iter().map(score).collect();
        progress.finish_and_clear();
        Results { varied: self.varied, first_seed, runs, scores }
    }
}

fn median(mut values: Vec<usize>) -> Option<f64> {
    values.sort_unstable();
    let above = values.get(values.len() / 2)?;
    Some((values[(values.len() - 1) / 2] + above) as f64 / 2.0)
}

struct Score {
    values: Vec<String>,
    solved: usize,
    /// Over the runs that found a solution.
    median_generations: Option<f64>,
}

pub struct Results {
    varied: Vec<String>,
    first_seed: u64,
    runs: usize,
    scores: Vec<Score>,
}

impl Results {
    fn success_rate(&self, score: &Score) -> f64 {
        score.solved as f64 / self.runs as f64
    }

    pub fn write_table(&self, out: &mut impl Write) -> io::Result<()> {
        let headings = ["solved", "success rate", "median generations"].map(String::from);
        let mut rows = vec![[&self.varied[..], &headings].concat()];
        for score in &self.scores {
            let figures = [
                format!("{}/{}", score.solved, self.runs),
                format!("{:.1}%", 100.0 * self.success_rate(score)),
                score.median_generations.map_or("-".into(), |median| median.to_string()),
            ];
            rows.push([&score.values[..], &figures].concat());
        }
        let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
        let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
        for row in &rows {
            let cells: Vec<_> =
                row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}")).collect();
            writeln!(out, "{}", cells.join("  ").trim_end())?;
        }
        writeln!(
            out,
            "The seeds start at {}. A median is over the runs that found a solution.",
            self.first_seed
        )
    }

    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        // A number or a truth value reads back as one; any other word is a name.
        let typed = |word: &String| word.parse().unwrap_or_else(|_| Value::from(word.as_str()));
        let entry = |score: &Score| {
            json!({
                "settings": self.varied.iter().cloned().zip(score.values.iter().map(typed)).collect::<Map<_, _>>(),
                "seed": self.first_seed,
                "runs": self.runs,
                "solved": score.solved,
                "success_rate": self.success_rate(score),
                "median_generations": score.median_generations,
            })
        };
        writeln!(out, "{}", self.scores.iter().map(entry).collect::<Value>())
    }
}
