//! The real prompt, driven through a pseudo-terminal.
#![cfg(all(unix, feature = "cli"))]

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use rexpect::process::WaitStatus;
use rexpect::session::{PtySession, spawn_command};

/// Only a broken prompt waits this long.
const PATIENCE: Duration = Duration::from_secs(30);
/// The editor turns on bracketed paste once it is reading keys.
const READING: &str = "\x1b[?2004h";
const UP: &str = "\x1b[A";
const CONTROL_C: &str = "\x03";
const CONTROL_D: &str = "\x04";

struct Terminal(PtySession);

impl Terminal {
    fn open(home: &Path) -> Terminal {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ferz"));
        command.current_dir(home).env("HOME", home).env("TERM", "xterm").env("NO_COLOR", "1");
        let mut terminal = Terminal(spawn_command(command, Some(PATIENCE.as_millis() as u64)).unwrap());
        terminal.sees(&["ferz", "?- "]);
        terminal
    }

    /// Waits for each text in turn.
    #[track_caller]
    fn sees(&mut self, texts: &[&str]) {
        for text in texts {
            self.0.exp_string(text).unwrap();
        }
    }

    #[track_caller]
    fn types(&mut self, keys: &str, then_sees: &[&str]) {
        self.0.send(keys).unwrap();
        self.0.flush().unwrap();
        self.sees(then_sees);
    }

    fn leaves(mut self) {
        self.types(CONTROL_D, &[]);
        self.0.exp_eof().unwrap();
        assert!(matches!(self.0.process().wait(), Ok(WaitStatus::Exited(_, 0))));
    }
}

#[test]
fn a_sitting_at_the_prompt() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(
        home.path().join("metals.pl"),
        "precious(gold).\nprecious(silver).\nprecious(platinum).\n",
    )
    .unwrap();
    let mut terminal = Terminal::open(home.path());

    terminal.types("[meta\t", &["ls"]);
    terminal.types("].\r", &["true.", "?- "]);
    terminal.types("precio\t", &["us"]);
    terminal.types("(M).\r", &["M = gold", "Enter: stop"]);
    terminal.types(";", &["M = silver", "Enter: stop"]);
    terminal.types("\r", &[" .", "?- "]);

    terminal.types(&format!("{UP}\r"), &["M = gold", "Enter: stop"]);
    terminal.types("a", &["M = silver ;", "M = platinum.", "?- "]);
    terminal.types("precious(M),\r", &["waiting for a full stop"]);
    terminal.types("M == gold.\r", &["M = gold", "Enter: stop"]);
    terminal.types(" ", &["no more answers.", "?- "]);

    terminal.types("X is 6 * 7, print(X), nl, repeat, fail.\r", &["42"]);
    terminal.types(CONTROL_C, &["the query was stopped", "?- "]);
    terminal.types("half a query", &[]);
    terminal.types(CONTROL_C, &["\n", "?- "]);
    terminal.types("precious(tin).\r", &["false.", "whynot.", "?- "]);

    terminal.types("[user].\r", &["|: ", READING]);
    terminal.types("base(lead).\r", &["|: ", READING]);
    terminal.types(CONTROL_D, &["true.", "?- "]);
    terminal.types("base(B), read(T).\r", &["|: "]);
    terminal.types("typed.\r", &["B = lead,", "T = typed.", "?- "]);
    terminal.types("Last is 11 * 11.\r", &["Last = 121.", "?- "]);
    terminal.leaves();

    let mut later = Terminal::open(home.path());
    later.types(&format!("{UP}\r"), &["Last = 121.", "?- "]);
    later.leaves();
}
