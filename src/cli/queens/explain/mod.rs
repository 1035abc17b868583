//! `ferz queens explain`: runs `queens.pl` under the tracer, and tells what happened on the board.

mod page;
mod story;
mod text;

use std::io::{self, Write};

use serde_json::json;

use super::arguments::{between, one_of};
use crate::cli::keyboard;
use crate::queens::choice;
use story::{Happening, Story};

choice! {
    Format {
        /// Each step in words, with the board and the lists; a terminal steps through it
        Text = "text",
        /// An object a line
        Json = "json",
        /// One page that needs no network
        Html = "html",
    }
}

/// Show, step by step, how queens.pl claims columns and diagonals by unification
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Explain {
    /// The number of queens; 4 is a good start
    #[arg(value_name = "N", value_parser = between(0usize, 1_000_000_000))]
    size: usize,
    /// Go on past the first solution, to the end of the search
    #[arg(long)]
    all: bool,
    /// Run your own version of the program; it must define queens/2 and place_queen/4
    #[arg(long, value_name = "FILE")]
    program: Option<String>,
    /// How to print
    #[arg(long, value_parser = one_of::<Format>(), default_value = "text")]
    format: Format,
}

impl Explain {
    pub fn run(self, out: &mut impl Write) -> io::Result<bool> {
        let story = Story::of(self.size, self.all, self.program.as_deref())?;
        match self.format {
            Format::Text if keyboard::is_present() => text::step_through(out, &story)?,
            Format::Text => text::write(out, &story)?,
            Format::Json => write_json(out, &story)?,
            Format::Html => page::write(out, &story)?,
        }
        Ok(story.solutions() > 0)
    }
}

fn write_json(out: &mut impl Write, story: &Story) -> io::Result<()> {
    for step in &story.steps {
        let (event, queen, column) = (step.happening.name(), step.queen, step.column);
        let square = format!(r#""event":"{event}","queen":{queen},"column":{column}"#);
        match &step.happening {
            Happening::Slide => {}
            Happening::Place(_) | Happening::Undo(_) => writeln!(out, "{{{square}}}")?,
            Happening::Clash(cause) => {
                let (on, by) = cause.map(|(list, by)| (["column", "up", "down"][list], by)).unzip();
                writeln!(out, r#"{{{square},"on":{},"by":{}}}"#, json!(on), json!(by))?;
            }
            Happening::Solution(queens) => {
                writeln!(out, r#"{{"event":"{event}","queens":{}}}"#, json!(queens))?
            }
        }
    }
    Ok(())
}
