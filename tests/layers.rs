//! Each folder of `src/` imports only from those before it.

use std::path::Path;

const LAYERS: [&str; 13] = [
    "term", "stream", "syntax", "arith", "compile", "database", "machine", "builtins", "library", "load",
    "api", "queens", "cli",
];

fn imports_under(folder: &Path, found: &mut Vec<(String, String)>) {
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            imports_under(&path, found);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let source = std::fs::read_to_string(&path).unwrap();
            for line in source.lines().filter(|line| !line.trim_start().starts_with("//")) {
                for after in line.split("crate::").skip(1) {
                    let name = after.split(|character: char| !character.is_alphanumeric()).next().unwrap();
                    found.push((path.display().to_string(), name.into()));
                }
            }
        }
    }
}

#[test]
fn imports_go_one_way() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut import_count = 0;
    for folder in source.read_dir().unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()) {
        let layer =
            LAYERS.iter().position(|layer| folder.ends_with(layer)).expect("every folder is a known layer");
        // The native solvers know nothing of the engine.
        let allowed = if LAYERS[layer] == "queens" { &LAYERS[layer..=layer] } else { &LAYERS[..=layer] };
        let mut imports = Vec::new();
        imports_under(&folder, &mut imports);
        for (file, imported) in &imports {
            // What the crate's root exports comes from `api`.
            let imported = if LAYERS.contains(&imported.as_str()) { imported } else { "api" };
            assert!(allowed.contains(&imported), "{file} imports from {imported}");
        }
        import_count += imports.len();
    }
    assert!(import_count > 100);
}
