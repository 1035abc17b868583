//! Running a query, for every front end. It returns answers and messages, and never reads a key.
//!
//! `run` is the one loop. `dialogue` adds what a person at a prompt expects of it: answers in words, hints,
//! and a `review` of an answer, a failure or a runaway, which `rehearsal` runs again.

mod answer;
mod dialogue;
mod reading;
mod rehearsal;
mod review;
mod run;

pub use dialogue::{Dialogue, Report};
pub use reading::{describe, read_input, read_text};
pub use run::{Allowance, HAS_VALUE, Kept, Run, Spent, Task, Turn};
