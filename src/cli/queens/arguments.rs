//! Parsers and options that the subcommands share.

use crate::queens::Choice;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use std::fmt::Display;
use std::io;
use std::str::FromStr;

/// Parses the name of a choice; the help lists them all.
pub fn one_of<T: Choice>() -> impl TypedValueParser<Value = T> {
    let values = T::ALL.iter().map(|choice| PossibleValue::new(choice.name()).help(choice.about()));
    let named =
        |name: String| T::ALL.iter().copied().find(|choice| choice.name() == name).ok_or("unknown name");
    PossibleValuesParser::new(values).try_map(named)
}

/// Parses a number, and names the limits whatever is wrong with it.
pub fn between<T>(least: T, most: T) -> impl Fn(&str) -> Result<T, String> + Clone + Send + Sync
where
    T: FromStr + PartialOrd + Display + Copy + Send + Sync,
{
    move |text| {
        let kind = if "0.5".parse::<T>().is_ok() { "a number" } else { "a whole number" };
        let number = text.trim().parse().ok().filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| format!("expected {kind} from {least} to {most}"))
    }
}

#[derive(clap::Args)]
pub struct Threads {
    /// How many threads work [default: one for each core]
    #[arg(long, value_name = "K", value_parser = between(1usize, 1024))]
    threads: Option<usize>,
}

impl Threads {
    /// Runs `work`, whose parallel iterators then use these threads.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> io::Result<T> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0)).build();
        Ok(pool
            .map_err(|error| io::Error::other(format!("cannot start the threads: {error}")))?
            .install(work))
    }
}
