//! What an embedded engine may reach outside itself, and what a stopped query leaves of its output.

use ferz::{Engine, Limits};

fn holds(engine: &mut Engine, goal: &str, file: &str) -> bool {
    let query = engine.query(&format!("nonvar(File), {goal}")).unwrap();
    query.bind("File", file).unwrap().next().transpose().unwrap().is_some()
}

#[test]
fn nothing_outside_is_reached_without_a_permit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept");
    std::fs::write(&path, "text").unwrap();
    let goals = [
        "open(File, write, _)",
        "tell(File)",
        "read_file_to_string(File, _, [])",
        "exists_file(File)",
        "access_file(File, read)",
        "size_file(File, _)",
        "delete_file(File)",
        "rename_file(File, File)",
        "make_directory(File)",
        "directory_files(File, _)",
        "working_directory(Here, Here)",
        "absolute_file_name(File, _)",
        "tmp_file(base, _)",
        "getenv('FERZ_COLOUR', _)",
        "setenv('FERZ_COLOUR', blue)",
        "shell('exit 0')",
    ];
    let (mut engine, file) = (Engine::new(), path.to_str().unwrap());
    for goal in goals {
        let refused = format!("catch(({goal}, fail), error(permission_error(access, _, _), _), true)");
        assert!(holds(&mut engine, &refused, file), "{goal}");
    }
    let mut engine = Engine::builder().allow_files(true).allow_shell(true).build();
    assert!(holds(&mut engine, "read_file_to_string(File, \"text\", []), shell('exit 3', 3)", file));
}

#[test]
fn a_stopped_query_leaves_no_output_captured() {
    let mut engine = Engine::new();
    let endless = engine.query("with_output_to(atom(_), (repeat, write(x), fail))").unwrap();
    assert!(endless.limits(Limits::default().inferences(10_000)).next().unwrap().is_err());
    assert!(engine.query("current_output(user_output)").unwrap().next().unwrap().is_ok());
}
