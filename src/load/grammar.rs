//! Grammar rules: their translation into clauses, and `phrase/2,3`.
//!
//! The same code translates in a record, for the loader, and on the heap.

use crate::machine::{Builtin, Machine, Outcome, control, det};
use crate::syntax::Layout;
use crate::term::{
    Atom, AtomTable, Cell, Fault, Functor, InRecord, ListEnd, Of, Part, Record, RecordBuilder, Stored,
    Tagged, Terms, names,
};

pub const GRAMMAR: &[Builtin] = &[
    control!(
        "phrase" / 2,
        |machine, [body, list]| phrase(machine, [body, list, Cell::NIL]),
        "phrase(:Body, ?List): The grammar rule body Body describes all of List."
    ),
    control!("phrase" / 3, phrase, "phrase(:Body, ?List, ?Rest): Body describes List up to its tail Rest."),
    control!(
        "call_dcg" / 3,
        call_dcg,
        "call_dcg(:Body, ?Before, ?After): Like phrase/3, for states that need not be lists."
    ),
    det!(
        "dcg_translate_rule" / 2,
        dcg_translate_rule,
        "dcg_translate_rule(+Rule, -Clause): Clause is what the grammar rule Rule stands for."
    ),
];

/// The memory that translating one goal may take. It bounds the work on a cyclic body.
pub(super) const BYTES_PER_GOAL: usize = 512;

/// A place where terms can be made as well as read.
pub(super) trait Workspace: Terms {
    fn new_var(&mut self) -> Of<Self>;
    fn new_compound(&mut self, name: Atom, args: &[Of<Self>]) -> Of<Self>;
    /// A term, for an error to name.
    fn culprit(&self, term: Of<Self>) -> Part;
    fn atoms(&mut self) -> &mut AtomTable;

    /// Notes that the term at `address` stands for the one that was written at `origin`.
    fn inherit(&mut self, _address: usize, _origin: usize) {}
}

impl Workspace for Machine {
    fn new_var(&mut self) -> Cell {
        self.var()
    }

    fn new_compound(&mut self, name: Atom, args: &[Cell]) -> Cell {
        self.compound(name, args)
    }

    fn culprit(&self, term: Cell) -> Part {
        term.into()
    }

    fn atoms(&mut self) -> &mut AtomTable {
        &mut self.atoms
    }
}

/// A record that is being rewritten. What it held stays where it was.
pub(super) struct Draft<'a> {
    pub builder: RecordBuilder,
    pub machine: &'a mut Machine,
    pub layout: Option<&'a mut Layout>,
}

#[allow(unsafe_code)]
impl Terms for Draft<'_> {
    type Home = InRecord;

    unsafe fn cell_at(&self, address: usize) -> Stored {
        self.builder.fetch(address)
    }
}

impl Workspace for Draft<'_> {
    fn new_var(&mut self) -> Stored {
        self.builder.var()
    }

    fn new_compound(&mut self, name: Atom, args: &[Stored]) -> Stored {
        self.builder.compound(name, args)
    }

    fn culprit(&self, term: Stored) -> Part {
        Part::Stored(Record::new(&self.builder.cells), term)
    }

    fn atoms(&mut self) -> &mut AtomTable {
        &mut self.machine.atoms
    }

    fn inherit(&mut self, address: usize, origin: usize) {
        self.layout.iter_mut().for_each(|layout| layout.inherit_span(address, origin));
    }
}

/// A term, and the address of what was written for it.
#[derive(Clone, Copy)]
pub(super) struct Piece<H> {
    pub term: Tagged<H>,
    pub origin: usize,
}

pub(super) fn argument<W: Terms>(space: &W, term: Of<W>, index: usize) -> Piece<W::Home> {
    Piece { term: space.arg(term, index), origin: space.arg_address(term, index) }
}

/// The compound term of `pieces`, which stands for what was written at `origin`.
pub(super) fn join<W: Workspace>(
    space: &mut W,
    name: Atom,
    pieces: &[Piece<W::Home>],
    origin: usize,
) -> Piece<W::Home> {
    let term = space.new_compound(name, &pieces.iter().map(|piece| piece.term).collect::<Vec<_>>());
    for (index, piece) in pieces.iter().enumerate() {
        space.inherit(space.arg_address(term, index), piece.origin);
    }
    Piece { term, origin }
}

fn equation<W: Workspace>(space: &mut W, left: Of<W>, right: Of<W>, origin: usize) -> Piece<W::Home> {
    Piece { term: space.new_compound(names::UNIFY, &[left, right]), origin }
}

