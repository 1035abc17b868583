//! `ferz queens explain`: runs `queens.pl` under the tracer, and tells what happened on the board.

use std::collections::VecDeque;
use std::io::{self, Write};

use console::Key;

use super::arguments::between;
use super::refuse;
use crate::api::{Engine, Term};
use crate::cli::keyboard::{self, read_key};
use crate::cli::options::Format;
use crate::cli::process::Process;
use crate::cli::render::has_cursor_control;
use crate::lesson::queens::{Story, json, page, record, text};

/// How many steps a terminal shows at once.
const RECENT_STEPS: usize = 6;
const KEYS: &str = "space: step   b: back   Home, End   a: print it all   q: quit";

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
    /// How to print: in words, which a terminal steps through; an object a line; or one page
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

impl Explain {
    pub fn run(self, out: &mut impl Write) -> io::Result<bool> {
        let story = self.story()?;
        match self.format {
            Format::Text if keyboard::is_present() => step_through(out, &story)?,
            Format::Text => text::write(out, &story)?,
            Format::Json => json::write(out, &story)?,
            Format::Html => page::write(out, &story)?,
        }
        Ok(story.answers().next().is_some())
    }

    fn story(&self) -> io::Result<Story> {
        // Standard output is the story's.
        let mut process = Process::writing_to(Engine::builder(), Box::new(io::stderr()), true);
        let source = self.program.as_ref().map_or_else(|| Term::compound("example", ["queens"]), Term::from);
        let file = self.program.as_deref().unwrap_or("queens.pl");
        if process.consult(source).is_err() || process.has_errors() {
            return refuse(format!("{file} could not be loaded, so there is no story to tell"));
        }
        let story = record(process.console.session.engine(), file, self.size, self.all).or_else(refuse)?;
        if process.delivers_output() {
            Ok(story)
        } else {
            refuse(format!("{file} has lost some of its output"))
        }
    }
}

fn step_through(out: &mut impl Write, story: &Story) -> io::Result<()> {
    const ENTER_SCREEN: &str = "\x1b[?1049h";
    const CLEAR_SCREEN: &str = "\x1b[H\x1b[J";
    const LEAVE_SCREEN: &str = "\x1b[?1049l";
    let Some(last) = text::told(story).count().checked_sub(1).filter(|_| has_cursor_control()) else {
        return text::write(out, story);
    };
    write!(out, "{ENTER_SCREEN}")?;
    let mut index = 0;
    let prints_all = loop {
        write!(out, "{CLEAR_SCREEN}{}   {KEYS}", screen(story, index))?;
        out.flush()?;
        index = match read_key() {
            Some(Key::Char(' ') | Key::Enter | Key::ArrowRight | Key::ArrowDown) => last.min(index + 1),
            Some(Key::Char('b') | Key::Backspace | Key::ArrowLeft | Key::ArrowUp) => index.saturating_sub(1),
            Some(Key::Home) => 0,
            Some(Key::End) => last,
            Some(Key::Char('a')) => break true,
            Some(Key::Char('q') | Key::Escape | Key::CtrlC) | None => break false,
            Some(_) => index,
        };
    };
    write!(out, "{LEAVE_SCREEN}")?;
    if prints_all { text::write(out, story) } else { writeln!(out, "{}", text::summary(story)) }
}

/// The board and the latest steps, at the step with this index among those that are told.
fn screen(story: &Story, index: usize) -> String {
    let (mut scene, mut recent) =
        (text::Scene::new(story), VecDeque::from(vec![String::new(); RECENT_STEPS]));
    let steps: Vec<_> = text::told(story).collect();
    for step in &steps[..=index] {
        scene.speaker = None;
        recent.pop_front();
        recent.push_back(scene.advance(step));
    }
    let (count, last) = (steps.len(), recent.pop_back().unwrap_or_default());
    let earlier: String = recent.iter().map(|line| format!("  {line}\n")).collect();
    let ending = if index + 1 == count { text::summary(story) } else { String::new() };
    let picture = scene.picture(steps[index]);
    format!(
        "{}\n\n{picture}\n{earlier}> {last}\n{ending}\nstep {} of {count}",
        text::legend(story),
        index + 1
    )
}
