//! A small, fast, embeddable Prolog that explains itself.

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod queens;
