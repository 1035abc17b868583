//! Generates the bracket parser from the grammar in this folder, and says whether this build has native code.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rustc-check-cfg=cfg(native)");
    if std::env::var_os("CARGO_FEATURE_NATIVE").is_some()
        && std::env::var("CARGO_CFG_TARGET_ARCH")? == "x86_64"
        && std::env::var("CARGO_CFG_TARGET_POINTER_WIDTH")? == "64"
    {
        println!("cargo::rustc-cfg=native");
    }
    lalrpop::Configuration::new().emit_rerun_directives(true).process_dir("grammar")
}
