//! Finite domains and their propagators: the built-ins under `library(clpfd)`.
//!
//! All that the solver knows is in terms on the heap, so backtracking, copying and the collector need no
//! help from it. `variable` has the domains, `solver` the propagators and their queue. Bounds may be integers of
//! any size; `small` and `small_linear` do the same work in machine words where they can.

mod bound;
mod distinct;
mod domain;
mod expression;
mod function;
mod linear;
mod listed;
mod matching;
mod small;
mod small_linear;
mod solver;
mod variable;
mod witness;

pub use witness::{DeadEnd, watch};

use bound::Bound;
use domain::Domain;
use solver::{Kind, SHOWN, Solver, Step, solve};
use variable::Event;

use crate::machine::{Builtin, Machine, Outcome, det};
use crate::term::{Cell, Fault, Revisits, Terms, names};

/// The text of `library(clpfd)`.
pub const LIBRARY: &str = include_str!("clpfd.pl");

/// Takes the place of the goal that shows a propagator, until backtracking.
const DESCRIBED: Cell = Cell::boolean(true);

pub const FINITE_DOMAINS: &[Builtin] = &[
    det!("$fd_compare" / 3, expression::compare, ""),
    det!("$fd_reify" / 6, expression::reify, ""),
    det!("$fd_in" / 2, restrict, ""),
    det!("$fd_member" / 4, member, ""),
    det!("$fd_different" / 2, |machine, goal| different(machine, Kind::Different, Event::Fixed, goal), ""),
    det!("$fd_distinct" / 2, |machine, goal| different(machine, Kind::Distinct, Event::Any, goal), ""),
    det!("$fd_element" / 4, element, ""),
    det!("$fd_table" / 3, table, ""),
    det!("$fd_watch" / 4, await_event, ""),
    det!("$fd_bound" / 2, |machine, [state, other]| solve(machine, |solver| solver.absorb(state, other)), ""),
    det!("$fd_resume" / 1, resume, ""),
    det!("$fd_domain" / 2, domain, ""),
    det!("$fd_measure" / 3, measure, ""),
    det!("$fd_check_finite" / 1, check_finite, ""),
    det!("$fd_select" / 4, select, ""),
    det!("$fd_take_goals" / 3, take_goals, ""),
];

fn restrict(machine: &mut Machine, [list, written]: [Cell; 2]) -> Outcome {
    solve(machine, |solver| {
        let (terms, domain) = (solver.constrain_all(list)?, Domain::parse(solver.machine, written)?);
        terms.into_iter().try_for_each(|term| solver.intersect(term, &domain))
    })
}

fn member(machine: &mut Machine, [term, written, truth, shown]: [Cell; 4]) -> Outcome {
    solve(machine, |solver| {
        solver.constrain(term)?;
        solver.start(Kind::Member, shown, &[term, written, truth], Event::Any, &[term, truth]);
        Ok(())
    })
}

fn different(machine: &mut Machine, kind: Kind, event: Event, [list, shown]: [Cell; 2]) -> Outcome {
    solve(machine, |solver| {
        let terms = solver.constrain_all(list)?;
        solver.start(kind, shown, &[list], event, &terms);
        Ok(())
    })
}

fn element(machine: &mut Machine, [index, list, value, shown]: [Cell; 4]) -> Outcome {
    solve(machine, |solver| {
        let terms =
            [vec![solver.constrain(index)?, solver.constrain(value)?], solver.constrain_all(list)?].concat();
        solver.start(Kind::Element, shown, &terms, Event::Any, &terms);
        Ok(())
    })
}

fn table(machine: &mut Machine, [tuple, rows, shown]: [Cell; 3]) -> Outcome {
    solve(machine, |solver| {
        let terms = solver.constrain_all(tuple)?;
        solver.start(Kind::Table, shown, &[tuple, rows], Event::Any, &terms);
        Ok(())
    })
}

/// Calls `goal` once, the next time that one of a list of variables is `fixed`, or its `bounds` move.
fn await_event(machine: &mut Machine, [event, list, goal, shown]: [Cell; 4]) -> Outcome {
    let event =
        if machine.name_and_arity(event) == Some(("fixed", 0)) { Event::Fixed } else { Event::Bounds };
    solve(machine, |solver| {
        let terms = solver.constrain_all(list)?;
        solver.install(Kind::Watch, shown, &[goal], event, &terms);
        Ok(())
    })
}

fn resume(machine: &mut Machine, [propagators]: [Cell; 1]) -> Outcome {
    solve(machine, |solver| {
        solver.enqueue_all(propagators);
        Ok(())
    })
}

fn domain(machine: &mut Machine, [term, written]: [Cell; 2]) -> Outcome {
    solve(machine, |solver| {
        solver.expect_operand(term)?;
        let found = solver.domain(term).to_term(solver.machine);
        solver.unify(written, found)
    })
}

fn degree(solver: &Solver, term: Cell) -> Bound {
    Bound::Small(solver.propagators(term).len() as i64)
}

