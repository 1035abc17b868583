//! Constraints that list what they allow: reified `in/2`, `element/3` and `tuples_in/2`.

use super::bound::{Bound, ONE, Range};
use super::domain::Domain;
use super::small::{MAX_WORDS, WORD, places};
use super::solver::{OPERANDS, Solver, Status, Step, require};
use crate::term::{Cell, Terms};

impl Solver<'_> {
    /// The operands are a variable, a written domain, and whether the one is in the other.
    pub fn run_member(&mut self, propagator: Cell) -> Step<Status> {
        let [term, written, truth] = self.operands(propagator);
        let (own, inside) = (self.domain(term), Domain::parse(self.machine, written)?);
        let outside = inside.complement();
        match self.value(truth) {
            Some(truth) => self.intersect(term, if truth == *ONE { &inside } else { &outside })?,
            None if !own.meets(&inside) => self.fix(truth, Bound::Small(0))?,
            None if !own.meets(&outside) => self.fix(truth, Bound::Small(1))?,
            None => return Ok(Status::Pending),
        }
        Ok(Status::Done)
    }

    /// The operands are an index, a value, and then the elements.
    pub fn run_element(&mut self, propagator: Cell) -> Step<Status> {
        let ([index, value], first) = (self.operands(propagator), OPERANDS + 2);
        let count = self.arity(propagator).saturating_sub(first);
        self.clip(index, &Range::new(Bound::Small(1), Bound::Small(count as i64)))?;
        if let Some(Bound::Small(place)) = self.value(index) {
            let element = self.field(propagator, first + place as usize - 1);
            return self.equate(value, element).map(|()| Status::Done);
        }
        if let Some(step) = self.narrow_small_element(propagator, index, value) {
            return step.map(|()| Status::Pending);
        }
        let (wanted, mut places, mut values) = (self.domain(value), Vec::new(), Vec::new());
        for at in 0..count {
            let place = Bound::Small(at as i64 + 1);
            if self.allows(index, &place) {
                let element = self.field(propagator, first + at);
                let before = values.len();
                match self.value(element) {
                    Some(known) => values.extend(self.allows(value, &known).then(|| Range::only(known))),
                    None => values.extend(self.domain(element).intersection(&wanted).0),
                }
                places.extend((values.len() > before).then_some(place));
            }
        }
        self.intersect(index, &Domain::of_values(places))?;
        self.intersect(value, &Domain::union(values))?;
        Ok(Status::Pending)
    }

    /// The same pruning in words, unless a domain is too wide for that.
    fn narrow_small_element(&mut self, propagator: Cell, index: Cell, value: Cell) -> Option<Step> {
        let (index, value) = (self.narrow_domain(index)?, self.narrow_domain(value)?);
        let (mut kept_places, mut kept_values) = ([0; MAX_WORDS], [0; MAX_WORDS]);
        for (kept, first) in kept_places.iter_mut().zip(index.starts()) {
            for place in places(self.window(&index, first)) {
                let element =
                    self.narrow_domain(self.field(propagator, OPERANDS + 1 + first as usize + place))?;
                for (values, from) in kept_values.iter_mut().zip(value.starts()) {
                    let own = self.window(&element, from);
                    let common = if own == 0 { 0 } else { own & self.window(&value, from) };
                    *values |= common;
                    *kept |= u64::from(common != 0) << place;
                }
            }
        }
        (index.term != value.term).then(|| {
            self.retain(&index, |_, from| kept_places[((from - index.low) / WORD) as usize])?;
            self.retain(&value, |_, from| kept_values[((from - value.low) / WORD) as usize])
        })
    }

    /// The operands are a list of variables, and the list of the rows that it may still equal.
    pub fn run_table(&mut self, propagator: Cell) -> Step<Status> {
        let [tuple, table] = self.operands(propagator);
        let (tuple, mut rows) = (self.items(tuple), self.items(table));
        let (count, mut columns, mut row_values) = (rows.len(), vec![Vec::new(); tuple.len()], Vec::new());
        rows.retain(|&row| {
            row_values.clear();
            self.machine.walk_list(row, |item| row_values.extend(self.value(item)));
            let fits = row_values.len() == tuple.len()
                && tuple.iter().zip(&row_values).all(|(&term, value)| self.allows(term, value));
            if fits {
                columns.iter_mut().zip(row_values.drain(..)).for_each(|(column, value)| column.push(value));
            }
            fits
        });
        require(!rows.is_empty())?;
        if rows.len() < count {
            let table = self.machine.list(&rows);
            self.set_field(propagator, OPERANDS + 1, table);
        }
        for (&term, column) in tuple.iter().zip(columns) {
            self.intersect(term, &Domain::of_values(column))?;
        }
        Ok(if rows.len() == 1 { Status::Done } else { Status::Pending })
    }
}
