//! Running the `ferz` command in a folder of its own.

use std::fs;
use std::process::{Command, Stdio};

use tempfile::TempDir;

pub struct Folder(TempDir);

pub struct Run {
    pub status: i32,
    pub out: String,
    pub errors: String,
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Folder {
        let folder = TempDir::new().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        Folder(folder)
    }

    pub fn command(&self, words: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ferz"));
        command.args(words).current_dir(&self.0).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, words: &[&str], input: &str) -> Run {
        let path = self.0.path().join("input");
        fs::write(&path, input).unwrap();
        let output = self.command(words).stdin(fs::File::open(path).unwrap()).output().unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code().expect("no signal ends ferz"), out, errors }
    }
}

/// Loads `program` as `my.pl`, and pipes `input` to the prompt.
pub fn ask(program: &str, input: &str) -> Run {
    Folder::with(&[("my.pl", program)]).run(&["--memory", "32M", "my.pl"], input)
}
