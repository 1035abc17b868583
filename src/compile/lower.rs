//! From a clause's body to blocks of straight-line branches.
//!
//! Each disjunction, if-then-else and negation becomes a block: a local predicate whose clauses are its
//! branches and whose arguments are the variables that it shares with the rest of the clause. A cut names
//! the choice level that it goes back to, as a variable, so it is shared like any other.

use smallvec::smallvec;

use super::constraint::{Step, known_case};
use super::goals::{Action, Args, Branch, Goal, Lowered};
use super::{Callee, Clause, Comparison, MAX_PREDICATE_ARITY, Scope, TypeTest, control_construct};
use crate::term::{Atom, Functor, RecordBuilder, Stored, Tag, Terms, names};

/// The goals after a disjunction are copied into its branches if there are no more than this: the
/// disjunction then needs no frame, and its results need no variables.
const COPIED_GOALS: usize = 6;
/// A check of determinism is compiled in place if its goal has no more variables than this, so that they stay in
/// registers and the check comes before any frame.
const CHECKED_VARIABLES: usize = 64;

/// A goal as written, with the module and the cut that it has there.
#[derive(Clone, Copy)]
struct Written {
    term: Stored,
    site: usize,
    module: Atom,
    cut: Stored,
    /// It follows a constraint that was not plain arithmetic, so its own are just called.
    constrained: bool,
}

#[derive(Clone)]
enum Item {
    Written(Written),
    Ready(Goal),
}

struct Lowering<'a, S> {
    scope: &'a mut S,
    terms: RecordBuilder,
    blocks: Vec<Vec<Branch>>,
    /// Branches still to lower: block, branch, and its items from last to first.
    waiting: Vec<(usize, usize, Vec<Item>)>,
    steps_left: usize,
    /// The size of the clause's own term, with which `terms` starts.
    written_bytes: usize,
}

/// With `takes_level`, the clause has its cut's level as one more argument.
pub(super) fn lower(clause: &Clause, module: Atom, takes_level: bool, scope: &mut impl Scope) -> Lowered {
    let [head, body] = clause.parts();
    // With room for the variables of the two levels.
    let mut terms = RecordBuilder { cells: Vec::with_capacity(clause.term.cells().len() + 2) };
    terms.cells.extend_from_slice(clause.term.cells());
    let (steps_left, written_bytes) = (256 * terms.cells.len() + 65536, terms.next_address());
    let mut lowering =
        Lowering { scope, terms, blocks: vec![Vec::new()], waiting: Vec::new(), steps_left, written_bytes };
    let mut head: Vec<Stored> = clause.term.args(head).collect();
    let level = lowering.terms.var();
    let cut = if takes_level { lowering.terms.var() } else { level };
    head.extend(takes_level.then_some(cut));
    let root = clause.term.root();
    let is_rule = clause.term.as_compound::<2>(root, names::NECK).is_some();
    let site = if is_rule { clause.term.arg_address(root, 1) } else { 0 };
    let body = Written { term: body, site, module, cut, constrained: false };
    let has_repeats =
        || clause.term.repeated_variables(clause.parts()[0]).iter().any(|&(_, repeats)| repeats);
    let is_unsafe = lowering.scope.checks_occurrences() && has_repeats();
    let equations = if is_unsafe { lowering.linearise(&mut head) } else { Vec::new() };
    let goals = equations.into_iter().map(|term| Written { term, ..body }).chain([body]);
    let mut items = Vec::with_capacity(4);
    items.extend(goals.map(Item::Written));
    lowering.add_branch(0, level, items);
    lowering.blocks[0][0].head = head;
    while let Some((block, branch, items)) = lowering.waiting.pop() {
        lowering.blocks[block][branch].goals = lowering.sequence(items);
    }
    let mut lowered = Lowered { terms: lowering.terms, blocks: lowering.blocks, records: Vec::new() };
    lowered.share_variables();
    lowered.drop_sure_tests();
    lowered
}

fn ready(action: Action, args: &[Stored], site: usize) -> Item {
    Item::Ready(Goal { action, args: args.into(), site })
}

