//! One session behind plain functions, for `js/core.ts`. Each engine has an instance of the module to itself.
//!
//! What a call comes to is returned as JSON. Terms travel beside it: see `terms`.
#![cfg(target_family = "wasm")]

mod host;
mod predicates;
mod reports;
mod terms;

use std::time::Duration;

use ferz::{Engine, ErrorKind, Interrupt, Limits, Session, Story};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use host::{JavaScript, Writer};

#[wasm_bindgen]
pub struct Prolog {
    session: Session,
}

/// It is apart from the session, so that it can be used while that is running.
#[wasm_bindgen]
pub struct Stopper(Interrupt);

#[wasm_bindgen]
impl Stopper {
    pub fn trigger(&self) {
        self.0.trigger();
    }
}

fn limits(inferences: Option<f64>, seconds: Option<f64>, bytes: Option<f64>) -> Limits {
    let limits = inferences.map_or(Limits::default(), |count| Limits::default().inferences(count as u64));
    let time = seconds.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    let limits = time.map_or(limits, |time| limits.time(time));
    bytes.map_or(limits, |bytes| limits.memory(bytes as usize))
}

/// `null` stands for a plain success.
fn outcome(result: ferz::Result<impl Into<Value>>) -> String {
    result.map_or_else(|error| reports::error(&error), Into::into).to_string()
}

fn told(story: ferz::Result<Story>) -> String {
    outcome(story.map(|story| json!({ "html": story.to_html(), "text": story.to_string() })))
}

#[wasm_bindgen]
impl Prolog {
    #[wasm_bindgen(constructor)]
    pub fn new(
        is_iso: bool,
        takes_input: bool,
        inferences: Option<f64>,
        seconds: Option<f64>,
        bytes: f64,
    ) -> Prolog {
        std::panic::set_hook(Box::new(|panic| host::panicked(&panic.to_string())));
        let builder =
            Engine::builder().iso(is_iso).limits(limits(inferences, seconds, Some(bytes))).host(JavaScript);
        let engine =
            builder.output(Writer { is_error: false }).error_output(Writer { is_error: true }).build();
        Prolog { session: if takes_input { Session::with_input(engine) } else { Session::new(engine) } }
    }

    pub fn stopper(&mut self) -> Stopper {
        Stopper(self.session.engine().interrupt_handle())
    }

    /// Loads a program at once, and gives its diagnostics.
    pub fn load(&mut self, name: &str, text: &str) -> String {
        outcome(match self.session.engine().consult(name, text) {
            Err(error) if error.kind() == ErrorKind::Load => Ok(reports::diagnostics(error.diagnostics())),
            loaded => loaded.map(|warnings| reports::diagnostics(&warnings)),
        })
    }

    pub fn define(&mut self, name: &str, arity: usize, number: u32) -> String {
        outcome(predicates::define(self.session.engine(), name, arity, number))
    }

    pub fn explain(&mut self, goal: &str) -> String {
        told(self.session.engine().explain(goal))
    }

    pub fn explain_queens(&mut self, size: usize, all: bool) -> String {
        told(self.session.engine().explain_queens(size, all))
    }

    pub fn consult(&mut self, name: &str, text: &str) {
        self.session.consult(name, text);
    }

    pub fn check(&mut self, name: &str, text: &str) {
        self.session.check(name, text);
    }

    pub fn ask(&mut self, text: &str) -> String {
        outcome(self.session.ask(text))
    }

    pub fn query(
        &mut self,
        text: &str,
        inferences: Option<f64>,
        seconds: Option<f64>,
        bytes: Option<f64>,
    ) -> String {
        outcome(self.session.query(text).map(|()| self.session.limits(limits(inferences, seconds, bytes))))
    }

    /// The value is the term that was given last.
    pub fn bind(&mut self, name: &str) -> String {
        outcome(self.session.bind(name, terms::take()))
    }

    /// The same for these three.
    pub fn assume(&mut self) -> String {
        outcome(self.session.assume(terms::take()))
    }

    pub fn assert(&mut self) -> String {
        outcome(self.session.engine().assert(terms::take()))
    }

    pub fn retract(&mut self) -> String {
        outcome(self.session.engine().retract(terms::take()))
    }

    pub fn hints(&mut self) -> String {
        reports::diagnostics(&self.session.engine().check()).to_string()
    }

    pub fn step(&mut self, milliseconds: f64) -> String {
        let progress = self.session.step_for(Duration::from_secs_f64(milliseconds / 1000.0));
        outcome(progress.map(|progress| reports::progress(&progress)))
    }

    /// Gives the names, and sends their values followed by the residual goals.
    pub fn values(&self) -> String {
        outcome(self.session.values().map_or(Ok(Value::Null), |answer| {
            let values = answer.iter().map(|(_, value)| value).chain(answer.residual_goals());
            terms::send(values.cloned().collect()).map(|()| answer.iter().map(|(name, _)| name).collect())
        }))
    }

    pub fn why(&mut self) {
        self.session.why();
    }

    pub fn input(&mut self, text: Option<String>) {
        self.session.input(text.as_deref());
    }

    pub fn stop(&mut self) {
        self.session.stop();
    }
}
