//! Evaluating a term, on explicit stacks.
//!
//! Once a subterm has been met twice, every subterm's value is remembered. That keeps a shared term
//! from being unfolded, and shows up a cycle as a subterm that is met while it still has no value.

use rustc_hash::FxHashMap;

use super::{Evaluator, Function, Plain, Value};
use crate::term::{AtomTable, Cell, Fault, Functor, Number, OnHeap, Revisits, Tag, Terms, View};

/// Stacks that have grown past this many items are given back.
const KEPT_CAPACITY: usize = 1024;
const BRIEF_DEPTH: u8 = 6;

#[derive(Default)]
pub(super) struct Stacks {
    calls: Vec<Call>,
    values: Vec<Number>,
}

/// A compound term whose arguments are being evaluated.
struct Call {
    term: Cell,
    function: Function,
    arity: u8,
    evaluated: u8,
}

fn bytes(number: &Number) -> usize {
    if let Number::Big(_) | Number::Ratio(_) = number { number.bits() / 8 } else { 0 }
}

impl Evaluator {
    pub fn evaluate(
        &mut self,
        terms: &impl Terms<Home = OnHeap>,
        atoms: &AtomTable,
        expression: Cell,
    ) -> Result<Number, Fault> {
        if let Some(number) = self.briefly(terms, atoms, terms.deref(expression), BRIEF_DEPTH) {
            return Ok(number.into());
        }
        if let Some(number) = terms.as_number(expression) {
            return Ok(number);
        }
        let mut stacks = std::mem::take(&mut self.stacks);
        let value = self.walk(&mut stacks, terms, atoms, terms.deref(expression));
        if stacks.calls.capacity() <= KEPT_CAPACITY {
            stacks.calls.clear();
            stacks.values.clear();
            self.stacks = stacks;
        }
        value
    }

    /// The value of a shallow expression that [`Plain`] numbers are enough for. It has no side effects.
    #[inline(always)]
    fn briefly(
        &mut self,
        terms: &impl Terms<Home = OnHeap>,
        atoms: &AtomTable,
        term: Cell,
        depth: u8,
    ) -> Option<Plain> {
        match term.is(Tag::Struct) {
            true => self.operation_briefly(terms, atoms, term, depth.checked_sub(1)?),
            false => Plain::of(terms, term),
        }
    }

    fn operation_briefly(
        &mut self,
        terms: &impl Terms<Home = OnHeap>,
        atoms: &AtomTable,
        term: Cell,
        depth: u8,
    ) -> Option<Plain> {
        let functor = terms.functor(term)?;
        let (function, mut args) = (self.function(atoms, functor).ok()?, terms.args(term));
        let first = self.briefly(terms, atoms, args.next()?, depth)?;
        match args.next() {
            None => first.unary(function),
            Some(second) => {
                first.binary(function, self.briefly(terms, atoms, second, depth)?, self.rules.quotients)
            }
        }
    }

    fn walk(
        &mut self,
        stacks: &mut Stacks,
        terms: &impl Terms<Home = OnHeap>,
        atoms: &AtomTable,
        mut term: Cell,
    ) -> Value {
        let Stacks { calls, values } = stacks;
        let mut revisits = Revisits::default();
        let mut known: Option<FxHashMap<Cell, Option<Number>>> = None;
        // What the big integers in `values` and `known` take.
        let mut held_bytes = 0;
        loop {
            terms.charge(4);
            let mut value = match terms.view(term) {
                View::Number(number) => number,
                View::Compound(functor) if functor.arity() > 0 && functor != Functor::CONS => {
                    let function = self.function(atoms, functor)?;
                    if known.is_none() && revisits.seen(term) {
                        known = Some(FxHashMap::default());
                    }
                    match known.as_mut().map(|known| (known.get(&term).cloned(), known)) {
                        Some((Some(Some(value)), _)) => value,
                        Some((Some(None), _)) => {
                            return Err(Fault::type_error("expression", term).noting("cyclic term"));
                        }
                        unknown => {
                            if let Some((_, known)) = unknown {
                                known.insert(term, None);
                            }
                            calls.push(Call { term, function, arity: functor.arity() as u8, evaluated: 0 });
                            term = terms.arg(term, 0);
                            continue;
                        }
                    }
                }
                _ => self.leaf(terms, atoms, term)?,
            };
            loop {
                let Some(call) = calls.last_mut() else { return Ok(value) };
                held_bytes += bytes(&value);
                if held_bytes > self.max_bytes {
                    return Err(Fault::memory());
                }
                values.push(value);
                call.evaluated += 1;
                if call.evaluated < call.arity {
                    term = terms.arg(call.term, call.evaluated.into());
                    break;
                }
                let first = values.len() - usize::from(call.arity);
                value = self.apply(call.function, &values[first..])?;
                held_bytes -= values[first..].iter().map(bytes).sum::<usize>();
                values.truncate(first);
                if let Some(known) = &mut known {
                    held_bytes += bytes(&value);
                    known.insert(call.term, Some(value.clone()));
                }
                calls.pop();
            }
        }
    }

    #[inline(always)]
    fn function(&mut self, atoms: &AtomTable, functor: Functor) -> Result<Function, Fault> {
        self.functions.get(&functor).copied().map_or_else(|| self.learn_function(atoms, functor), Ok)
    }

    #[cold]
    fn learn_function(&mut self, atoms: &AtomTable, functor: Functor) -> Result<Function, Fault> {
        let function = Function::named(atoms.name(functor.name()), functor.arity())
            .ok_or_else(|| Fault::type_error("evaluable", functor))?;
        self.functions.insert(functor, function);
        Ok(function)
    }

    /// The value of a constant, or of `"a"`, `[a]` or `[0'a]`.
    fn leaf(&mut self, terms: &impl Terms<Home = OnHeap>, atoms: &AtomTable, term: Cell) -> Value {
        let code_of = |text| atoms.only_character(text).map(|only| Number::Int(only as i64));
        let not_single = || {
            Fault::error("type_error", vec![Cell::NIL.into(), term.into()]).noting("must hold one character")
        };
        if let Some(text) = term.as_string() {
            return code_of(text).ok_or_else(not_single);
        }
        match (terms.functor(term), terms.as_cons(term)) {
            (None, _) => Err(Fault::instantiation()),
            (_, Some([item, tail])) if !self.is_strict() => match terms.as_number(item) {
                _ if tail != Cell::NIL => Err(not_single()),
                Some(Number::Int(code)) if (0..=char::MAX as i64).contains(&code) => Ok(Number::Int(code)),
                _ => item.as_atom().and_then(code_of).ok_or_else(|| Fault::expected("character", item)),
            },
            _ if term == Cell::NIL && !self.is_strict() => Err(Fault::type_error("evaluable", term)),
            (Some(functor), _) => {
                let function = self.function(atoms, functor)?;
                self.apply(function, &[])
            }
        }
    }
}
