//! `help/1`, `apropos/1` and the manual's page of predicates.
//!
//! All three come from the line that each predicate has where it is defined: its row in a table of built-ins,
//! or the `%!` comment above its clauses.

use crate::builtins::predicates::expect_indicator;
use crate::library::LIBRARIES;
use crate::machine::{Builtin, Machine, Outcome, control};
use crate::term::{Cell, names};

pub(super) const HELP: &[Builtin] = &[
    control!("help" / 0, |machine, []| print(machine, OVERVIEW), "help: Say how to get help."),
    control!("help" / 1, help, "help(+Name): Show what the predicates Name or Name/Arity do."),
    control!("apropos" / 1, apropos, "apropos(+Word): List the predicates whose help mentions Word."),
];

const OVERVIEW: &str = "\
help(Name) shows what a predicate does, and apropos(Word) searches those lines.
Before an argument, + means give it, - means get it, ? means either, and : means a goal.

why(Goal).      shows the proof of an answer; so does w at an answer, or why. after it
whynot(Goal).   says why Goal fails or does not end; whynot. does that for the last query
trace.          shows each step of the next queries, until notrace.
";

struct Entry {
    /// The title of a table of built-ins, or the name of a library.
    topic: &'static str,
    /// Whether the topic is a library that must be imported.
    needs_import: bool,
    /// `name(Modes)`, with `//` after a grammar rule's.
    head: &'static str,
    purpose: &'static str,
}

impl Entry {
    fn new(topic: &'static str, needs_import: bool, line: &'static str) -> Option<Entry> {
        let (head, purpose) = line.split_once(": ")?;
        Some(Entry { topic, needs_import, head, purpose })
    }

    /// A grammar rule's arity counts its two states.
    fn name_and_arity(&self) -> (&'static str, usize) {
        let (head, states) = self.head.strip_suffix("//").map_or((self.head, 0), |head| (head, 2));
        match head.split_once('(') {
            Some((name, modes)) => (name, modes.split(", ").count() + states),
            None => (head, states),
        }
    }

    fn sentence(&self) -> String {
        let mut letters = self.purpose.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }

    fn described(&self) -> String {
        let import = format!("    Load it with use_module(library({})).\n", self.topic);
        format!("{}\n    {}\n{}", self.head, self.sentence(), if self.needs_import { &import } else { "" })
    }
}

fn entries() -> impl Iterator<Item = Entry> {
    let in_rust = super::tables()
        .flat_map(|(title, table)| table.iter().flat_map(move |row| Entry::new(title, false, row.help)));
    let in_prolog = LIBRARIES.iter().flat_map(|library| {
        let lines = library.text.lines().filter_map(|line| line.strip_prefix("%! "));
        lines.flat_map(move |line| Entry::new(library.title(), !library.autoloads(), line))
    });
    in_rust.chain(in_prolog)
}

fn print(machine: &mut Machine, text: &str) -> Outcome {
    let text = machine.string(text);
    let write = machine.term("write", &[text]);
    machine.then_call(names::SYSTEM, write)
}

fn help(machine: &mut Machine, [topic]: [Cell; 1]) -> Outcome {
    let (name, arity) = if topic.is_compound() {
        let (name, arity) = expect_indicator(machine, topic)?.parts();
        (machine.atoms.text(name).clone(), Some(arity))
    } else {
        (machine.text(topic)?, None)
    };
    let is_named = |entry: &Entry| entry.name_and_arity().0 == &*name;
    let mut found: Vec<Entry> = entries().filter(is_named).collect();
    if found.iter().any(|entry| Some(entry.name_and_arity().1) == arity) {
        found.retain(|entry| Some(entry.name_and_arity().1) == arity);
    } else if found.is_empty() {
        found.extend(entries().filter(|entry| entry.topic.eq_ignore_ascii_case(&name)));
    }
    if found.is_empty() {
        return print(
            machine,
            &format!("Nothing built in is called {}. apropos(Word) searches the help.\n", &*name),
        );
    }
    print(machine, &found.iter().map(Entry::described).collect::<String>())
}

fn apropos(machine: &mut Machine, [word]: [Cell; 1]) -> Outcome {
    let word = machine.text(word)?.to_lowercase();
    let lines = entries().map(|entry| format!("{}: {}\n", entry.head, entry.sentence()));
    let found: String = lines.filter(|line| line.to_lowercase().contains(&word)).collect();
    print(machine, &if found.is_empty() { format!("No help mentions {word}.\n") } else { found })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use indexmap::IndexMap;

    use super::*;
    use crate::library::exports;
    use crate::system::{new_machine, tables};
    use crate::term::Dialect;

    const PREFACE: &str = "\
# Predicates

`help(Name)` and `apropos(Word)` show these same lines. Before an argument, `+` means that the caller gives it,
`-` that the caller gets it, `?` either, and `:` that it is a goal or belongs to a module. A head that ends in
`//` is a grammar rule. A library needs no import unless its heading shows one.

This page is made from the source: `REWRITE_DOCS=1 cargo test --lib manual` brings it up to date.
";

    fn manual() -> String {
        let mut topics = IndexMap::<String, String>::new();
        for entry in entries() {
            let heading = match LIBRARIES.iter().any(|library| library.name == entry.topic) {
                true if entry.needs_import => format!("`use_module(library({}))`", entry.topic),
                true => format!("library({})", entry.topic),
                false => entry.topic.to_owned(),
            };
            let escape = |letter: char| {
                ["\\"]
                    .into_iter()
                    .filter(move |_| "\\*<[`".contains(letter))
                    .map(String::from)
                    .chain([letter.into()])
            };
            let sentence: String = entry.sentence().chars().flat_map(escape).collect();
            *topics.entry(heading).or_default() += &format!("- `{}`: {sentence}\n", entry.head);
        }
        topics
            .iter()
            .fold(PREFACE.to_owned(), |page, (heading, lines)| format!("{page}\n## {heading}\n\n{lines}"))
    }

    #[test]
    fn the_manual_is_current() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/predicates.md");
        if std::env::var_os("REWRITE_DOCS").is_some() {
            std::fs::write(path, manual()).unwrap();
        }
        let page = std::fs::read_to_string(path).unwrap();
        assert!(page.lines().eq(manual().lines()), "run REWRITE_DOCS=1 cargo test --lib manual");
    }

    #[test]
    fn every_predicate_has_a_line_of_help() {
        let machine = &mut *new_machine(Dialect::Everyday, Default::default());
        let mut public: Vec<(String, usize)> =
            tables().flat_map(|(_, table)| table).map(|row| (row.name.into(), row.arity)).collect();
        for library in 0..LIBRARIES.len() {
            let exports = exports(machine, library);
            public.extend(
                exports.iter().map(|export| (machine.atoms.name(export.name()).into(), export.arity())),
            );
        }
        let documented: HashSet<(&str, usize)> = entries().map(|entry| entry.name_and_arity()).collect();
        public.retain(|(name, arity)| !name.starts_with('$') && !documented.contains(&(name, *arity)));
        assert_eq!(public, []);
    }
}
