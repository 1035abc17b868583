//! When a computation must stop: the interrupt, the host's limits and the program's alarms.
//!
//! A setup or a cleanup goal is shielded. What falls due from outside it waits until it has ended, or has used up
//! an allowance. What has been found due stays so until the machine has thrown it, so no caller can lose it.

use std::cell::{Cell, LazyCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::{Fault, Stop, names};
use crate::host::{Door, Host};

/// How far past a limit a shielded goal may go.
const GRACE_INFERENCES: u64 = 1_000_000;
const GRACE_TIME: Duration = Duration::from_millis(500);

/// The time, by the host's clock, and the count of inferences that must not be passed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Deadline {
    pub time: Option<Duration>,
    pub inference: Option<u64>,
}

impl Deadline {
    pub fn earlier(self, other: Deadline) -> Deadline {
        let time = self.time.into_iter().chain(other.time).min();
        Deadline { time, inference: self.inference.into_iter().chain(other.inference).min() }
    }
}

/// A limit that the program has set on a goal of its own.
struct Alarm {
    own: Deadline,
    /// Of this one and all those outside it.
    earliest: Deadline,
}

/// Where the machine has come to.
#[derive(Clone, Copy, Default)]
pub struct Moment {
    pub inferences: u64,
    /// In a shielded goal: how many alarms are outside it.
    pub shield: Option<usize>,
}

#[derive(Clone, Copy)]
enum Due {
    Stop(Stop),
    /// By its depth.
    Alarm(usize),
}

#[derive(Clone, Copy)]
struct Grace {
    last_inference: u64,
    time_left: Duration,
    last_look: Option<Duration>,
}

pub struct Watch {
    pub host: Arc<dyn Host>,
    interrupt: Arc<AtomicBool>,
    interrupter: Option<fn() -> bool>,
    /// The machine sets it before anything looks.
    pub moment: Cell<Moment>,
    deadline: Deadline,
    alarms: Vec<Alarm>,
    due: Cell<Option<Due>>,
    grace: Cell<Option<Grace>>,
}

impl Watch {
    pub fn new(door: &Door) -> Watch {
        let (host, interrupt) = (door.host.clone(), door.interrupt.clone());
        let (moment, deadline, alarms, due, grace) = Default::default();
        Watch { host, interrupt, interrupter: door.interrupter, moment, deadline, alarms, due, grace }
    }

    /// Starts a slice. The time since the last one is not taken from a shielded goal's allowance.
    pub fn set_deadline(&mut self, deadline: Deadline) {
        self.deadline = deadline;
        self.grace.update(|grace| grace.map(|grace| Grace { last_look: None, ..grace }));
    }

    pub fn alarm_depth(&self) -> usize {
        self.alarms.len()
    }

