//! A clause as it was written, and what makes a term fit to be one.

use std::sync::Arc;

use crate::syntax::Layout;
use crate::term::{Atom, Fault, Functor, Part, Record, RecordBuilder, Stored, Terms, names};

/// Where a clause starts. The file's name is a pinned atom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: Atom,
    pub line: u32,
}

/// A fact or a rule, cheap to clone.
#[derive(Clone)]
pub struct Clause {
    /// `Head` or `Head :- Body`, with no module on the head.
    pub term: Record,
    pub place: Option<Place>,
    /// Source text, spans and variable names, by addresses in `term`.
    pub layout: Option<Arc<Layout>>,
    /// That of its row, or 0 if it has never had one.
    pub identity: u64,
}

/// Whether a goal with this functor passes its cuts on to its arguments, which are goals.
pub fn control_construct(functor: Functor) -> bool {
    matches!(
        functor.parts(),
        (names::COMMA | names::SEMICOLON | names::BAR | names::ARROW | names::SOFT_ARROW, 2)
    )
}

/// The positions of the arguments that a goal with this functor evaluates as arithmetic.
#[inline]
pub fn evaluated_arguments(functor: Functor) -> std::ops::Range<usize> {
    match functor.parts() {
        (names::IS, 2) => 1..2,
        (names::LESS | names::GREATER | names::LESS_OR_EQUAL | names::GREATER_OR_EQUAL, 2) => 0..2,
        (names::EQUAL | names::NOT_EQUAL, 2) => 0..2,
        _ => 0..0,
    }
}

impl Clause {
    /// For a term that is known to be fit.
    pub fn plain(term: Record) -> Clause {
        Clause { term, place: None, layout: None, identity: 0 }
    }

    /// Checks a term for a clause of `module`: its head and goals must be callable. Returns the module
    /// that it belongs in, and the clause. Addresses in the term stay as they were.
    pub fn new(module: Atom, term: Record) -> Result<(Atom, Clause), Fault> {
        let (body_module, whole) = term.strip_module(module, term.root());
        let rule = term.as_compound(whole, names::NECK);
        let [written_head, body] = rule.unwrap_or([whole, names::TRUE.into()]);
        let (module, head) = term.strip_module(body_module, written_head);
        match term.functor(head) {
            None => return Err(Fault::expected("callable", Part::Stored(term, head))),
            Some(functor) if functor.arity() > super::MAX_PREDICATE_ARITY => {
                return Err(Fault::representation("max_procedure_arity"));
            }
            Some(_) => {}
        }
        let variable_goals = if rule.is_some() { check_body(&term, whole)? } else { Vec::new() };
        if whole == term.root() && head == written_head && variable_goals.is_empty() {
            return Ok((module, Clause::plain(term)));
        }
        let mut builder = RecordBuilder { cells: term.cells().to_vec() };
        wrap_variable_goals(&mut builder, &variable_goals);
        if rule.is_some() && head != written_head {
            let (head_slot, body_slot) = (term.arg_address(whole, 0), term.arg_address(whole, 1));
            builder.set(head_slot, head);
            if module != body_module && body != names::TRUE.into() {
                let qualified = builder.compound(names::COLON, &[body_module.into(), builder.arg(whole, 1)]);
                builder.set(body_slot, qualified);
            }
        }
        Ok((module, Clause::plain(builder.finish(whole))))
    }

    /// The head, and the body: `true` for a fact.
    #[inline]
    pub fn parts(&self) -> [Stored; 2] {
        let root = self.term.root();
        self.term.as_compound(root, names::NECK).unwrap_or([root, names::TRUE.into()])
    }

    pub fn functor(&self) -> Functor {
        self.term.functor(self.parts()[0]).unwrap_or(Functor::new(names::NIL, 0))
    }
}

/// The addresses of the cells where a rule has a variable for a goal.
fn check_body(term: &Record, rule: Stored) -> Result<Vec<usize>, Fault> {
    let mut variable_goals = Vec::new();
    let mut waiting = smallvec::SmallVec::<[usize; 8]>::from_slice(&[term.arg_address(rule, 1)]);
    // More steps than this mean a cycle, or sharing that the compiler would unfold without end.
    let mut steps_left = 16 * term.cells().len() + 1024;
    while let Some(slot) = waiting.pop() {
        steps_left = steps_left.checked_sub(1).ok_or_else(|| Fault::representation("acyclic_term"))?;
        let goal = term.deref(term.fetch(slot));
        match term.functor(goal) {
            None if goal.is_var() => variable_goals.push(slot),
            None => return Err(Fault::type_error("callable", Part::Stored(term.clone(), term.arg(rule, 1)))),
            Some(functor) if control_construct(functor) => {
                waiting.extend([1, 0].map(|index| term.arg_address(goal, index)));
            }
            Some(_) => {}
        }
    }
    Ok(variable_goals)
}

/// Turns each goal `Var` into `call(Var)`.
fn wrap_variable_goals(builder: &mut RecordBuilder, slots: &[usize]) {
    // A variable may live in the very cell that is to hold `call(Var)`, so each gets a new home first.
    let mut homes = rustc_hash::FxHashMap::<Stored, Stored>::default();
    for &slot in slots {
        let var = builder.fetch(slot);
        if var.is_var() && var.address() == slot {
            homes.entry(var).or_insert_with(|| builder.var());
        }
    }
    Stored::for_each_in(&mut builder.cells, |cell| *cell = homes.get(cell).copied().unwrap_or(*cell));
    for &slot in slots {
        let goal = builder.deref(builder.fetch(slot));
        if goal.is_var() {
            let call = builder.compound(names::CALL, &[goal]);
            builder.set(slot, call);
        }
    }
}
