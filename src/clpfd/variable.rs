//! Constrained variables: reading their domains, narrowing them, and waking their propagators.
//!
//! A variable's attribute holds the two bounds of its domain, which has at least two values, and its holes; then a
//! list of propagators for each [`Event`], how far it has crept, and how many more propagators may join it before
//! the retired ones are weeded out. The holes are `[]` for none, or bits as in `small`, or else a list of one tuple
//! whose arguments, the edges, are the two ends of each range in turn.
//!
//! Every method takes an integer as well as a variable. One unification may bind several variables before
//! any hook has run, so it may meet any other term too: that counts as unknown, and its own hook objects.

use super::bound::{Bound, ONE, Range};
use super::domain::Domain;
use super::small::{MAX_WORDS, WORD, between};
use super::solver::{Conflict, Solver, Step};
use crate::term::{CELL_BYTES, Cell, Fault, Landmark, Tag, Terms, names};

pub(super) const LOW: usize = 0;
pub(super) const HIGH: usize = 1;
pub(super) const HOLES: usize = 2;
const CREEP: usize = 6;
const ROOM: usize = 7;
/// A weeding leaves room for as many more propagators as it has kept, and these.
const SPARE_ROOM: usize = 256;
/// An infinite domain can shrink for ever, and a growing chain of them would take quadratic time. So such
/// changes wake propagators only this often in one built-in, and beyond that, this often for one variable.
const MAX_CREEP: i64 = 16;

/// What a propagator waits for. Each event implies the later ones. The numbers are places in the attribute.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
pub(super) enum Event {
    Fixed = 3,
    Bounds = 4,
    Any = 5,
}

const EVENTS: [Event; 3] = [Event::Fixed, Event::Bounds, Event::Any];

