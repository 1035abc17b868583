//! Exceptions: making the ball, noting where it came from, and unwinding to a guard.

use super::stack::Choice;
use super::{Machine, Step, fixed};
use crate::compile::{Clause, Code, Instr, Site};
use crate::database::PredicateId;
use crate::term::{Cell, Fault, FaultKind, Functor, Part, Record, Stored, Terms, names};

/// How many frames are searched for a clause of the user's.
const SEARCHED_FRAMES: usize = 64;

/// The goal of the user's program that was running when an error was raised.
#[derive(Clone)]
pub struct Origin {
    pub predicate: PredicateId,
    pub clause: Clause,
    /// The address, in the clause's term, of the cell that holds the goal.
    pub goal: usize,
    /// The variable of the clause's term that arithmetic found with no value.
    pub unbound: Option<Stored>,
}

/// A ball. Its atoms last until the machine next runs.
#[derive(Clone)]
pub struct Thrown {
    pub ball: Record,
    pub origin: Option<Origin>,
}

impl Machine {
    /// The sites of the user's goals that are running, innermost first.
    fn running_sites(&self, here: *const Instr) -> impl Iterator<Item = (&Code, &Site)> {
        let innermost = Some((self.stack.frame, self.stack.continuation));
        let callers = std::iter::successors(innermost, |&(frame, _)| {
            (!self.stack.is_host(frame)).then(|| self.stack.caller(frame))
        });
        let calls = callers.take(SEARCHED_FRAMES).map(|(_, continuation)| continuation.wrapping_sub(1));
        let sites = [here].into_iter().chain(calls).filter(|&instr| !fixed::holds(instr));
        let sites = sites.filter_map(|instr| self.database.code.site(instr));
        sites.filter(|(code, _)| !self.database.is_library(self.database[code.predicate].module))
    }

    fn origin_at((code, site): (&Code, &Site)) -> Origin {
        Origin {
            predicate: code.predicate,
            clause: code.clauses[site.clause].clone(),
            goal: site.goal,
            unbound: None,
        }
    }

    pub(super) fn origin(&self, here: *const Instr) -> Option<Origin> {
        self.running_sites(here).next().map(Machine::origin_at)
    }

    /// The ball that was thrown last in this query, whether or not it was caught.
    pub fn last_thrown(&self) -> Option<&Thrown> {
        self.query.thrown.as_ref()
    }

    /// Where the program was when it was stopped, if that has just happened.
    pub fn take_stop_origin(&mut self) -> Option<Origin> {
        self.query.stopped_at.take()
    }

    fn build_part(&mut self, part: &Part) -> Cell {
        match part {
            Part::Term(term) => *term,
            Part::Stored(record, term) => self.load_record(record).term(*term),
            Part::Atom(text) => self.atom(text),
            Part::Number(number) => self.number(number),
            Part::Indicator(functor) => self.indicator(*functor),
            // Parts are written in the source, so they nest only a few deep.
            Part::Compound(name, parts) => {
                let args: Vec<Cell> = parts.iter().map(|part| self.build_part(part)).collect();
                self.term(name, &args)
            }
        }
    }

    /// The ball that a fault stands for, with `context` if it names none of its own; `None` for a stop.
    pub fn ball_of(&mut self, fault: &Fault, context: Option<Cell>) -> Option<Cell> {
        let (formal, within, note) = match &*fault.0 {
            FaultKind::Stop(_) | FaultKind::Wait => return None,
            FaultKind::Ball(ball) => return Some(*ball),
            FaultKind::Error { formal, within, note } => (self.build_part(formal), within, note),
        };
        let within = within.map(|(name, arity)| Functor::new(self.atoms.intern(name), arity));
        let predicate = within.map(|functor| self.indicator(functor)).or(context);
        let context = if predicate.is_none() && note.is_none() {
            self.var()
        } else {
            let args = [predicate, note.as_ref().map(|note| self.atom(note))]
                .map(|arg| arg.unwrap_or_else(|| self.var()));
            self.compound(names::CONTEXT, &args)
        };
        Some(self.compound(names::ERROR, &[formal, context]))
    }

    fn system_indicator(&mut self, functor: Functor) -> Cell {
        let indicator = self.indicator(functor);
        self.compound(names::COLON, &[names::SYSTEM.into(), indicator])
    }

