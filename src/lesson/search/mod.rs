//! The search of any query.

pub mod json;
mod outline;
pub mod page;
mod run;
pub mod text;

pub use run::{Told, record};

pub use crate::trace::search::Ending;
