//! Files, folders, the environment and the shell. Each is out of reach until the host permits it.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::path::{Component, Path, PathBuf};
use std::process::Command;
use std::time::UNIX_EPOCH;
use std::{env, fs, io};

use crate::machine::{Builtin, Capability, Machine, Outcome, State, det};
use crate::term::{Cell, Fault, Terms};

pub(super) const FILES: &[Builtin] = &[
    det!(
        "exists_file" / 1,
        |machine, [file]| Ok(Path::new(&permitted_path(machine, file)?).is_file()),
        "exists_file(+File): File exists, and is not a folder."
    ),
    det!(
        "exists_directory" / 1,
        |machine, [folder]| Ok(Path::new(&permitted_path(machine, folder)?).is_dir()),
        "exists_directory(+Folder): Folder exists."
    ),
    det!(
        "access_file" / 2,
        access_file,
        "access_file(+File, +Mode): File allows read, write, append or exist."
    ),
    det!(
        "delete_file" / 1,
        |machine, [file]| act(machine, "delete", "file", file, fs::remove_file).map(|()| true),
        "delete_file(+File): Remove File."
    ),
    det!("rename_file" / 2, rename_file, "rename_file(+Old, +New): Give a file another name."),
    det!("size_file" / 2, size_file, "size_file(+File, -Bytes): File is this long."),
    det!("time_file" / 2, time_file, "time_file(+File, -Seconds): File last changed at this time."),
    det!(
        "make_directory" / 1,
        |machine, [folder]| act(machine, "create", "directory", folder, fs::create_dir).map(|()| true),
        "make_directory(+Folder): Create Folder."
    ),
    det!(
        "delete_directory" / 1,
        |machine, [folder]| act(machine, "delete", "directory", folder, fs::remove_dir).map(|()| true),
        "delete_directory(+Folder): Remove an empty folder."
    ),
    det!(
        "directory_files" / 2,
        directory_files,
        "directory_files(+Folder, -Names): Folder holds these, with . and .. among them."
    ),
    det!(
        "working_directory" / 2,
        working_directory,
        "working_directory(-Old, +New): Change the process's current folder."
    ),
    det!(
        "absolute_file_name" / 2,
        absolute_file_name,
        "absolute_file_name(+File, -Absolute): Absolute names File from the root."
    ),
    det!(
        "tmp_file" / 2,
        tmp_file,
        "tmp_file(+Base, -File): File is a new name in the folder for temporary files."
    ),
    det!("getenv" / 2, getenv, "getenv(+Name, -Value): An environment variable has this value."),
    det!(
        "setenv" / 2,
        |machine, [name, value]| set_variable(machine, name, Some(value)),
        "setenv(+Name, +Value): Set an environment variable, for getenv/2 and shell/1."
    ),
    det!(
        "unsetenv" / 1,
        |machine, [name]| set_variable(machine, name, None),
        "unsetenv(+Name): Remove an environment variable."
    ),
    det!(
        "shell" / 1,
        |machine, [command]| shell(machine, [command, Cell::ZERO]),
        "shell(+Command): Run Command in the shell, and succeed if it does."
    ),
    det!("shell" / 2, shell, "shell(+Command, -Status): Run Command in the shell."),
];

/// The path that `file` names, if the host lets programs reach files.
pub(super) fn permitted_path(machine: &Machine, file: Cell) -> Result<String, Fault> {
    let text =
        machine.text(file).ok().filter(|_| !file.is_number() && (file.is_atomic() || !machine.is_iso()));
    let text = text.ok_or_else(|| {
        if file.is_var() { Fault::instantiation() } else { Fault::domain("source_sink", file) }
    })?;
    machine.require(Capability::Files, file)?;
    Ok(with_home_expanded(&text).to_string_lossy().into_owned())
}

/// A path, with the user's home for any `~` at its start.
pub fn with_home_expanded(path: &str) -> PathBuf {
    path.strip_prefix("~/").and_then(|rest| Some(env::home_dir()?.join(rest))).unwrap_or_else(|| path.into())
}

pub fn file_fault(action: &str, kind: &str, file: Cell, error: &io::Error) -> Fault {
    let fault = match error.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Fault::existence(kind, file),
        io::ErrorKind::OutOfMemory => return Fault::memory(),
        _ => Fault::permission(action, kind, file),
    };
    fault.noting(error.to_string().split(" (os error").next().unwrap_or_default())
}

/// Does `work` to a file, which an error calls a `kind`.
fn act<T>(
    machine: &Machine,
    action: &str,
    kind: &str,
    file: Cell,
    work: impl FnOnce(String) -> io::Result<T>,
) -> Result<T, Fault> {
    work(permitted_path(machine, file)?).map_err(|error| file_fault(action, kind, file, &error))
}

fn unify_path(machine: &mut Machine, term: Cell, path: &Path) -> Outcome {
    let name = machine.atom(&path.to_string_lossy());
    machine.unify(term, name)
}

