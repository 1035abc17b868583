//! Error terms in plain words.

use super::{Excerpt, Message, show};
use crate::machine::{Machine, Thrown};

/// What to tell a person of a ball that nothing caught.
pub fn describe(machine: &mut Machine, thrown: &Thrown) -> Message {
    let place =
        thrown.origin.as_ref().and_then(|origin| Excerpt::in_clause(machine, &origin.clause, origin.goal));
    Message::error(show(machine, &thrown.ball, thrown.ball.root())).at(place)
}
