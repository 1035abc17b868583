//! The boundaries between the folders of `src/`. Each rule is shown a breach, to prove that it sees one.

use std::path::Path;

/// Each folder imports only from those before it.
const LAYERS: [&str; 22] = [
    "host",
    "term",
    "stream",
    "syntax",
    "arith",
    "compile",
    "native",
    "database",
    "machine",
    "builtins",
    "tabling",
    "clpfd",
    "trace",
    "library",
    "diagnostics",
    "load",
    "system",
    "toplevel",
    "api",
    "queens",
    "lesson",
    "cli",
];

/// A file's folder in `src/`, and its code: no comments, no unit tests, and one space for any layout.
struct Source {
    path: String,
    folder: String,
    code: String,
}

impl Source {
    fn new(path: &str, text: &str) -> Source {
        let before_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let lines = before_tests.lines().filter(|line| !line.trim_start().starts_with("//"));
        let code = lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ");
        Source { path: path.into(), folder: path.split(['/', '\\']).next().unwrap().into(), code }
    }

    /// The first name of each path under `root`: `b` and `d` of `root::{b::c, d}`.
    fn names_under(&self, root: &str) -> Vec<&str> {
        let mut names = Vec::new();
        for after in self.code.split(root).skip(1) {
            let mut depth = 0;
            for piece in after.split_inclusive(['{', '}', ',']) {
                if depth <= 1 {
                    names.extend(piece.trim_start().split(|next| !is_in_name(next)).next());
                }
                depth += i32::from(piece.ends_with('{')) - i32::from(piece.ends_with('}'));
                if depth == 0 || !after.starts_with('{') {
                    break;
                }
            }
        }
        names.retain(|name| !name.is_empty());
        names
    }

    /// The folders that it imports from. What the crate's root exports comes from `api`.
    fn imports(&self) -> Vec<&str> {
        let is_module_root = self.path.ends_with("mod.rs");
        let climb = "super::".repeat(self.path.matches(['/', '\\']).count() + usize::from(!is_module_root));
        let names = [self.names_under("crate::"), self.names_under(&climb)].concat();
        names.into_iter().map(|name| if LAYERS.contains(&name) { name } else { "api" }).collect()
    }
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn sources_under(root: &Path, folder: &Path) -> Vec<Source> {
    let mut sources = Vec::new();
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            sources.extend(sources_under(root, &path));
        } else if folder != root && path.extension().is_some_and(|extension| extension == "rs") {
            let name = path.strip_prefix(root).unwrap().to_str().unwrap();
            sources.push(Source::new(name, &std::fs::read_to_string(&path).unwrap()));
        }
    }
    sources
}

/// No file of `src/` breaks the rule, and each of `breaches`, a path and its text, does.
fn holds(is_broken_by: fn(&Source) -> bool, breaches: &[(&str, &str)]) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let sources = sources_under(&root, &root);
    assert!(sources.len() > 100);
    let broken: Vec<&str> =
        sources.iter().filter(|source| is_broken_by(source)).map(|source| &*source.path).collect();
    assert_eq!(broken, [""; 0]);
    for (path, text) in breaches {
        assert!(is_broken_by(&Source::new(path, text)), "{path}: {text}");
    }
}

#[test]
fn imports_go_one_way() {
    let is_broken_by = |source: &Source| {
        let Some(layer) = LAYERS.iter().position(|layer| *layer == source.folder) else { return true };
        // The native solvers know nothing of the engine.
        let allowed = if source.folder == "queens" { &LAYERS[layer..=layer] } else { &LAYERS[..=layer] };
        source.imports().iter().any(|folder| !allowed.contains(folder))
    };
    let breaches = [
        ("term/atom.rs", "use crate::machine::Machine;"),
        ("library/mod.rs", "use crate::{term::{Atom, Cell},\n load};"),
        ("load/mod.rs", "fn engine() -> crate::Engine {}"),
        ("load/mod.rs", "use super::api::Engine;"),
        ("builtins/io/read.rs", "use super::super::super::load;"),
        ("queens/rows.rs", "use crate::term::Cell;"),
        ("unlisted/mod.rs", ""),
    ];
    holds(is_broken_by, &breaches);
}

#[test]
fn the_command_line_uses_only_the_api() {
    let is_broken_by = |source: &Source| {
        source.folder == "cli"
            && source.imports().iter().any(|folder| !["api", "queens", "lesson", "cli"].contains(folder))
    };
    holds(
        is_broken_by,
        &[("cli/prompt.rs", "use crate::machine::Machine;"), ("cli/mod.rs", "use super::load;")],
    );
}

#[test]
fn the_world_is_reached_through_the_host() {
    let is_broken_by = |source: &Source| {
        let reaches =
            source.names_under("std::").iter().any(|name| ["fs", "env", "process", "thread"].contains(name))
                || source
                    .code
                    .split(|next| !is_in_name(next))
                    .any(|word| ["Instant", "SystemTime"].contains(&word));
        reaches && !["host", "queens", "cli"].contains(&&*source.folder) && !source.path.ends_with("tests.rs")
    };
    let breaches = [
        ("machine/limits.rs", "let now = Instant::now();"),
        ("arith/random.rs", "use std::time::{Duration, SystemTime};"),
        ("load/sources.rs", "use std::fs::File;"),
        ("builtins/io/files.rs", "use std::{io::{self, Read},\n env};"),
        ("api/engine.rs", "std::process::exit(1)"),
    ];
    holds(is_broken_by, &breaches);
}

/// A method needs no import, so the rule on imports would not see who uses it.
#[test]
fn only_the_machine_gives_itself_methods() {
    let is_broken_by = |source: &Source| {
        let is_inherent = |after: &str| {
            let header = after.split('{').next().unwrap();
            !header.contains(" for ")
                && header.trim_end().rsplit(|next| !is_in_name(next)).next() == Some("Machine")
        };
        source.folder != "machine" && source.code.split("impl").skip(1).any(is_inherent)
    };
    let breaches = [
        ("builtins/sorting.rs", "impl Machine {\n    fn rank_of(&self) {}\n}"),
        ("load/mod.rs", "impl crate::machine::Machine{}"),
    ];
    holds(is_broken_by, &breaches);
}

#[test]
fn only_the_root_knows_the_cli_feature() {
    let is_broken_by = |source: &Source| source.code.contains("feature = \"cli\"");
    holds(is_broken_by, &[("load/mod.rs", "#[cfg(feature = \"cli\")]\nmod hints;")]);
}
