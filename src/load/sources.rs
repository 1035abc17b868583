//! Where program text comes from: finding and opening what a source term names.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::builtins::io::file_fault;
use crate::host::{Access, Door};
use crate::library::{self, EXAMPLES};
use crate::machine::{Capability, Machine};
use crate::stream::{Input, StreamId};
use crate::term::{Cell, Fault, Terms, names};

/// Libraries of other Prologs whose predicates need no import here.
const BUILT_IN_LIBRARIES: &str = "arithmetic between charsio codesio dcgs dialect listing shell \
    format iso_ext main make prolog_stack quintus readutil statistics string system tables varnumbers \
    pio time thread prolog_code ansi_term modules";

/// A longer path is no file's. The bound also ends the walk of a cyclic term.
const MAX_PATH_PARTS: usize = 4096;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Location {
    /// An absolute path, without links.
    File(PathBuf),
    /// An index into [`EXAMPLES`].
    Example(usize),
    /// Text that is read from a stream, under a name.
    Stream(String),
}

pub(super) enum Found {
    Program(Location),
    /// An index into the libraries, unless it is built in.
    Library(Option<usize>),
}

/// What tells that a file has changed.
pub(super) type Stamp = Option<(Duration, u64)>;

pub(super) fn stamp(door: &Door, path: &Path) -> Stamp {
    door.describe(path).ok().map(|file| (file.changed, file.bytes))
}

/// The text of a path such as `'a/b.pl'` or `a/b`.
pub(super) fn path_text(machine: &Machine, path: Cell) -> Result<String, Fault> {
    let (mut parts, mut waiting) = (Vec::new(), vec![path]);
    while let Some(part) = waiting.pop() {
        match machine.as_compound(part, names::SLASH) {
            Some([folder, rest]) if parts.len() + waiting.len() < MAX_PATH_PARTS => {
                waiting.extend([rest, folder])
            }
            _ if part.is_var() => return Err(Fault::instantiation()),
            _ => {
                let text =
                    part.as_atom().or(part.as_string()).ok_or_else(|| Fault::domain("source_sink", path))?;
                parts.push(machine.atoms.name(text));
            }
        }
    }
    Ok(parts.join("/"))
}

/// What [`look_for`] finds, or an error.
pub(super) fn find(machine: &Machine, source: Cell, folder: Option<&Path>) -> Result<Found, Fault> {
    look_for(machine, source, folder)?.ok_or_else(|| {
        let missing = Fault::existence("source_sink", source);
        if machine.name_and_arity(source) != Some(("example", 1)) {
            return missing;
        }
        let known: Vec<&str> = EXAMPLES.iter().map(|&(known, _)| known).collect();
        missing.noting(format!("the examples are {}", known.join(", ")))
    })
}

/// A relative path is tried in `folder` first, and with the usual extensions first.
pub(super) fn look_for(
    machine: &Machine,
    source: Cell,
    folder: Option<&Path>,
) -> Result<Option<Found>, Fault> {
    match machine.name_and_arity(source) {
        Some(("library", 1)) => {
            let name = path_text(machine, machine.arg(source, 0))?;
            let name = name.trim_start_matches("clp/").trim_start_matches("http/").trim_end_matches(".pl");
            let is_built_in = BUILT_IN_LIBRARIES.split(' ').any(|known| known == name);
            Ok(library::named(name).map(Some).or(is_built_in.then_some(None)).map(Found::Library))
        }
        Some(("example", 1)) => {
            let name = path_text(machine, machine.arg(source, 0))?;
            let index = EXAMPLES.iter().position(|&(known, _)| known == name);
            Ok(index.map(|index| Found::Program(Location::Example(index))))
        }
        Some((_, 1)) => Ok(None),
        _ => {
            let written = path_text(machine, source)?;
            machine.require(Capability::Files, source)?;
            let path = machine.door.with_home_expanded(&written);
            let places = folder.map(|folder| folder.join(&path)).into_iter().chain([path]);
            let mut candidates = places.flat_map(|place| {
                let extensions =
                    if place.extension().is_some() { ["", ".pl", ".prolog"] } else { [".pl", "", ".prolog"] };
                extensions.map(|extension| {
                    PathBuf::from(OsString::from_iter([place.as_os_str(), extension.as_ref()]))
                })
            });
            let found =
                candidates.find(|path| machine.door.describe(path).is_ok_and(|found| !found.is_folder));
            Ok(found.map(|path| Found::Program(Location::of_file(&machine.door, &path))))
        }
    }
}

impl Location {
    pub fn of_file(door: &Door, path: &Path) -> Location {
        // A pipe has a path that opens, but none without links.
        Location::File(door.canonical(path).unwrap_or_else(|_| door.resolve(path)))
    }

    /// What messages call it: a file below the working directory has its short name.
    pub fn name(&self, door: &Door) -> String {
        let below =
            |path: &Path| Some(path.strip_prefix(door.canonical(".").ok()?).ok()?.display().to_string());
        self.path().and_then(below).unwrap_or_else(|| self.full_name())
    }

    /// What programs call it.
    pub fn full_name(&self) -> String {
        match self {
            Location::File(path) => path.display().to_string(),
            Location::Example(index) => format!("example({})", EXAMPLES[*index].0),
            Location::Stream(name) => name.clone(),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        if let Location::File(path) = self { Some(path) } else { None }
    }

    /// Opens it as a new stream. `source` is what an error names.
    pub fn open(&self, machine: &mut Machine, source: Cell) -> Result<StreamId, Fault> {
        let input = match self {
            Location::File(path) => match machine.door.open(path, Access::Read) {
                Ok((file, _)) => Input::from_file(file),
                Err(error) => return Err(file_fault("open", "source_sink", source, &error)),
            },
            Location::Example(index) => Input::from_text(EXAMPLES[*index].1),
            Location::Stream(_) => return Err(Fault::existence("source_sink", source)),
        };
        Ok(machine.streams.add(input.into_program()))
    }
}
