//! The lessons as an embedding program gets them.

use std::fmt;
use std::io;

use super::{queens, search};
use crate::api::{Engine, Error, ErrorKind, Result};

/// A run, told for a learner. It prints as the command line's text does. It needs the feature `explain`.
pub struct Story(Subject);

enum Subject {
    Search(search::Told),
    Queens(queens::Story),
}

impl Story {
    /// One page, which steps through the run and asks for nothing else.
    pub fn to_html(&self) -> String {
        written(|out| match &self.0 {
            Subject::Search(told) => search::page::write(out, told),
            Subject::Queens(story) => queens::page::write(out, story),
        })
    }

    /// An object a line, as `--format json` prints.
    ///
    /// ```
    /// let lines = ferz::Engine::new().explain("X = 1")?.to_json_lines();
    /// assert!(lines.lines().last().unwrap().contains(r#""answers":1"#));
    /// # Ok::<(), ferz::Error>(())
    /// ```
    pub fn to_json_lines(&self) -> String {
        written(|out| match &self.0 {
            Subject::Search(told) => search::json::write(out, told),
            Subject::Queens(story) => queens::json::write(out, story),
        })
    }
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    // Memory refuses nothing.
    let _ = write(&mut bytes);
    String::from_utf8_lossy(&bytes).into_owned()
}

impl fmt::Display for Story {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&written(|out| match &self.0 {
            Subject::Search(told) => search::text::write(out, told),
            Subject::Queens(story) => queens::text::write(out, story),
        }))
    }
}

impl fmt::Debug for Story {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Story").finish_non_exhaustive()
    }
}

impl Engine {
    /// Runs `goal` and tells its search, as `ferz --explain` does. An error says that the goal cannot be read:
    /// whatever stops the search is part of the story.
    ///
    /// ```
    /// let mut engine = ferz::Engine::new();
    /// engine.consult("pets.pl", "pet(X) :- cat(X).  cat(tom).")?;
    /// assert!(engine.explain("pet(Who)")?.to_string().contains("Who = tom"));
    /// # Ok::<(), ferz::Error>(())
    /// ```
    pub fn explain(&mut self, goal: &str) -> Result<Story> {
        search::record(self, goal).map(|told| Story(Subject::Search(told)))
    }

    /// Runs `queens(size, _)` and tells what `place_queen/4` did on the board, as `ferz queens explain` does:
    /// up to the first solution, or with `all` to the end.
    ///
    /// ```
    /// let mut engine = ferz::Engine::new();
    /// assert!(engine.explain_queens(4, false).is_err());
    /// engine.consult("main.pl", ":- consult(example(queens)).")?;
    /// assert!(engine.explain_queens(4, false)?.to_html().starts_with("<!doctype html>"));
    /// # Ok::<(), ferz::Error>(())
    /// ```
    pub fn explain_queens(&mut self, size: usize, all: bool) -> Result<Story> {
        self.begin();
        let story = queens::record(self, "the program", size, all);
        story.map(|story| Story(Subject::Queens(story))).map_err(|why| Error::new(ErrorKind::Exception, why))
    }
}
