//! Clocks, seeds and output, from JavaScript. There are no files, no environment and no shell.

use std::io::{self, Write};
use std::time::Duration;

use ferz::Host;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(js_namespace = outside)]
extern "C" {
    fn clock() -> f64;
    fn date() -> f64;
    fn zone(milliseconds: f64) -> Option<String>;
    fn nap(milliseconds: f64);
    fn seed() -> u64;
    /// False if the callback has thrown.
    fn write(is_error: bool, bytes: &[u8]) -> bool;
    pub fn panicked(message: &str);
}

pub struct JavaScript;

fn duration(milliseconds: f64) -> Option<Duration> {
    Duration::try_from_secs_f64(milliseconds / 1000.0).ok()
}

impl Host for JavaScript {
    fn clock(&self) -> Option<Duration> {
        duration(clock())
    }

    fn time_of_day(&self) -> Option<Duration> {
        duration(date())
    }

    fn time_zone(&self, stamp: i64) -> Option<(String, i32, bool)> {
        serde_json::from_str(&zone(stamp as f64 * 1000.0)?).ok()
    }

    /// JavaScript has no clock of the processor's.
    fn cpu_time(&self) -> Option<Duration> {
        self.clock()
    }

    fn sleep(&self, duration: Duration) {
        nap(duration.as_secs_f64() * 1000.0);
    }

    fn seed(&self) -> u64 {
        seed()
    }
}

pub struct Writer {
    pub is_error: bool,
}

impl Write for Writer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        write(self.is_error, bytes)
            .then_some(bytes.len())
            .ok_or_else(|| io::Error::other("the callback has thrown"))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
