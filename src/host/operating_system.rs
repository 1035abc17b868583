//! The default host.

/// The [`Host`](crate::Host) that an engine has by default: the clocks, files, environment and shell of this
/// process. In WebAssembly there are none of those, and it supplies nothing.
#[derive(Clone, Debug)]
#[cfg_attr(target_family = "wasm", derive(Default))]
pub struct OperatingSystem {
    #[cfg(not(target_family = "wasm"))]
    started: std::time::Instant,
}

#[cfg(not(target_family = "wasm"))]
impl Default for OperatingSystem {
    fn default() -> OperatingSystem {
        OperatingSystem { started: std::time::Instant::now() }
    }
}

/// Whether the process or the system has too many files open, for which `std` has no kind of error.
pub fn is_out_of_descriptors(error: &std::io::Error) -> bool {
    cfg_select! {
        unix => {
            use rustix::io::Errno;
            matches!(Errno::from_io_error(error), Some(Errno::MFILE | Errno::NFILE))
        }
        _ => {
            const WINDOWS_TOO_MANY_OPEN_FILES: i32 = 4;
            cfg!(windows) && error.raw_os_error() == Some(WINDOWS_TOO_MANY_OPEN_FILES)
        }
    }
}

#[cfg(target_family = "wasm")]
impl super::Host for OperatingSystem {}

#[cfg(not(target_family = "wasm"))]
mod supplies {
    use std::hash::{BuildHasher, RandomState};
    use std::path::{Path, PathBuf};
    use std::process::Command;
    use std::time::{Duration, SystemTime, UNIX_EPOCH};
    use std::{env, fs, io};

    use jiff::Timestamp;
    use jiff::tz::TimeZone;

    use super::OperatingSystem;
    use crate::host::{Access, File, FileInfo, Files, Host, ShellCommand};

    /// The longest wait between two looks at a command that is running.
    const LONGEST_NAP: Duration = Duration::from_millis(5);

    impl Host for OperatingSystem {
        fn clock(&self) -> Option<Duration> {
            Some(self.started.elapsed())
        }

        fn time_of_day(&self) -> Option<Duration> {
            Some(SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default())
        }

        fn time_zone(&self, stamp: i64) -> Option<(String, i32, bool)> {
            let known = stamp.clamp(Timestamp::MIN.as_second(), Timestamp::MAX.as_second());
            let zone = TimeZone::try_system().ok()?;
            let rule = zone.to_offset_info(Timestamp::from_second(known).ok()?);
            Some((rule.abbreviation().to_owned(), rule.offset().seconds(), rule.dst().is_dst()))
        }

        fn cpu_time(&self) -> Option<Duration> {
            cpu_time::ThreadTime::try_now().ok().map(|time| time.as_duration())
        }

        fn sleep(&self, duration: Duration) {
            std::thread::sleep(duration);
        }

        fn seed(&self) -> u64 {
            RandomState::new().hash_one(SystemTime::now())
        }

        fn process_id(&self) -> Option<u32> {
            Some(std::process::id())
        }

        fn files(&self) -> Option<&dyn Files> {
            Some(self)
        }

        fn variable(&self, name: &str) -> io::Result<Option<String>> {
            Ok(env::var_os(name).map(|value| value.to_string_lossy().into_owned()))
        }

        fn shell(&self, wanted: &ShellCommand<'_>) -> io::Result<i32> {
            let [program, flag] = if cfg!(windows) { ["cmd", "/C"] } else { ["sh", "-c"] };
            let mut command = Command::new(program);
            command.args([flag, wanted.line()]);
            wanted.folder().map(|folder| command.current_dir(folder));
            for (name, value) in wanted.variables() {
                match value {
                    Some(value) => command.env(name, value),
                    None => command.env_remove(name),
                };
            }
            let (mut child, mut nap) = (command.spawn()?, LONGEST_NAP / 64);
            while child.try_wait()?.is_none() && !wanted.is_unwanted() {
                std::thread::sleep(nap);
                nap = LONGEST_NAP.min(nap + nap / 4);
            }
            // This does nothing to one that has ended.
            child.kill()?;
            Ok(child.wait()?.code().unwrap_or(-1))
        }
    }

    impl Files for OperatingSystem {
        fn open(&self, path: &Path, access: Access) -> io::Result<Box<dyn File>> {
            let mut how = fs::OpenOptions::new();
            match access {
                Access::Read => how.read(true),
                Access::Write => how.write(true).create(true).truncate(true),
                Access::Append => how.append(true).create(true),
                Access::Update => how.write(true).create(true).truncate(false),
                Access::Private => how.write(true).create_new(true),
            };
            #[cfg(unix)]
            if access == Access::Private {
                std::os::unix::fs::OpenOptionsExt::mode(&mut how, 0o600);
            }
            cfg_select! {
                unix => crate::host::waiting::open(path, &mut how),
                _ => Ok(Box::new(how.open(path)?)),
            }
        }

        fn describe(&self, path: &Path) -> io::Result<FileInfo> {
            let found = fs::metadata(path)?;
            let changed = found.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default();
            Ok(FileInfo { is_file: found.is_file(), is_folder: found.is_dir(), bytes: found.len(), changed })
        }

        #[cfg(unix)]
        fn permits(&self, path: &Path, access: Access) -> bool {
            use rustix::fs::Access as Right;
            let needed = match access {
                Access::Read => Right::READ_OK,
                _ if path.is_dir() => Right::WRITE_OK | Right::EXEC_OK,
                _ => Right::WRITE_OK,
            };
            rustix::fs::access(path, needed).is_ok()
        }

        #[cfg(not(unix))]
        fn permits(&self, path: &Path, access: Access) -> bool {
            fs::metadata(path).is_ok_and(|found| access == Access::Read || !found.permissions().readonly())
        }

        fn canonical(&self, path: &Path) -> io::Result<PathBuf> {
            fs::canonicalize(path)
        }

        fn current_folder(&self) -> io::Result<PathBuf> {
            env::current_dir()
        }

        fn home_folder(&self) -> Option<PathBuf> {
            env::home_dir()
        }

        fn temporary_folder(&self) -> io::Result<PathBuf> {
            Ok(env::temp_dir())
        }

        fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
            fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
        }

        fn create_folder(&self, path: &Path) -> io::Result<()> {
            fs::create_dir(path)
        }

        fn remove_folder(&self, path: &Path) -> io::Result<()> {
            fs::remove_dir(path)
        }

        fn remove_file(&self, path: &Path) -> io::Result<()> {
            fs::remove_file(path)
        }

        fn rename(&self, old: &Path, new: &Path) -> io::Result<()> {
            fs::rename(old, new)
        }
    }
}