fn access_file(machine: &mut Machine, [file, mode]: [Cell; 2]) -> Outcome {
    let path = PathBuf::from(permitted_path(machine, file)?);
    let is_writable = |path: &Path| fs::metadata(path).is_ok_and(|found| !found.permissions().readonly());
    Ok(match machine.atoms.name(machine.expect_atom(mode)?) {
        "none" => true,
        "exist" => path.exists(),
        "read" => path.is_dir() || fs::File::open(path).is_ok(),
        "write" | "append" if path.exists() => is_writable(&path),
        "write" | "append" => is_writable(&path.with_file_name(".")),
        _ => return Err(Fault::domain("io_mode", mode)),
    })
}

fn rename_file(machine: &mut Machine, [old, new]: [Cell; 2]) -> Outcome {
    let new = permitted_path(machine, new)?;
    act(machine, "rename", "file", old, |old| fs::rename(old, new)).map(|()| true)
}

fn size_file(machine: &mut Machine, [file, size]: [Cell; 2]) -> Outcome {
    let bytes = machine.integer(act(machine, "size", "file", file, fs::metadata)?.len() as i64);
    machine.unify(size, bytes)
}

fn time_file(machine: &mut Machine, [file, time]: [Cell; 2]) -> Outcome {
    let changed = act(machine, "time", "file", file, |path| fs::metadata(path)?.modified())?;
    let seconds = machine.float(changed.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64());
    machine.unify(time, seconds)
}

fn directory_files(machine: &mut Machine, [folder, names]: [Cell; 2]) -> Outcome {
    let list = |path| fs::read_dir(path)?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>();
    let mut found = act(machine, "read", "directory", folder, list)?;
    found.extend([".".into(), "..".into()]);
    found.sort();
    let atoms: Vec<Cell> = found.iter().map(|name| machine.atom(&name.to_string_lossy())).collect();
    let atoms = machine.list(&atoms);
    machine.unify(names, atoms)
}

fn working_directory(machine: &mut Machine, [old, new]: [Cell; 2]) -> Outcome {
    let here = machine.atom(".");
    let current = act(machine, "read", "directory", here, |_| env::current_dir())?;
    if !unify_path(machine, old, &current.join(""))? {
        return Ok(false);
    }
    let change = |path: String| if path.is_empty() { Ok(()) } else { env::set_current_dir(path) };
    act(machine, "change", "directory", machine.deref(new), change).map(|()| true)
}

fn absolute_file_name(machine: &mut Machine, [file, absolute]: [Cell; 2]) -> Outcome {
    let mut plain = PathBuf::new();
    for part in act(machine, "read", "file", file, |path| Ok(env::current_dir()?.join(path)))?.components() {
        if part == Component::ParentDir {
            plain.pop();
        } else {
            plain.push(part);
        }
    }
    unify_path(machine, absolute, &plain)
}

fn tmp_file(machine: &mut Machine, [base, file]: [Cell; 2]) -> Outcome {
    let name = format!("ferz_{}_{:x}", permitted_path(machine, base)?, RandomState::new().hash_one(0));
    unify_path(machine, file, &env::temp_dir().join(name))
}

/// The variables that the program has set or removed. The process's own cannot be changed safely.
#[derive(Default)]
struct Environment(BTreeMap<String, Option<String>>);

impl State for Environment {}

fn getenv(machine: &mut Machine, [name, value]: [Cell; 2]) -> Outcome {
    machine.require(Capability::Environment, name)?;
    let name = machine.text(name)?.to_string();
    let own = machine.state::<Environment>().0.get(&name).cloned();
    let Some(found) = own.unwrap_or_else(|| Some(env::var_os(&name)?.to_string_lossy().into_owned())) else {
        return Ok(false);
    };
    let found = machine.atom(&found);
    machine.unify(value, found)
}

fn set_variable(machine: &mut Machine, name: Cell, value: Option<Cell>) -> Outcome {
    machine.require(Capability::Environment, name)?;
    let text = |term| machine.text(term).map(|text| text.to_string());
    let (name, value) = (text(name)?, value.map(text).transpose()?);
    machine.state::<Environment>().0.insert(name, value);
    Ok(true)
}

fn shell(machine: &mut Machine, [line, status]: [Cell; 2]) -> Outcome {
    machine.require(Capability::Shell, line)?;
    let [program, flag] = if cfg!(windows) { ["cmd", "/C"] } else { ["sh", "-c"] };
    let mut command = Command::new(program);
    command.args([flag, &machine.text(line)?]);
    for (name, value) in &machine.state::<Environment>().0 {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
    let ending = machine.streams.flush_all().and_then(|()| command.status());
    let code = ending.map_err(|error| file_fault("execute", "shell", line, &error))?.code();
    machine.unify(status, Cell::small(code.unwrap_or(-1).into()))
}
