//! One name for each variable, for as long as it lives.
//!
//! The names are a list on the heap, which backtracking shortens and the collector keeps up to date. A table
//! by address mirrors it. Cells keep their order, so if the list's newest link has not moved then no named
//! variable has; if it has, the table is made again. Its addresses are only compared, never followed.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::Slot;
use super::frame::leading_variables;
use crate::compile::Clause;
use crate::machine::{Machine, State};
use crate::syntax::{WriteOptions, variable_name, write_term};
use crate::term::{Atom, Cell, Of, Stored, Terms, names};

/// How deep, or how far along a list, a goal and a variable's value are shown.
const GOAL_DEPTH: usize = 20;
const VALUE_DEPTH: usize = 11;
/// A bushy term is cut short after this many subterms for each of those levels.
const SUBTERMS_PER_LEVEL: usize = 4;

struct Entry {
    /// The address of its link, which is a tuple of the variable, the older link, the base and the serial.
    link: usize,
    variable: usize,
    /// The name in the source, or `[]` for a variable that has none.
    base: Atom,
    /// How many older variables have the same base.
    namesakes: usize,
    /// The same for the variable whose name it bears.
    shown: usize,
    serial: usize,
}

#[derive(Default)]
pub(super) struct Names {
    entries: Vec<Entry>,
    by_address: FxHashMap<usize, usize>,
    base_counts: FxHashMap<Atom, usize>,
    serial: usize,
}

impl State for Names {
    fn is_per_query() -> bool {
        true
    }

    fn fork(&self) -> Names {
        Names::default()
    }

    fn bytes(&self) -> usize {
        2 * self.entries.len() * size_of::<Entry>()
    }

    fn end_query(&mut self) {
        *self = Names::default();
    }
}

impl Names {
    /// Lends out the table, once it agrees with the heap.
    pub fn with<T>(machine: &mut Machine, work: impl FnOnce(&mut Machine, &mut Names) -> T) -> T {
        machine.with_state(|machine, names: &mut Names| {
            let newest = Slot::Names.get(machine);
            let serial = if newest == Cell::NIL { 0 } else { machine.arg(newest, 3).int_value() as usize };
            while let Some(entry) = names.entries.pop_if(|entry| entry.serial > serial) {
                names.by_address.remove(&entry.variable);
                names.base_counts.insert(entry.base, entry.namesakes);
            }
            if names.entries.last().is_some_and(|entry| entry.link != newest.address()) {
                names.mirror_anew(machine, newest);
            }
            work(machine, names)
        })
    }

    fn mirror_anew(&mut self, machine: &Machine, mut link: Cell) {
        self.by_address.clear();
        for (index, entry) in self.entries.iter_mut().enumerate().rev() {
            (entry.link, entry.variable) = (link.address(), machine.stored_arg(link, 0).address());
            self.by_address.insert(entry.variable, index);
            link = machine.arg(link, 1);
        }
    }

    fn entry(&self, var: Cell) -> Option<&Entry> {
        self.by_address.get(&var.address()).map(|&index| &self.entries[index])
    }

    /// Names a variable after `base`, unless it has a name.
    pub fn add(&mut self, machine: &mut Machine, var: Cell, base: Atom) {
        if self.entry(var).is_some() {
            return;
        }
        self.serial += 1;
        let fields = [var, Slot::Names.get(machine), base.into(), Cell::count(self.serial)];
        let link = machine.compound(names::TUPLE, &fields);
        Slot::Names.set(machine, link);
        let count = self.base_counts.entry(base).or_default();
        let namesakes = std::mem::replace(count, *count + 1);
        self.by_address.insert(var.address(), self.entries.len());
        self.entries.push(Entry {
            link: link.address(),
            variable: var.address(),
            base,
            namesakes,
            shown: namesakes,
            serial: self.serial,
        });
    }

    /// A variable moves when it gains attributes: this gives the new one the old one's name.
    pub fn hand_on(&mut self, machine: &mut Machine, old: Cell, new: Cell) {
        if let Some(&Entry { base, shown, .. }) = self.entry(old).filter(|_| self.entry(new).is_none()) {
            self.add(machine, new, base);
            self.entries.last_mut().into_iter().for_each(|entry| entry.shown = shown);
        }
    }

    /// When a variable got its name. It is still there after backtracking if that is not after [`Names::now`].
    pub fn serial(&self, var: Cell) -> usize {
        self.entry(var).map_or(usize::MAX, |entry| entry.serial)
    }

