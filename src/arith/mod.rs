//! Evaluable functions.
