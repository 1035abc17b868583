//! An answer as the prompt shows it: whole, and in the query's own names.

use std::cell::RefCell;

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Run;
use crate::builtins::io::answer_options;
use crate::machine::Machine;
use crate::syntax::{WriteOptions, cycle_points, is_symbol, variable_name, write_term};
use crate::term::{Cell, Terms, names};

/// How many subterms are shown of a term whose text would not fit in memory.
const ABBREVIATED_SUBTERMS: usize = 1000;

/// The priorities of the right side of `=`, and of a goal among others.
const VALUE: u16 = 699;
const GOAL: u16 = 999;

/// The values of the variables in the answer that the machine is at, and the goals that still constrain them.
pub fn parts(machine: &Machine) -> [Vec<Cell>; 2] {
    [0, 1].map(|index| machine.expect_list(machine.arg(machine.query_term(), index)).unwrap_or_default())
}

/// How values are written, and whether `portray/1` has a say.
pub(super) fn options(machine: &mut Machine) -> (WriteOptions<'static>, bool) {
    answer_options(machine, WriteOptions { spaced: true, ..WriteOptions::quoted(machine.flags.syntax) })
}

pub fn of_run(machine: &mut Machine, run: &Run) -> String {
    let (names, [mut values, goals]) =
        (Vec::from_iter(run.names.iter().flat_map(|names| names.iter()).map(|name| &**name)), parts(machine));
    let mut texts = FxHashMap::default();
    // Then come copies of the values, and `Text=Variable` for each part of those that `portray/1` has written.
    if let Some([_, _, copies, written]) = machine.as_compound(machine.query_term(), names::TUPLE) {
        values = machine.expect_list(copies).unwrap_or(values);
        let written = machine.expect_list(written).unwrap_or_default().into_iter();
        let written = written.filter_map(|pair| machine.as_compound(pair, names::UNIFY));
        texts.extend(
            written.filter_map(|[text, var]| Some((var, machine.atoms.name(text.as_atom()?).to_owned()))),
        );
    }
    write(machine, &names, &values, &goals, &texts)
}

fn write(
    machine: &mut Machine,
    names: &[&str],
    values: &[Cell],
    goals: &[Cell],
    texts: &FxHashMap<Cell, String>,
) -> String {
    let (style, _) = options(machine);
    let (shown, hidden): (Vec<(&str, Cell)>, Vec<_>) =
        names.iter().copied().zip(values.iter().copied()).partition(|(name, _)| !name.starts_with('_'));
    let roots: Vec<Cell> = shown.iter().map(|&(_, value)| value).chain(goals.iter().copied()).collect();
    let whole = machine.compound(names::TUPLE, &roots);
    let machine = &*machine;

    let mut namer = Namer {
        taken: names.iter().copied().collect(),
        is_repeated: machine.repeated_variables(whole).into_iter().collect(),
        ..Namer::default()
    };
    let cycles = IndexSet::<Cell>::from_iter(cycle_points(machine, whole, |_| false, None));
    for &(name, value) in shown.iter().chain(hidden.iter().filter(|(_, value)| value.is_var())) {
        if value.is_var() || cycles.contains(&value) {
            namer.given.entry(value).or_insert_with(|| name.to_owned());
        }
    }
    let unnamed_cycles: Vec<Cell> =
        cycles.into_iter().filter(|cycle| !namer.given.contains_key(cycle)).collect();
    let cycle_names: Vec<String> = unnamed_cycles.iter().map(|&cycle| namer.invent(cycle)).collect();

    let namer = RefCell::new(namer);
    let name_of = |term| texts.get(&term).cloned().or_else(|| namer.borrow_mut().name(term));
    let text = |term, priority| {
        write_whole(machine, term, WriteOptions { priority, names: Some(&name_of), ..style })
    };
    let equations = shown.into_iter().chain(cycle_names.iter().map(String::as_str).zip(unnamed_cycles));
    let mut lines: Vec<String> = equations
        .filter_map(|(name, value)| match name_of(value) {
            Some(alias) if value.is_var() && !texts.contains_key(&value) => {
                (alias != name).then(|| format!("{alias} = {name}"))
            }
            _ => Some(format!("{name} = {}", text(value, VALUE))),
        })
        .collect();
    lines.extend(goals.iter().map(|&goal| {
        let (module, plain) = machine.strip_module(names::USER, goal);
        text(if module == names::USER || machine.database.is_library(module) { plain } else { goal }, GOAL)
    }));
    lines.extend((machine.delays() != Cell::NIL).then(|| "undefined".to_owned()));
    match lines.last_mut() {
        None => return "true".to_owned(),
        // A full stop would join it.
        Some(last) if last.ends_with(is_symbol) => last.push(' '),
        Some(_) => {}
    }
    lines.join(",\n")
}

fn write_whole(machine: &Machine, term: Cell, whole: WriteOptions) -> String {
    let write = |options: &WriteOptions| {
        let mut text = String::new();
        write_term(&mut text, machine, term, &machine.atoms, &machine.operators, options).map(|()| text)
    };
    write(&whole).unwrap_or_else(|_| {
        write(&WriteOptions { budget: ABBREVIATED_SUBTERMS, ..whole }).unwrap_or_default()
            + " /* too long to show whole */"
    })
}

/// Names variables, and the subterms at which cycles close.
#[derive(Default)]
struct Namer<'a> {
    taken: FxHashSet<&'a str>,
    is_repeated: FxHashMap<Cell, bool>,
    given: FxHashMap<Cell, String>,
    invented: usize,
}

impl Namer<'_> {
    fn name(&mut self, term: Cell) -> Option<String> {
        match self.given.get(&term) {
            Some(name) => Some(name.clone()),
            None if !term.is_var() => None,
            None if self.is_repeated.get(&term) == Some(&false) => Some("_".to_owned()),
            None => Some(self.invent(term)),
        }
    }

    fn invent(&mut self, term: Cell) -> String {
        loop {
            let name = format!("_{}", variable_name(self.invented));
            self.invented += 1;
            if !self.taken.contains(name.as_str()) {
                self.given.insert(term, name.clone());
                return name;
            }
        }
    }
}