    pub fn now(&self) -> usize {
        self.entries.last().map_or(0, |entry| entry.serial)
    }

    fn spell(machine: &Machine, base: Atom, namesakes: usize) -> String {
        match (base, namesakes) {
            (names::NIL, _) => format!("_{}", variable_name(namesakes)),
            (_, 0) => machine.atoms.name(base).to_owned(),
            _ => format!("{}_{}", machine.atoms.name(base), namesakes + 1),
        }
    }

    /// The name of a variable, even if it is bound by now.
    pub fn name(&mut self, machine: &mut Machine, var: Cell) -> String {
        self.add(machine, var, names::NIL);
        self.entry(var).map(|entry| Names::spell(machine, entry.base, entry.shown)).unwrap_or_default()
    }

    pub fn goal(&mut self, machine: &mut Machine, goal: Cell) -> String {
        self.show(machine, goal, GOAL_DEPTH, 999)
    }

    /// A term as the right side of an equation.
    pub fn value(&mut self, machine: &mut Machine, term: Cell) -> String {
        self.show(machine, term, VALUE_DEPTH, if machine.deref(term).is_compound() { 699 } else { 999 })
    }

    fn show(&mut self, machine: &mut Machine, term: Cell, depth: usize, priority: u16) -> String {
        let (unnamed, first) =
            (RefCell::new(Vec::new()), self.base_counts.get(&names::NIL).copied().unwrap_or(0));
        let text = write(machine, machine, term, depth, priority, |var| match self.entry(var) {
            Some(entry) => Names::spell(machine, entry.base, entry.shown),
            None => {
                let mut unnamed = unnamed.borrow_mut();
                let index = unnamed.iter().position(|&other| other == var).unwrap_or(unnamed.len());
                if index == unnamed.len() {
                    unnamed.push(var);
                }
                Names::spell(machine, names::NIL, first + index)
            }
        });
        unnamed.into_inner().into_iter().for_each(|var| self.add(machine, var, names::NIL));
        text
    }
}

/// A term of a clause, in that clause's own names. An asserted clause has none, so it gets letters.
pub(super) fn as_written(machine: &Machine, clause: &Clause, term: Stored) -> String {
    write(machine, &clause.term, term, GOAL_DEPTH, 999, |var| {
        let name = match &clause.layout {
            Some(layout) => layout.names().find(|&(_, cell)| cell == var).map(|(name, _)| name.to_owned()),
            None => leading_variables(&clause.term, clause.term.root())
                .iter()
                .position(|&cell| cell == var)
                .map(variable_name),
        };
        name.unwrap_or_else(|| "_".to_owned())
    })
}

/// An atom, quoted if it needs to be.
pub(super) fn atom(machine: &Machine, name: Atom) -> String {
    write(machine, machine, name.into(), 1, 0, |_| String::new())
}

fn write<T: Terms>(
    machine: &Machine,
    terms: &T,
    term: Of<T>,
    max_depth: usize,
    mut priority: u16,
    name: impl Fn(Of<T>) -> String,
) -> String {
    let (mut text, names) = (String::new(), |term: Of<T>| term.is_var().then(|| name(term)));
    let syntax = machine.syntax_in(names::USER);
    let append = |text: &mut String, term: Of<T>, priority: u16| {
        let options = WriteOptions {
            spaced: true,
            max_depth,
            budget: max_depth * SUBTERMS_PER_LEVEL,
            priority,
            names: Some(&names),
            ..WriteOptions::quoted(syntax)
        };
        // The budget keeps the text far below the writer's limit.
        let _ = write_term(text, terms, term, &machine.atoms, &machine.operators, &options);
    };
    // Comparisons and negations are spaced, as people write them.
    let mut goal = terms.deref(term);
    if let Some([negated]) = terms.as_compound(goal, names::NOT_PROVABLE).filter(|_| priority >= 900) {
        (goal, priority) = (negated, 900);
        text.push_str("\\+ ");
    }
    let infix =
        terms.functor(goal).filter(|functor| functor.arity() == 2 && priority >= 700).filter(|functor| {
            machine.operators.lookup(syntax, functor.name())[1]
                .is_some_and(|operator| operator.priority == 700)
        });
    match infix {
        Some(functor) => {
            append(&mut text, terms.arg(goal, 0), 699);
            text.extend([" ", machine.atoms.name(functor.name()), " "]);
            append(&mut text, terms.arg(goal, 1), 699);
        }
        None => append(&mut text, goal, priority),
    }
    text
}