/// A non-terminal with its two states added.
fn extended<W: Workspace>(
    space: &mut W,
    Piece { term, origin }: Piece<W::Home>,
    states: [Of<W>; 2],
) -> Result<Piece<W::Home>, Fault> {
    let functor = space.functor(term).ok_or_else(|| Fault::expected("callable", space.culprit(term)))?;
    let own = (0..functor.arity()).map(|index| argument(space, term, index));
    let pieces: Vec<Piece<W::Home>> = own.chain(states.map(|term| Piece { term, origin })).collect();
    Ok(join(space, functor.name(), &pieces, origin))
}

/// The list of the terminals of `term` followed by `rest`; `None` if it is neither a list nor a string.
fn terminals<W: Workspace>(space: &mut W, term: Of<W>, rest: Of<W>) -> Result<Option<Of<W>>, Fault> {
    let mut items = Vec::new();
    if let Some(text) = term.as_string() {
        items.extend(space.atoms().name(text).chars().map(Tagged::code));
    } else if term == Tagged::NIL || space.as_cons(term).is_some() {
        match space.walk_list(term, |item| items.push(item)) {
            ListEnd::Nil => {}
            ListEnd::Open(_) => return Err(Fault::instantiation()),
            ListEnd::Improper => return Err(Fault::type_error("list", space.culprit(term))),
        }
    } else {
        return Ok(None);
    }
    Ok(Some(items.into_iter().rfold(rest, |rest, item| space.new_compound(names::CONS, &[item, rest]))))
}

enum Task<H> {
    Translate(Piece<H>, [Tagged<H>; 2]),
    Keep(Piece<H>),
    /// Makes a term of the latest results.
    Join(Atom, usize, usize),
}

fn translate_body<W: Workspace>(
    space: &mut W,
    body: Piece<W::Home>,
    states: [Of<W>; 2],
    memory: usize,
) -> Result<Piece<W::Home>, Fault> {
    let (mut tasks, mut results) = (vec![Task::Translate(body, states)], Vec::new());
    let mut goals_left = memory / BYTES_PER_GOAL;
    while let Some(task) = tasks.pop() {
        match task {
            Task::Keep(piece) => results.push(piece),
            Task::Join(name, arity, origin) => {
                let pieces = results.split_off(results.len() - arity);
                results.push(join(space, name, &pieces, origin));
            }
            Task::Translate(piece, states) => {
                goals_left = goals_left.checked_sub(1).ok_or_else(Fault::memory)?;
                plan(space, piece, states, &mut tasks)?;
            }
        }
    }
    Ok(results[0])
}

/// Adds the tasks that translate one part of a body, the last first.
fn plan<W: Workspace>(
    space: &mut W,
    piece: Piece<W::Home>,
    states: [Of<W>; 2],
    tasks: &mut Vec<Task<W::Home>>,
) -> Result<(), Fault> {
    use Task::{Join, Keep, Translate};
    let (Piece { term, origin }, [before, after]) = (piece, states);
    if term.is_var() {
        let phrase = space.atoms().intern("phrase");
        tasks.push(Keep(Piece { term: space.new_compound(phrase, &[term, before, after]), origin }));
        return Ok(());
    }
    if let Some(list) = terminals(space, term, after)? {
        tasks.push(Keep(equation(space, before, list, origin)));
        return Ok(());
    }
    let part = |space: &_, index| argument(space, term, index);
    let then_unmoved =
        |space: &mut _| [Join(names::COMMA, 2, origin), Keep(equation(space, after, before, origin))];
    match space.functor(term).map(Functor::parts) {
        Some((name @ (names::COMMA | names::ARROW | names::SOFT_ARROW), 2)) => {
            let between = space.new_var();
            tasks.extend([
                Join(name, 2, origin),
                Translate(part(space, 1), [between, after]),
                Translate(part(space, 0), [before, between]),
            ]);
        }
        Some((names::SEMICOLON | names::BAR, 2)) => tasks.extend([
            Join(names::SEMICOLON, 2, origin),
            Translate(part(space, 1), states),
            Translate(part(space, 0), states),
        ]),
        Some((names::NOT_PROVABLE, 1)) => {
            tasks.extend(then_unmoved(space));
            tasks.extend([
                Join(names::NOT_PROVABLE, 1, origin),
                Translate(part(space, 0), [before, space.new_var()]),
            ]);
        }
        Some((names::CURLY, 1)) => {
            tasks.extend(then_unmoved(space).into_iter().chain([Keep(part(space, 0))]))
        }
        Some((names::CUT, 0)) => tasks.extend(then_unmoved(space).into_iter().chain([Keep(piece)])),
        Some((names::CURLY, 0)) => tasks.push(Keep(equation(space, before, after, origin))),
        Some((names::COLON, 2)) => {
            tasks.extend([
                Join(names::COLON, 2, origin),
                Translate(part(space, 1), states),
                Keep(part(space, 0)),
            ]);
        }
        _ => tasks.push(Keep(extended(space, piece, states)?)),
    }
    Ok(())
}

