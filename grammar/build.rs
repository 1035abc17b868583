//! Generates the bracket parser from the grammar in this folder.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    lalrpop::Configuration::new().emit_rerun_directives(true).process_dir("grammar")
}
