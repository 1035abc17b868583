//! The ports of a traced goal. Its frame is a term, which `trace.pl` carries from one port to the next.

use super::effects::Effect;
use super::event::{Event, Kind, Site};
use super::pacing::Treatment;
use super::{Slot, Tracer, effects, emit, inquiry, matches_any};
use crate::compile::evaluated_arguments;
use crate::machine::{Carrier, Machine, Origin, Outcome};
use crate::term::{Atom, Cell, Fault, Functor, Landmark, Of, Terms, names};

/// Bindings are reported for the variables among this many of a goal's subterms.
const SEARCHED_SUBTERMS: usize = 256;
/// A cut names no more of the goals whose choices it drops.
const NAMED_GOALS: usize = 8;
/// The library predicates whose failure is that of a goal which they were given.
const FAILING_WITH_THEIR_GOALS: &[&str] =
    &["call", "once", "catch", "maplist", "foldl", "phrase", "bagof", "setof", "time", "setup_call_cleanup"];

#[derive(Clone, Copy)]
pub(super) enum Field {
    Goal,
    Module,
    Parent,
    /// The depth of the goals inside it.
    Inside,
    Number,
    Site,
    Flags,
    /// What could be retried inside it, newest first: `Level-Goal`, or `Level-[First|Last]` for clauses.
    Choices,
    /// The level of a choice point that only leads to clauses which indexing would have skipped.
    Spare,
    /// A tuple of the variables that the goal had when it was called, unless its clauses tell what they bind.
    Variables,
}

/// The goal is at or under a spy point.
const SPIED: usize = 1;
/// Nothing inside it is traced.
const FOLDED: usize = 2;
const HAS_CLAUSES: usize = 4;
/// The goals inside it are tests.
const TESTS: usize = 8;
/// It is, or is inside, a tabled goal whose clauses are run again to be shown: they must have no second effect.
const REPLAYED: usize = 16;
/// It has been copied into a continuation, so the levels that it noted mean nothing.
const RESUMED: usize = 32;

/// A program can get at a frame and change it, so nothing here trusts its shape.
#[derive(Clone, Copy)]
pub(super) struct Frame(Cell);

/// An argument of `term`, or `[]` if it has none there.
fn part(machine: &Machine, term: Cell, index: usize) -> Cell {
    if index < machine.arity(term) { machine.arg(term, index) } else { Cell::NIL }
}

impl Frame {
    pub fn current(machine: &mut Machine) -> Frame {
        match Slot::Frame.get(machine) {
            Cell::NIL => Frame::enter_root(machine),
            frame => Frame(frame),
        }
    }

    /// The current frame, which `term` must be. That keeps out anything that only looks like a frame.
    pub fn expect(machine: &mut Machine, term: Cell) -> Result<Frame, Fault> {
        let current = Frame(Slot::Frame.get(machine));
        // A continuation may hold several copies of one frame.
        let number = |frame: Frame| frame.get(machine, Field::Number);
        let is_copy = current.has(machine, RESUMED) && number(current) == number(Frame(term));
        (term != Cell::NIL && (current.0 == term || is_copy))
            .then_some(current)
            .ok_or_else(|| Fault::expected("trace_frame", term))
    }

    /// Starts a trace at depth 0, with a frame that stands for no goal.
    pub fn enter_root(machine: &mut Machine) -> Frame {
        let mut fields = [Cell::NIL; Field::Variables as usize + 1];
        (fields[Field::Goal as usize], fields[Field::Parent as usize]) =
            (names::CUT.into(), Slot::Frame.get(machine));
        Frame::enter(machine, fields)
    }

    fn enter(machine: &mut Machine, fields: [Cell; Field::Variables as usize + 1]) -> Frame {
        let frame = machine.compound(names::TUPLE, &fields);
        Slot::Frame.set(machine, frame);
        Frame(frame)
    }

    pub fn parent(self, machine: &Machine) -> Frame {
        Frame(self.get(machine, Field::Parent))
    }

    pub fn leave(self, machine: &mut Machine) {
        Slot::Frame.set(machine, self.get(machine, Field::Parent));
    }

    pub fn get(self, machine: &Machine, field: Field) -> Cell {
        part(machine, self.0, field as usize)
    }

    pub fn set(self, machine: &mut Machine, field: Field, value: Cell) {
        if (field as usize) < machine.arity(self.0) {
            machine.set_arg(self.0, field as usize, value);
        }
    }

    fn count(self, machine: &Machine, field: Field) -> usize {
        self.get(machine, field)
            .as_int()
            .and_then(|count| u32::try_from(count).ok())
            .map_or(0, |count| count as usize)
    }

