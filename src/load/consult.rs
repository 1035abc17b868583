//! Consulting: the files that have been loaded, and the stack of those that are being.

use std::path::Path;

use indexmap::IndexMap;

use super::files::{File, Source};
use super::libraries;
use super::reading::{self, Load, Pass};
use super::sources::{self, Found, Location};
use crate::builtins::predicates::declared_items;
use crate::diagnostics::checks;
use crate::machine::{Builtin, Machine, Outcome, State, det};
use crate::stream::StreamId;
use crate::syntax::Reader;
use crate::term::{Atom, Attributes, Cell, Fault, Functor, Record, Terms, names};

macro_rules! loader {
    ($name:literal / $arity:literal, $method:ident) => {
        crate::machine::control!(
            $name / $arity,
            |machine, args| machine.with_state(|machine, loader: &mut Loader| loader.$method(machine, args)),
            ""
        )
    };
}

pub const LOADING: &[Builtin] = &[
    loader!("$open_source" / 4, open_source),
    loader!("$load_as" / 1, load_as),
    loader!("$next_task" / 1, next_task),
    loader!("$task_result" / 1, task_result),
    loader!("$close_source" / 0, close_source),
    loader!("$initialization" / 2, initialization),
    loader!("$main_goal" / 1, main_goal),
    loader!("$load_context" / 1, load_context),
    loader!("$source_files" / 1, source_files),
    loader!("$source_heads" / 2, source_heads),
    loader!("$source_module" / 2, source_module),
    loader!("$unload" / 1, unload),
    det!("$hooks" / 2, hooks, ""),
    det!("$exists_source" / 1, exists_source, ""),
    det!(
        "$has_search_path" / 0,
        |machine, []| Ok(machine.has_hook("file_search_path", 2) || machine.has_hook("library_directory", 1)),
        ""
    ),
    det!("style_check" / 1, style_check, "style_check(+Change): Turn a warning on or off, as in -singleton."),
];

/// About what is kept of each source that has been loaded.
const FILE_BYTES: usize = 512;

#[derive(Default)]
struct Loader {
    reader: Reader,
    files: IndexMap<Location, File>,
    /// The loads under way, the innermost last.
    loads: Vec<Load>,
    /// The goal of `initialization(Goal, main)`.
    main: Option<Record>,
    skips_initialization: bool,
    /// Whether the running query loads only for the sake of the messages.
    is_checking: bool,
}

/// Whether `initialization(Goal, main)` has left a goal for `'$run_main'`.
pub fn has_main_goal(machine: &mut Machine) -> bool {
    machine.state::<Loader>().main.is_some()
}

/// Has the files that are loaded from now on leave out their `initialization/1` goals.
pub fn skip_initialization(machine: &mut Machine) {
    machine.state::<Loader>().skips_initialization = true;
}

/// Has the running query's loads leave out their `initialization/1` goals, and give up long directives.
pub fn only_check(machine: &mut Machine) {
    machine.state::<Loader>().is_checking = true;
}

fn exists_source(machine: &mut Machine, [source]: [Cell; 1]) -> Outcome {
    machine.with_state(|machine, loader: &mut Loader| {
        let (_, source) = machine.strip_module(names::USER, source);
        Ok(sources::look_for(machine, source, loader.folder())?.is_some())
    })
}

impl State for Loader {
    fn fork(&self) -> Loader {
        let (files, main) = (self.files.clone(), self.main.clone());
        Loader { files, main, skips_initialization: self.skips_initialization, ..Loader::default() }
    }

    fn mark_atoms(&self, held: &mut [bool]) {
        let records = self.loads.iter().flat_map(Load::records).chain(&self.main);
        records.for_each(|record| record.mark_atoms(held));
    }

    fn bytes(&self) -> usize {
        self.files.len() * FILE_BYTES + self.loads.iter().map(Load::bytes).sum::<usize>()
    }

    fn end_query(&mut self) {
        self.is_checking = false;
    }

    fn tidy_up(machine: &mut Machine) {
        while !machine.state::<Loader>().loads.is_empty() {
            let _ = machine.with_state(|machine, loader: &mut Loader| loader.close_source(machine, []));
        }
    }
}

impl Loader {
    /// Where a relative path is tried first.
    fn folder(&self) -> Option<&Path> {
        self.loads.iter().rev().find_map(Load::folder)
    }

