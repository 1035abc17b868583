//! `all_different/1` and `all_distinct/1`. The operand of either is the list of what is still to be done.
//!
//! The second follows Régin, "A filtering algorithm for constraints of difference in CSPs" (1994): a value
//! stays only if some matching of all the variables to different values uses it.

use super::bound::Bound;
use super::domain::Domain;
use super::matching::Matching;
use super::small::WORD;
use super::solver::{Conflict, Kind, OPERANDS, Solver, Status, Step, require};
use crate::term::{Cell, Terms};

const NONE: usize = usize::MAX;

impl Solver<'_> {
    /// Takes the values of the newly fixed variables from the others, which go to `open`.
    fn spread_values(&mut self, propagator: Cell, open: &mut Vec<Cell>, taken: &mut Vec<i64>) -> Step {
        let ([list], mut large) = (self.operands(propagator), Vec::new());
        self.machine.walk_list(list, |term| match term.as_int() {
            Some(value) => taken.push(value),
            None => match self.value(term) {
                Some(value) => large.push(value),
                None => open.push(term),
            },
        });
        if taken.is_empty() && large.is_empty() {
            return Ok(());
        }
        taken.sort_unstable();
        large.sort();
        require(taken.is_sorted_by(|one, next| one < next) && large.is_sorted_by(|one, next| one < next))?;
        let list = self.machine.list(open);
        self.set_field(propagator, OPERANDS, list);
        let mut others = None;
        for &variable in &*open {
            match (self.small(variable), &taken[..]) {
                (Some(own), &[value]) if large.is_empty() => self.exclude(&own, value)?,
                (Some(own), _) if own.is_narrow() => self.retain(&own, |_, from| {
                    let inside = taken[taken.partition_point(|&value| value < from)..].iter();
                    !inside
                        .take_while(|&&value| value < from + WORD)
                        .fold(0, |bits, value| bits | 1 << (value - from))
                })?,
                (None, &[value]) if large.is_empty() => self.remove(variable, &Bound::Small(value))?,
                _ => {
                    let values = taken.iter().map(|&value| Bound::Small(value)).chain(large.iter().cloned());
                    self.intersect(
                        variable,
                        others.get_or_insert_with(|| Domain::of_values(values).complement()),
                    )?;
                }
            }
        }
        Ok(())
    }

    pub fn run_different(&mut self, kind: Kind, propagator: Cell) -> Step<Status> {
        let (mut open, mut taken) =
            (std::mem::take(&mut self.room.open), std::mem::take(&mut self.room.values));
        open.clear();
        taken.clear();
        let status = self.spread_values(propagator, &mut open, &mut taken).and_then(|()| match open.len() {
            0 | 1 => Ok(Status::Done),
            _ if kind == Kind::Different => Ok(Status::Pending),
            _ => self.match_bits(&open).unwrap_or_else(|| self.match_values(&open)).map(|()| Status::Pending),
        });
        (self.room.open, self.room.values) = (open, taken);
        status
    }

    /// What [`Solver::match_values`] does, if all the values lie within one word.
    fn match_bits(&mut self, open: &[Cell]) -> Option<Step> {
        let (low, high) = open.iter().try_fold((i64::MAX, i64::MIN), |(low, high), &variable| {
            self.narrow_domain(variable).map(|own| (low.min(own.low), high.max(own.high)))
        })?;
        let mut choices = [0; WORD as usize];
        let choices = choices.get_mut(..open.len()).filter(|_| high - low < WORD)?;
        for (bits, &variable) in choices.iter_mut().zip(open) {
            *bits = self.window(&self.small(variable)?, low);
        }
        let Some(matching) = Matching::of(choices) else { return Some(Err(Conflict::Failure)) };
        for (variable, (&term, &old)) in open.iter().zip(&*choices).enumerate() {
            let kept = matching.usable(variable);
            if old & !kept != 0
                && let Some(own) = self.narrow_domain(term)
                && let Err(conflict) = self.retain(&own, |_, from| kept >> (from - low))
            {
                return Some(Err(conflict));
            }
        }
        Some(Ok(()))
    }

    fn match_values(&mut self, open: &[Cell]) -> Step {
        // A variable with a value for everyone can always be matched last.
        let plenty = Bound::Small(open.len() as i64);
        let (tight, loose): (Vec<Cell>, Vec<Cell>) =
            open.iter().partition(|&&variable| self.size(variable) < plenty);
        self.machine.require_room(tight.len().saturating_mul(open.len() * size_of::<usize>()))?;
        let domains: Vec<Domain> = tight.iter().map(|&variable| self.domain(variable)).collect();
        // Only a domain that a program has tampered with fails this.
        require(
            domains.iter().flat_map(|domain| &domain.0).all(|range| range.is_finite() && !range.is_empty()),
        )?;
        let values: Vec<Bound> =
            Domain::union(domains.iter().flat_map(|domain| domain.0.iter().cloned()).collect())
                .values()
                .collect();
        let places = |domain: &Domain| {
            let place = |end: &Bound| values.partition_point(|value| value < end);
            domain.0.iter().flat_map(|range| place(&range.low)..=place(&range.high)).collect()
        };
        let mut graph =
            Graph { choices: domains.iter().map(places).collect(), owner: vec![NONE; values.len()] };
        for variable in 0..tight.len() {
            self.machine.spend(values.len())?;
            require(graph.augment(variable))?;
        }
        let (component, has_way_out) = graph.components();
        for (variable, choices) in graph.choices.iter().enumerate() {
            for &value in choices {
                let owner = graph.owner[value];
                if owner != NONE && !has_way_out[owner] && component[owner] != component[variable] {
                    self.remove(tight[variable], &values[value])?;
                }
            }
        }
        for (value, &owner) in values.iter().zip(&graph.owner) {
            if owner != NONE && !has_way_out[owner] {
                loose.iter().try_for_each(|&variable| self.remove(variable, value))?;
            }
        }
        Ok(())
    }
}