    fn has(self, machine: &Machine, flag: usize) -> bool {
        self.count(machine, Field::Flags) & flag != 0
    }

    fn add_flag(self, machine: &mut Machine, flag: usize) {
        self.set(machine, Field::Flags, Cell::count(self.count(machine, Field::Flags) | flag));
    }

    /// The goal's variables as of its call, not dereferenced.
    fn variables(self, machine: &Machine) -> Vec<Cell> {
        let tuple = self.get(machine, Field::Variables);
        (0..machine.arity(tuple)).map(|index| machine.stored_arg(tuple, index)).collect()
    }

    /// Notes something inside it that the choice points up to the present level would retry.
    pub fn add_choice(self, machine: &mut Machine, what: Cell) {
        let choice = machine.compound(names::MINUS, &[Cell::count(machine.choice_level()), what]);
        let choices = machine.compound(names::CONS, &[choice, self.get(machine, Field::Choices)]);
        self.set(machine, Field::Choices, choices);
    }

    /// Forgets the choices above `level`, and returns them, newest first.
    fn drop_choices(self, machine: &mut Machine, level: usize) -> Vec<Cell> {
        let (mut rest, mut dropped) = (self.get(machine, Field::Choices), Vec::new());
        let mut landmark = Landmark::at(rest);
        while let Some([choice, older]) = machine.as_cons(rest)
            && part(machine, choice, 0).as_int() > Some(level as i64)
            && !landmark.is_reached(older)
        {
            dropped.push(part(machine, choice, 1));
            rest = older;
        }
        if !dropped.is_empty() {
            self.set(machine, Field::Choices, rest);
        }
        dropped
    }

    fn event<'a>(self, machine: &Machine, kind: Kind<'a>) -> Event<'a> {
        let parent = Some(self.get(machine, Field::Parent)).filter(|&parent| parent != Cell::NIL);
        Event {
            kind,
            goal: self.get(machine, Field::Goal),
            module: self.get(machine, Field::Module).as_atom().unwrap_or(names::USER),
            depth: self.count(machine, Field::Inside).saturating_sub(1),
            number: self.count(machine, Field::Number),
            parent: parent.map_or(0, |parent| Frame(parent).count(machine, Field::Number)),
            site: Site::from_cell(self.get(machine, Field::Site)),
        }
    }

    pub fn emit(self, machine: &mut Machine, kind: Kind) -> Outcome {
        emit(machine, &self.event(machine, kind), self.has(machine, SPIED))
    }
}

pub(super) fn leading_variables<T: Terms>(terms: &T, term: Of<T>) -> Vec<Of<T>> {
    let (mut found, mut steps) = (Vec::new(), 0);
    terms.any_subterm(term, |subterm| {
        found.extend((subterm.is_var() && !found.contains(&subterm)).then_some(subterm));
        steps += 1;
        steps == SEARCHED_SUBTERMS
    });
    found
}

/// The `SPIED` flag for a call of `functor`, unless that call is not to be traced.
fn admit(machine: &mut Machine, parent: Frame, functor: Functor) -> Option<usize> {
    let (depth, flags) = (parent.count(machine, Field::Inside), parent.count(machine, Field::Flags));
    let tracer = machine.state::<Tracer>();
    let is_spied = tracer.is_under_spy(flags & SPIED != 0) || matches_any(&tracer.spy_points, functor);
    (flags & FOLDED == 0
        && tracer.shows(depth, is_spied)
        && (is_spied || !tracer.has_filter() || matches_any(&tracer.filter, functor)))
    .then_some(if is_spied { SPIED } else { 0 })
}

fn open(machine: &mut Machine, module: Atom, goal: Cell, site: Site, flags: usize) -> Result<Cell, Fault> {
    let (parent, number) = (Frame::current(machine), Cell::count(Slot::Calls.count(machine) + 1));
    Slot::Calls.set(machine, number);
    let site = site.in_test(parent.has(machine, TESTS));
    let variables = if flags & HAS_CLAUSES == 0 { leading_variables(machine, goal) } else { Vec::new() };
    let inherited = parent.count(machine, Field::Flags) & REPLAYED;
    let flags = Cell::count(flags | inherited | if site.is_test() { TESTS } else { 0 });
    let inside = Cell::count(parent.count(machine, Field::Inside) + 1);
    let variables = machine.compound(names::TUPLE, &variables);
    let fields =
        [goal, module.into(), parent.0, inside, number, site.cell(), flags, Cell::NIL, Cell::NIL, variables];
    let frame = Frame::enter(machine, fields);
    frame.emit(machine, Kind::Call { has_clauses: frame.has(machine, HAS_CLAUSES) })?;
    Ok(frame.0)
}

