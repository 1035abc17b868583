//! Buffers, encodings and positions.
