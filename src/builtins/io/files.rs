//! Files, folders, the environment and the shell. Each is out of reach until the host permits it.

use std::io;
use std::path::{Component, Path, PathBuf};

use super::access::io_fault;
use crate::host::{Access, Files, Interruption, is_out_of_descriptors};
use crate::machine::{Builtin, Capability, Machine, Outcome, det};
use crate::stream::Output;
use crate::term::{Cell, Fault, Stop, Terms};

pub(super) const FILES: &[Builtin] = &[
    det!(
        "exists_file" / 1,
        |machine, [file]| Ok(machine
            .door
            .describe(permitted_path(machine, file)?)
            .is_ok_and(|found| found.is_file)),
        "exists_file(+File): File exists, and is not a folder."
    ),
    det!(
        "exists_directory" / 1,
        |machine, [folder]| Ok(machine
            .door
            .describe(permitted_path(machine, folder)?)
            .is_ok_and(|found| found.is_folder)),
        "exists_directory(+Folder): Folder exists."
    ),
    det!(
        "access_file" / 2,
        access_file,
        "access_file(+File, +Mode): File allows read, write, append or exist."
    ),
    det!(
        "delete_file" / 1,
        |machine, [file]| act(machine, "delete", "file", file, Files::remove_file).map(|()| true),
        "delete_file(+File): Remove File."
    ),
    det!("rename_file" / 2, rename_file, "rename_file(+Old, +New): Give a file another name."),
    det!("size_file" / 2, size_file, "size_file(+File, -Bytes): File is this long."),
    det!("time_file" / 2, time_file, "time_file(+File, -Seconds): File last changed at this time."),
    det!(
        "make_directory" / 1,
        |machine, [folder]| act(machine, "create", "directory", folder, Files::create_folder).map(|()| true),
        "make_directory(+Folder): Create Folder."
    ),
    det!(
        "delete_directory" / 1,
        |machine, [folder]| act(machine, "delete", "directory", folder, Files::remove_folder).map(|()| true),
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
        "working_directory(-Old, +New): Change this engine's current folder."
    ),
    det!(
        "absolute_file_name" / 2,
        absolute_file_name,
        "absolute_file_name(+File, -Absolute): Absolute names File from the root."
    ),
    det!("$canonical_path" / 2, canonical_path, ""),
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
    Ok(machine.door.with_home_expanded(&text).to_string_lossy().into_owned())
}

pub fn file_fault(action: &str, kind: &str, file: Cell, error: &io::Error) -> Fault {
    let out_of = |resource: &str| Fault::error("resource_error", vec![resource.into()]);
    let fault = match error.kind() {
        _ if Interruption::take(error) => return Fault::stop(Stop::Interrupt),
        _ if is_out_of_descriptors(error) => out_of("max_files"),
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => out_of("disk_space"),
        io::ErrorKind::InvalidFilename => Fault::representation("max_path_length"),
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Fault::existence(kind, file),
        io::ErrorKind::OutOfMemory => return Fault::memory(),
        _ => Fault::permission(action, kind, file),
    };
    fault.noting(error.to_string().split(" (os error").next().unwrap_or_default())
}

/// Does `work` to a file, which an error calls a `kind`.
fn act<'m, T>(
    machine: &'m Machine,
    action: &str,
    kind: &str,
    file: Cell,
    work: impl FnOnce(&'m (dyn Files + 'm), &Path) -> io::Result<T>,
) -> Result<T, Fault> {
    let path = machine.door.resolve(permitted_path(machine, file)?);
    let outcome = machine.door.files().and_then(|files| work(files, &path));
    outcome.map_err(|error| file_fault(action, kind, file, &error))
}

fn unify_path(machine: &mut Machine, term: Cell, path: &Path) -> Outcome {
    let name = machine.atom(&path.to_string_lossy());
    machine.unify(term, name)
}

fn access_file(machine: &mut Machine, [file, mode]: [Cell; 2]) -> Outcome {
    let permits = |files: &dyn Files, path: &Path| {
        let exists = files.describe(path).is_ok();
        let folder = path.with_file_name(".");
        Ok(match machine.expect_atom(mode).map(|mode| machine.atoms.name(mode)) {
            Ok("none") => Ok(true),
            Ok("exist") => Ok(exists),
            Ok("read") => Ok(exists && files.permits(path, Access::Read)),
            Ok("write" | "append") if exists => Ok(files.permits(path, Access::Write)),
            Ok("write" | "append") => {
                Ok(files.describe(&folder).is_ok() && files.permits(&folder, Access::Write))
            }
            Ok(_) => Err(Fault::domain("io_mode", mode)),
            Err(fault) => Err(fault),
        })
    };
    act(machine, "access", "file", file, permits)?
}