fn inline_action(functor: Functor) -> Option<Action> {
    Some(match functor.parts() {
        (names::FAIL | names::FALSE, 0) => Action::Fail,
        (names::UNIFY, 2) => Action::Unify,
        (names::IS, 2) => Action::Is,
        (names::LESS, 2) => Action::Compare(Comparison::LESS),
        (names::GREATER, 2) => Action::Compare(Comparison::GREATER),
        (names::LESS_OR_EQUAL, 2) => Action::Compare(Comparison::LESS_OR_EQUAL),
        (names::GREATER_OR_EQUAL, 2) => Action::Compare(Comparison::GREATER_OR_EQUAL),
        (names::EQUAL, 2) => Action::Compare(Comparison::EQUAL),
        (names::NOT_EQUAL, 2) => Action::Compare(Comparison::NOT_EQUAL),
        (names::BEFORE, 2) => Action::Order(Comparison::LESS),
        (names::AFTER, 2) => Action::Order(Comparison::GREATER),
        (names::NOT_AFTER, 2) => Action::Order(Comparison::LESS_OR_EQUAL),
        (names::NOT_BEFORE, 2) => Action::Order(Comparison::GREATER_OR_EQUAL),
        (names::IDENTICAL, 2) => Action::Order(Comparison::EQUAL),
        (names::NOT_IDENTICAL, 2) => Action::Order(Comparison::NOT_EQUAL),
        (names::VAR, 1) => Action::Type(TypeTest::VAR),
        (names::NONVAR, 1) => Action::Type(TypeTest::NONVAR),
        (names::ATOM, 1) => Action::Type(TypeTest::ATOM),
        (names::NUMBER, 1) => Action::Type(TypeTest::NUMBER),
        (names::ATOMIC, 1) => Action::Type(TypeTest::ATOMIC),
        (names::COMPOUND, 1) => Action::Type(TypeTest::COMPOUND),
        (names::CALLABLE, 1) => Action::Type(TypeTest::CALLABLE),
        (names::INTEGER, 1) => Action::Type(TypeTest::INTEGER),
        (names::FLOAT, 1) => Action::Type(TypeTest::FLOAT),
        _ => return None,
    })
}