    /// Raises a fault of the built-in `within`, for the instruction at `here`.
    #[cold]
    #[inline(never)]
    pub(super) fn throw_from(
        &mut self,
        fault: Fault,
        within: Option<Functor>,
        here: *const Instr,
    ) -> *const Instr {
        let origin = self.origin(here);
        self.throw(fault, within, origin)
    }

    /// Raises a fault that the limits found. Its origin is the goal that most of the recent frames are in.
    #[cold]
    pub(super) fn throw_limit(&mut self, fault: Fault) -> *const Instr {
        let sites: Vec<(&Code, &Site)> = self.running_sites(self.call_site).collect();
        let frequency = |site: &Site| sites.iter().filter(|(_, other)| std::ptr::eq(*other, site)).count();
        let origin =
            sites.iter().rev().max_by_key(|(_, site)| frequency(site)).copied().map(Machine::origin_at);
        self.throw(fault, None, origin)
    }

    pub(super) fn throw(
        &mut self,
        fault: Fault,
        within: Option<Functor>,
        origin: Option<Origin>,
    ) -> *const Instr {
        self.evaluator.watch.note_thrown(&fault);
        let origin = self.traced_origin.and_then(|find| find(self)).or(origin);
        let context = match (within, &origin) {
            (Some(builtin), _) => Some(self.system_indicator(builtin)),
            (None, Some(origin)) => Some(self.indicator(self.database[origin.predicate].functor)),
            (None, None) => None,
        };
        let ball = match self.ball_of(&fault, context).map(|ball| self.record_ball(ball)) {
            // That error's own ball is small, so this goes no deeper.
            Some(None) => return self.throw(Fault::memory(), within, origin),
            ball => ball.flatten(),
        };
        self.shallow_alternative = std::ptr::null();
        self.settle();
        self.reset_boundary();
        let Some(ball) = ball else {
            let FaultKind::Stop(reason) = *fault.0 else { return fixed::FAIL };
            self.query.stopped_at = origin;
            return self.leave(Step::Stopped(reason));
        };
        // A ball that a handler throws on still comes from where it was first thrown.
        let rethrown = self
            .query
            .thrown
            .take()
            .filter(|last| matches!(*fault.0, FaultKind::Ball(_)) && last.ball == ball);
        let thrown = rethrown.unwrap_or(Thrown { ball, origin });
        self.query.thrown = Some(thrown.clone());
        self.unwind(thrown)
    }

    /// Drops the work that was begun at `level` or above, and that will never be finished.
    pub(super) fn abandon_from(&mut self, level: usize) {
        self.bags.drop_from(level);
        self.states.values.iter_mut().for_each(|state| state.abandon_from(level));
    }

    fn unwind(&mut self, thrown: Thrown) -> *const Instr {
        while let Some(guard) = self.next_guard() {
            self.abandon_from(self.stack.level(guard));
            self.stack.choice = guard;
            let kind = self.backtrack();
            self.registers[0] = self.load(&thrown.ball);
            if kind == fixed::CLEANUP {
                let throw = self.compound(names::THROW, &[self.registers[0]]);
                return self.clean_up_then(throw);
            }
            let caught = self.heap.unify(self.registers[0], self.registers[2]);
            self.settle();
            if caught {
                self.registers[0] = self.registers[1];
                return self.call_goal(names::SYSTEM);
            }
        }
        self.leave(Step::Error(thrown))
    }

    /// The newest cleanup, or catch whose goal is running.
    ///
    /// Going back to a cleanup may unbind the flags of catches that have been left, so all those down to
    /// the first running guard are disarmed beforehand.
    fn next_guard(&mut self) -> Option<Choice> {
        let (mut choice, mut found) = (self.stack.choice, None);
        while self.stack.level(choice) > self.stack.floor {
            let kind = self.stack.alternative(choice);
            if kind == fixed::CATCH || kind == fixed::CLEANUP {
                let flag = self.stack.saved(choice)[0];
                if self.deref(flag) != names::TRUE.into() {
                    return found.or(Some(choice));
                }
                if kind == fixed::CATCH {
                    self.stack.set_alternative(choice, fixed::FAIL);
                } else {
                    // It now counts as running, so that the next search stops here.
                    self.stack.saved(choice)[0] = Cell::NIL;
                    found.get_or_insert(choice);
                }
            }
            choice = self.stack.older(choice);
        }
        found
    }
}
