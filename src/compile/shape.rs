//! The shape of a goal that is made at run time: a clause with holes where its data were.
//!
//! Goals of one shape share one compiled clause, which takes what is in the holes as its arguments.
//! These functions recurse, over no more than `MAX_PARTS` subterms.

use super::{Clause, control_construct, evaluated_arguments};
use crate::term::{Atom, Cell, Functor, Key, OnHeap, RecordBuilder, Stored, Tag, Terms, names};

const MAX_PARTS: usize = 200;
const HOLE: Key = Key::small(-1);

#[derive(Default)]
pub struct Shape {
    /// The module, then in prefix order a tuple of parameters and the body. A part is a functor, an atom,
    /// a hole, or the number of a variable.
    pub key: Vec<Key>,
    pub holes: Vec<Cell>,
    /// The variables that are new in each call of a lambda, and those that are not.
    renamed: Vec<Cell>,
    shared: Vec<Cell>,
}

impl Shape {
    /// Reads the argument of `call/1`. `None` if it is too large, or is not callable.
    #[inline]
    pub fn read_body(&mut self, terms: &impl Terms<Home = OnHeap>, module: Atom, body: Cell) -> Option<()> {
        self.start(module, 0);
        self.goal::<false>(terms, body)
    }

    /// Reads `Parameters>>Body` or `Shared/Parameters>>Body`, if it has `arity` parameters.
    pub fn read_lambda(
        &mut self,
        terms: &impl Terms<Home = OnHeap>,
        module: Atom,
        lambda: Cell,
        arity: usize,
    ) -> Option<()> {
        let [head, body] = terms.as_compound(lambda, names::LAMBDA)?;
        let [shared, mut parameters] = terms.as_compound(head, names::SLASH).unwrap_or([Cell::NIL, head]);
        self.start(module, Some(arity).filter(|&arity| arity < MAX_PARTS)?);
        self.renamed.clear();
        self.shared.clear();
        if shared.has_address() {
            self.shared = terms.variables(shared);
        }
        for _ in 0..arity {
            let [parameter, rest] = terms.as_cons(parameters)?;
            self.data::<true>(terms, parameter)?;
            parameters = rest;
        }
        (parameters == Cell::NIL).then(|| self.goal::<true>(terms, body))?
    }

    #[inline(always)]
    fn start(&mut self, module: Atom, arity: usize) {
        self.key.clear();
        self.holes.clear();
        self.key.extend([module.into(), Functor::new(names::TUPLE, arity).header()]);
    }

    #[inline(always)]
    fn open(&mut self, functor: Functor) -> Option<()> {
        (self.key.len() + functor.arity() < MAX_PARTS).then(|| self.key.push(functor.header()))
    }

    fn goal<const RENAMES: bool>(&mut self, terms: &impl Terms<Home = OnHeap>, goal: Cell) -> Option<()> {
        let Some(functor) = terms.functor(goal) else {
            goal.is_var().then(|| self.open(Functor::new(names::CALL, 1)))??;
            return self.data::<RENAMES>(terms, goal);
        };
        if functor.arity() == 0 {
            self.key.push(functor.name().into());
            return Some(());
        }
        self.open(functor)?;
        let mut args = terms.args(goal);
        match functor.parts() {
            _ if control_construct(functor) => args.try_for_each(|part| self.goal::<RENAMES>(terms, part)),
            (names::COLON, 2) if terms.arg(goal, 0).as_atom().is_some() => {
                self.key.push(args.next()?.as_constant()?);
                self.goal::<RENAMES>(terms, args.next()?)
            }
            _ => {
                let evaluated = evaluated_arguments(functor);
                args.enumerate().try_for_each(|(index, arg)| match evaluated.contains(&index) {
                    true => self.expression::<RENAMES>(terms, arg),
                    false => self.data::<RENAMES>(terms, arg),
                })
            }
        }
    }

    #[inline(always)]
    fn expression<const RENAMES: bool>(
        &mut self,
        terms: &impl Terms<Home = OnHeap>,
        term: Cell,
    ) -> Option<()> {
        if term.is(Tag::Struct) {
            self.operation::<RENAMES>(terms, term)
        } else {
            self.data::<RENAMES>(terms, term)
        }
    }

    fn operation<const RENAMES: bool>(
        &mut self,
        terms: &impl Terms<Home = OnHeap>,
        term: Cell,
    ) -> Option<()> {
        self.open(terms.functor(term)?)?;
        terms.args(term).try_for_each(|operand| self.expression::<RENAMES>(terms, operand))
    }

    #[inline(always)]
    fn data<const RENAMES: bool>(&mut self, terms: &impl Terms<Home = OnHeap>, term: Cell) -> Option<()> {
        if RENAMES && term.is_var() && !self.shared.contains(&term) {
            let known = self.renamed.iter().position(|&var| var == term);
            self.key.push(Key::count(known.unwrap_or(self.renamed.len())));
            self.renamed.extend(known.is_none().then_some(term));
        } else if RENAMES && term.is_compound() && !terms.is_ground(term) {
            return self.structure(terms, term);
        } else {
            self.key.push(HOLE);
            self.holes.push(term);
        }
        Some(())
    }

    fn structure(&mut self, terms: &impl Terms<Home = OnHeap>, term: Cell) -> Option<()> {
        self.open(terms.functor(term)?)?;
        terms.args(term).try_for_each(|arg| self.data::<true>(terms, arg))
    }

    /// The clause for what has been read: its arguments are the holes, then any parameters.
    pub fn clause(&self, name: Atom) -> Clause {
        let mut builder = RecordBuilder::default();
        let holes: Vec<Stored> = self.holes.iter().map(|_| builder.var()).collect();
        let mut rebuilding =
            Rebuilding { builder, parts: &self.key[1..], holes: &holes, renamed: Vec::new() };
        let (parameters, body) = (rebuilding.term(), rebuilding.term());
        let mut builder = rebuilding.builder;
        let args: Vec<Stored> = holes.iter().copied().chain(builder.args(parameters)).collect();
        let head = builder.compound(name, &args);
        let rule = builder.compound(names::NECK, &[head, body]);
        Clause::plain(builder.finish(rule))
    }
}

/// What is left of a key and of its holes, as it is made into terms again.
struct Rebuilding<'a> {
    builder: RecordBuilder,
    parts: &'a [Key],
    holes: &'a [Stored],
    renamed: Vec<Stored>,
}

impl Rebuilding<'_> {
    fn term(&mut self) -> Stored {
        fn take<T: Copy>(items: &mut &[T]) -> T {
            *items.split_off_first().expect("a key is whole")
        }
        match take(&mut self.parts) {
            HOLE => take(&mut self.holes),
            part if part.is(Tag::Header) => {
                let (name, arity) = part.as_functor().parts();
                let args: Vec<Stored> = (0..arity).map(|_| self.term()).collect();
                self.builder.compound(name, &args)
            }
            part if part.is(Tag::Int) => {
                if part == Key::count(self.renamed.len()) {
                    self.renamed.push(self.builder.var());
                }
                self.renamed[part.int_value() as usize]
            }
            atom => Stored::from_bits(atom.bits()),
        }
    }
}
