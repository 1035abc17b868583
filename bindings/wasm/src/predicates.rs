//! Predicates that are written in JavaScript. `js/predicates.ts` keeps the functions, and their open calls.

use ferz::{Engine, Error, Result, Term};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::terms;

#[wasm_bindgen(js_namespace = predicates)]
extern "C" {
    /// Takes the arguments that have been sent, and gives a number to the call.
    fn open(predicate: u32) -> u32;
    /// Gives the terms of a row or else a ball, and says which as the constants below do.
    fn advance(call: u32) -> u32;
    fn close(call: u32);
}

const ROW: u32 = 0;
const LAST_ROW: u32 = 1;
const THROWN: u32 = 2;

struct Rows {
    call: u32,
    arity: usize,
    is_over: bool,
}

impl Iterator for Rows {
    type Item = Result<Vec<Term>>;

    fn next(&mut self) -> Option<Self::Item> {
        let outcome = (!self.is_over).then(|| advance(self.call))?;
        self.is_over = outcome != ROW;
        match outcome {
            ROW | LAST_ROW => Some(Ok(terms::take_last(self.arity))),
            THROWN => Some(Err(Error::throw(terms::take()))),
            _ => None,
        }
    }

    /// The last row leaves no choice point.
    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.is_over.then_some(0))
    }
}

impl Drop for Rows {
    fn drop(&mut self) {
        close(self.call);
    }
}

pub fn define(engine: &mut Engine, name: &str, arity: usize, number: u32) -> Result<()> {
    engine.define_rows(name, arity, move |call| {
        terms::send((0..arity).map(|index| call.get(index)).collect::<Result<_>>()?)?;
        Ok(Rows { call: open(number), arity, is_over: false })
    })
}
