//! Laying clauses out as people write them.

use super::access::{Unit, expect_output, put_text};
use super::characters::stream_and_last;
use super::write::Style;
use crate::builtins::predicates::name_pattern;
use crate::compile::{Clause, control_construct};
use crate::database::{Definition, Meaning, PredicateId};
use crate::machine::{Builtin, Machine, Outcome, control, det};
use crate::syntax::{WriteOptions, cycle_points, is_symbol};
use crate::term::{Atom, Cell, Fault, Functor, Terms, names};

pub(super) const LISTING: &[Builtin] = &[
    control!(
        "listing" / 0,
        |machine, []| list(machine, machine.caller(), None, None).map(|_| true),
        "listing: Show all the program's clauses."
    ),
    control!(
        "listing" / 1,
        listing,
        "listing(:What): Show the clauses of Name, Name/Arity, or a list of those."
    ),
    det!(
        "portray_clause" / 1,
        portray_clause,
        "portray_clause(@Clause): Write Clause as it would stand in a file."
    ),
    det!("portray_clause" / 2, portray_clause, "portray_clause(+Stream, @Clause): Write Clause to Stream."),
];

const MOST_LIBRARY_ARGUMENTS: usize = 9;
const INDENT: usize = 4;
/// A term that would pass this column has its arguments on a line each.
const RIGHT_MARGIN: usize = 78;
/// A goal nested beyond this column stays on one line, or the text would grow as the square of the depth.
const DEEPEST_INDENT: usize = 120;

fn listing(machine: &mut Machine, [what]: [Cell; 1]) -> Outcome {
    let (module, what) = machine.strip_module(machine.caller(), what);
    for item in machine.expect_list(what).unwrap_or_else(|_| vec![what]) {
        let (module, item) = machine.strip_module(module, item);
        let (name, arity) = name_pattern(machine, item)?;
        let name = if name.is_var() { None } else { Some(machine.expect_atom(name)?) };
        if !list(machine, module, name, arity)? && name.is_some() {
            return Err(Fault::existence("procedure", item));
        }
    }
    Ok(true)
}

/// Lists the predicates that `module` has, or else can call, with this name and arity. False if there are none.
fn list(machine: &mut Machine, module: Atom, name: Option<Atom>, arity: Option<usize>) -> Outcome {
    let fits = |functor: Functor| {
        name.is_none_or(|name| name == functor.name()) && arity.is_none_or(|arity| arity == functor.arity())
    };
    let entries =
        machine.database.predicates().filter(|(_, entry)| entry.module == module && fits(entry.functor));
    let mut found: Vec<PredicateId> = entries
        .filter_map(|(id, entry)| match entry.definition {
            Definition::Clauses => Some(id),
            Definition::Import(source) if name.is_some() => Some(source),
            _ => None,
        })
        .collect();
    let output = expect_output(machine, None, Unit::Text)?;
    let mut has_builtin = false;
    if let Some(name) = name.filter(|_| found.is_empty()) {
        for functor in (0..=MOST_LIBRARY_ARGUMENTS)
            .map(|arity| Functor::new(name, arity))
            .filter(|&functor| fits(functor))
        {
            match machine.meaning(module, functor) {
                Some(Meaning::Predicate(id)) => found.push(id),
                Some(Meaning::Builtin(index)) => {
                    let line = format!("% Built in: {}\n\n", machine.builtin(index).help);
                    has_builtin = put_text(machine, output, &line)?;
                }
                None => {}
            }
        }
    }
    for &id in &found {
        if machine.database[id].is_dynamic {
            let indicator = machine.indicator(machine.database[id].functor);
            let indicator = Style::quoted(machine).text(machine, indicator)?;
            put_text(machine, output, &format!(":- dynamic {indicator}.\n\n"))?;
        }
        let clauses: Vec<Clause> = machine.database[id].rows.clauses().collect();
        for clause in clauses {
            machine.poll()?;
            let (copy, mut style) = (machine.load_record(&clause.term), Style::quoted(machine));
            let source_names = clause.layout.iter().flat_map(|layout| layout.names());
            style.names =
                source_names.map(|(name, var)| (machine.deref(copy.term(var)), name.into())).collect();
            let text = clause_text(machine, copy.term(clause.term.root()), style)?;
            put_text(machine, output, &text)?;
        }
        put_text(machine, output, "\n")?;
    }
    Ok(has_builtin || !found.is_empty())
}

fn portray_clause<const N: usize>(machine: &mut Machine, arguments: [Cell; N]) -> Outcome {
    let (stream, clause) = stream_and_last(arguments);
    let id = expect_output(machine, stream, Unit::Text)?;
    let text = clause_text(machine, clause, Style::quoted(machine))?;
    put_text(machine, id, &text)
}