/// Variables and values, by number. A variable leads to the owner of each of its choices.
struct Graph {
    choices: Vec<Vec<usize>>,
    /// The variable that each value is matched to.
    owner: Vec<usize>,
}

impl Graph {
    /// Matches one more variable, by a breadth-first search for a chain of owners who can each move on.
    fn augment(&mut self, start: usize) -> bool {
        if let Some(&free) = self.choices[start].iter().find(|&&value| self.owner[value] == NONE) {
            self.owner[free] = start;
            return true;
        }
        // For each variable reached: who wants its value, and that value.
        let mut displaced_by = vec![(NONE, NONE); self.choices.len()];
        let (mut reached, mut next) = (vec![start], 0);
        while let Some(&variable) = reached.get(next) {
            next += 1;
            for &value in &self.choices[variable] {
                let owner = self.owner[value];
                if owner == NONE {
                    let mut step = (variable, value);
                    while step.0 != NONE {
                        self.owner[step.1] = step.0;
                        step = displaced_by[step.0];
                    }
                    return true;
                } else if displaced_by[owner].0 == NONE {
                    displaced_by[owner] = (variable, value);
                    reached.push(owner);
                }
            }
        }
        false
    }

    /// By Tarjan's algorithm: each variable's strongly connected component, and whether it leads to a free value.
    fn components(&self) -> (Vec<usize>, Vec<bool>) {
        let count = self.choices.len();
        let (mut component, mut has_way_out) = (vec![NONE; count], vec![false; count]);
        // The lowest place in `unsettled` that each variable is known to lead to.
        let mut lowest = vec![NONE; count];
        let (mut unsettled, mut path) = (Vec::new(), Vec::new());
        for root in 0..count {
            let mut entering = Some(root).filter(|&root| lowest[root] == NONE);
            loop {
                if let Some(variable) = entering.take() {
                    lowest[variable] = unsettled.len();
                    path.push((variable, unsettled.len(), 0));
                    unsettled.push(variable);
                }
                let Some(&mut (variable, place, ref mut next)) = path.last_mut() else { break };
                match self.choices[variable].get(*next).map(|&value| self.owner[value]) {
                    Some(owner) if owner != NONE && lowest[owner] == NONE => entering = Some(owner),
                    Some(owner) => {
                        *next += 1;
                        has_way_out[variable] |= owner == NONE || has_way_out[owner];
                        if owner != NONE && component[owner] == NONE {
                            lowest[variable] = lowest[variable].min(lowest[owner]);
                        }
                    }
                    None => {
                        path.pop();
                        if lowest[variable] == place {
                            for member in unsettled.drain(place..) {
                                (component[member], has_way_out[member]) = (variable, has_way_out[variable]);
                            }
                        }
                    }
                }
            }
        }
        (component, has_way_out)
    }
}