    /// `'$open_source'(+Module:Source, +Condition, ?Stream, -Found)` starts a load if one is due.
    /// `Found` is `started(File)`, `loaded(File)` or `library(Module)`.
    fn open_source(
        &mut self,
        machine: &mut Machine,
        [source, condition, stream, found]: [Cell; 4],
    ) -> Outcome {
        let (module, source) = machine.strip_module(names::USER, source);
        let given = match machine.as_compound(stream, names::STREAM) {
            Some([id]) => Some(StreamId(machine.expect_count(id)?)),
            None if !stream.is_var() => return Err(Fault::domain("stream", stream)),
            None => (source == names::USER.into()).then_some(StreamId::USER_INPUT),
        };
        let location = match given.map(|id| machine.streams.get(id).map(|stream| stream.file_name.as_ref())) {
            Some(Some(Some(path))) => Location::of_file(&machine.door, Path::new(path)),
            Some(_) if stream.is_var() => Location::Stream(format!("user://{}", self.files.len() + 1)),
            Some(_) => Location::Stream(sources::path_text(machine, source)?),
            None => match sources::find(machine, source, self.folder())? {
                Found::Program(location) => location,
                Found::Library(library) => {
                    let module = library.map_or(names::SYSTEM, |library| libraries::load(machine, library));
                    let library = machine.term("library", &[module.into()]);
                    return machine.unify(found, library);
                }
            },
        };
        let is_due = |(index, _, file): (usize, _, &File)| match machine.name_and_arity(condition) {
            _ if self.loads.iter().any(|load| load.file == index) => false,
            _ if !file.is_whole => true,
            Some(("not_loaded", 0)) => false,
            Some(("changed", 0)) => file.has_changed(&machine.door),
            _ => true,
        };
        let (state, index) = match self.files.get_full(&location) {
            Some(known) if !is_due(known) => ("loaded", known.0),
            _ => {
                let stream = given.map_or_else(|| location.open(machine, source), Ok)?;
                let source = Source::new(machine, location.clone(), stream, given.is_none());
                let (index, earlier) =
                    self.files.insert_full(location, File::new(machine.atoms.pin(module), &source));
                earlier.into_iter().for_each(|earlier| earlier.withdraw(machine));
                self.loads.push(Load::start(machine, index, module, source));
                ("started", index)
            }
        };
        let state = machine.term(state, &[Cell::count(index)]);
        machine.unify(found, state)
    }

    /// Has the load that has just started go into `module`.
    fn load_as(&mut self, machine: &mut Machine, [module]: [Cell; 1]) -> Outcome {
        let module = machine.atoms.pin(machine.expect_atom(module)?);
        let Some(load) = self.loads.last_mut() else { return Ok(false) };
        (load.module_name, machine.flags.syntax.module) = (Some(module), module);
        Ok(true)
    }