/// The Call port of a goal that the watcher was handed. It fails if that goal is not to be traced.
/// If `has_clauses` is true already, the goal is tabled, and its clauses are to be shown all the same.
pub(super) fn call_watched(machine: &mut Machine, [goal, frame, has_clauses]: [Cell; 3]) -> Outcome {
    let (module, goal) = machine.strip_module(names::USER, goal);
    let (functor, parent) = (machine.expect_callable(goal)?, Frame::current(machine));
    let Some(spied) = admit(machine, parent, functor) else { return Ok(false) };
    // A goal that was written in a traced clause has been treated already.
    if Slot::Site.get(machine) == Cell::NIL
        && inquiry::treat(machine, module, goal, Site::default())? != Treatment::Follow
    {
        return Ok(false);
    }
    let site = Site::from_cell(Slot::Site.get(machine));
    Slot::Site.set(machine, Cell::NIL);
    let predicate = machine.expect_predicate(module, functor)?;
    let flags = match machine.database[predicate].wrapper {
        Some(_) if has_clauses.is_var() => FOLDED,
        Some(_) => HAS_CLAUSES | REPLAYED,
        None => HAS_CLAUSES,
    };
    let opened = open(machine, module, goal, site, spied | flags)?;
    Ok(machine.unify(frame, opened)? && machine.unify(has_clauses, Cell::boolean(flags != FOLDED))?)
}

/// Whether a call of `functor` would be traced here.
pub(super) fn is_watched(machine: &mut Machine, functor: Functor) -> bool {
    let parent = Frame::current(machine);
    admit(machine, parent, functor).is_some()
}

/// Nothing more inside the current goal is traced, until backtracking.
pub(super) fn fold(machine: &mut Machine, []: [Cell; 0]) -> Outcome {
    Frame::current(machine).add_flag(machine, FOLDED);
    Ok(true)
}

/// Has a suspended goal's frames go with its continuation.
pub(super) const CARRIER: Carrier = Carrier(
    |machine| Slot::Frame.get(machine),
    |machine, innermost| {
        let (mut frame, mut landmark) = (Frame(innermost), Landmark::at(innermost));
        while frame.0 != Cell::NIL && !frame.has(machine, RESUMED) {
            frame.add_flag(machine, RESUMED);
            frame = frame.parent(machine);
            if landmark.is_reached(frame.0) {
                break;
            }
        }
        Slot::Frame.set(machine, innermost);
    },
);

/// The Call port of a goal in a body. `frame` is `[]` if the goal is not traced, or will reach the watcher,
/// and `skip` if it is not to be run.
pub(super) fn call_written(machine: &mut Machine, [goal, module, site, frame]: [Cell; 4]) -> Outcome {
    let (module, functor, parent) =
        (machine.expect_atom(module)?, machine.expect_callable(goal)?, Frame::current(machine));
    let Some(spied) = admit(machine, parent, functor) else { return machine.unify(frame, Cell::NIL) };
    let is_own = effects::is_own(machine, module, functor);
    let is_replayed = parent.has(machine, REPLAYED) && !is_own;
    let treatment = match is_replayed.then(|| effects::of_replayed(machine, module, goal)) {
        Some(Effect::Other) => return Ok(false),
        Some(Effect::Output) => Treatment::Skip,
        _ => inquiry::treat(machine, module, goal, Site::from_cell(site))?,
    };
    match treatment {
        Treatment::Follow if is_own => {
            Slot::Site.set(machine, site);
            return machine.unify(frame, Cell::NIL);
        }
        Treatment::Pass => return machine.unify(frame, Cell::NIL),
        Treatment::Skip => {
            let skip = machine.atom("skip");
            return machine.unify(frame, skip);
        }
        _ => {}
    }
    let name = machine.atoms.name(functor.name());
    if !is_own && (name.starts_with('$') && name != "$" || super::COMMANDS.contains(&name)) {
        return machine.unify(frame, Cell::NIL);
    }
    let tests = if is_own || FAILING_WITH_THEIR_GOALS.contains(&name) { 0 } else { TESTS };
    let opened = open(machine, module, goal, Site::from_cell(site), spied | tests)?;
    machine.unify(frame, opened)
}

