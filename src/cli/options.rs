//! The words of the command line.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use clap::error::ErrorKind;
use clap::{Arg, CommandFactory, Parser, ValueEnum};

use super::process::{Exit, exit_for};
use crate::NativeCode;

/// Less than this is not enough to load a library.
const LEAST_MEMORY: usize = 1 << 20;

/// The options that count only before the files. After a script's name they are the script's.
const LEADING_OPTIONS: [&str; 3] = ["explain", "format", "native-code"];

const AFTER_HELP: &str = "\
With -g the status is 0, 1 if a goal failed, and 2 for an uncaught error or an error while loading.

To begin:
  ferz --example queens     then ask: queens(8, Qs).
  ferz --explain 'queens(4, Qs)' --format html --example queens > search.html
  ferz queens --help        solve, count, verify and explain the N-queens puzzle";

/// A small, fast Prolog that explains itself. It loads the files, then asks for queries.
#[derive(Parser)]
#[command(name = "ferz", bin_name = "ferz", version, after_help = AFTER_HELP)]
pub struct Options {
    /// Programs to load; .pl may be left out
    #[arg(value_name = "FILE")]
    pub files: Vec<String>,
    /// Run GOAL once, then exit; may be given several times
    #[arg(short, allow_hyphen_values = true)]
    pub goal: Vec<String>,
    /// Run GOAL in place of the prompt, as in -t halt
    #[arg(short, value_name = "GOAL")]
    pub top_level: Option<String>,
    /// Load a bundled program, such as queens
    #[arg(long, value_name = "NAME")]
    pub example: Vec<String>,
    /// Load, report and exit: 0 if clean, 1 for warnings, 2 for errors
    #[arg(long, conflicts_with_all = ["goal", "top_level"])]
    pub check: bool,
    /// Tell the search for GOAL's answers, for at most 10,000 steps; write it before the files
    #[arg(long, value_name = "GOAL", allow_hyphen_values = true, conflicts_with_all = ["goal", "top_level", "check"])]
    pub explain: Option<String>,
    /// How --explain prints: as a tree, an object a line, or one page
    #[arg(long, value_enum, default_value_t = Format::Text, requires = "explain")]
    pub format: Format,
    /// Keep strictly to ISO Prolog
    #[arg(long)]
    pub iso: bool,
    /// The most memory that a program may use, as in 64M or 4G [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    pub memory: Option<usize>,
    /// When to compile predicates to machine code; write it before the files
    #[arg(long, value_name = "WHEN", value_enum, default_value_t = When::Hot, env = "FERZ_NATIVE_CODE")]
    pub native_code: When,
    /// Print no banner
    #[arg(short, long)]
    pub quiet: bool,
    /// Collect garbage at every call, to test the collector
    #[arg(long, hide = true)]
    pub collect_always: bool,
    /// Words for the program, which finds them in the flag argv
    #[arg(last = true, value_name = "ARG")]
    pub arguments: Vec<String>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Html,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum When {
    Never,
    Hot,
    Always,
}

impl From<When> for NativeCode {
    fn from(when: When) -> NativeCode {
        [NativeCode::Never, NativeCode::Hot, NativeCode::Always][when as usize]
    }
}

impl Options {
    pub fn from_words(mut words: Vec<OsString>) -> Result<Options, Exit> {
        match foreign_option(&words) {
            Some((file, _)) if is_script(&words[file]) => words.insert(file + 1, "--".into()),
            Some((_, Some(name))) => {
                let complaint = format!(
                    "--{name} counts only before the files, as in `ferz --explain GOAL --format html FILE`"
                );
                // If this fails, the status tells.
                let _ = Options::command().error(ErrorKind::UnknownArgument, complaint).print();
                return Err(Exit::ERROR);
            }
            _ => {}
        }
        parse(&words)
    }
}

/// If the words are wrong, or ask for help, this says so and gives the status.
pub fn parse<T: Parser>(words: &[OsString]) -> Result<T, Exit> {
    T::try_parse_from(words).map_err(|mut error| {
        if let Some(word) = words.iter().skip(1).find(|word| word.to_str().is_none() && error.use_stderr()) {
            let complaint = format!("the word {word:?} is not UTF-8 text\n");
            error = clap::Error::raw(ErrorKind::InvalidUtf8, complaint).with_cmd(&T::command());
        }
        match error.print().and_then(|()| io::stdout().flush()) {
            Err(fault) if !error.use_stderr() => exit_for(&fault),
            _ => Exit(error.exit_code()),
        }
    })
}

/// The index of the first file, if it is followed by an option that is not exactly one of ferz's, or by one of the
/// [`LEADING_OPTIONS`], which is then given too. The system runs `./script -test` as `ferz ./script -test`, where clap
/// would see `-t est`.
fn foreign_option(words: &[OsString]) -> Option<(usize, Option<&'static str>)> {
    let mut command = Options::command();
    command.build();
    let (mut rest, mut first_file) = (words.iter().enumerate().skip(1), None);
    while let Some((index, word)) = rest.next().filter(|(_, word)| *word != "--") {
        let word = word.to_string_lossy();
        let is_named = |option: &&Arg| {
            option.get_short().is_some_and(|short| word == format!("-{short}"))
                || option.get_long().is_some_and(|long| word.split('=').next() == Some(&format!("--{long}")))
        };
        let option = command.get_arguments().find(is_named);
        let leading = LEADING_OPTIONS.into_iter().find(|&name| option.and_then(Arg::get_long) == Some(name));
        match option {
            Some(_) if leading.is_some() && first_file.is_some() => return Some((first_file?, leading)),
            Some(option) if option.get_action().takes_values() && !word.contains('=') => _ = rest.next(),
            Some(_) => {}
            None if word == "-" || !word.starts_with('-') => _ = first_file.get_or_insert(index),
            None if first_file.is_some() => return Some((first_file?, None)),
            None => {}
        }
    }
    None
}

fn is_script(path: &OsStr) -> bool {
    let mut start = [0; 2];
    // What was read from a pipe here would be missing from the program.
    Path::new(path).is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == *b"#!"
}

/// A number of bytes, or of their binary multiples: `64M`, `1.5 GiB`.
fn parse_size(text: &str) -> Result<usize, String> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit.to_lowercase();
    let unit = unit.strip_suffix("ib").or(unit.strip_suffix('b')).unwrap_or(&unit);
    let power = ["", "k", "m", "g", "t"].iter().position(|known| *known == unit);
    let (Ok(number), Some(power)) = (number.trim().parse::<f64>(), power) else {
        return Err("write a size such as 64M or 4G".to_owned());
    };
    // The cast saturates.
    match (number * 1024_f64.powi(power as i32)) as usize {
        ..LEAST_MEMORY => Err("the least is 1M".to_owned()),
        bytes => Ok(bytes.min(usize::MAX >> 8)),
    }
}