impl<S: Scope> Lowering<'_, S> {
    fn add_branch(&mut self, block: usize, level: Stored, mut items: Vec<Item>) -> &mut Branch {
        items.reverse();
        self.waiting.push((block, self.blocks[block].len(), items));
        self.blocks[block].push_mut(Branch {
            head: Vec::new(),
            level,
            goals: Vec::new(),
            needs_choice: false,
        })
    }

    /// Leaves no variable twice in a head, whose outer layer stays for the switches. Returns the goals that make up
    /// for that.
    fn linearise(&mut self, head: &mut [Stored]) -> Vec<Stored> {
        let (mut seen, mut equations) = (rustc_hash::FxHashSet::default(), Vec::new());
        let mut leaf = |terms: &mut RecordBuilder, term: Stored| {
            if term.is_atomic() || term.is_var() && seen.insert(term) {
                return term;
            }
            let var = terms.var();
            equations.push(terms.compound(names::UNIFY, &[var, term]));
            var
        };
        for arg in head {
            let mut parts: Vec<Stored> = self.terms.args(*arg).collect();
            parts.iter_mut().for_each(|part| *part = leaf(&mut self.terms, *part));
            *arg = match self.terms.functor(*arg).filter(|_| arg.is_compound()) {
                Some(functor) => self.terms.compound(functor.name(), &parts),
                None => leaf(&mut self.terms, *arg),
            };
        }
        equations
    }

    fn add_block(&mut self, site: usize) -> (usize, Item) {
        self.blocks.push(Vec::new());
        (self.blocks.len() - 1, ready(Action::Block(self.blocks.len() - 1), &[], site))
    }

    fn part(&self, goal: Written, index: usize) -> Written {
        let mut site = self.terms.arg_address(goal.term, index);
        if site >= self.written_bytes {
            // A goal of the compiler's making refers to the cells of the written goals in it.
            site =
                Some(self.terms.fetch(site)).filter(|part| part.is_var()).map_or(goal.site, Stored::address);
        }
        Written { term: self.terms.arg(goal.term, index), site, ..goal }
    }

    /// A goal of the compiler's making, in the place of `goal`.
    fn made(&mut self, goal: Written, name: Atom, args: &[Stored]) -> Written {
        Written { term: self.terms.compound(name, args), ..goal }
    }

    /// Lowers the items of one branch, which come from last to first.
    fn sequence(&mut self, mut items: Vec<Item>) -> Vec<Goal> {
        let mut goals: Vec<Goal> = Vec::new();
        while let Some(item) = items.pop() {
            match item {
                Item::Written(goal) => self.expand(goal, &mut items),
                Item::Ready(goal) => {
                    if goal.action == Action::Fail {
                        items.clear();
                    }
                    goals.push(goal);
                }
            }
        }
        goals
    }

    /// Pushes on `items` what `goal` comes to.
    fn expand(&mut self, goal: Written, items: &mut Vec<Item>) {
        // Only a cyclic or hugely shared argument of a meta-predicate uses the steps up.
        self.steps_left = self.steps_left.saturating_sub(1);
        let functor = self.terms.functor(goal.term).filter(|functor| functor.arity() <= MAX_PREDICATE_ARITY);
        let Some(functor) = functor.filter(|_| self.steps_left > 0) else {
            return items.push(self.plain_call(goal, Functor::new(names::CALL, 1), smallvec![goal.term]));
        };
        let args: Args = self.terms.args(goal.term).collect();
        let has_few_variables = || self.terms.variables(args[0]).len() <= CHECKED_VARIABLES;
        let mut inlines = |goals: &[usize]| {
            goals.iter().all(|&index| self.terms.is_plain_body(args[index]))
                && self.scope.is_standard(goal.module, functor)
        };
        match functor.parts() {
            (names::TRUE, 0) => {}
            (names::CUT, 0) => items.push(ready(Action::Cut, &[goal.cut], goal.site)),
            (names::COMMA, 2) => items.extend([1, 0].map(|index| Item::Written(self.part(goal, index)))),
            _ if control_construct(functor) => self.disjunction(goal, items),
            (names::COLON, 2)
                if let Some(module) = args[0].as_atom()
                    && self.terms.is_plain_body(args[1]) =>
            {
                items.push(Item::Written(Written { module, ..self.part(goal, 1) }));
            }
            (names::COLON, 2) => {
                items.push(self.plain_call(goal, Functor::new(names::CALL, 1), smallvec![goal.term]))
            }
            (names::NOT_PROVABLE | names::NOT, 1) if inlines(&[0]) => {
                self.committed_choice(self.part(goal, 0), Some(Action::Fail), true, items);
            }
            (names::ONCE, 1) if inlines(&[0]) => {
                self.committed_choice(self.part(goal, 0), None, false, items)
            }
            (names::IGNORE, 1) if inlines(&[0]) => {
                self.committed_choice(self.part(goal, 0), None, true, items)
            }
            (names::FORALL, 2) if inlines(&[0, 1]) => {
                let [condition, action] =
                    [0, 1].map(|index| Stored::pointer(Tag::Ref, self.part(goal, index).site));
                let refuted = self.made(goal, names::NOT_PROVABLE, &[action]);
                let counterexample = self.made(goal, names::COMMA, &[condition, refuted.term]);
                self.committed_choice(counterexample, Some(Action::Fail), true, items);
            }
            (names::EXACTLY_ONCE, 3) if has_few_variables() && inlines(&[0]) => {
                self.exactly_once(self.part(goal, 0), [args[1], args[2]], items)
            }
            (names::DOLLAR, 1) if !args[0].is_var() && has_few_variables() && inlines(&[0]) => {
                let shown = match goal.module {
                    names::USER => args[0],
                    module => self.terms.compound(names::COLON, &[module.into(), args[0]]),
                };
                self.exactly_once(self.part(goal, 0), [shown, names::GOAL.into()], items)
            }
            (names::FINDALL, 3) if inlines(&[1]) => self.findall(goal, [args[0], args[2]], items),
            (_, 2)
                if !goal.constrained
                    && let Some(comparison) = self.scope.constraint(goal.module, functor)
                    && let Some(case) = known_case(&self.terms, self.scope, comparison, goal.term) =>
            {
                let call = self.plain_call(goal, functor, args);
                self.arithmetic_or(call, case, goal.site, items);
            }
            _ => items.push(match inline_action(functor) {
                Some(action) if action != Action::Unify || !self.scope.checks_occurrences() => {
                    ready(action, &args, goal.site)
                }
                _ => self.plain_call(goal, functor, args),
            }),
        }
    }

    fn plain_call(&mut self, goal: Written, functor: Functor, args: Args) -> Item {
        let action = match self.scope.callee(goal.module, functor) {
            Callee::Procedure(procedure) => Action::Call(procedure),
            // With no name it gets no instruction of its own, which would unify the result.
            Callee::Builtin(builtin) if self.scope.checks_occurrences() => {
                Action::Builtin(builtin, names::NIL)
            }
            Callee::Builtin(builtin) => Action::Builtin(builtin, functor.name()),
        };
        Item::Ready(Goal { action, args, site: goal.site })
    }

    /// `goal`, with any cut in it kept to itself.
    fn opaque(&mut self, goal: Written) -> Item {
        let mut cuts = false;
        if self.terms.small_body(goal.term, |part| cuts |= part == names::CUT.into()) && !cuts {
            return Item::Written(goal);
        }
        let ((block, call), cut) = (self.add_block(goal.site), self.terms.var());
        self.add_branch(block, cut, vec![Item::Written(Written { cut, ..goal })]);
        call
    }

    /// Takes the goals that follow a disjunction, first to last, if they are worth copying into it.
    fn take_continuation(&self, items: &mut Vec<Item>) -> Vec<Item> {
        let mut count = 0;
        let worth_copying = items.len() <= COPIED_GOALS
            && items.iter().all(|item| match item {
                Item::Ready(goal) => !matches!(goal.action, Action::Block(_)),
                Item::Written(goal) => self.terms.is_short_sequence(goal.term, &mut count),
            });
        if worth_copying && count <= COPIED_GOALS { items.drain(..).rev().collect() } else { Vec::new() }
    }

    /// `( Condition -> then ; true )`, or the same without its else.
    fn committed_choice(
        &mut self,
        condition: Written,
        then: Option<Action>,
        or_else: bool,
        items: &mut Vec<Item>,
    ) {
        let rest = self.take_continuation(items);
        let ((block, call), level) = (self.add_block(condition.site), self.terms.var());
        let mut first = vec![self.opaque(condition), ready(Action::Cut, &[level], condition.site)];
        first.extend(then.map(|action| ready(action, &[], condition.site)));
        first.extend_from_slice(&rest);
        self.add_branch(block, level, first);
        if or_else {
            let level = self.terms.var();
            self.add_branch(block, level, rest);
        }
        items.push(call);
    }

    /// `( tests -> arithmetic ; constraint )`.
    fn arithmetic_or(
        &mut self,
        constraint: Item,
        (tests, arithmetic): (Vec<Step>, Step),
        site: usize,
        items: &mut Vec<Item>,
    ) {
        let rest = self.take_continuation(items);
        let ((block, call), [level, other_level]) =
            (self.add_block(site), [(); 2].map(|()| self.terms.var()));
        let steps = tests.into_iter().chain([(Action::Cut, vec![level]), arithmetic]);
        self.add_branch(
            block,
            level,
            steps.map(|(action, args)| ready(action, &args, site)).chain(rest.clone()).collect(),
        );
        let rest = rest.into_iter().map(|item| match item {
            Item::Written(goal) => Item::Written(Written { constrained: true, ..goal }),
            ready => ready,
        });
        self.add_branch(block, other_level, [constraint].into_iter().chain(rest).collect());
        items.push(call);
    }

    fn disjunction(&mut self, goal: Written, items: &mut Vec<Item>) {
        let rest = self.take_continuation(items);
        let (block, call) = self.add_block(goal.site);
        let mut remaining = Some(goal);
        while let Some(mut branch) = remaining.take() {
            self.steps_left = self.steps_left.saturating_sub(1);
            let parts = self.terms.functor(branch.term).map(Functor::parts);
            if matches!(parts, Some((names::SEMICOLON | names::BAR, 2))) && self.steps_left > 0 {
                remaining = Some(self.part(branch, 1));
                branch = self.part(branch, 0);
            }
            let level = self.terms.var();
            let (mut sequence, mut needs_choice) = (Vec::new(), false);
            if let Some((arrow @ (names::ARROW | names::SOFT_ARROW), 2)) =
                self.terms.functor(branch.term).map(Functor::parts)
            {
                sequence.push(self.opaque(self.part(branch, 0)));
                if arrow == names::ARROW {
                    sequence.push(ready(Action::Cut, &[level], branch.site));
                } else if remaining.is_some() {
                    sequence.push(ready(Action::SoftCut, &[level], branch.site));
                    needs_choice = true;
                }
                branch = self.part(branch, 1);
            }
            sequence.push(Item::Written(branch));
            sequence.extend_from_slice(&rest);
            self.add_branch(block, level, sequence).needs_choice = needs_choice;
        }
        items.push(call);
    }

    /// `goal` must succeed, and leave no choice point. The error has the two terms, which are made beforehand.
    fn exactly_once(&mut self, goal: Written, described: [Stored; 2], items: &mut Vec<Item>) {
        let ((block, call), [level, shown, cause]) =
            (self.add_block(goal.site), [(); 3].map(|()| self.terms.var()));
        let sequence = vec![ready(Action::ExactlyOnce, &[shown, cause], goal.site), self.opaque(goal)];
        self.add_branch(block, level, sequence);
        items.push(call);
        items.extend(
            [[shown, described[0]], [cause, described[1]]]
                .map(|sides| ready(Action::Unify, &sides, goal.site)),
        );
    }

    fn findall(&mut self, goal: Written, [template, results]: [Stored; 2], items: &mut Vec<Item>) {
        let system = Written { module: names::SYSTEM, ..goal };
        let [open, add, close] =
            [(names::BAG_OPEN, results), (names::BAG_ADD, template), (names::BAG_CLOSE, results)]
                .map(|(name, arg)| Item::Written(self.made(system, name, &[arg])));
        let (block, call) = self.add_block(goal.site);
        let gather = vec![self.opaque(self.part(goal, 1)), add, ready(Action::Fail, &[], goal.site)];
        for sequence in [gather, Vec::new()] {
            let level = self.terms.var();
            self.add_branch(block, level, sequence);
        }
        items.extend([close, call, open]);
    }
}

