//! `ferz queens evolve`: the options of the genetic algorithm, and the report of one run.

use super::arguments::{Threads, between, one_of};
use super::compare::Grid;
use super::output::{MAX_DRAWN, progress_bar, write_board, write_list};
use super::{chart, refuse};
use crate::queens::evolve::{
    Crossover, Encoding, Mutation, Run, Scaling, Selection, Settings, Start, evolve, perfect_fitness,
};
use crate::queens::{Choice, choice};
use clap::{Arg, ArgAction};
use serde_json::json;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

const MILLION: usize = 1_000_000;

choice! {
    Format {
        /// A report, with a chart on a terminal
        Text = "text",
        /// An object with solved, board and history; with --runs, an array of results
        Json = "json",
    }
}

/// Breed a solution with a genetic algorithm
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Evolve {
    /// The number of queens
    #[arg(value_name = "N", value_parser = between(0, MILLION))]
    size: usize,
    /// Repeat the run that had this seed [default: a new one, which is reported]
    #[arg(long, value_parser = between(0, u64::MAX))]
    seed: Option<u64>,
    /// Run K seeds, from --seed on, and compare the settings that are given as lists: --population 50,100
    #[arg(long, value_name = "K", value_parser = between(1, MILLION), conflicts_with = "plot")]
    runs: Option<usize>,
    #[command(flatten)]
    threads: Threads,
    /// How to print
    #[arg(long, default_value = "text", value_parser = one_of::<Format>())]
    format: Format,
    /// Save the chart of best fitness, mean fitness and diversity
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    lists: Lists,
}

/// Lets a setting take a list. A switch may stand alone, or be compared as `--crowding=false,true`.
fn list(argument: Arg) -> Arg {
    if argument.get_help_heading().is_none() {
        return argument;
    }
    let is_switch = argument.get_value_parser().type_id() == std::any::TypeId::of::<bool>();
    let argument = argument.value_delimiter(',').action(ArgAction::Append);
    match is_switch {
        true => {
            argument.num_args(0..=1).require_equals(true).default_missing_value("true").value_name("BOOL")
        }
        false => argument,
    }
}

