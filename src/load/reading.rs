//! The loop that reads one load's terms and adds its clauses.
//!
//! It goes on until a goal must run, and returns that as a task: `directive(Goal)`, `condition(Goal)`,
//! `expand(Term, Names)`, `include(Alias)`, `read` when all has been, or `true` to give the machine a turn. The driver hands back
//! what came of it.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;

use super::files::{File, Source};
use super::sources::{self, Found};
use super::{dots, matches, modules, report_fault, rewrite};
use crate::compile::{Clause, Place};
use crate::database::{Definition, End};
use crate::diagnostics::checks;
use crate::diagnostics::{self, Excerpt, Message};
use crate::machine::{Machine, Thrown};
use crate::stream::{Encoding, Starved, StreamId};
use crate::syntax::{Layout, ReadError, Reader, Syntax};
use crate::term::{Atom, Attributes, Cell, Fault, Functor, Record, Terms, names};
use crate::trace;

/// After this many terms the machine gets a turn, to look at its limits.
const TERMS_PER_TURN: usize = 512;

/// A term as it was read.
struct Written<'a> {
    term: Record,
    layout: Cow<'a, Layout>,
    file: Atom,
}

type Kept = Arc<Written<'static>>;

impl Written<'_> {
    fn excerpt(&self, machine: &Machine) -> Excerpt {
        Excerpt::head(machine.atoms.name(self.file), &self.layout, &self.term)
    }

    fn keep(&self) -> Kept {
        let layout = Cow::Owned(Layout::clone(&self.layout));
        Arc::new(Written { term: self.term.clone(), layout, file: self.file })
    }
}

/// How far an `if` directive has come in its search for a branch to load.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Branch {
    Sought,
    Taken,
    Passed,
}

/// The loading of one file.
pub(super) struct Load {
    /// An index into the loader's files.
    pub file: usize,
    /// The name that its module is to have, whatever it declares. It is pinned.
    pub module_name: Option<Atom>,
    /// The source, then the files being included.
    sources: Vec<Source>,
    /// What to put back once all is read.
    outer: Option<(Syntax, checks::Style)>,
    conditions: Vec<(Branch, Excerpt)>,
    /// The term that the running task came from.
    current: Option<Kept>,
    /// What expansion has made of that, and is still to be added.
    expansion: VecDeque<Record>,
    initializations: VecDeque<(Record, Option<Kept>)>,
    deferred_bytes: usize,
    /// Whether the system has failed to give some of the text.
    has_gap: bool,
}

impl Load {
    pub fn start(machine: &mut Machine, file: usize, module: Atom, source: Source) -> Load {
        let outer = Some((machine.flags.syntax, *machine.state::<checks::Style>()));
        machine.flags.syntax.module = module;
        let (conditions, expansion, initializations, deferred_bytes) = Default::default();
        Load {
            file,
            module_name: None,
            sources: vec![source],
            outer,
            conditions,
            current: None,
            expansion,
            initializations,
            deferred_bytes,
            has_gap: false,
        }
    }

    pub fn records(&self) -> impl Iterator<Item = &Record> {
        let written = self.initializations.iter().flat_map(|(_, written)| written).chain(&self.current);
        let goals = self.initializations.iter().map(|(goal, _)| goal);
        written.map(|written| &written.term).chain(goals).chain(&self.expansion)
    }

    pub fn bytes(&self) -> usize {
        self.deferred_bytes
    }

    /// Where relative paths start.
    pub fn folder(&self) -> Option<&Path> {
        self.sources.iter().rev().find_map(|source| source.location.path()?.parent())
    }

    /// Has `goal` run once all is read.
    pub fn defer(&mut self, goal: Record) {
        self.deferred_bytes += goal.bytes();
        self.initializations.push_back((goal, self.current.clone()));
    }

