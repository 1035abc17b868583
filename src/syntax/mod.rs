//! Reading and writing terms.