fn measure(machine: &mut Machine, [what, term, result]: [Cell; 3]) -> Outcome {
    solve(machine, |solver| {
        solver.expect_operand(term)?;
        let found = match solver.machine.atoms.name(solver.machine.expect_atom(what)?) {
            "inf" => solver.bounds(term).low,
            "sup" => solver.bounds(term).high,
            "size" => solver.size(term),
            _ => degree(solver, term),
        };
        let found = found.to_term(solver.machine);
        solver.unify(result, found)
    })
}

fn check_finite(machine: &mut Machine, [list]: [Cell; 1]) -> Outcome {
    solve(machine, |solver| {
        for term in solver.machine.expect_list(list)? {
            solver.expect_operand(term)?;
            if !solver.bounds(term).is_finite() {
                return Err(Fault::instantiation()
                    .noting("labeling needs a finite domain for each variable")
                    .into());
            }
        }
        Ok(())
    })
}

/// The variable with the least is labeled first.
type Rank = fn(&Solver, Cell) -> (Bound, Bound);

/// The variable to label next, and the list from its first variable on: `[]` if there is none.
fn select(machine: &mut Machine, [strategy, list, chosen, rest]: [Cell; 4]) -> Outcome {
    solve(machine, |solver| {
        let rank: Option<Rank> = match solver.machine.atoms.name(solver.machine.expect_atom(strategy)?) {
            "ff" => Some(|solver, variable| (solver.size(variable), Bound::Inf)),
            "ffc" => Some(|solver, variable| (solver.size(variable), -&degree(solver, variable))),
            "min" => Some(|solver, variable| (solver.bounds(variable).low, Bound::Sup)),
            "max" => Some(|solver, variable| (-&solver.bounds(variable).high, Bound::Sup)),
            _ => None,
        };
        let unbeatable = (Bound::Small(2), Bound::Inf);
        let (mut unseen, mut open, mut best, mut revisits) = (list, None, None, Revisits::default());
        while let Some([head, tail]) = solver.machine.as_cons(unseen).filter(|_| !revisits.seen(unseen)) {
            if head.is_var() {
                open.get_or_insert(unseen);
                let own = rank.map_or(unbeatable.clone(), |rank| rank(solver, head));
                let is_last = own == unbeatable;
                if best.as_ref().is_none_or(|(least, _)| own < *least) {
                    best = Some((own, head));
                }
                if is_last {
                    break;
                }
            }
            unseen = tail;
        }
        let (variable, open) = best.map(|(_, variable)| variable).zip(open).unwrap_or((Cell::NIL, Cell::NIL));
        solver.unify(chosen, variable)?;
        solver.unify(rest, open)
    })
}

/// Describes the propagators of a variable, but for those that a neighbour has described already.
fn take_goals(machine: &mut Machine, [variable, goals, is_constrained]: [Cell; 3]) -> Outcome {
    solve(machine, |solver| {
        let mut found = Vec::new();
        for propagator in solver.propagators(variable) {
            if let Some(description) = describe(solver, propagator)? {
                found.push(description);
                solver.set_field(propagator, SHOWN, DESCRIBED);
            }
        }
        let any = solver
            .propagators(variable)
            .into_iter()
            .any(|propagator| solver.field(propagator, SHOWN) == DESCRIBED);
        solver.unify(is_constrained, Cell::boolean(any))?;
        let found = solver.machine.list(&found);
        solver.unify(goals, found)
    })
}

fn describe(solver: &mut Solver, propagator: Cell) -> Step<Option<Cell>> {
    let shown = solver.field(propagator, SHOWN);
    Ok(match solver.live_kind(propagator) {
        _ if shown == DESCRIBED => None,
        Some(relation @ (Kind::Equal | Kind::Unequal | Kind::AtMost)) => {
            let ([truth], sum) = (solver.operands(propagator), solver.remaining_sum(propagator));
            let sum = solver.simplify(sum);
            if solver.decide(relation, &sum).is_some_and(|holds| truth == Cell::small(holds.into())) {
                return Ok(None);
            }
            let machine = &mut *solver.machine;
            let mut terms = Vec::new();
            for (coefficient, variable) in sum.terms {
                let coefficient = coefficient.to_cell(machine);
                terms.push(machine.compound(names::TIMES, &[coefficient, variable]));
            }
            let name = [names::EQUAL, names::NOT_EQUAL, names::LESS_OR_EQUAL][relation as usize];
            let parts = [name.into(), machine.list(&terms), sum.constant.to_cell(machine), truth];
            Some(if shown == Cell::NIL { machine.term("linear", &parts) } else { shown })
        }
        Some(Kind::Function) => {
            let ([_, x, y, z], (name, arity, _)) =
                (solver.operands(propagator), solver.operator_of(propagator)?);
            let operation = solver.machine.term(name, &[x, y][..arity]);
            Some(solver.machine.term("#=", &if z.is_var() { [z, operation] } else { [operation, z] }))
        }
        kind => kind.map(|_| shown).filter(|&shown| shown != Cell::NIL),
    })
}