impl RecordBuilder {
    /// Shows `visit` the goals of a body, unless it is a large one.
    fn small_body(&self, body: Stored, mut visit: impl FnMut(Stored)) -> bool {
        let mut waiting = vec![body];
        for _ in 0..256 {
            let Some(goal) = waiting.pop() else { return true };
            match self.functor(goal) {
                Some(functor) if control_construct(functor) => waiting.extend(self.args(goal)),
                Some(functor) if functor.parts() == (names::COLON, 2) => waiting.push(self.arg(goal, 1)),
                _ => visit(goal),
            }
        }
        false
    }

    /// Whether compiling `body` in place means the same as calling it: a variable goal might be a cut,
    /// or not callable, by the time of the call.
    fn is_plain_body(&self, body: Stored) -> bool {
        let mut plain = true;
        self.deref(body).is_var()
            || self.small_body(body, |goal| plain &= self.functor(goal).is_some()) && plain
    }

    /// Whether `body` is a short conjunction of small goals that need no block; adds them to `count`.
    fn is_short_sequence(&self, mut body: Stored, count: &mut usize) -> bool {
        while *count <= COPIED_GOALS {
            *count += 1;
            let conjunction = self.as_compound(body, names::COMMA);
            let goal = conjunction.map_or(body, |[first, _]| first);
            let needs_block = self.functor(goal).is_none_or(|functor| {
                let name = functor.name();
                control_construct(functor)
                    || [names::NOT_PROVABLE, names::NOT, names::ONCE, names::IGNORE].contains(&name)
                    || [names::FORALL, names::FINDALL, names::COLON].contains(&name)
                    || [names::DOLLAR, names::EXACTLY_ONCE].contains(&name)
            });
            if needs_block || self.small_size(goal).is_none() {
                return false;
            }
            let Some([_, rest]) = conjunction else { return true };
            body = rest;
        }
        false
    }
}
