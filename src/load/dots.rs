//! Dot notation. Each `Dict.Key` in a goal becomes a variable, which a call of `'.'/3` before that goal binds.

use super::grammar::{BYTES_PER_GOAL, Draft, Piece, Workspace, argument, join};
use crate::machine::{Builtin, Machine, Outcome, det};
use crate::term::{
    Atom, Attributes, Cell, Fault, Functor, InRecord, Record, RecordBuilder, Stored, Terms, names,
};

pub const DOTS: &[Builtin] = &[det!("$expand_dots" / 3, expand_dots, "")];

type Part = Piece<InRecord>;

#[inline]
pub(super) fn are_in(term: &Record) -> bool {
    term.cells().contains(&Functor::new(names::DOT, 2).header())
}

/// A record that starts as `term` does, and whose root is `goal` without its dots. `None` if it has none, or if
/// there is no room.
pub fn in_query(machine: &mut Machine, module: Atom, term: &Record, goal: Stored) -> Option<Record> {
    let builder = are_in(term).then(|| RecordBuilder { cells: term.cells().to_vec() })?;
    let mut draft = Draft { builder, machine, layout: None };
    let goal = Expander::new(&mut draft, module).expand(Task::Goal(Piece { term: goal, origin: 0 })).ok()?;
    Some(draft.builder.finish(goal.term))
}

/// The dots of a head are taken before the body. `Dict.name(Arguments) := Value` defines a function, whose value
/// is taken after it.
pub(super) fn in_clause(draft: &mut Draft, module: Atom, clause: Stored) -> Result<Stored, Fault> {
    let arrow = [names::NECK, names::MATCH_ARROW]
        .into_iter()
        .find(|&arrow| draft.as_compound::<2>(clause, arrow).is_some());
    let mut head = arrow.map_or(Piece { term: clause, origin: 0 }, |_| argument(draft, clause, 0));
    let body = arrow.map(|_| argument(draft, clause, 1));
    let mut guard = None;
    if arrow == Some(names::MATCH_ARROW) && draft.as_compound::<2>(head.term, names::COMMA).is_some() {
        (guard, head) = (Some(argument(draft, head.term, 1)), argument(draft, head.term, 0));
    }
    let (function, mut expander) = (function_head(draft, head)?, Expander::new(draft, module));
    let guard = guard.map(|guard| expander.expand(Task::Goal(guard))).transpose()?;
    let body = body.map(|body| expander.expand(Task::Goal(body))).transpose()?;
    head = expander.expand(Task::Data(function.unwrap_or(head)))?;
    let mut goals = expander.lookups;
    goals.splice(if function.is_some() { 0..0 } else { goals.len()..goals.len() }, body);
    let body =
        goals.into_iter().rev().reduce(|rest, goal| join(draft, names::COMMA, &[goal, rest], goal.origin));
    let head = guard.map_or(head, |guard| join(draft, names::COMMA, &[head, guard], head.origin));
    Ok(body.map_or(head, |body| join(draft, arrow.unwrap_or(names::NECK), &[head, body], 0)).term)
}

/// `name(Arguments..., Dict, Value)`, if `head` is that of a function.
fn function_head(draft: &mut Draft, head: Part) -> Result<Option<Part>, Fault> {
    let definition = draft.machine.atoms.find(":=").and_then(|name| draft.as_compound::<2>(head.term, name));
    let Some((module, call)) = definition.map(|[call, _]| draft.strip_module(names::NIL, call)) else {
        return Ok(None);
    };
    if draft.as_compound::<2>(call, names::DOT).is_none() {
        return Ok(None);
    }
    let function = draft.arg(call, 1);
    let functor =
        draft.functor(function).ok_or_else(|| Fault::expected("callable", draft.culprit(function)))?;
    let own = (0..functor.arity()).map(|index| argument(draft, function, index));
    let parts: Vec<Part> = own.chain([argument(draft, call, 0), argument(draft, head.term, 1)]).collect();
    let plain = join(draft, functor.name(), &parts, head.origin);
    let qualified =
        |draft| join(draft, names::COLON, &[Piece { term: module.into(), ..head }, plain], head.origin);
    Ok(Some(if module == names::NIL { plain } else { qualified(draft) }))
}

enum Task {
    Goal(Part),
    /// A goal whose free variables count, as in `setof/3`.
    Grouped(Part),
    Data(Part),
    /// The rest make a term of the latest results. This has a name, an arity and an origin.
    Join(Atom, usize, usize),
    Lookup(usize),
    /// Puts the lookups from this one on before a goal.
    Precede(usize),
    /// Hides the values from this one on with `^`.
    Hide(usize),
}

struct Expander<'a, 'd> {
    draft: &'a mut Draft<'d>,
    module: Atom,
    /// The calls of `'.'/3` that have no place yet.
    lookups: Vec<Part>,
    values: Vec<Part>,
}

impl<'a, 'd> Expander<'a, 'd> {
    fn new(draft: &'a mut Draft<'d>, module: Atom) -> Self {
        Expander { draft, module, lookups: Vec::new(), values: Vec::new() }
    }