    /// The keys and values of `prolog_load_context/2`, with `line` among them.
    pub fn context(&self, machine: &mut Machine) -> Vec<(&'static str, Cell)> {
        let mut context = Vec::new();
        if let Some(source) = self.sources.last() {
            context.push(("file", machine.atom(&source.location.full_name())));
            context.push(("stream", machine.compound(names::STREAM, &[Cell::count(source.stream.0)])));
        }
        context.extend(self.folder().map(|folder| ("directory", machine.atom(&folder.to_string_lossy()))));
        if let Some(written) = &self.current {
            context.extend([
                ("line", Cell::count(written.layout.first_line)),
                ("term", machine.load(&written.term)),
            ]);
        }
        context
    }

    fn is_skipping(&self) -> bool {
        self.conditions.last().is_some_and(|(branch, _)| *branch != Branch::Taken)
    }
}

/// The hooks `name/4` and `name/2` that have clauses, in the module being loaded and those that it looks in.
pub(super) fn hooks(machine: &Machine, name: Atom) -> impl Iterator<Item = (Atom, usize)> {
    let modules = machine.database.lookup_order(machine.flags.syntax.module);
    let modules = modules.collect::<indexmap::IndexSet<Atom>>().into_iter();
    modules.flat_map(|module| [(module, 4), (module, 2)]).filter(move |&(module, arity)| {
        let hook =
            machine.database.find(module, Functor::new(name, arity)).map(|hook| &machine.database[hook]);
        hook.is_some_and(|hook| !hook.rows.is_empty() || matches!(hook.definition, Definition::Import(_)))
    })
}

fn has_hook(machine: &Machine, name: &str) -> bool {
    machine.atoms.find(name).is_some_and(|name| hooks(machine, name).next().is_some())
}

pub fn expands_goals(machine: &Machine) -> bool {
    has_hook(machine, "goal_expansion")
}

/// A load, with all that working on it takes.
pub(super) struct Pass<'a> {
    pub machine: &'a mut Machine,
    pub load: &'a mut Load,
    pub file: &'a mut File,
}