fn clause_text(machine: &mut Machine, clause: Cell, mut style: Style) -> Result<String, Fault> {
    style.letter_variables(machine, clause);
    let mut ruler =
        Style::new(WriteOptions { quoted: false, numbervars: false, priority: 999, ..style.options });
    ruler.names = style.names.iter().map(|(&var, name)| (var, format!("$VAR({name})"))).collect();
    style.options.spaced = true;
    let is_cyclic = !cycle_points(machine, clause, |_| false, None).is_empty();
    let mut printer = Printer { machine, style, ruler, text: String::new(), steps: Vec::new() };
    if is_cyclic {
        printer.steps.push(Step::Term(clause, 1200));
    } else {
        printer.clause(clause);
    }
    printer.finish()
}

/// A piece of the layout. An indent is the column at which the piece starts.
#[derive(Clone, Copy)]
enum Step {
    Text(&'static str),
    NewLine(usize),
    /// A term on one line, and the highest priority that it may have.
    Term(Cell, u16),
    Goal(Cell, usize),
    /// What stands between the brackets of a disjunction or an if-then-else.
    Branches(Cell, usize),
    /// An argument of a meta-predicate.
    Argument(Cell, usize),
    /// A term on one line, unless it is too long.
    Data(Cell, usize),
}

struct Printer<'a> {
    machine: &'a mut Machine,
    style: Style,
    /// How a term is written to be measured, so that lines break where SWI-Prolog's do.
    ruler: Style,
    text: String,
    /// What is left to write, last first.
    steps: Vec<Step>,
}

