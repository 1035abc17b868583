//! The `ferz` command.

fn main() -> std::process::ExitCode {
    ferz::cli::main()
}
