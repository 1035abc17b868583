//! Runs that are told to a learner, each as text, as JSON and as a page.

mod page;
pub mod queens;
pub mod search;
mod story;

pub use story::Story;
