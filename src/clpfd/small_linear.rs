//! Linear propagators in machine words. They prune just as those of `linear` do, which take every case that
//! gives `None` here: large numbers, infinite domains, and what is rare.

use super::linear::TRUE;
use super::small::Small;
use super::solver::{Kind, OPERANDS, Solver, Status, Step, require};
use crate::term::{Cell, Terms};

/// The sum of this many products, each of so many bits, fits in a word with a cell's integer to spare.
const MAX_TERMS: usize = 256;
const PRODUCT_BITS: u32 = 52;

/// What the known terms of a sum come to, and the least and the most that all of it can.
#[derive(Clone, Copy)]
struct Totals {
    constant: i64,
    least: i64,
    most: i64,
}

#[inline(always)]
fn product(factor: i64, value: i64) -> Option<i64> {
    factor.checked_mul(value).filter(|product| product.unsigned_abs() >> PRODUCT_BITS == 0)
}

impl Solver<'_> {
    /// For `X #\= Y + C` with one side known: the other, and what it is not.
    #[inline(always)]
    pub fn sole_exclusion(&self, propagator: Cell) -> Option<(Small, i64)> {
        let fields: [Cell; OPERANDS + 6] = self.machine.stored_fields(propagator)?;
        let [kind, .., truth, constant, first, x, second, y] = fields;
        if kind != Cell::count(Kind::Unequal as usize)
            || truth != TRUE
            || self.arity(propagator) > fields.len()
        {
            return None;
        }
        let (x, y) = (self.machine.deref(x), self.machine.deref(y));
        let ((factor, known), (unit, other)) =
            if x.is_var() { ((second, y), (first, x)) } else { ((first, x), (second, y)) };
        let rest = product(factor.as_int()?, known.as_int()?)? + constant.as_int()?;
        let unit = unit.as_int().filter(|unit| unit.abs() == 1)?;
        Some((self.small(other)?, -unit * rest))
    }

    /// Whether a propagator is an inequality of two variables that a run would leave as it is. Schedules are made
    /// of those, and most changes mean nothing to most of them.
    #[inline(always)]
    pub fn is_idle(&self, propagator: Cell) -> Option<bool> {
        let fields: [Cell; OPERANDS + 6] = self.machine.stored_fields(propagator)?;
        let [kind, .., truth, constant, first, x, second, y] = fields;
        let is_difference = first.as_int()?.abs() == 1 && second.as_int()? == -first.int_value();
        if kind != Cell::count(Kind::AtMost as usize)
            || !is_difference
            || self.arity(propagator) > fields.len()
        {
            return None;
        }
        let (x, y, constant) = (self.small(x)?, self.small(y)?, constant.as_int()?);
        let (x, y) = if first == Cell::small(1) { (x, y) } else { (y, x) };
        let (least, most) = (x.low - y.high + constant, x.high - y.low + constant);
        let widest = (x.high - x.low).max(y.high - y.low);
        let has_slack = match self.machine.deref(truth) {
            TRUE => widest <= -least,
            Cell::ZERO => widest < most,
            _ => true,
        };
        Some(least <= 0 && most > 0 && has_slack && x.term != y.term)
    }

    #[inline(always)]
    pub fn run_small_linear(&mut self, relation: Kind, propagator: Cell) -> Option<Step<Status>> {
        let mut terms = std::mem::take(&mut self.room.terms);
        terms.clear();
        let status = self.read_terms(propagator, &mut terms).and_then(|(truth, totals)| {
            match (relation, truth.as_int()) {
                (_, None) => self.decide_small(relation, truth, &terms, totals),
                (Kind::AtMost, Some(1)) => Some(self.keep_below(&terms, 1, totals.least, totals.most)),
                (Kind::AtMost, _) => Some(self.keep_below(&terms, -1, 1 - totals.most, 1 - totals.least)),
                (_, Some(truth)) if (truth == 1) == (relation == Kind::Equal) => {
                    self.make_small_zero(&terms, totals)
                }
                _ => self.keep_small_from_zero(&terms, totals.constant),
            }
        });
        self.room.terms = terms;
        status
    }

    /// The truth value and the totals of a propagator, whose variables go to `terms`.
    #[inline(always)]
    fn read_terms(&self, propagator: Cell, terms: &mut Vec<(i64, Small)>) -> Option<(Cell, Totals)> {
        let [.., truth, constant] = self.machine.stored_fields::<{ OPERANDS + 2 }>(propagator)?;
        let (mut constant, mut least, mut most) = (constant.as_int()?, 0, 0);
        let count = Some((self.arity(propagator) - OPERANDS - 2) / 2).filter(|&count| count <= MAX_TERMS)?;
        for at in (0..count).map(|term| OPERANDS + 2 + 2 * term) {
            let (factor, own) =
                (self.field(propagator, at).as_int()?, self.small(self.field(propagator, at + 1))?);
            let low = product(factor, own.low)?;
            if own.term.is_var() {
                let high = product(factor, own.high).filter(|_| factor != 0)?;
                (least, most) = (least + low.min(high), most + low.max(high));
                terms.push((factor, own));
            } else {
                constant += low;
            }
        }
        let is_repeated = match &terms[..] {
            [(_, x), (_, y)] => x.term == y.term,
            [(_, x), (_, y), (_, z)] => x.term == y.term || x.term == z.term || y.term == z.term,
            _ => false,
        };
        let totals = Totals { constant, least: least + constant, most: most + constant };
        (!is_repeated).then(|| (self.machine.deref(truth), totals))
    }

    #[inline(always)]
    fn decide_small(
        &mut self,
        relation: Kind,
        truth: Cell,
        terms: &[(i64, Small)],
        Totals { constant, least, most }: Totals,
    ) -> Option<Step<Status>> {
        let holds = if relation == Kind::AtMost {
            (most <= 0 || least > 0).then_some(most <= 0)
        } else if terms.is_empty() || least > 0 || most < 0 {
            Some((least == 0) == (relation == Kind::Equal))
        } else {
            let may_be_zero = match *terms {
                [(factor, x)] => constant % factor == 0 && self.has(&x, -constant / factor),
                [(a @ (1 | -1), x), (b @ (1 | -1), y)] if x.is_narrow() && y.is_narrow() => x
                    .starts()
                    .any(|from| self.window(&x, from) & self.partners(&y, a, b, constant, from) != 0),
                [_, _] => return None,
                _ => true,
            };
            (!may_be_zero).then_some(relation == Kind::Unequal)
        };
        let Some(holds) = holds else { return Some(Ok(Status::Pending)) };
        let truth = self.small(truth)?;
        Some(self.narrow(&truth, holds.into(), holds.into()).map(|()| Status::Done))
    }

    /// For each `X` from `from` on, whether some `Y` of `other` makes `a*X + b*Y + constant` zero. Both are units.
    #[inline(always)]
    fn partners(&self, other: &Small, a: i64, b: i64, constant: i64, from: i64) -> u64 {
        let first = -b * (a * from + constant);
        if a == b { self.window_down(other, first) } else { self.window(other, first) }
    }

    /// Keeps the sum of `terms`, each times `sign`, and a constant at most zero.
    #[inline(always)]
    fn keep_below(&mut self, terms: &[(i64, Small)], sign: i64, least: i64, most: i64) -> Step<Status> {
        if most <= 0 {
            return Ok(Status::Done);
        }
        self.spend_slack(terms, sign, -least, i64::MAX)?;
        Ok(if terms.len() == 1 { Status::Done } else { Status::Pending })
    }

    /// No term may be more than `rise` above its least, or more than `fall` below its most.
    #[inline(always)]
    fn spend_slack(&mut self, terms: &[(i64, Small)], sign: i64, rise: i64, fall: i64) -> Step {
        if rise < 0 || fall < 0 {
            return self.refuse(terms.first().map_or(Cell::NIL, |(_, first)| first.term));
        }
        for (factor, own) in terms {
            let (size, width) = (factor.abs(), own.high - own.low);
            if size * width > rise.min(fall) {
                let [up, down] = if factor * sign > 0 { [rise, fall] } else { [fall, rise] };
                let [up, down] = if size == 1 { [up, down] } else { [up / size, down / size] };
                // A long sum may have one variable twice, so what was read of it may be out of date.
                let Some(now) = (if terms.len() > 3 { self.small(own.term) } else { Some(*own) }) else {
                    continue;
                };
                self.narrow(&now, own.high - down.min(width), own.low + up.min(width))?;
            }
        }
        Ok(())
    }

    fn keep_small_from_zero(&mut self, terms: &[(i64, Small)], constant: i64) -> Option<Step<Status>> {
        let step = match *terms {
            [] => require(constant != 0),
            [(factor, own)] if constant % factor == 0 => self.exclude(&own, -constant / factor),
            [_] => Ok(()),
            _ => return Some(Ok(Status::Pending)),
        };
        Some(step.map(|()| Status::Done))
    }

    #[inline(always)]
    fn make_small_zero(&mut self, terms: &[(i64, Small)], totals: Totals) -> Option<Step<Status>> {
        let constant = totals.constant;
        let mut divisor = 0;
        for &(mut other, _) in terms {
            while other != 0 && divisor != 1 {
                (other, divisor) = (if other.abs() == 1 { 0 } else { divisor % other }, other.abs());
            }
        }
        if divisor != 1 && constant.checked_rem(divisor).unwrap_or(constant) != 0 {
            return Some(self.refuse(terms.first().map_or(Cell::NIL, |(_, first)| first.term)));
        }
        let step = match *terms {
            [] => return Some(Ok(Status::Done)),
            [(factor, own)] => {
                let value = if factor.abs() == 1 { -constant * factor } else { -constant / factor };
                return Some(self.narrow(&own, value, value).map(|()| Status::Done));
            }
            [(a, _), (b, _)] if a == -b && a.abs() == 1 && constant == 0 => return None,
            [(a, x), (b, y)] if (a.abs() == 1 || b.abs() == 1) && !(x.is_interval() && y.is_interval()) => {
                if a.abs() != b.abs() || !x.is_narrow() || !y.is_narrow() {
                    return None;
                }
                self.retain(&x, |solver, from| solver.partners(&y, a, b, constant, from))
                    .and_then(|()| self.retain(&y, |solver, from| solver.partners(&x, b, a, constant, from)))
            }
            _ => self.spend_slack(terms, 1, -totals.least, totals.most),
        };
        Some(step.map(|()| Status::Pending))
    }
}