fn rename_file(machine: &mut Machine, [old, new]: [Cell; 2]) -> Outcome {
    let new = machine.door.resolve(permitted_path(machine, new)?);
    act(machine, "rename", "file", old, |files, old| files.rename(old, &new)).map(|()| true)
}

fn size_file(machine: &mut Machine, [file, size]: [Cell; 2]) -> Outcome {
    let bytes = machine.integer(act(machine, "size", "file", file, Files::describe)?.bytes as i64);
    machine.unify(size, bytes)
}

fn time_file(machine: &mut Machine, [file, time]: [Cell; 2]) -> Outcome {
    let seconds = machine.float(act(machine, "time", "file", file, Files::describe)?.changed.as_secs_f64());
    machine.unify(time, seconds)
}

fn directory_files(machine: &mut Machine, [folder, names]: [Cell; 2]) -> Outcome {
    let mut found = act(machine, "read", "directory", folder, Files::list)?;
    found.extend([".".into(), "..".into()]);
    found.sort();
    let atoms: Vec<Cell> = found.iter().map(|name| machine.atom(name)).collect();
    let atoms = machine.list(&atoms);
    machine.unify(names, atoms)
}

fn working_directory(machine: &mut Machine, [old, new]: [Cell; 2]) -> Outcome {
    let here = machine.atom(".");
    let current = act(machine, "read", "directory", here, |_, _| machine.door.folder())?;
    if !unify_path(machine, old, &current.join(""))? {
        return Ok(false);
    }
    let new = machine.deref(new);
    match permitted_path(machine, new)? {
        path if path.is_empty() => Ok(true),
        path => match machine.door.change_folder(Path::new(&path)) {
            Ok(()) => Ok(true),
            Err(error) => Err(file_fault("change", "directory", new, &error)),
        },
    }
}

fn absolute_file_name(machine: &mut Machine, [file, absolute]: [Cell; 2]) -> Outcome {
    if file.is_compound() && machine.as_cons(file).is_none() {
        let goal = machine.term("absolute_file_name", &[file, absolute, Cell::NIL]);
        machine.schedule(goal);
        return Ok(true);
    }
    let mut plain = PathBuf::new();
    for part in
        act(machine, "read", "file", file, |_, path| Ok(machine.door.folder()?.join(path)))?.components()
    {
        if part == Component::ParentDir {
            plain.pop();
        } else {
            plain.push(part);
        }
    }
    unify_path(machine, absolute, &plain)
}

/// The path without links. It fails if there is no such file.
fn canonical_path(machine: &mut Machine, [file, path]: [Cell; 2]) -> Outcome {
    let found = machine.door.canonical(permitted_path(machine, file)?);
    found.map_or(Ok(false), |found| unify_path(machine, path, &found))
}

fn tmp_file(machine: &mut Machine, [base, file]: [Cell; 2]) -> Outcome {
    let folder = act(machine, "create", "file", base, |files, _| files.temporary_folder())?;
    let number = machine.door.fresh_number();
    let name = format!("ferz_{}_{number:x}", permitted_path(machine, base)?);
    unify_path(machine, file, &folder.join(name))
}

fn getenv(machine: &mut Machine, [name, value]: [Cell; 2]) -> Outcome {
    machine.require(Capability::Environment, name)?;
    let found = machine.door.variable(&machine.text(name)?);
    let Some(found) = found.map_err(|error| file_fault("access", "environment", name, &error))? else {
        return Ok(false);
    };
    let found = machine.atom(&found);
    machine.unify(value, found)
}

fn set_variable(machine: &mut Machine, name: Cell, value: Option<Cell>) -> Outcome {
    machine.require(Capability::Environment, name)?;
    let text = |term| machine.text(term).map(|text| text.to_string());
    let (key, value) = (text(name)?, value.map(text).transpose()?);
    let outcome = machine.door.set_variable(key, value);
    outcome.map(|()| true).map_err(|error| file_fault("access", "environment", name, &error))
}

fn shell(machine: &mut Machine, [line, status]: [Cell; 2]) -> Outcome {
    machine.require(Capability::Shell, line)?;
    let text = machine.text(line)?;
    // The command may use what has been written, so it does not run if any of that is lost.
    for id in machine.streams.ids().collect::<Vec<_>>() {
        let flushed = machine.streams.output(id).map_or(Ok(()), Output::flush);
        flushed.map_err(|error| io_fault("write", id, &error))?;
    }
    let ending = machine.door.shell(&text, &|| machine.poll().is_err());
    // Ctrl-C reaches the command too, which may end before the host has looked.
    machine.poll()?;
    let code = ending.map_err(|error| file_fault("execute", "shell", line, &error))?;
    machine.unify(status, Cell::small(code.into()))
}
