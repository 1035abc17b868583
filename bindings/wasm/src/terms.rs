//! Terms on their way to and from `js/transfer.ts`. Neither way recurses.
//!
//! They are sent from the outside in, which keeps sharing and cycles, and given from the leaves up.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::{Arc, Weak};

use ferz::{Error, FromTerm, Result, Term, View};
use wasm_bindgen::prelude::wasm_bindgen;

/// Arrays cannot share a tail as lists do, so a small term may stand for any number of elements.
const MOST_STEPS: usize = 1 << 24;

#[wasm_bindgen(js_namespace = receiver)]
extern "C" {
    fn begin(count: usize);
    fn atom(text: &str);
    fn string(text: &str);
    fn variable(name: &str);
    fn number(value: f64);
    fn integer(digits: &str);
    fn rational(numerator: &str, denominator: &str);
    fn list(length: usize);
    fn compound(name: &str, arity: usize);
    /// Its tag follows, and then each key with its value.
    fn dict(size: usize);
    /// The list, the dict or the compound term that was sent after so many others.
    fn again(number: usize);
    fn handle(number: u32);
    /// No term holds that value any more.
    fn release(number: u32);
}

/// A value that JavaScript keeps under this number.
struct Handle(u32);

impl Drop for Handle {
    fn drop(&mut self) {
        HANDLES.with_borrow_mut(|handles| handles.remove(&self.0));
        release(self.0);
    }
}

/// The elements, if the list that starts with `cell` ends in `[]`.
fn elements(cell: &Term, steps: &mut usize) -> Option<Vec<Term>> {
    let (mut items, mut rest, mut landmark) = (Vec::new(), cell.clone(), cell.identity());
    while let Some(("[|]", args)) = rest.parts() {
        let [head, tail] = args.try_into().ok()?;
        items.push(head);
        *steps += 1;
        if tail.identity() == landmark {
            return None;
        }
        landmark = if items.len().is_power_of_two() { tail.identity() } else { landmark };
        rest = tail;
    }
    (rest.parts().is_none() && matches!(rest.view(), View::List(_))).then_some(items)
}

fn send_leaf(term: &Term) {
    match term.view() {
        View::Atom(text) => atom(text),
        View::String(text) => string(text),
        View::Var(name) => variable(name),
        View::Integer(value) if value.unsigned_abs() < 1 << 53 => number(value as f64),
        View::Float(value) => number(value),
        View::Rational(over, under) => rational(&over.to_string(), &under.to_string()),
        View::List(_) => list(0),
        View::Handle(_) => Arc::<Handle>::from_term(term).into_iter().for_each(|own| handle(own.0)),
        _ => integer(&term.to_string()),
    }
}

pub fn send(terms: Vec<Term>) -> Result<()> {
    begin(terms.len());
    let (mut numbers, mut steps) = (HashMap::new(), 0);
    // With each, whether it is the rest of a list that has been found not to end in `[]`.
    let mut waiting: Vec<(Term, bool)> = terms.iter().rev().map(|term| (term.clone(), false)).collect();
    while let Some((term, is_improper)) = waiting.pop() {
        steps += 1;
        if steps > MOST_STEPS {
            let formal = Term::compound("representation_error", ["too_large_for_javascript"]);
            return Err(Error::throw(Term::compound("error", [formal, Term::var("_")])));
        }
        let Some((name, args)) = term.parts() else {
            send_leaf(&term);
            continue;
        };
        if let Some(&number) = numbers.get(&term.identity()) {
            again(number);
            continue;
        }
        numbers.insert(term.identity(), numbers.len());
        let is_cell = name == "[|]" && args.len() == 2;
        if let Some(items) = (is_cell && !is_improper).then(|| elements(&term, &mut steps)).flatten() {
            list(items.len());
            waiting.extend(items.into_iter().rev().map(|item| (item, false)));
        } else if let Some(View::Dict(tag, pairs)) = (!is_cell).then(|| term.view()) {
            dict(pairs.len());
            waiting.extend(pairs.into_iter().rev().flat_map(|(key, value)| [(value, false), (key, false)]));
            waiting.push((tag, false));
        } else {
            compound(name, args.len());
            waiting
                .extend(args.into_iter().enumerate().rev().map(|(index, arg)| (arg, is_cell && index == 1)));
        }
    }
    Ok(())
}

thread_local! {
    static GIVEN: RefCell<Vec<Term>> = const { RefCell::new(Vec::new()) };
    static HANDLES: RefCell<HashMap<u32, Weak<Handle>>> = RefCell::default();
}

fn give(term: Term) {
    GIVEN.with_borrow_mut(|given| given.push(term));
}

/// The terms that were given last, in their order.
pub fn take_last(count: usize) -> Vec<Term> {
    GIVEN.with_borrow_mut(|given| given.split_off(given.len().saturating_sub(count)))
}

pub fn take() -> Term {
    take_last(1).pop().unwrap_or_else(|| Term::var("_"))
}

#[wasm_bindgen]
pub fn forget_given() {
    GIVEN.take();
}

#[wasm_bindgen]
pub fn give_atom(text: &str) {
    give(Term::atom(text));
}

#[wasm_bindgen]
pub fn give_string(text: &str) {
    give(Term::string(text));
}

#[wasm_bindgen]
pub fn give_variable(name: &str) {
    give(Term::var(name));
}

#[wasm_bindgen]
pub fn give_number(value: f64, is_integer: bool) {
    give(if is_integer { (value as i64).into() } else { value.into() });
}

#[wasm_bindgen]
pub fn give_integer(digits: &str) {
    Term::integer(digits).into_iter().for_each(give);
}

/// Of the last two terms. This gives the reason if they make no fraction.
#[wasm_bindgen]
pub fn give_rational() -> Option<String> {
    let denominator = take();
    Term::rational(take(), denominator).map(give).err().map(|error| error.to_string())
}

/// Of a tag, and then each key with its value. This gives the reason if they make no dict.
#[wasm_bindgen]
pub fn give_dict(size: usize) -> Option<String> {
    let mut parts = take_last(2 * size).into_iter();
    let pairs = std::iter::from_fn(|| parts.next().zip(parts.next()));
    Term::dict(take(), pairs).map(give).err().map(|error| error.to_string())
}

#[wasm_bindgen]
pub fn give_list(length: usize) {
    give(Term::list(take_last(length)));
}

#[wasm_bindgen]
pub fn give_compound(name: &str, arity: usize) {
    give(Term::compound(name, take_last(arity)));
}

#[wasm_bindgen]
pub fn give_handle(number: u32) {
    let handle = HANDLES
        .with_borrow(|handles| handles.get(&number)?.upgrade())
        .unwrap_or_else(|| Handle(number).into());
    HANDLES.with_borrow_mut(|handles| handles.insert(number, Arc::downgrade(&handle)));
    give(handle.into());
}