impl Pass<'_> {
    /// `None` once the load is over.
    pub fn next_task(&mut self, reader: &mut Reader) -> Option<Cell> {
        let expands = has_hook(self.machine, "term_expansion") || expands_goals(self.machine);
        for _ in 0..TERMS_PER_TURN {
            let expanded = self.load.expansion.pop_front().zip(self.load.current.clone());
            let task = match expanded {
                Some((term, written)) => self.enter(term, &written),
                None if self.load.sources.is_empty() => return self.next_initialization(),
                None => self.read(reader, expands),
            };
            if task.is_some() {
                return task;
            }
            if diagnostics::is_waiting(self.machine) {
                break;
            }
        }
        Some(self.turn())
    }

    fn turn(&mut self) -> Cell {
        self.machine.look_soon();
        names::TRUE.into()
    }

    fn read(&mut self, reader: &mut Reader, expands: bool) -> Option<Cell> {
        let (machine, source) = (&mut *self.machine, self.load.sources.last()?);
        let (file, syntax) = (source.name, machine.flags.syntax);
        if source.stream == StreamId::USER_INPUT {
            machine.streams.show_prompt();
        }
        machine.watch();
        let watch = Some(&machine.evaluator.watch);
        let input = machine.streams.input(source.stream).and_then(|input| input.prepare().then_some(input));
        let outcome = input.map_or(Ok(None), |input| {
            reader.read(input, &mut machine.atoms, &machine.operators, syntax, watch)
        });
        let layout = reader.layout();
        machine.charge(layout.source.len() / 8);
        if let Ok(Some(term)) = &outcome
            && !expands
            && rewrite::is_table_row(layout)
            && !dots::are_in(term)
            && !self.load.is_skipping()
            && let Some(predicate) = self.file.definitions.continued_by(machine, term)
        {
            // One more row of a large table needs no check and no rewriting.
            let place = Some(Place { file, line: layout.first_line as u32 });
            machine.database.add_clause(
                predicate,
                Clause { place, ..Clause::plain(term.clone()) },
                End::Back,
            );
            return None;
        }
        let file_name = machine.atoms.text(file).clone();
        let term = match outcome {
            Ok(Some(term)) if term.root() != names::END_OF_FILE.into() => term,
            Err(ReadError::Syntax(error)) => {
                if !self.load.is_skipping() {
                    checks::syntax_error(machine, &file_name, &error, layout);
                }
                return None;
            }
            // The next call throws what has cut the read short.
            Err(ReadError::Io(_)) if machine.poll().is_err() => return Some(self.turn()),
            Err(ReadError::Io(error)) if Starved::is(&error) => {
                machine.yield_soon();
                return Some(self.turn());
            }
            ended => {
                checks::end_of_source(machine);
                if let Err(ReadError::Io(error)) = ended {
                    self.load.has_gap = true;
                    diagnostics::report(
                        machine,
                        Message::error(format!("cannot read {}: {error}", &*file_name)),
                    );
                }
                self.close_innermost();
                let term = Record::new(&[names::END_OF_FILE.into()]);
                let written = Written { term, layout: Cow::Owned(Layout::default()), file };
                return (expands && self.load.sources.is_empty()).then(|| self.expansion_task(&written));
            }
        };
        let written = Written { term, layout: Cow::Borrowed(layout), file };
        if let Some(task) = self.conditional(&written) {
            return task;
        }
        if self.load.is_skipping() {
            return None;
        }
        checks::term(self.machine, &file_name, &written.term, &written.layout);
        match expands {
            true => Some(self.expansion_task(&written)),
            false => self.enter(written.term.clone(), &written),
        }
    }

    fn expansion_task(&mut self, written: &Written) -> Cell {
        let machine = &mut *self.machine;
        let copy = machine.load_record(&written.term);
        let binding = |(name, var)| {
            let sides = [machine.atom(name), copy.term(var)];
            machine.compound(names::UNIFY, &sides)
        };
        let bindings: Vec<Cell> = written.layout.names().map(binding).collect();
        let arguments = [copy.term(written.term.root()), machine.list(&bindings)];
        self.load.current = Some(written.keep());
        machine.term("expand", &arguments)
    }

    fn goal_task(&mut self, kind: &str, goal: Cell, written: &Written) -> Cell {
        self.file.definitions.close_match(self.machine);
        self.load.current = Some(written.keep());
        let goal = self.machine.compound(names::COLON, &[self.machine.flags.syntax.module.into(), goal]);
        self.machine.term(kind, &[goal])
    }

    /// Follows `if`, `elif`, `else` and `endif`. `None` for any other term.
    fn conditional(&mut self, written: &Written) -> Option<Option<Cell>> {
        let [directive] = written.term.as_compound(written.term.root(), names::NECK)?;
        let (name, arity) = written.term.functor(directive)?.parts();
        let (name, is_skipping) = (self.machine.atoms.text(name).clone(), self.load.is_skipping());
        match ((&*name, arity), self.load.conditions.last_mut()) {
            (("if", 1), _) => {
                let branch = if is_skipping { Branch::Passed } else { Branch::Sought };
                self.load.conditions.push((branch, written.excerpt(self.machine)));
            }
            (("else", 0), Some((branch @ Branch::Sought, _))) => *branch = Branch::Taken,
            (("elif", 1), Some((Branch::Sought, _))) => {}
            (("elif", 1) | ("else", 0), Some((branch, _))) => *branch = Branch::Passed,
            (("endif", 0), Some(_)) => drop(self.load.conditions.pop()),
            (("elif", 1) | ("else" | "endif", 0), None) => {
                let message = Message::error(format!("this `:- {}` has no `:- if` before it", &*name));
                diagnostics::report(self.machine, message.at(written.excerpt(self.machine)));
            }
            _ => return None,
        }
        let is_tested = arity == 1 && matches!(self.load.conditions.last(), Some((Branch::Sought, _)));
        Some(is_tested.then(|| {
            let whole = self.machine.load(&written.term);
            self.goal_task("condition", self.machine.arg(self.machine.arg(whole, 0), 0), written)
        }))
    }

    /// Obeys a directive or adds a clause. `term` is what was written, or came of expanding that.
    fn enter(&mut self, term: Record, written: &Written) -> Option<Cell> {
        let form = term.functor(term.root()).map(Functor::parts);
        self.machine.foresee_occurs_check(&term, !matches!(form, Some((names::NECK | names::QUERY, 1))));
        let outcome = match form {
            Some((names::NECK | names::QUERY, 1)) => self.obey(&term, written).map(Some),
            Some((names::END_OF_FILE, 0)) => Ok(None),
            _ => self.add_clause(term, written),
        };
        outcome.unwrap_or_else(|fault| {
            report_fault(self.machine, &fault, written.excerpt(self.machine));
            None
        })
    }

    fn add_clause(&mut self, term: Record, written: &Written) -> Result<Option<Cell>, Fault> {
        let layout = (term == written.term).then_some(&*written.layout);
        let is_match = matches::is_match(&term);
        let (module, mut clause) =
            rewrite::clause(self.machine, self.machine.flags.syntax.module, term, layout)?;
        clause.place = Some(Place { file: written.file, line: written.layout.first_line as u32 });
        let begins_hook = self
            .file
            .definitions
            .add(self.machine, module, clause, is_match, |machine| written.excerpt(machine));
        // Hooks are looked for at the start of a turn.
        Ok(begins_hook.then_some(names::TRUE.into()))
    }

    fn obey(&mut self, term: &Record, written: &Written) -> Result<Cell, Fault> {
        let (module, goal) = (self.machine.flags.syntax.module, term.arg(term.root(), 0));
        let plain = dots::in_query(self.machine, module, term, goal);
        let copy = self.machine.load_record(plain.as_ref().unwrap_or(term));
        let directive = copy.term(plain.map_or(goal, |plain| plain.root()));
        let args: Vec<Cell> = self.machine.args(directive).take(2).collect();
        match self.machine.name_and_arity(directive) {
            Some(("module", 2 | 3)) => self.declare_module(args[0], args[1])?,
            Some(("include", 1)) if self.machine.arity(args[0]) == 1 => {
                return Ok(self.goal_task("include", args[0], written));
            }
            Some(("include", 1)) => self.include(args[0])?,
            Some(("encoding", 1)) => {
                let name = self.machine.atoms.name(self.machine.expect_atom(args[0])?);
                let encoding = Encoding::named(name).ok_or_else(|| Fault::domain("encoding", args[0]))?;
                let input =
                    self.load.sources.last().and_then(|source| self.machine.streams.input(source.stream));
                input.into_iter().for_each(|input| input.set_encoding(encoding));
            }
            _ => {
                let variables = written.layout.names().filter(|_| *term == written.term);
                let named = variables.map(|(name, cell)| (name, copy.term(cell)));
                let goal = trace::watch_query(self.machine, module, directive, named);
                return Ok(self.goal_task("directive", goal, written));
            }
        }
        Ok(names::TRUE.into())
    }

    fn declare_module(&mut self, name: Cell, exports: Cell) -> Result<(), Fault> {
        let stem = self.load.sources.first().and_then(|source| source.location.path()?.file_stem()?.to_str());
        let module = match (self.load.module_name, stem) {
            (Some(given), _) => given,
            (None, Some(stem)) if name.is_var() => self.machine.atoms.pinned(stem),
            _ => self.machine.expect_atom(name)?,
        };
        let name = Cell::from(module);
        self.machine.expect_list(exports)?;
        if self.machine.database.is_library(module) {
            return Err(Fault::permission("redefine", "module", name).noting("a library has that name"));
        }
        if let Some(other) = modules::declared(self.machine, module).file {
            let note = format!("{} has declared it", self.machine.atoms.name(other));
            return Err(Fault::permission("redefine", "module", name).noting(note));
        }
        modules::declared(self.machine, module).file = self.file.definitions.files.first().copied();
        self.machine.flags.syntax = Syntax { module, ..Syntax::new(self.machine.dialect()) };
        self.file.module = Some(module);
        modules::add_exports(self.machine, module, exports)
    }

    fn include(&mut self, source: Cell) -> Result<(), Fault> {
        // Unless the file opens, its text is missing.
        let had_gap = std::mem::replace(&mut self.load.has_gap, true);
        let Found::Program(location) = sources::find(self.machine, source, self.load.folder())? else {
            return Err(
                Fault::permission("include", "source_sink", source).noting("load it with use_module/1")
            );
        };
        if self.load.sources.iter().any(|open| open.location == location) {
            return Err(Fault::permission("include", "source_sink", source).noting("it would include itself"));
        }
        let stream = location.open(self.machine, source)?;
        let source = Source::new(self.machine, location, stream, true);
        self.load.has_gap = had_gap;
        self.file.add_source(&source);
        self.load.sources.push(source);
        Ok(())
    }

    fn close_innermost(&mut self) {
        if let Some(Source { stream, is_own: true, .. }) = self.load.sources.pop() {
            self.machine.streams.remove(stream);
        }
    }

    /// Closes the sources and restores the flags that a module sets for itself alone.
    pub fn stop_reading(&mut self) {
        while !self.load.sources.is_empty() {
            self.close_innermost();
        }
        self.file.definitions.close_match(self.machine);
        if let Some((syntax, style)) = self.load.outer.take() {
            // Flags belong to a module, but those of ISO Prolog to none.
            let is_kept = self.machine.is_iso() || self.machine.flags.syntax.module == syntax.module;
            let lasting = if is_kept { self.machine.flags.syntax } else { syntax };
            self.machine.flags.syntax = Syntax { module: syntax.module, ..lasting };
            *self.machine.state() = style;
        }
    }

    fn next_initialization(&mut self) -> Option<Cell> {
        if self.load.outer.is_some() {
            self.stop_reading();
            for (_, place) in self.load.conditions.drain(..) {
                diagnostics::report(self.machine, Message::error("this `:- if` has no `:- endif`").at(place));
            }
            self.file.module.into_iter().for_each(|module| modules::check_exports(self.machine, module));
            return Some(self.machine.atom("read"));
        }
        self.file.is_whole = self.load.initializations.is_empty() && !self.load.has_gap;
        let (goal, written) = self.load.initializations.pop_front()?;
        self.load.deferred_bytes -= goal.bytes();
        self.load.current = written;
        let goal = self.machine.load(&goal);
        Some(self.machine.term("directive", &[goal]))
    }

    /// Takes what came of the running task.
    pub fn take_result(&mut self, result: Cell) -> Result<(), Fault> {
        if self.machine.name_and_arity(result) == Some(("found", 1)) {
            return self.include(self.machine.arg(result, 0));
        }
        let machine = &mut *self.machine;
        let current = self.load.current.as_deref();
        let place = |machine: &Machine| current.map(|written| written.excerpt(machine));
        match machine.name_and_arity(result) {
            Some(("holds", 0)) => {
                self.load.conditions.last_mut().into_iter().for_each(|(branch, _)| *branch = Branch::Taken)
            }
            Some(("unchanged", 0)) => self.load.expansion.extend(current.map(|written| written.term.clone())),
            Some(("expanded", 1)) => {
                for term in machine.expect_list(machine.arg(result, 0))? {
                    self.load.expansion.push_back(machine.record(term, Attributes::Drop));
                }
            }
            Some(("threw", 1)) => {
                let ball = machine.record(machine.arg(result, 0), Attributes::Keep);
                let last = machine.last_thrown().filter(|last| last.ball == ball).cloned();
                let message = diagnostics::describe(machine, &last.unwrap_or(Thrown { ball, origin: None }));
                let label = if message.excerpts.is_empty() { "" } else { "called from here" };
                let message = message.at(place(machine).map(|place| place.labelled(label)));
                diagnostics::report(machine, message);
            }
            _ => diagnostics::report(machine, Message::warning("this directive failed").at(place(machine))),
        }
        Ok(())
    }
}