impl Printer<'_> {
    fn then(&mut self, steps: &[Step]) {
        self.steps.extend(steps.iter().rev());
    }

    fn clause(&mut self, clause: Cell) {
        let part = |index| self.machine.arg(clause, index);
        let neck = match self.machine.functor(clause).map(Functor::parts) {
            Some((names::NECK, 2)) if part(1) == names::TRUE.into() => {
                return self.then(&[Step::Term(part(0), 1199)]);
            }
            Some((names::NECK, 1)) => return self.then(&[Step::Text(":- "), Step::Goal(part(0), 3)]),
            Some((names::QUERY, 1)) => return self.then(&[Step::Text("?- "), Step::Goal(part(0), 3)]),
            Some((names::NECK, 2)) => " :-",
            Some((names::GRAMMAR_ARROW, 2)) => " -->",
            Some((names::MATCH_ARROW, 2)) if !self.machine.is_iso() => " =>",
            Some((names::NOT_PROVABLE, 1)) => return self.then(&[Step::Goal(clause, 0)]),
            _ if self.is_control(clause) => return self.then(&[Step::Goal(clause, 0)]),
            _ => return self.then(&[Step::Term(clause, 1200)]),
        };
        self.then(&[
            Step::Term(part(0), 1199),
            Step::Text(neck),
            Step::NewLine(INDENT),
            Step::Goal(part(1), INDENT),
        ]);
    }

    fn finish(mut self) -> Result<String, Fault> {
        while let Some(step) = self.steps.pop() {
            match step {
                Step::Text(text) => self.text.push_str(text),
                Step::NewLine(indent) => self.text.extend(["\n", &" ".repeat(indent.min(DEEPEST_INDENT))]),
                Step::Term(term, priority) => {
                    let text = self.flat(term, priority)?;
                    self.text.push_str(&text);
                }
                Step::Goal(goal, indent) => self.goal(goal, indent)?,
                Step::Branches(goal, indent) => self.branches(goal, indent),
                Step::Argument(term, indent) if self.is_control(term) => self.enclosed(term, indent),
                Step::Argument(term, _) => self.then(&[Step::Term(term, 999)]),
                Step::Data(term, indent) => self.data(term, indent)?,
            }
            if self.text.len() > self.style.options.max_bytes {
                return Err(Fault::memory());
            }
            if self.text.len() > 1 << 16 {
                self.machine.poll()?;
            }
        }
        let ending = if self.text.ends_with(is_symbol) { " .\n" } else { ".\n" };
        Ok(self.text + ending)
    }

    fn flat(&mut self, term: Cell, priority: u16) -> Result<String, Fault> {
        // Below 999, an operator that stands alone is bracketed, as an operand must be.
        self.style.options.priority = if term.is_atomic() && priority < 1200 { 0 } else { priority };
        self.style.text(self.machine, term)
    }

    fn is_control(&self, term: Cell) -> bool {
        self.machine
            .functor(term)
            .is_some_and(|functor| control_construct(functor) && functor.name() != names::BAR)
    }

    /// A goal where a conjunction needs brackets.
    fn enclosed(&mut self, goal: Cell, indent: usize) {
        if self.machine.as_compound::<2>(goal, names::COMMA).is_some() {
            self.then(&[
                Step::Text("( "),
                Step::Goal(goal, indent + 2),
                Step::NewLine(indent),
                Step::Text(")"),
            ]);
        } else {
            self.then(&[Step::Goal(goal, indent)]);
        }
    }

    fn goal(&mut self, goal: Cell, indent: usize) -> Result<(), Fault> {
        if indent > DEEPEST_INDENT {
            self.then(&[Step::Term(goal, 999)]);
        } else if let Some([first, rest]) = self.machine.as_compound(goal, names::COMMA) {
            self.then(&[Step::Text(","), Step::NewLine(indent), Step::Goal(rest, indent)]);
            self.then(&[Step::Goal(first, indent)]);
        } else if self.is_control(goal) {
            self.then(&[
                Step::Text("(   "),
                Step::Branches(goal, indent),
                Step::NewLine(indent),
                Step::Text(")"),
            ]);
        } else if let Some([inside]) = self.machine.as_compound(goal, names::CURLY) {
            self.then(&[
                Step::Text("{ "),
                Step::Goal(inside, indent + 2),
                Step::NewLine(indent),
                Step::Text("}"),
            ]);
        } else if let Some([negated]) = self.machine.as_compound(goal, names::NOT_PROVABLE) {
            self.text.push_str("\\+ ");
            if self.is_control(negated) {
                self.enclosed(negated, indent + 3);
            } else {
                self.then(&[Step::Term(negated, 900)]);
            }
        } else {
            self.call(goal, indent)?;
        }
        Ok(())
    }

    fn branches(&mut self, goal: Cell, indent: usize) {
        let inner = indent + INDENT;
        let split =
            |name, mark| self.machine.as_compound(goal, name).map(|[left, right]| (left, mark, right));
        if let Some((left, mark, right)) = split(names::SEMICOLON, ";   ") {
            let is_nested = self.machine.as_compound::<2>(left, names::SEMICOLON).is_some();
            let first = if is_nested { Step::Goal(left, inner) } else { Step::Branches(left, indent) };
            self.then(&[first, Step::NewLine(indent), Step::Text(mark), Step::Branches(right, indent)]);
        } else if let Some((test, mark, then)) =
            split(names::ARROW, "->  ").or(split(names::SOFT_ARROW, "*-> "))
        {
            self.then(&[
                Step::Goal(test, inner),
                Step::NewLine(indent),
                Step::Text(mark),
                Step::Goal(then, inner),
            ]);
        } else {
            self.then(&[Step::Goal(goal, inner)]);
        }
    }

    /// A plain goal: like data, unless it takes a control construct as a goal.
    fn call(&mut self, goal: Cell, indent: usize) -> Result<(), Fault> {
        let takes_control = self.machine.args(goal).any(|arg| self.is_control(arg))
            && self.machine.functor(goal).is_some_and(|functor| self.is_meta(functor));
        if takes_control { self.spread(goal, indent, Step::Argument) } else { self.data(goal, indent) }
    }

    fn data(&mut self, term: Cell, indent: usize) -> Result<(), Fault> {
        let width = self.ruler.text(self.machine, term)?.chars().count();
        if indent + width > RIGHT_MARGIN && indent <= DEEPEST_INDENT {
            return self.spread(term, indent, Step::Data);
        }
        self.then(&[Step::Term(term, 999)]);
        Ok(())
    }

    /// Gives each element of a list, or each argument between brackets, a line. Any other term stays on one.
    fn spread(&mut self, term: Cell, indent: usize, part: fn(Cell, usize) -> Step) -> Result<(), Fault> {
        let mut parts = Vec::new();
        let (opening, inner) = if self.machine.as_cons(term).is_some() {
            let mut tail = term;
            while let Some([item, rest]) = self.machine.as_compound(tail, Functor::CONS.name()) {
                parts.push(item);
                tail = rest;
            }
            self.then(&[Step::NewLine(indent), Step::Text("]")]);
            if tail != Cell::NIL {
                self.then(&[Step::NewLine(indent), Step::Text("| "), part(tail, indent + 2)]);
            }
            ("[ ".to_owned(), indent + 2)
        } else {
            let flat = self.flat(term, 999)?;
            let name = self.machine.functor(term).map_or(Cell::NIL, |functor| functor.name().into());
            self.style.options.priority = 1200;
            let opening = self.style.text(self.machine, name)? + "(";
            if !term.is_compound() || !flat.starts_with(&opening) {
                self.text.push_str(&flat);
                return Ok(());
            }
            parts.extend(self.machine.args(term));
            self.steps.push(Step::Text(")"));
            let inner = indent + opening.chars().count();
            (opening, inner)
        };
        self.text.push_str(&opening);
        for (index, &item) in parts.iter().enumerate().rev() {
            self.steps.push(part(item, inner));
            self.steps.extend([Step::NewLine(inner), Step::Text(",")].into_iter().filter(|_| index > 0));
        }
        Ok(())
    }

    fn is_meta(&self, functor: Functor) -> bool {
        match self.machine.database.meaning(names::USER, functor) {
            Some(Meaning::Predicate(id)) => self.machine.database[id].meta_arguments.is_some(),
            Some(Meaning::Builtin(index)) => !self.machine.builtin(index).in_place,
            None => functor.name() == names::CALL,
        }
    }
}