impl Solver<'_> {
    #[inline]
    pub fn value(&self, term: Cell) -> Option<Bound> {
        Bound::of_integer(self.machine, self.machine.deref(term))
    }

    /// The attribute of a dereferenced term.
    #[inline(always)]
    pub fn state(&self, term: Cell) -> Option<Cell> {
        let chain = self.machine.attributes(term);
        match self.machine.stored_fields(chain)? {
            [name, state] if name == names::CLPFD.into() => Some(self.machine.deref(state)),
            _ => self.later_state(chain),
        }
    }

    #[inline(never)]
    fn later_state(&self, mut link: Cell) -> Option<Cell> {
        // A program can make the chain a circle.
        let mut landmark = Landmark::at(link);
        while self.field(link, 0) != names::CLPFD.into() {
            link = self.field(link, 2);
            if link == Cell::NIL || landmark.is_reached(link) {
                return None;
            }
        }
        Some(self.field(link, 1))
    }

    /// The attribute of a variable, which is given one if need be.
    #[inline]
    fn ensure_state(&mut self, term: Cell) -> Option<Cell> {
        self.state(self.machine.deref(term)).or_else(|| {
            let variable = Some(self.machine.deref(term)).filter(|term| term.is_var())?;
            let (low, high, none) = (names::MINUS.into(), names::PLUS.into(), Cell::NIL);
            let fields = [low, high, none, none, none, none, Cell::ZERO, Cell::count(SPARE_ROOM)];
            let state = self.machine.compound(names::TUPLE, &fields);
            let others = self.machine.attributes(variable);
            let chain = self.machine.compound(names::ATTRIBUTE, &[names::CLPFD.into(), state, others]);
            self.machine.set_attributes(variable, chain);
            Some(state)
        })
    }

    /// A type error, unless a dereferenced term is a variable or an integer.
    pub fn expect_operand(&self, term: Cell) -> Step {
        if term.is_var() || self.machine.is_integer(term) {
            return Ok(());
        }
        Err(Fault::type_error("integer", term).into())
    }

    /// Lets a variable take only integers from now on.
    pub fn constrain(&mut self, term: Cell) -> Step<Cell> {
        self.expect_operand(self.machine.deref(term))?;
        self.ensure_state(term);
        Ok(self.machine.deref(term))
    }

    pub fn constrain_all(&mut self, list: Cell) -> Step<Vec<Cell>> {
        self.machine.expect_list(list)?.into_iter().map(|item| self.constrain(item)).collect()
    }

    pub fn new_variable(&mut self) -> Step<Cell> {
        let variable = self.machine.var();
        self.constrain(variable)
    }

    pub fn subscribe(&mut self, term: Cell, event: Event, propagator: Cell) {
        let Some(state) = self.ensure_state(term) else { return };
        let room = self.field(state, ROOM).as_int().filter(|&room| room > 0);
        let room =
            room.map_or_else(|| Cell::count(self.weed(state) + SPARE_ROOM), |room| Cell::small(room - 1));
        self.set_field(state, ROOM, room);
        let mut others = self.field(state, event as usize);
        // Dropping a few retired ones keeps the list short when constraints come and go.
        for _ in 0..2 {
            match self.machine.as_cons(others) {
                Some([newest, older]) if self.live_kind(newest).is_none() => others = older,
                _ => break,
            }
        }
        let list = self.machine.compound(names::CONS, &[propagator, others]);
        self.set_field(state, event as usize, list);
    }

    /// Drops a variable's retired propagators, and returns how many are left.
    #[cold]
    fn weed(&mut self, state: Cell) -> usize {
        let kept = EVENTS.map(|event| {
            let mut propagators = self.items(self.field(state, event as usize));
            propagators.retain(|&propagator| self.live_kind(propagator).is_some());
            let list = self.machine.list(&propagators);
            self.set_field(state, event as usize, list);
            propagators.len()
        });
        kept.iter().sum()
    }

    /// The propagators of a variable that have not retired, oldest first for each event.
    pub fn propagators(&self, term: Cell) -> Vec<Cell> {
        let Some(state) = self.state(self.machine.deref(term)) else { return Vec::new() };
        let all =
            EVENTS.iter().flat_map(|&event| self.items(self.field(state, event as usize)).into_iter().rev());
        all.filter(|&propagator| self.live_kind(propagator).is_some()).collect()
    }

    #[inline(always)]
    fn edge(&self, edges: Cell, index: usize) -> Bound {
        Bound::read(self.machine, self.field(edges, index))
    }

    #[inline(always)]
    fn span(&self, state: Cell) -> Range {
        Range::new(self.edge(state, LOW), self.edge(state, HIGH))
    }

    fn edges(&self, holes: Cell) -> Option<Cell> {
        self.machine.as_cons(holes).map(|[edges, _]| edges)
    }

    pub fn is_within_edges(&self, holes: Cell, value: &Bound) -> bool {
        let edges = self.edges(holes).unwrap_or(Cell::NIL);
        let (mut first, mut end) = (0, self.arity(edges) / 2);
        while first < end {
            let middle = (first + end) / 2;
            if self.edge(edges, 2 * middle + 1) < *value { first = middle + 1 } else { end = middle }
        }
        2 * first + 1 < self.arity(edges) && self.edge(edges, 2 * first) <= *value
    }

    #[inline(always)]
    pub fn bounds(&self, term: Cell) -> Range {
        match self.state(self.machine.deref(term)) {
            Some(state) => self.span(state),
            None => self.value(term).map_or(Range::ALL, Range::only),
        }
    }

    pub fn domain(&self, term: Cell) -> Domain {
        let state = self.state(self.machine.deref(term));
        state.map_or_else(|| Domain(vec![self.bounds(term)]), |state| self.domain_in(state))
    }

    pub fn domain_in(&self, state: Cell) -> Domain {
        if let Some(edges) = self.edges(self.field(state, HOLES)) {
            let range = |at| Range::new(self.edge(edges, 2 * at), self.edge(edges, 2 * at + 1));
            return Domain((0..self.arity(edges) / 2).map(range).collect());
        }
        let Some(own) = self.small_of(Cell::NIL, state).filter(|own| own.is_narrow() && !own.is_interval())
        else {
            return Domain(vec![self.span(state)]);
        };
        let mut ranges: Vec<Range> = Vec::new();
        for from in own.starts() {
            let mut bits = self.window(&own, from);
            while bits != 0 {
                let first = i64::from(bits.trailing_zeros());
                let last = first + i64::from((bits >> first).trailing_ones()) - 1;
                bits &= !between(first, last);
                match ranges.last_mut() {
                    Some(before) if before.high == Bound::Small(from + first - 1) => {
                        before.high = Bound::Small(from + last)
                    }
                    _ => ranges.push(Range::new(Bound::Small(from + first), Bound::Small(from + last))),
                }
            }
        }
        Domain(ranges)
    }

    pub fn has_holes(&self, term: Cell) -> bool {
        match self.small(term) {
            Some(own) => self.count(&own) != Some(own.high - own.low + 1),
            None => self
                .state(self.machine.deref(term))
                .is_some_and(|state| self.field(state, HOLES) != Cell::NIL),
        }
    }

    #[inline]
    pub fn size(&self, term: Cell) -> Bound {
        let by_ranges =
            || self.domain(term).0.iter().fold(Bound::Small(0), |size, range| &size + &range.size());
        self.small(term).and_then(|own| self.count(&own)).map_or_else(by_ranges, Bound::Small)
    }

    #[inline]
    pub fn allows(&self, term: Cell, value: &Bound) -> bool {
        match self.state(self.machine.deref(term)) {
            Some(state) => self.allows_in(state, value),
            None => self.value(term).is_none_or(|own| own == *value),
        }
    }

    #[inline]
    fn allows_in(&self, state: Cell, value: &Bound) -> bool {
        match (self.small_of(Cell::NIL, state), self.field(state, HOLES)) {
            (Some(own), _) => self.has(&own, value.clamped()),
            (None, holes) if holes.is(Tag::List) => self.is_within_edges(holes, value),
            _ => self.span(state).within(value, value).is_some(),
        }
    }

    /// Fails, because nothing is left of the domain of `term`.
    #[cold]
    pub fn refuse<T>(&mut self, term: Cell) -> Step<T> {
        self.emptied = self.state(self.machine.deref(term)).map(|state| [term, state]);
        Err(Conflict::Failure)
    }

    pub fn fix(&mut self, term: Cell, value: Bound) -> Step {
        let term = self.machine.deref(term);
        if !self.allows(term, &value) {
            return self.refuse(term);
        } else if !term.is_var() {
            return Ok(());
        }
        let value = value.to_cell(self.machine);
        self.settle(term, self.state(term).unwrap_or(Cell::NIL), value)
    }

    /// Binds a variable to a value of its domain.
    #[inline]
    pub fn settle(&mut self, variable: Cell, state: Cell, value: Cell) -> Step {
        self.take_state(variable);
        self.unify(variable, value).map(|()| self.wake(state, Event::Fixed))
    }

    /// Takes away a variable's only attribute, so that binding it calls no hook.
    fn take_state(&mut self, variable: Cell) -> Option<Cell> {
        let chain = self.machine.attributes(variable);
        let [name, state, others] = self.machine.stored_fields(chain)?.map(|field| self.machine.deref(field));
        (name == names::CLPFD.into() && others == Cell::NIL).then(|| {
            self.machine.set_attributes(variable, Cell::NIL);
            state
        })
    }

    /// Unifies two variables or integers.
    pub fn equate(&mut self, left: Cell, right: Cell) -> Step {
        let (left, right) = (self.machine.deref(left), self.machine.deref(right));
        let (older, younger) = if left.address() < right.address() { (left, right) } else { (right, left) };
        let state = if left == right { None } else { self.take_state(younger) };
        self.unify(younger, older)?;
        state.map_or(Ok(()), |state| self.absorb(state, older))
    }

    /// A variable whose attribute was `state` has been bound to `other`.
    pub fn absorb(&mut self, state: Cell, other: Cell) -> Step {
        if let Some(value) = self.value(other) {
            if !self.allows_in(state, &value) {
                self.emptied = Some([other, state]);
                return Err(Conflict::Failure);
            }
        } else {
            self.constrain(other)?;
            for event in EVENTS {
                for propagator in self.items(self.field(state, event as usize)).into_iter().rev() {
                    self.subscribe(other, event, propagator);
                }
            }
            self.intersect(other, &self.domain_in(state))?;
        }
        self.wake(state, Event::Fixed);
        Ok(())
    }

    pub fn remove(&mut self, term: Cell, value: &Bound) -> Step {
        match self.small(term) {
            Some(own) => self.exclude(&own, value.clamped()),
            None => self.remove_from_ranges(term, value),
        }
    }

    pub fn remove_from_ranges(&mut self, term: Cell, value: &Bound) -> Step {
        let Some(state) = self.ensure_state(term) else {
            return if self.value(term).as_ref() == Some(value) { self.refuse(term) } else { Ok(()) };
        };
        if !self.allows_in(state, value) {
            return Ok(());
        }
        let Domain(mut ranges) = self.domain_in(state);
        let at = ranges.partition_point(|range| range.high < *value);
        let Some(Range { low, high }) = ranges.get(at).cloned() else { return Ok(()) };
        let parts = [Range::new(low, value - ONE), Range::new(value + ONE, high)];
        ranges.splice(at..=at, parts.into_iter().filter(|part| !part.is_empty()));
        self.commit(term, state, &ranges, false)
    }

    /// Keeps the values that lie in `range`.
    #[inline]
    pub fn clip(&mut self, term: Cell, range: &Range) -> Step {
        match self.small(term) {
            Some(own) => self.narrow(&own, range.low.clamped(), range.high.clamped()),
            None => self.clip_ranges(term, range),
        }
    }

    pub fn clip_ranges(&mut self, term: Cell, range: &Range) -> Step {
        let own = self.bounds(term);
        if range.low <= own.low && own.high <= range.high {
            return Ok(());
        }
        let Some(state) = self.ensure_state(term) else {
            return if self.value(term).is_some() { self.refuse(term) } else { Ok(()) };
        };
        if self.field(state, HOLES) == Cell::NIL {
            return self.commit(term, state, own.within(&range.low, &range.high).as_slice(), true);
        }
        let Domain(ranges) = self.domain_in(state);
        let kept: Vec<Range> = ranges.iter().filter_map(|own| own.within(&range.low, &range.high)).collect();
        self.commit(term, state, &kept, true)
    }

    pub fn intersect(&mut self, term: Cell, allowed: &Domain) -> Step {
        if let [range] = &allowed.0[..] {
            return self.clip(term, range);
        }
        let own = self.domain(term);
        self.machine.spend(own.0.len() + allowed.0.len())?;
        let kept = own.intersection(allowed);
        match self.ensure_state(term).filter(|_| kept != own) {
            _ if kept.0.is_empty() => self.refuse(term),
            Some(state) => self.commit(term, state, &kept.0, true),
            None => Ok(()),
        }
    }

    fn holes(&mut self, span: &Range, ranges: &[Range]) -> Step<Cell> {
        let (low, high) = (span.low.clamped(), span.high.clamped());
        if ranges.len() < 2 {
            return Ok(Cell::NIL);
        } else if Cell::int(low).and(Cell::int(high)).is_some()
            && (0..WORD * MAX_WORDS as i64).contains(&(high - low))
        {
            let mut words = [0; MAX_WORDS];
            let words = &mut words[..=((high - low) / WORD) as usize];
            for (from, word) in (low..).step_by(WORD as usize).zip(words.iter_mut()) {
                let bits = |range: &Range| between(range.low.clamped() - from, range.high.clamped() - from);
                *word = ranges.iter().map(bits).fold(0, |word, bits| word | bits);
            }
            return Ok(self.bits(low, words));
        }
        self.machine.require_room(2 * ranges.len() * CELL_BYTES)?;
        let ends = ranges.iter().flat_map(|range| [&range.low, &range.high]);
        let edges: Vec<Cell> = ends.map(|end| end.to_cell(self.machine)).collect();
        let edges = self.machine.compound(names::TUPLE, &edges);
        Ok(self.machine.list(&[edges]))
    }

    /// Makes `ranges`, which hold less than its domain, the domain of a variable.
    fn commit(&mut self, variable: Cell, state: Cell, ranges: &[Range], may_creep: bool) -> Step {
        let Some((first, last)) = ranges.first().zip(ranges.last()) else { return self.refuse(variable) };
        let (span, old) = (Range::new(first.low.clone(), last.high.clone()), self.span(state));
        if span.low == span.high {
            return self.fix(variable, span.low);
        }
        let event = if span == old { Event::Any } else { Event::Bounds };
        self.machine.spend(0)?;
        let holes = self.holes(&span, ranges)?;
        self.set_field(state, HOLES, holes);
        for (field, new, old) in [(LOW, &span.low, &old.low), (HIGH, &span.high, &old.high)] {
            if new != old {
                let new = new.to_cell(self.machine);
                self.set_field(state, field, new);
            }
        }
        let words = (span.low.bits() + span.high.bits()) / 64;
        if span.is_finite() {
            self.cells_written += 2 * ranges.len() + words;
        } else if may_creep {
            // A bound that is squared at each round must stop sooner than one that counts up.
            let cost = if words > 0 { MAX_CREEP / 4 } else { 1 };
            match self.field(state, CREEP).as_int() {
                _ if self.creep < MAX_CREEP => self.creep += cost,
                Some(own @ 0..MAX_CREEP) => self.set_field(state, CREEP, Cell::small(own + cost)),
                _ => return Ok(()),
            }
        }
        self.wake(state, event);
        Ok(())
    }

    #[inline(always)]
    pub fn wake(&mut self, state: Cell, event: Event) {
        let Some([_, _, _, fixed, bounds, any]) = self.machine.stored_fields(state) else { return };
        if event == Event::Fixed && fixed != Cell::NIL {
            self.room.fixed.push(fixed);
        }
        if event <= Event::Bounds && bounds != Cell::NIL {
            self.enqueue_all(bounds);
        }
        if any != Cell::NIL {
            self.enqueue_all(any);
        }
    }
}
