//! Loading programs: consulting, expansion, load-time checks, and the messages that come of them.

pub mod messages;