/// Runs a goal that the watcher was handed as if there were no watcher.
pub(super) fn pass(machine: &mut Machine, [qualified]: [Cell; 1]) -> Outcome {
    let (module, goal) = machine.strip_module(names::USER, qualified);
    let Some(predicate) = machine.database.find(module, machine.expect_callable(goal)?) else {
        return Ok(false);
    };
    let Some(wrapper) = machine.database[predicate].wrapper else {
        return machine.then_run_clauses(predicate, goal);
    };
    let (module, name) = (machine.database[wrapper].module, machine.database[wrapper].functor.name());
    let call = machine.compound(name, &[qualified]);
    machine.then_call(module, call)
}

/// The Exit port. If nothing inside can be retried, it drops the choice point that leads to the Fail port.
pub(super) fn exit(machine: &mut Machine, [frame, outside, entered, may_redo]: [Cell; 4]) -> Outcome {
    let (frame, level) = (Frame::expect(machine, frame)?, Cell::count(machine.choice_level()));
    let is_over =
        (level == entered || level == frame.get(machine, Field::Spare)) && !frame.has(machine, RESUMED);
    if is_over {
        machine.cut(machine.expect_count(outside)?);
    }
    let bound = frame.variables(machine);
    frame.emit(machine, Kind::Exit { bound: &bound })?;
    frame.leave(machine);
    if !is_over {
        Frame::current(machine).add_choice(machine, frame.0);
    }
    machine.unify(may_redo, Cell::boolean(!is_over))
}

/// The Redo port of the goal that has exited last.
pub(super) fn redo(machine: &mut Machine, []: [Cell; 0]) -> Outcome {
    let choices = Frame::current(machine).get(machine, Field::Choices);
    let newest = machine.as_cons(choices).map(|[choice, _]| part(machine, choice, 1));
    match newest.filter(|&goal| machine.as_cons(goal).is_none()) {
        Some(frame) => Frame(frame).emit(machine, Kind::Redo),
        None => Ok(false),
    }
}

/// A condition has succeeded, and its choices are gone.
pub(super) fn commit(machine: &mut Machine, []: [Cell; 0]) -> Outcome {
    Frame::current(machine).drop_choices(machine, machine.choice_level());
    Ok(true)
}

pub(super) fn cut(machine: &mut Machine, [level, site]: [Cell; 2]) -> Outcome {
    let (frame, level, site) = (Frame::current(machine), machine.expect_count(level)?, Site::from_cell(site));
    if inquiry::spares(machine, site, frame.count(machine, Field::Number)) {
        return Ok(true);
    }
    let dropped = frame.drop_choices(machine, level);
    if frame.count(machine, Field::Spare) > level {
        frame.set(machine, Field::Spare, Cell::NIL);
    }
    machine.cut(level);
    let clauses = dropped.last().and_then(|&oldest| machine.as_cons(oldest));
    let goals = dropped.iter().rev().skip(usize::from(clauses.is_some())).take(NAMED_GOALS);
    let goals: Vec<Cell> = goals.map(|&goal| Frame(goal).get(machine, Field::Goal)).collect();
    let clauses = clauses.map(|numbers| numbers.map(|number| number.int_value() as usize));
    let event = frame.event(machine, Kind::Cut { clauses, goals: &goals });
    emit(
        machine,
        &Event { depth: frame.count(machine, Field::Inside), site, ..event },
        frame.has(machine, SPIED),
    )
}

/// Where the running goal was written, unless the machine may have run clauses of its own inside it.
pub(super) fn origin(machine: &mut Machine) -> Option<Origin> {
    let frame = Frame::current(machine);
    let (depth, flags) = (frame.count(machine, Field::Inside), frame.count(machine, Field::Flags));
    let tracer = machine.state::<Tracer>();
    if flags & FOLDED != 0
        || !tracer.shows(depth, tracer.is_under_spy(flags & SPIED != 0))
        || tracer.has_filter()
    {
        return None;
    }
    let origin = Site::from_cell(frame.get(machine, Field::Site)).origin(machine)?;
    let (record, goal) = (&origin.clause.term, frame.get(machine, Field::Goal));
    let written = record.fetch(origin.goal);
    let evaluated = record.functor(written).map_or(0..0, evaluated_arguments);
    let pairs = |written, running| record.args(written).zip(machine.args(running)).collect::<Vec<_>>();
    let mut waiting: Vec<_> =
        pairs(written, goal).into_iter().take(evaluated.end).skip(evaluated.start).rev().collect();
    let mut subterms = std::iter::from_fn(|| {
        let (written, running) = waiting.pop()?;
        waiting.extend(pairs(written, running).into_iter().rev());
        Some((written, running))
    });
    let unbound = subterms.find(|(_, running)| running.is_var()).map(|(written, _)| written);
    Some(Origin { unbound, ..origin })
}