fn translate_head<W: Workspace>(
    space: &mut W,
    head: Piece<W::Home>,
    states: [Of<W>; 2],
) -> Result<Piece<W::Home>, Fault> {
    let (module, term) = space.strip_module(names::NIL, head.term);
    if term == Tagged::NIL || space.as_cons(term).is_some() {
        return Err(Fault::permission("define", "dcg_nonterminal", space.culprit(term)));
    }
    let mut head = extended(space, Piece { term, ..head }, states)?;
    if module != names::NIL {
        head.term = space.new_compound(names::COLON, &[module.into(), head.term]);
    }
    Ok(head)
}

/// The clause for `rule`, a term of `-->`. With `for_indexing`, leading terminals move into the head.
pub(super) fn translate_rule<W: Workspace>(
    space: &mut W,
    rule: Of<W>,
    for_indexing: bool,
    memory: usize,
) -> Result<Of<W>, Fault> {
    let (mut head, mut body) = (argument(space, rule, 0), argument(space, rule, 1));
    let [mut before, after, between] = [(); 3].map(|()| space.new_var());
    let goals = if space.as_compound::<2>(head.term, names::COMMA).is_some() {
        let pushback = argument(space, head.term, 1);
        head = argument(space, head.term, 0);
        if !pushback.term.is_var()
            && pushback.term.as_string().is_none()
            && space.functor(pushback.term).is_none()
        {
            return Err(Fault::type_error("list", space.culprit(pushback.term)));
        }
        let goals = [
            translate_body(space, body, [before, between], memory)?,
            translate_body(space, pushback, [after, between], memory)?,
        ];
        join(space, names::COMMA, &goals, body.origin)
    } else if for_indexing && let Some(list) = terminals(space, body.term, after)? {
        return Ok(translate_head(space, head, [list, after])?.term);
    } else {
        let mut start = before;
        if for_indexing
            && let Some([first, _]) = space.as_compound(body.term, names::COMMA)
            && let Some(list) = terminals(space, first, between)?
        {
            (before, start, body) = (list, between, argument(space, body.term, 1));
        }
        translate_body(space, body, [start, after], memory)?
    };
    let head = translate_head(space, head, [before, after])?;
    Ok(join(space, names::NECK, &[head, goals], 0).term)
}

fn dcg_translate_rule(machine: &mut Machine, [rule, clause]: [Cell; 2]) -> Outcome {
    if machine.as_compound::<2>(rule, names::GRAMMAR_ARROW).is_none() {
        return if rule.is_var() { Err(Fault::instantiation()) } else { Ok(false) };
    }
    let translated = translate_rule(machine, rule, false, machine.budget().memory)?;
    machine.unify(clause, translated)
}

fn phrase(machine: &mut Machine, [body, list, rest]: [Cell; 3]) -> Outcome {
    let is_no_list = |term: &Cell| !term.is_var() && *term != Cell::NIL && machine.as_cons(*term).is_none();
    match [list, rest].into_iter().find(is_no_list) {
        Some(culprit) if !body.is_var() && (culprit.as_string().is_some() || !takes_any_state(machine)) => {
            Err(Fault::type_error("list", culprit))
        }
        _ => call_dcg(machine, [body, list, rest]),
    }
}

/// SWI-Prolog drops its check for lists once `library(apply_macros)` is loaded, as its `library(clpfd)` has it.
fn takes_any_state(machine: &Machine) -> bool {
    let is_loaded = |name| machine.atoms.find(name).is_some_and(|module| machine.database.is_library(module));
    !machine.is_iso() && ["apply_macros", "clpfd"].into_iter().any(is_loaded)
}

fn call_dcg(machine: &mut Machine, [body, before, after]: [Cell; 3]) -> Outcome {
    let (module, term) = machine.strip_module(machine.caller(), body);
    if term.is_var() {
        return Err(Fault::instantiation());
    }
    let goal = translate_body(machine, Piece { term, origin: 0 }, [before, after], machine.budget().memory)?;
    machine.then_call(module, goal.term)
}