    /// Keeps the first `depth` alarms, and sets `alarm` after them.
    pub fn set_alarm(&mut self, depth: usize, alarm: Option<Deadline>) {
        self.alarms.truncate(depth);
        self.due.update(|due| due.filter(|due| !matches!(due, Due::Alarm(own) if *own >= depth)));
        let outside = self.earliest_alarm(depth);
        self.alarms.extend(alarm.map(|own| Alarm { own, earliest: own.earlier(outside) }));
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.alarms)
    }

    /// Forgets all but the deadline.
    pub fn end_query(&mut self) {
        (self.alarms, self.due, self.grace) = Default::default();
    }

    fn earliest_alarm(&self, count: usize) -> Deadline {
        self.alarms[..count.min(self.alarms.len())].last().map_or(Deadline::default(), |alarm| alarm.earliest)
    }

    /// When something will be due at the latest, with the allowance of a shielded goal.
    pub fn last_moment(&self) -> Deadline {
        let Deadline { time, inference } = self.deadline.earlier(self.earliest_alarm(usize::MAX));
        let grace = u32::from(self.moment.get().shield.is_some());
        let inference = inference.map(|last| last.saturating_add(GRACE_INFERENCES * u64::from(grace)));
        Deadline { time: time.map(|time| time.saturating_add(GRACE_TIME * grace)), inference }
    }

    /// How many inferences may pass before the next look.
    pub fn inferences_left(&self) -> u64 {
        let last = self.deadline.earlier(self.earliest_alarm(usize::MAX)).inference.unwrap_or(u64::MAX);
        // What waits for a shielded goal must come at the first call after it.
        if self.grace.get().is_some() { 0 } else { last.saturating_sub(self.moment.get().inferences) }
    }

    /// What is due now, if anything. The clock is read only if something depends on it.
    pub fn look(&self) -> Result<(), Fault> {
        self.afford(Duration::ZERO)
    }

    /// What would be due after work that cannot be stopped, and that takes about `cost`.
    pub fn afford(&self, cost: Duration) -> Result<(), Fault> {
        self.due.update(|due| due.or_else(|| self.find_due(cost)));
        self.verdict()
    }

    /// What an earlier look has found.
    pub fn verdict(&self) -> Result<(), Fault> {
        self.due.get().map_or(Ok(()), |due| Err(self.fault(due)))
    }

    fn fault(&self, due: Due) -> Fault {
        match due {
            Due::Stop(reason) => Fault::stop(reason),
            Due::Alarm(depth) if self.alarms[depth].own.time.is_some() => {
                Fault::ball(names::TIME_LIMIT.into())
            }
            Due::Alarm(_) => Fault::ball(names::INFERENCE_LIMIT.into()),
        }
    }

    /// The machine is throwing `fault`. If that is what was due, it is due no longer.
    pub fn note_thrown(&mut self, fault: &Fault) {
        match self.due.get().filter(|&due| self.fault(due) == *fault) {
            None => return,
            Some(Due::Alarm(depth)) => self.alarms.truncate(depth),
            Some(Due::Stop(Stop::Interrupt)) => self.interrupt.store(false, Ordering::Relaxed),
            Some(Due::Stop(_)) => {}
        }
        (self.due, self.grace) = Default::default();
    }

    fn find_due(&self, cost: Duration) -> Option<Due> {
        if self.interrupter.is_some_and(|is_wanted| is_wanted()) {
            self.interrupt.store(true, Ordering::Relaxed);
        }
        let (Moment { inferences, shield }, now) = (self.moment.get(), LazyCell::new(|| self.host.clock()));
        let is_late = |end: Deadline| {
            end.time.is_some_and(|time| now.is_none_or(|now| now.saturating_add(cost) >= time))
        };
        let is_spent = |end: Deadline| end.inference.is_some_and(|last| inferences > last);
        let is_passed = |end: Deadline| is_spent(end) || is_late(end);
        let (is_interrupted, depth) = (self.interrupt.load(Ordering::Relaxed), shield.unwrap_or(usize::MAX));
        let outside = self.deadline.earlier(self.earliest_alarm(depth));
        let first_alarm = |from: usize| {
            let mut own = self.alarms.iter().enumerate().skip(from);
            own.find(|(_, alarm)| is_passed(alarm.own)).map(|(depth, _)| Due::Alarm(depth))
        };
        let is_timed = is_interrupted || is_late(outside);
        if !is_timed && !is_spent(outside) {
            self.grace.set(None);
            return shield.and_then(first_alarm);
        }
        if shield.is_some() && self.has_grace(is_timed.then(|| *now).flatten(), is_spent(outside), cost) {
            return first_alarm(depth);
        }
        Some(Due::Stop(match () {
            () if is_interrupted => Stop::Interrupt,
            () if is_spent(self.deadline) => Stop::Inferences,
            () if is_late(self.deadline) => now.map_or(Stop::NoClock, |_| Stop::Time),
            () => return first_alarm(0),
        }))
    }

    /// The allowance is of time, where `now` is given, and else of inferences; or of both, if `counts`.
    fn has_grace(&self, now: Option<Duration>, counts: bool, cost: Duration) -> bool {
        let inferences = self.moment.get().inferences;
        let fresh =
            Grace { last_inference: inferences + GRACE_INFERENCES, time_left: GRACE_TIME, last_look: None };
        let grace = self.grace.get().unwrap_or(fresh);
        let elapsed = now.zip(grace.last_look).map_or(Duration::ZERO, |(now, then)| now.saturating_sub(then));
        let time_left = grace.time_left.saturating_sub(elapsed);
        self.grace.set(Some(Grace { time_left, last_look: now, ..grace }));
        let has_inferences = inferences <= grace.last_inference;
        if now.is_some() { time_left > cost && (has_inferences || !counts) } else { has_inferences }
    }
}
