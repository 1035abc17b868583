//! Prolog's output, which waits on its thread until that may call Python.
//!
//! Forks share their writers behind a lock. A writer that took the GIL could wait for a thread that wants that lock.

use std::cell::RefCell;
use std::io::{self, Write};

use pyo3::prelude::*;

const URGENT_BYTES: usize = 1 << 16;

thread_local! {
    /// Each piece has the name of its stream in `sys`.
    static WAITING: RefCell<Vec<(&'static str, Vec<u8>)>> = const { RefCell::new(Vec::new()) };
}

pub struct Writer(pub &'static str);

impl Write for Writer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        WAITING.with_borrow_mut(|waiting| match waiting.last_mut() {
            Some((stream, earlier)) if *stream == self.0 => earlier.extend_from_slice(bytes),
            _ => waiting.push((self.0, bytes.to_vec())),
        });
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn is_urgent() -> bool {
    WAITING.with_borrow(|waiting| waiting.last().is_some_and(|(_, bytes)| bytes.len() > URGENT_BYTES))
}

#[inline]
pub fn deliver(python: Python) -> PyResult<()> {
    WAITING.take().into_iter().try_for_each(|(name, bytes)| {
        let stream = python.import("sys")?.getattr(name)?;
        // There is none in a program with no console.
        if stream.is_none() {
            Ok(())
        } else {
            stream.call_method1("write", (String::from_utf8_lossy(&bytes),)).map(drop)
        }
    })
}
