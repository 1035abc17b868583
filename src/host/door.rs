//! One engine's use of its host. The working directory and the variables that it sets are its own.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::waiting::{Interruptible, until_interrupted};
use super::{Access, File, FileInfo, Files, Host, OperatingSystem, ShellCommand, unsupplied};

/// What a program may reach of that which the host supplies: by default, nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Permits {
    pub files: bool,
    pub environment: bool,
    pub shell: bool,
}

#[derive(Clone)]
pub struct Door {
    pub host: Arc<dyn Host>,
    pub permits: Permits,
    /// Any thread may set it, to stop the running query. It ends a wait for a file too.
    pub interrupt: Arc<AtomicBool>,
    /// It is asked at each look at the limits, and sets the interrupt by saying yes.
    pub interrupter: Option<fn() -> bool>,
    /// What the clock read when the engine was made.
    opened: Duration,
    /// With none, the engine is wherever its host is.
    folder: Option<PathBuf>,
    /// Those that the program has set or removed.
    variables: BTreeMap<String, Option<String>>,
    variable_bytes: usize,
    numbers_given: u64,
}

impl Default for Door {
    fn default() -> Door {
        Door::new(Arc::new(OperatingSystem::default()), Permits::default())
    }
}

impl Door {
    pub fn new(host: Arc<dyn Host>, permits: Permits) -> Door {
        let opened = host.clock().unwrap_or_default();
        Door {
            host,
            permits,
            interrupt: Arc::default(),
            interrupter: None,
            opened,
            folder: None,
            variables: BTreeMap::new(),
            variable_bytes: 0,
            numbers_given: 0,
        }
    }

    /// The same, with an interrupt of its own.
    pub fn fork(&self) -> Door {
        Door { interrupt: Arc::default(), ..self.clone() }
    }

    /// About what the variables that the program has set take in memory.
    pub fn bytes(&self) -> usize {
        self.variable_bytes
    }

    /// Zero, if the host has no clock.
    pub fn age(&self) -> Duration {
        self.host.clock().unwrap_or_default().saturating_sub(self.opened)
    }

    /// One for a temporary name. No two are the same, even if the host's seed always is.
    pub fn fresh_number(&mut self) -> u64 {
        self.numbers_given += 1;
        self.host.seed().wrapping_add(self.numbers_given)
    }

    pub fn files(&self) -> io::Result<&dyn Files> {
        self.host.files().ok_or_else(unsupplied)
    }

    /// The path by which the host knows what the program calls `path`.
    pub fn resolve(&self, path: impl AsRef<Path>) -> PathBuf {
        match (&self.folder, path.as_ref()) {
            // Joining would turn an empty path, which names nothing, into the folder.
            (Some(folder), path) if !path.as_os_str().is_empty() => folder.join(path),
            (_, path) => path.to_owned(),
        }
    }

    /// A path, with the user's home for any `~` at its start.
    pub fn with_home_expanded(&self, path: &str) -> PathBuf {
        let in_home = |rest| Some(self.host.files()?.home_folder()?.join(rest));
        path.strip_prefix("~/").and_then(in_home).unwrap_or_else(|| path.into())
    }

    pub fn describe(&self, path: impl AsRef<Path>) -> io::Result<FileInfo> {
        self.files()?.describe(&self.resolve(path))
    }

    pub fn canonical(&self, path: impl AsRef<Path>) -> io::Result<PathBuf> {
        self.files()?.canonical(&self.resolve(path))
    }

    /// Also says whether it is a plain file, where one can seek.
    pub fn open(&self, path: impl AsRef<Path>, access: Access) -> io::Result<(Box<dyn File>, bool)> {
        let found = self.describe(&path).unwrap_or(FileInfo::file(0));
        if found.is_folder {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let (files, path) = (self.files()?, self.resolve(path));
        let stream = until_interrupted(&self.interrupt, || files.open(&path, access))?;
        Ok((Box::new(Interruptible::new(stream, self.interrupt.clone())), found.is_file))
    }

    pub fn folder(&self) -> io::Result<PathBuf> {
        self.folder.clone().map_or_else(|| self.files()?.current_folder(), Ok)
    }

    pub fn change_folder(&mut self, path: &Path) -> io::Result<()> {
        if !self.describe(path)?.is_folder {
            return Err(io::ErrorKind::NotADirectory.into());
        }
        self.folder = Some(self.canonical(path)?);
        Ok(())
    }

    pub fn variable(&self, name: &str) -> io::Result<Option<String>> {
        self.variables.get(name).cloned().map_or_else(|| self.host.variable(name), Ok)
    }

    pub fn set_variable(&mut self, name: String, value: Option<String>) -> io::Result<()> {
        // A host with no environment has none to change.
        self.host.variable(&name)?;
        let name_bytes = name.len();
        let bytes = |value: &Option<String>| 96 + name_bytes + value.as_ref().map_or(0, String::len);
        self.variable_bytes += bytes(&value);
        self.variable_bytes -= self.variables.insert(name, value).as_ref().map_or(0, bytes);
        Ok(())
    }

    pub fn shell(&self, line: &str, is_unwanted: &dyn Fn() -> bool) -> io::Result<i32> {
        let (folder, variables) = (self.folder.as_deref(), &self.variables);
        self.host.shell(&ShellCommand { line, folder, variables, is_unwanted })
    }
}
