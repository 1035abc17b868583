//! The embedding API: all that is public. It hands out owned values, and never a cell or an atom.

mod answer;
#[doc(hidden)]
pub mod console;
mod convert;
mod diagnostic;
mod engine;
mod error;
mod event;
mod explanation;
mod facts;
mod levels;
mod limits;
mod predicates;
mod query;
#[cfg(feature = "serde")]
mod serde;
mod session;
mod shared;
mod term;
mod transfer;

pub use answer::Answer;
pub use convert::FromTerm;
pub use diagnostic::{Diagnostic, Excerpt};
pub use engine::{Builder, Engine};
pub use error::{Error, ErrorKind, Result};
pub use event::{Event, TraceLine};
pub use explanation::{Failure, Proof, Step};
pub use limits::{Interrupt, Limits};
pub use predicates::Call;
pub use query::{Parked, Query};
pub use session::{Progress, Reply, Session};
pub use term::{Term, View};

pub use crate::host::{Access, File, FileInfo, Files, Host, OperatingSystem, ShellCommand};
pub use crate::machine::NativeCode;
pub use crate::trace::{Pace, Port};
