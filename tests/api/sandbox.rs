//! What a program can reach, and what it cannot.

use std::fs;

use ferz::{Engine, ErrorKind, Limits, Term};

use crate::{all, printed};

/// Whether the sandbox refuses `goal`, in which `Path` is bound to `path`.
fn is_refused(engine: &mut Engine, goal: &str, path: &str) -> bool {
    let mut query = engine.query(&format!("atom(Path), {goal}")).unwrap().bind("Path", path).unwrap();
    let ball = query.next().and_then(Result::err).and_then(|error| error.term().map(Term::to_string));
    ball.is_some_and(|ball| ball.starts_with("error(permission_error(access, "))
}

#[test]
fn files_are_refused_until_allowed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("facts.pl");
    let goals = [
        "consult(Path)",
        "[Path]",
        "ensure_loaded(Path)",
        "use_module(Path)",
        "exists_source(Path)",
        "reexport(Path)",
        "load_files(Path, [])",
        "autoload(Path)",
        "unload_file(Path)",
        "file_directory_name(Path, Folder), assertz(file_search_path(own, Folder)), consult(own(facts))",
        "file_directory_name(Path, Folder), assertz(file_search_path(own, Folder)), exists_source(own(facts))",
        "open(Path, read, _)",
        "open(Path, append, _)",
        "see(Path)",
        "tell(Path), told",
        "exists_file(Path)",
        "exists_directory(Path)",
        "size_file(Path, _)",
        "read_file_to_string(Path, _, [])",
        "phrase_from_file([], Path)",
        "absolute_file_name(Path, _)",
        "working_directory(Here, Here)",
        "open(Path, write, _)",
        "access_file(Path, read)",
        "time_file(Path, _)",
        "rename_file(Path, Path)",
        "make_directory(Path)",
        "delete_directory(Path)",
        "directory_files(Path, _)",
        "tmp_file(base, _)",
        "delete_file(Path)",
        "csv_read_file(Path, _)",
        "csv_read_file_row(Path, _, [])",
        "csv_write_file(Path, [])",
        "file_sha1(Path, _)",
        "atom_concat(Path, *, Pattern), expand_file_name(Pattern, _)",
        "same_file(Path, Path)",
        "relative_file_name(Path, Path, _)",
        "atom_concat(Path, '.copy', Copy), copy_file(Path, Copy)",
        "directory_member(Path, _, [])",
        "delete_directory_contents(Path)",
        "delete_directory_and_contents(Path)",
    ];
    for goal in goals {
        fs::write(&path, "fact(1).").unwrap();
        assert!(is_refused(&mut Engine::new(), goal, path.to_str().unwrap()), "{goal}");
        assert_eq!(fs::read_to_string(&path).unwrap(), "fact(1).");
        assert!(
            !is_refused(&mut Engine::builder().allow_files(true).build(), goal, path.to_str().unwrap()),
            "{goal}"
        );
    }
}

#[test]
fn the_host_may_load_a_file_that_may_not_load_others() {
    let folder = tempfile::tempdir().unwrap();
    let main = folder.path().join("main.pl");
    fs::write(&main, "\u{feff}p(1).\r\n:- include(part).\r\n").unwrap();
    fs::write(folder.path().join("part.pl"), "p(2).").unwrap();
    let mut engine = Engine::new();
    let refusal = engine.consult_file(&main).unwrap_err();
    assert_eq!((refusal.kind(), refusal.diagnostics()[0].line()), (ErrorKind::Load, Some(2)));
    fs::write(&main, "p(changed).").unwrap();
    assert_eq!(all::<u8>(&mut engine, "make, p(X)"), [1]);

    fs::write(&main, "p(1). :- include(part).").unwrap();
    let mut engine = Engine::builder().allow_files(true).build();
    engine.consult_file(&main).unwrap();
    assert_eq!(all::<u8>(&mut engine, "p(X)"), [1, 2]);
    for missing in [folder.path(), &folder.path().join("none.pl")] {
        assert_eq!(engine.consult_file(missing).unwrap_err().kind(), ErrorKind::Io);
    }
}

#[test]
fn each_permission_opens_only_its_own_door() {
    let others = || Engine::builder().allow_files(true);
    assert!(is_refused(&mut others().allow_shell(true).build(), "getenv(Path, _)", "PATH"));
    assert!(is_refused(&mut others().build(), "setenv(Path, x)", "FERZ_TEST"));
    assert!(is_refused(&mut others().build(), "expand_file_name(Path, _)", "$PATH"));
    assert!(is_refused(&mut others().build(), "setting(s, atom, env(Path, a), ''), setting(s, _)", "PATH"));
    assert!(is_refused(&mut others().build(), "unsetenv(Path)", "FERZ_TEST"));
    assert!(is_refused(&mut others().allow_environment(true).build(), "shell(Path)", "exit 0"));
    assert_eq!(
        printed(&mut Engine::builder().allow_environment(true).build(), "getenv('PATH', _)"),
        ["true"]
    );
    assert_eq!(printed(&mut Engine::builder().allow_shell(true).build(), "shell('exit 3', 3)"), ["true"]);
}

#[test]
fn input_is_empty_and_bundled_code_needs_no_permission() {
    let mut engine = Engine::new();
    assert_eq!(all::<String>(&mut engine, "[user], read(X)"), ["end_of_file"]);
    engine.consult("own.pl", ":- use_module(library(dcg/basics)), consult(example(queens)).").unwrap();
    assert_eq!(all::<Vec<u8>>(&mut engine, "phrase(blanks, []), queens(4, X)").len(), 2);
}

#[test]
fn a_file_in_memory_needs_no_permission_and_counts_as_memory() {
    let mut engine = Engine::builder().limits(Limits::default().memory(8 << 20)).build();
    let round_trip = "atom_to_memory_file('a.', _File), open_memory_file(_File, read, _In), read(_In, X)";
    assert_eq!(all::<String>(&mut engine, round_trip), ["a"]);
    let hoard = "repeat, new_memory_file(F), open_memory_file(F, write, S), tab(S, 100000), close(S), fail";
    let error = engine.query(hoard).unwrap().next().unwrap().unwrap_err();
    assert!(error.to_string().contains("memory"), "{error}");
}