/// Declares the option for each field of [`Settings`], and how its values go into a [`Grid`].
macro_rules! lists {
    ($($heading:literal { $($(#[$meta:meta])* $field:ident: $value:ty = $parser:expr,)+ })+) => {
        #[derive(clap::Args)]
        #[command(mut_args(list))]
        struct Lists {$($(
            $(#[$meta])*
            #[arg(long, help_heading = $heading, value_parser = $parser)]
            $field: Vec<$value>,
        )+)+}

        impl Lists {
            fn fill(&self, grid: &mut Grid) -> io::Result<()> {
                $($(grid.vary(stringify!($field), &self.$field, |settings, value| settings.$field = value.into())?;)+)+
                Ok(())
            }
        }
    };
}

lists! {
    "Population" {
        /// How many boards live at once [default: 100]
        population: usize = between(2, MILLION),
        /// How a board is written as genes [default: permutation]
        encoding: Encoding = one_of::<Encoding>(),
        /// Where the first boards come from [default: random]
        start: Start = one_of::<Start>(),
    }
    "Fitness" {
        /// What two queens in one row cost [default: 1]
        row_weight: f64 = between(0.0, 1e6),
        /// What two queens on one diagonal cost [default: 1]
        diagonal_weight: f64 = between(0.0, 1e6),
        /// What every conflict costs besides [default: 0]
        penalty: f64 = between(0.0, 1e6),
        /// Before scoring, give each queen a row of her own and move one that is attacked
        repair: bool = clap::value_parser!(bool),
    }
    "Breeding" {
        /// How parents are drawn [default: tournament, or roulette with --scaling]
        selection: Selection = one_of::<Selection>(),
        /// How many boards meet in a tournament [default: 3]
        tournament_size: usize = between(1, MILLION),
        /// How fitness becomes a share of the roulette wheel [default: sigma]
        scaling: Scaling = one_of::<Scaling>(),
        /// How parents are combined [default: pmx; uniform for integer, one-point for binary]
        crossover: Crossover = one_of::<Crossover>(),
        /// The share of children that have two parents [default: 0.7]
        crossover_rate: f64 = between(0.0, 1.0),
        /// How a child is changed [default: swap; reset for integer, bit-flip for binary]
        mutation: Mutation = one_of::<Mutation>(),
        /// The chance of a mutation at each gene [default: about one for each child]
        mutation_rate: f64 = between(0.0, 1.0),
        /// Start at twice the mutation rate, and lower it to half as the conflicts go
        adaptive: bool = clap::value_parser!(bool),
        /// Repair every child and improve it with N/2 min-conflicts moves
        local_search: bool = clap::value_parser!(bool),
    }
    "Survival" {
        /// How many of the best boards live on unchanged [default: 1]
        elites: usize = between(0, MILLION),
        /// Let a child replace only a similar board that is no fitter
        crowding: bool = clap::value_parser!(bool),
        /// Share fitness among boards that differ in less than this part of their columns [default: 0]
        sharing: f64 = between(0.0, 1.0),
        /// How many random boards join each generation [default: 0]
        immigrants: usize = between(0, MILLION),
    }
    "Stopping" {
        /// Stop after this many generations [default: 1000]
        generations: usize = between(0, 10 * MILLION),
        /// Stop after this many generations with no better board
        stagnation: usize = between(1, 10 * MILLION),
        /// Stop when two boards differ, on average, in less than this part of their columns
        min_diversity: f64 = between(0.0, 1.0),
    }
}

impl Evolve {
    pub fn run(self, out: &mut impl Write) -> io::Result<bool> {
        let mut grid = Grid::new(Settings::new(self.size));
        self.lists.fill(&mut grid)?;
        grid.check()?;
        // Six digits are easy to type again.
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % MILLION as u64);
        if let Some(runs) = self.runs {
            let results = self.threads.run(|| grid.run(seed, runs))?;
            match self.format {
                Format::Text => results.write_table(out)?,
                Format::Json => results.write_json(out)?,
            }
            return Ok(true);
        }
        let Some(settings) = grid.only() else {
            return refuse("a list of settings is for comparing them, which needs --runs K");
        };
        // A path that cannot be written should show before the run, not after it.
        self.with_plot_file(|path| File::options().append(true).create(true).open(path).map(drop))?;
        let progress = progress_bar(|| settings.generations + 1);
        let run = self.threads.run(|| {
            evolve(settings, seed, |generation| {
                progress.set_message(format!("best {} of {}", generation.best, perfect_fitness(self.size)));
                progress.inc(1);
            })
        })?;
        progress.finish_and_clear();
        let saved = self.with_plot_file(|path| fs::write(path, chart::svg(&run.history)));
        let printed = match self.format {
            Format::Text => write_text(out, &run, seed),
            Format::Json => write_json(out, &run, seed),
        };
        saved.and(printed).map(|()| run.solved())
    }

    fn with_plot_file(&self, action: impl FnOnce(&PathBuf) -> io::Result<()>) -> io::Result<()> {
        let Some(path) = &self.plot else { return Ok(()) };
        action(path).or_else(|error| refuse(format!("cannot write {}: {error}", path.display())))
    }
}

fn write_text(out: &mut impl Write, run: &Run, seed: u64) -> io::Result<()> {
    if io::stdout().is_terminal() {
        let coloured = crate::cli::render::has_colour(io::stdout());
        writeln!(out, "{}", chart::text(&run.history, coloured))?;
    }
    if run.board.len() <= MAX_DRAWN {
        write_board(out, &run.board)?;
    }
    write_list(out, &run.board)?;
    writeln!(out, "Stopped at generation {} with seed {seed}: {}.", run.generations(), run.stop.about())?;
    if !run.solved() {
        writeln!(
            out,
            "Not solved. Pairs of queens that attack each other on this board: {}.",
            run.conflicts
        )?;
    }
    Ok(())
}

/// The history is written an entry at a time, since it can have millions.
fn write_json(out: &mut impl Write, run: &Run, seed: u64) -> io::Result<()> {
    write!(out, r#"{{"solved":{},"reason":"{}","seed":{seed},"#, run.solved(), run.stop)?;
    write!(out, r#""generations":{},"conflicts":{},"#, run.generations(), run.conflicts)?;
    write!(out, r#""board":{},"history":["#, json!(run.board))?;
    for (age, generation) in run.history.iter().enumerate() {
        let entry =
            json!({ "best": generation.best, "mean": generation.mean, "diversity": generation.diversity });
        write!(out, "{}{entry}", if age == 0 { "" } else { "," })?;
    }
    writeln!(out, "]}}")
}