    fn pass<'a>(&'a mut self, machine: &'a mut Machine) -> Option<(Pass<'a>, &'a mut Reader)> {
        let load = self.loads.last_mut()?;
        Some((Pass { machine, file: &mut self.files[load.file], load }, &mut self.reader))
    }

    fn next_task(&mut self, machine: &mut Machine, [task]: [Cell; 1]) -> Outcome {
        let next = self.pass(machine).and_then(|(mut pass, reader)| pass.next_task(reader));
        let next = next.unwrap_or_else(|| machine.atom("done"));
        let is_brief = self.is_checking && matches!(machine.name_and_arity(next), Some((_, 1..)));
        let next = if is_brief { machine.term("briefly", &[next]) } else { next };
        machine.unify(task, next)
    }

    fn task_result(&mut self, machine: &mut Machine, [result]: [Cell; 1]) -> Outcome {
        self.pass(machine).map_or(Ok(false), |(mut pass, _)| pass.take_result(result).map(|()| true))
    }

    fn close_source(&mut self, machine: &mut Machine, []: [Cell; 0]) -> Outcome {
        self.pass(machine).into_iter().for_each(|(mut pass, _)| pass.stop_reading());
        self.loads.pop();
        if self.loads.is_empty() {
            self.reader = Reader::default();
        }
        Ok(true)
    }

    /// Keeps a goal for later. It fails if that is after the load, and none is under way.
    fn initialization(&mut self, machine: &mut Machine, [goal, when]: [Cell; 2]) -> Outcome {
        let goal = machine.record(goal, Attributes::Keep);
        if machine.name_and_arity(when) == Some(("main", 0)) {
            self.main = Some(goal);
            return Ok(true);
        }
        Ok(self.skips_initialization
            || self.is_checking
            || self.loads.last_mut().map(|load| load.defer(goal)).is_some())
    }

    fn main_goal(&mut self, machine: &mut Machine, [goal]: [Cell; 1]) -> Outcome {
        let Some(main) = self.main.take() else { return Ok(false) };
        let main = machine.load(&main);
        machine.unify(goal, main)
    }

    /// The `Key-Value` pairs of `prolog_load_context/2`.
    fn load_context(&mut self, machine: &mut Machine, [pairs]: [Cell; 1]) -> Outcome {
        let Some(load) = self.loads.last() else { return Ok(false) };
        let mut context = load.context(machine);
        let source = self.files.get_index(load.file).map(|(location, _)| location.full_name());
        context.extend(source.map(|name| ("source", machine.atom(&name))));
        context.push(("script", Cell::boolean(self.loads.len() == 1)));
        let pair = |(key, value)| {
            let key = machine.atom(key);
            machine.compound(names::MINUS, &[key, value])
        };
        let context: Vec<Cell> = context.into_iter().map(pair).collect();
        let context = machine.list(&context);
        machine.unify(pairs, context)
    }

    /// A list of `file(Index, Name, LoadedInto, HasChanged)`.
    fn source_files(&mut self, machine: &mut Machine, [files]: [Cell; 1]) -> Outcome {
        let describe = |(index, (location, file)): (usize, (&Location, &File))| {
            let has_changed = Cell::boolean(machine.door.permits.files && file.has_changed(&machine.door));
            let name = machine.atom(&location.full_name());
            machine.term("file", &[Cell::count(index), name, file.loaded_into.into(), has_changed])
        };
        let described: Vec<Cell> = self
            .files
            .iter()
            .enumerate()
            .filter(|(_, (_, file))| !file.definitions.files.is_empty())
            .map(describe)
            .collect();
        let described = machine.list(&described);
        machine.unify(files, described)
    }

    fn file(&self, machine: &Machine, index: Cell) -> Result<&File, Fault> {
        let found = self.files.get_index(machine.expect_count(index)?);
        found.map(|(_, file)| file).ok_or_else(|| Fault::existence("source_sink", index))
    }

    /// A list of `Module:Name/Arity`, for each predicate that a file has clauses of.
    fn source_heads(&mut self, machine: &mut Machine, [index, indicators]: [Cell; 2]) -> Outcome {
        let predicates = self.file(machine, index)?.definitions.predicates();
        let indicate = |predicate| {
            let indicator = machine.indicator(machine.database[predicate].functor);
            machine.compound(names::COLON, &[machine.database[predicate].module.into(), indicator])
        };
        let found: Vec<Cell> = predicates.map(indicate).collect();
        let found = machine.list(&found);
        machine.unify(indicators, found)
    }

    /// Takes back what a file has defined, unless it is being loaded.
    fn unload(&mut self, machine: &mut Machine, [index]: [Cell; 1]) -> Outcome {
        let (file, index) = (self.file(machine, index)?.clone(), machine.expect_count(index)?);
        let is_idle = self.loads.iter().all(|load| load.file != index);
        if is_idle {
            let kept = &mut self.files[index];
            (kept.is_whole, kept.module, kept.definitions) = Default::default();
            file.withdraw(machine);
        }
        Ok(is_idle)
    }

    /// The module that a file declares, if it does.
    fn source_module(&mut self, machine: &mut Machine, [index, module]: [Cell; 2]) -> Outcome {
        let declared: Option<Atom> = self.file(machine, index)?.module;
        declared.map_or(Ok(false), |declared| machine.unify(module, declared.into()))
    }
}

/// `'$hooks'(Name, Found)` lists `Module/Arity` for each hook of that name.
fn hooks(machine: &mut Machine, [name, list]: [Cell; 2]) -> Outcome {
    let found: Vec<(Atom, usize)> = reading::hooks(machine, machine.expect_atom(name)?).collect();
    let found: Vec<Cell> =
        found.into_iter().map(|(module, arity)| machine.indicator(Functor::new(module, arity))).collect();
    let found = machine.list(&found);
    machine.unify(list, found)
}

fn style_check(machine: &mut Machine, [changes]: [Cell; 1]) -> Outcome {
    for (_, change) in declared_items(machine, names::USER, changes)? {
        let is_off = match machine.functor(change).map(|functor| functor.parts()) {
            Some((sign @ (names::PLUS | names::MINUS), 1)) => sign == names::MINUS,
            _ => return Err(Fault::expected("style_name", change)),
        };
        match machine.name_and_arity(machine.arg(change, 0)) {
            Some(("singleton", 0)) => machine.state::<checks::Style>().no_singleton = is_off,
            Some(("discontiguous", 0)) => machine.state::<checks::Style>().no_discontiguous = is_off,
            _ => _ = machine.expect_atom(machine.arg(change, 0))?,
        }
    }
    Ok(true)
}
