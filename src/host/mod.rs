//! The one door to what lies outside an engine: clocks, local time, seeds, files, the environment and the shell.
//!
//! A [`Host`] supplies them, and a [`Door`] is one engine's use of its host.

mod door;
mod files;
mod operating_system;
mod waiting;

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::time::Duration;

pub use door::{Door, Permits};
pub use files::{Access, File, FileInfo, Files};
pub use operating_system::{OperatingSystem, is_out_of_descriptors};
pub use waiting::{Interruptible, Interruption, polled};

/// What an engine may ask of the world. The default is the [`OperatingSystem`].
///
/// A method that is left out supplies nothing, and the built-ins that need it raise a permission error. What a
/// host does supply of files, the environment and the shell, a program reaches only if the
/// [`Builder`](crate::Builder) allows that too.
///
/// ```
/// use std::time::Duration;
///
/// struct Frozen;
///
/// impl ferz::Host for Frozen {
///     fn time_of_day(&self) -> Option<Duration> {
///         Some(Duration::from_secs(86_400))
///     }
/// }
///
/// let mut engine = ferz::Engine::builder().host(Frozen).allow_files(true).build();
/// assert_eq!(engine.query("get_time(T)")?.next().unwrap()?.get::<f64>("T")?, 86_400.0);
/// assert!(engine.query("exists_file(notes)")?.next().unwrap().is_err());
/// # Ok::<(), ferz::Error>(())
/// ```
pub trait Host: Send + Sync {
    /// The time since any fixed moment. It never goes back. With none, a query that has a time limit stops at once.
    fn clock(&self) -> Option<Duration> {
        None
    }

    /// The time since 1970 began, in UTC.
    fn time_of_day(&self) -> Option<Duration> {
        None
    }

    /// Local time at so many seconds after 1970 began: its name, its seconds east of UTC, and whether it is
    /// summer time. With none, local time is UTC.
    ///
    /// ```
    /// struct Tokyo;
    ///
    /// impl ferz::Host for Tokyo {
    ///     fn time_zone(&self, _stamp: i64) -> Option<(String, i32, bool)> {
    ///         Some(("JST".into(), 9 * 3600, false))
    ///     }
    /// }
    ///
    /// let mut engine = ferz::Engine::builder().host(Tokyo).build();
    /// let answer = engine.query("format_time(atom(T), '%R %Z', 0)")?.next().unwrap()?;
    /// assert_eq!(answer.get::<String>("T")?, "09:00 JST");
    /// # Ok::<(), ferz::Error>(())
    /// ```
    fn time_zone(&self, _stamp: i64) -> Option<(String, i32, bool)> {
        None
    }

    /// The processor time that the calling thread has used. With none, it reads as zero.
    fn cpu_time(&self) -> Option<Duration> {
        None
    }

    /// Waits for a few milliseconds of a longer sleep. By default the engine watches the clock instead.
    fn sleep(&self, _duration: Duration) {}

    /// Where random numbers and the names of temporary files start from. By default it is always the same.
    fn seed(&self) -> u64 {
        0
    }

    /// The flag `pid`, for a program that may read the environment.
    fn process_id(&self) -> Option<u32> {
        None
    }

    /// The files and folders.
    fn files(&self) -> Option<&dyn Files> {
        None
    }

    /// The value of an environment variable, if it is set. A host with no environment gives an error.
    fn variable(&self, _name: &str) -> io::Result<Option<String>> {
        Err(unsupplied())
    }

    /// Runs a command to its end, and returns its exit status.
    fn shell(&self, _command: &ShellCommand<'_>) -> io::Result<i32> {
        Err(unsupplied())
    }
}

/// What `shell/1` asks a [`Host`] to run.
pub struct ShellCommand<'a> {
    line: &'a str,
    folder: Option<&'a Path>,
    variables: &'a BTreeMap<String, Option<String>>,
    is_unwanted: &'a dyn Fn() -> bool,
}

impl ShellCommand<'_> {
    /// The text for the shell.
    pub fn line(&self) -> &str {
        self.line
    }

    /// The engine's working directory, if its program has changed that.
    pub fn folder(&self) -> Option<&Path> {
        self.folder
    }

    /// The environment variables that the program has set, or, with no value, removed.
    pub fn variables(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.variables.iter().map(|(name, value)| (name.as_str(), value.as_deref()))
    }

    /// Whether an interrupt or a time limit has come. The host should then end the command and return.
    pub fn is_unwanted(&self) -> bool {
        (self.is_unwanted)()
    }
}

fn unsupplied() -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, "the host does not supply it")
}
