//! The `?-` prompt: reading queries, and showing their answers one at a time.
//!
//! Piped input is read as typed input, with lines for keys and with no banner or prompt.

use console::Key;
use signal_hook::consts::SIGINT;

use super::keyboard::{self, Question};
use super::process::{Event, Exit, Process};
use super::render::{Level, faint, has_cursor_control};
use crate::api::console::interrupt_flag;
use crate::api::{ErrorKind, Reply};

const BANNER: &str = concat!(
    "ferz ",
    env!("CARGO_PKG_VERSION"),
    ". End each query with a full stop:   [file].   help(member).   halt.\n"
);
const KEYS: &str = "[; or space: next   a: all   w: why   Enter: stop]";
const NO_MORE: &str = "no more answers.\n";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Wish {
    Next,
    All,
    Why,
    Enough,
}

struct Prompt<'a> {
    process: &'a mut Process,
    is_typed: bool,
    has_offered_whynot: bool,
    /// Whether the last answer ended its query before anyone could ask for more.
    ended_unasked: bool,
}

/// Takes queries until the input ends.
pub fn run(process: &mut Process, is_quiet: bool) -> Result<(), Exit> {
    let is_typed = keyboard::is_present();
    let mut prompt = Prompt { process, is_typed, has_offered_whynot: false, ended_unasked: false };
    if is_typed {
        let interrupt = interrupt_flag(prompt.process.console.session.engine());
        // The handler sets the flag itself, so that is done before a shell command is seen to end of Ctrl-C.
        // Without the handler Ctrl-C ends the process, which is no reason to refuse the prompt.
        let _ = signal_hook::flag::register(SIGINT, interrupt);
        if !is_quiet {
            prompt.say(BANNER);
        }
    }
    prompt.take_queries()
}

impl Prompt<'_> {
    fn take_queries(&mut self) -> Result<(), Exit> {
        loop {
            self.process.delivers_output();
            self.check_output()?;
            self.process.report_hints();
            self.ready_input();
            let asked = self.process.console.ask_next();
            keyboard::terminal().question = None;
            match asked {
                Ok(true) => self.show_answers()?,
                Ok(false) => return Ok(()),
                Err(error) => {
                    self.process.report_error(&error);
                    if error.kind() == ErrorKind::Io {
                        return Err(Exit::ERROR);
                    }
                }
            }
        }
    }

    fn ready_input(&mut self) {
        if self.is_typed {
            let console = &mut self.process.console;
            let prompt = if console.is_tracing() { "[trace] ?- " } else { "?- " };
            keyboard::terminal().question = Some(Question { prompt, vocabulary: console.vocabulary() });
            return;
        }
        // Piped input cannot know that an answer was the last, so it may go on as if the query waited.
        let mut is_waiting = std::mem::take(&mut self.ended_unasked);
        while is_waiting {
            match self.piped_wish() {
                Wish::Why => {
                    self.process.console.obey("w");
                    self.process.next_event();
                    continue;
                }
                Wish::Next | Wish::All => self.say(NO_MORE),
                Wish::Enough => {}
            }
            is_waiting = false;
        }
        while self.process.console.take_line(|line| (line.trim() == "a").then_some(())).is_some() {}
    }

    fn show_answers(&mut self) -> Result<(), Exit> {
        let mut wish = None;
        let ending = loop {
            let event = self.process.next_event();
            if !matches!(event, Event::Halted(_)) && self.process.console.unfinished_output().is_some() {
                self.say("\n");
            }
            match event {
                Event::Answer(reply) => wish = self.show(&reply, wish)?,
                Event::Failed if wish.is_some() => self.say(NO_MORE),
                Event::Failed => self.say_false(),
                ending => break ending,
            }
        };
        match ending {
            Event::Halted(exit) => return Err(exit),
            Event::Raised(error) => self.process.report_error(&error),
            Event::Interrupted(error) => {
                self.say(if self.is_typed { "\n" } else { "" });
                match error {
                    Some(error) => self.process.report_error(&error),
                    None => self.process.tell(Level::NOTE, "the query was stopped"),
                }
            }
            _ => {}
        }
        self.say(if self.is_typed { "\n" } else { "" });
        Ok(())
    }

    /// Shows an answer, and finds out whether more are wanted, unless an earlier `wish` has said so.
    fn show(&mut self, reply: &Reply, wish: Option<Wish>) -> Result<Option<Wish>, Exit> {
        self.say(&reply.to_string());
        self.ended_unasked = !reply.may_have_more() && wish != Some(Wish::All);
        let wish = match wish {
            _ if !reply.may_have_more() => None,
            Some(Wish::All) => wish,
            _ => Some(self.wait_at(reply)),
        };
        match wish {
            None => self.say(".\n"),
            Some(Wish::Enough) => {
                self.say(" .\n");
                self.process.console.session.stop();
            }
            Some(_) => self.say(" ;\n"),
        }
        self.check_output().map(|()| wish)
    }

    /// Shows the proof of an answer, and the answer again, for as long as that is the wish.
    fn wait_at(&mut self, reply: &Reply) -> Wish {
        loop {
            match if self.is_typed { self.typed_wish() } else { self.piped_wish() } {
                Wish::Why => {
                    self.say("\n");
                    self.process.console.session.why();
                    self.process.next_event();
                    self.say(&reply.to_string());
                }
                wish => return wish,
            }
        }
    }

    fn say_false(&mut self) {
        self.say("false.\n");
        if self.is_typed && !std::mem::replace(&mut self.has_offered_whynot, true) {
            self.say(&(faint("To see why, ask: whynot.") + "\n"));
        }
    }

    /// Consumes the next line if it is meant for an answer.
    fn piped_wish(&mut self) -> Wish {
        let wish = self.process.console.take_line(|line| match line.trim() {
            ";" => Some(Wish::Next),
            "a" => Some(Wish::All),
            "w" => Some(Wish::Why),
            _ => None,
        });
        wish.unwrap_or(Wish::Enough)
    }

    /// Shows the keys until one of them is pressed.
    fn typed_wish(&mut self) -> Wish {
        // Make room for a line that wraps, and save the cursor; later go back there, and erase what follows.
        let (mark, erase) =
            if has_cursor_control() { (" \x1bD\x1bM\x1b7", "\x1b8\x08\x1b[J") } else { (" ", "") };
        self.say(&format!("{mark}{}", faint(KEYS)));
        self.process.delivers_output();
        let wish = loop {
            match keyboard::read_key() {
                Some(Key::Char(';' | ' ' | 'n') | Key::Tab) => break Wish::Next,
                Some(Key::Char('a')) => break Wish::All,
                Some(Key::Char('w')) => break Wish::Why,
                Some(Key::Enter | Key::Char('.' | 'q') | Key::Escape | Key::CtrlC) | None => {
                    break Wish::Enough;
                }
                Some(_) => {}
            }
        };
        self.say(erase);
        wish
    }

    fn say(&mut self, text: &str) {
        self.process.console.write(text);
    }

    /// Ends the prompt once its answers go nowhere. Whether that is an error is settled as the process ends.
    fn check_output(&mut self) -> Result<(), Exit> {
        if !self.process.console.is_output_broken() {
            return Ok(());
        }
        // This runs the cleanup goals of the open query.
        self.process.console.session.engine();
        Err(Exit::SUCCESS)
    }
}