    fn expand(&mut self, first: Task) -> Result<Part, Fault> {
        let (mut tasks, mut results) = (vec![first], Vec::<Part>::new());
        let mut steps_left = self.draft.machine.budget().memory / (BYTES_PER_GOAL / 4);
        while let Some(task) = tasks.pop() {
            steps_left =
                steps_left.checked_sub(1).filter(|&left| tasks.len() < left).ok_or_else(Fault::memory)?;
            let mut latest = |count: usize| results.split_off(results.len() - count);
            let result = match task {
                Task::Goal(part) | Task::Grouped(part) | Task::Data(part) if !part.term.is_compound() => part,
                Task::Goal(part) => {
                    self.plan_goal(part, &mut tasks);
                    continue;
                }
                Task::Grouped(part) => {
                    tasks.extend([Task::Hide(self.values.len()), Task::Goal(part)]);
                    continue;
                }
                Task::Data(part) => {
                    self.plan_data(part, &mut tasks);
                    continue;
                }
                Task::Join(name, arity, origin) => join(self.draft, name, &latest(arity), origin),
                Task::Lookup(origin) => {
                    let (value, name) =
                        (Piece { term: self.draft.new_var(), origin }, self.draft.atoms().intern("."));
                    self.lookups.push(join(self.draft, name, &[latest(2), vec![value]].concat(), origin));
                    *self.values.push_mut(value)
                }
                Task::Precede(first) => {
                    Self::nest(self.draft, names::COMMA, self.lookups.drain(first..), latest(1)[0])
                }
                Task::Hide(first) => {
                    Self::nest(self.draft, names::CARET, self.values.drain(first..), latest(1)[0])
                }
            };
            results.push(result);
        }
        Ok(results[0])
    }

    fn nest(draft: &mut Draft, name: Atom, outer: impl DoubleEndedIterator<Item = Part>, last: Part) -> Part {
        outer.rfold(last, |rest, part| join(draft, name, &[part, rest], last.origin))
    }

    fn plan_goal(&mut self, goal: Part, tasks: &mut Vec<Task>) {
        let Some(functor) = self.draft.functor(goal.term) else { return };
        tasks.push(Task::Precede(self.lookups.len()));
        let kinds = match functor.parts() {
            (names::DOT, 2) => {
                return tasks.extend([Task::Join(names::CALL, 1, goal.origin), Task::Data(goal)]);
            }
            (names::COLON, 2) => vec![Cell::NIL, Cell::ZERO],
            _ => self.draft.machine.meta_arguments(self.module, functor),
        };
        tasks.push(Task::Join(functor.name(), functor.arity(), goal.origin));
        tasks.extend((0..functor.arity()).rev().map(|index| {
            match (kinds.get(index), argument(self.draft, goal.term, index)) {
                (Some(&Cell::ZERO), part) => Task::Goal(part),
                (Some(&kind), part) if kind == names::CARET.into() => Task::Grouped(part),
                (_, part) => Task::Data(part),
            }
        }));
    }

    fn plan_data(&mut self, data: Part, tasks: &mut Vec<Task>) {
        let Some(functor) = self.draft.functor(data.term) else { return };
        let is_lookup = functor.parts() == (names::DOT, 2);
        tasks.push(if is_lookup {
            Task::Lookup(data.origin)
        } else {
            Task::Join(functor.name(), functor.arity(), data.origin)
        });
        let is_lambda = self.draft.as_compound(data.term, names::LAMBDA).is_some_and(|[head, _]| {
            let parameters =
                self.draft.as_compound(head, names::SLASH).map_or(head, |[_, parameters]| parameters);
            self.draft.as_cons(parameters).is_some()
        });
        tasks.extend((0..functor.arity()).rev().map(|index| match argument(self.draft, data.term, index) {
            body if is_lambda && index == 1 => Task::Goal(body),
            part => Task::Data(part),
        }));
    }
}

/// `'$expand_dots'(Kind, Term, Expanded)`, for a `goal` or a `clause`.
fn expand_dots(machine: &mut Machine, [kind, term, expanded]: [Cell; 3]) -> Outcome {
    if !machine.any_subterm(term, |part| machine.as_compound::<2>(part, names::DOT).is_some()) {
        return machine.unify(expanded, term);
    }
    let (module, is_goal) = (machine.flags.syntax.module, machine.name_and_arity(kind) == Some(("goal", 0)));
    let record = machine.try_record(term, Attributes::Drop)?;
    let mut draft =
        Draft { builder: RecordBuilder { cells: record.cells().to_vec() }, machine, layout: None };
    let plain = match is_goal {
        true => {
            Expander::new(&mut draft, module)
                .expand(Task::Goal(Piece { term: record.root(), origin: 0 }))?
                .term
        }
        false => in_clause(&mut draft, module, record.root())?,
    };
    let both = draft.builder.finish(record.root());
    let copy = machine.load_record(&both);
    Ok(machine.unify(copy.term(both.root()), term)? && machine.unify(expanded, copy.term(plain))?)
}
