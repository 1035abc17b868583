//! Joining branches into one piece of code: chains of alternatives, behind switches on arguments.
//!
//! A branch is emitted anew for each chain that it is in, since its code depends on what follows it and
//! on what the switches before it have found. Code is laid down before whatever jumps to it.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::emit::{Entry, Target, USUAL_INSTRS, emit};
use super::goals::{Action, Branch, Goal, Lowered};
use super::listing::listing;
use super::lower::lower;
use super::scope::{Callee, Scope};
use super::verify::verify;
use super::{Clause, Code, Comparison, INSTR_BYTES, Instr, Offset, Procedure, Reg, Site, case_position};
use crate::term::{Atom, Functor, Key, Record, Stored, Tag, Terms};

/// Only this many leading arguments are switched on, and only this many on the way to one chain.
const SWITCHED_ARGUMENTS: usize = 8;
const SWITCH_DEPTH: usize = 3;
/// Fewer branches than this are as quick to test in turn.
const LONG_CHAIN: usize = 5;
/// Position 0 of all code holds `Fail`.
pub const FAIL: usize = 0;

/// Compiles all the clauses of a predicate.
pub fn compile_predicate(clauses: Vec<Clause>, module: Atom, predicate: u32, scope: &mut impl Scope) -> Code {
    compile(clauses, module, predicate, false, scope)
}

/// Compiles one clause, which takes the choice level for its cuts after its arguments.
pub fn compile_clause(clause: Clause, module: Atom, predicate: u32, scope: &mut impl Scope) -> Code {
    compile(vec![clause], module, predicate, true, scope)
}

fn compile(
    clauses: Vec<Clause>,
    module: Atom,
    predicate: u32,
    takes_level: bool,
    scope: &mut impl Scope,
) -> Code {
    let mut lowered: Vec<Lowered> =
        clauses.iter().map(|clause| lower(clause, module, takes_level, scope)).collect();
    lowered.iter_mut().for_each(Lowered::bound_goals);
    let own = clauses.first().filter(|_| !takes_level).map(|clause| scope.callee(module, clause.functor()));
    let mut linker = Linker {
        lowered: &lowered,
        scope,
        instrs: Vec::with_capacity(USUAL_INSTRS),
        sites: Vec::new(),
        records: Vec::new(),
        blocks: FxHashMap::default(),
        chains: FxHashMap::default(),
        spare_goals: 0,
    };
    linker.instrs.push(Instr::Fail);
    for (clause, parts) in lowered.iter().enumerate() {
        for (block, branches) in parts.blocks.iter().enumerate().skip(1).rev() {
            let branches: Vec<BranchId> =
                (0..branches.len()).map(|branch| BranchId { clause, block, branch }).collect();
            let entry = linker.entry(&branches);
            linker.blocks.insert((clause, block), entry);
        }
    }
    let branches: SmallVec<[BranchId; 4]> =
        (0..lowered.len()).map(|clause| BranchId { clause, block: 0, branch: 0 }).collect();
    let entry = linker.entry(&branches);
    if let Some(Callee::Procedure(own)) = own {
        link_recursion(&mut linker.instrs, entry, own);
    }
    let (instrs, sites, mut records) =
        (linker.instrs.into_iter().map(Into::into).collect(), linker.sites, linker.records);
    records.extend(lowered.into_iter().flat_map(|parts| parts.records));
    let arity = clauses.first().map_or(0, |clause| clause.functor().arity()) + usize::from(takes_level);
    let code = Code { instrs, entry, sites, records, clauses, predicate };
    if cfg!(debug_assertions)
        && let Err((position, fault)) = verify(&code, arity)
    {
        panic!("at {position}, {fault}:\n{}", listing(&code, &|atom| format!("#{}", atom.index())));
    }
    code
}

/// Tells each last call of the predicate itself where its entry is, and where that sends a list.
fn link_recursion(instrs: &mut [Instr], entry: usize, own: *const Procedure) {
    let (reg, list_offset) = match instrs[entry] {
        Instr::Switch { reg, on_list, .. } => (Some(reg as u8), on_list),
        _ => (None, 0),
    };
    for (position, instr) in instrs.iter_mut().enumerate() {
        let distance = offset(position, entry);
        if let Instr::Execute { callee } = *instr
            && callee == own
            && let (Ok(entry), Ok(target)) = (distance.try_into(), (distance + list_offset).try_into())
        {
            *instr = reg.map_or(Instr::Repeat { entry, target, callee }, |reg| Instr::RepeatOnList {
                reg,
                entry,
                target,
                callee,
            });
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct BranchId {
    clause: usize,
    block: usize,
    branch: usize,
}

/// Where a guard's operand comes from, in terms that hold for every branch of a predicate.
#[derive(PartialEq)]
enum Operand {
    Constant(Stored),
    Argument(usize),
    Part(usize, Option<Key>, usize),
}

struct Linker<'a, S> {
    lowered: &'a [Lowered],
    scope: &'a S,
    instrs: Vec<Instr>,
    sites: Vec<Site>,
    records: Vec<Record>,
    blocks: FxHashMap<(usize, usize), usize>,
    /// Branches already emitted, by how they are entered and where their alternative is.
    chains: FxHashMap<(BranchId, Entry, usize), usize>,
    /// How much more the switches of the current entry may duplicate.
    spare_goals: usize,
}

fn offset(from: usize, to: usize) -> Offset {
    (to as i64 - from as i64) as Offset * INSTR_BYTES
}

impl<'a, S: Scope> Linker<'a, S> {
    fn branch(&self, id: BranchId) -> &'a Branch {
        &self.lowered[id.clause].blocks[id.block][id.branch]
    }

    fn size(&self, branches: &[BranchId]) -> usize {
        branches.iter().map(|&id| 1 + self.branch(id).goals.len() + self.branch(id).head.len() / 8).sum()
    }

    fn entry(&mut self, branches: &[BranchId]) -> usize {
        self.spare_goals = 5 * self.size(branches) + 64;
        self.select(branches, 0, 0, 0)
    }

    /// The key that an argument must have for a branch to apply, by its head or its first goal. In a long chain, it may
    /// also be by any of the tests before a cut, as in a `=>` rule.
    fn key(&self, id: BranchId, position: usize, is_long: bool) -> Option<Key> {
        let (branch, terms) = (self.branch(id), &self.lowered[id.clause].terms);
        let mut pattern = branch.head[position];
        if let Some(first) = branch.goals.first()
            && first.action == Action::Unify
            && pattern.is_var()
            && first.args[0] == pattern
        {
            pattern = first.args[1];
        }
        let is_test =
            |goal: &&Goal| matches!(goal.action, Action::Unify | Action::Order(_) | Action::Type(_));
        let tests = &branch.goals[..branch.goals.iter().take_while(is_test).count()];
        let commits = is_long && branch.goals.get(tests.len()).is_some_and(|goal| goal.action == Action::Cut);
        let is_match = |goal: &&Goal| {
            matches!(goal.action, Action::Unify | Action::Order(Comparison::EQUAL)) && goal.args[0] == pattern
        };
        let matches = tests.iter().filter(|_| commits).filter(is_match);
        terms.index_key(pattern).or_else(|| matches.filter_map(|goal| terms.index_key(goal.args[1])).next())
    }

    /// Code that tries `branches`, switching on an argument from `first_position` on if that helps.
    fn select(&mut self, branches: &[BranchId], first_position: usize, matched: u64, depth: usize) -> usize {
        let arity = branches.first().map_or(0, |&id| self.branch(id).head.len());
        let may_switch = branches.len() > 1
            && depth < SWITCH_DEPTH
            && !branches.iter().any(|&id| self.branch(id).needs_choice);
        let positions = if may_switch { arity.min(SWITCHED_ARGUMENTS) } else { 0 };
        for position in first_position..positions {
            let keys: Vec<Option<Key>> =
                branches.iter().map(|&id| self.key(id, position, branches.len() >= LONG_CHAIN)).collect();
            if !worth_switching(&keys, branches.iter().map(|&id| self.branch(id))) {
                continue;
            }
            let unkeyed: Vec<BranchId> =
                branches.iter().zip(&keys).filter(|(_, key)| key.is_none()).map(|(&id, _)| id).collect();
            let mut buckets: IndexMap<Key, Vec<BranchId>, FxBuildHasher> =
                keys.iter().flatten().map(|&key| (key, Vec::new())).collect();
            let cost = self.size(branches) + buckets.len() * self.size(&unkeyed);
            let Some(spare) = self.spare_goals.checked_sub(cost) else { continue };
            self.spare_goals = spare;
            for (&id, key) in branches.iter().zip(&keys) {
                match key {
                    Some(key) => buckets[key].push(id),
                    None => buckets.values_mut().for_each(|bucket| bucket.push(id)),
                }
            }
            let next = position + 1;
            let on_other = self.select(&unkeyed, next, matched, depth + 1);
            let cases = buckets
                .iter()
                .map(|(&key, bucket)| (key, self.select(bucket, next, matched | 1 << position, depth + 1)));
            let cases: Vec<(Key, usize)> = cases.collect();
            let on_var = self.select(branches, next, matched, depth);
            return self.switch(position as Reg, cases, on_var, on_other);
        }
        self.chain(branches, matched)
    }

    fn switch(&mut self, reg: Reg, mut cases: Vec<(Key, usize)>, on_var: usize, on_other: usize) -> usize {
        let list_case = cases.iter().position(|(key, _)| *key == Functor::CONS.header());
        let on_list = list_case.map_or(on_other, |found| cases.swap_remove(found).1);
        let bits = if cases.len() > 1 { (3 * cases.len()).next_power_of_two().ilog2() as u8 } else { 0 };
        let start = self.instrs.len();
        let [on_list, on_var, on_other] = [on_list, on_var, on_other].map(|target| offset(start, target));
        let mut table = vec![None; 1 << bits];
        for (key, target) in cases {
            let mut position = case_position(key, bits);
            while table[position].is_some() {
                position = (position + 1) % table.len();
            }
            table[position] = Some(Instr::Case { target: offset(start, target), key });
        }
        self.instrs.push(Instr::Switch { bits, reg, on_list, on_var, on_other });
        let vacant = Instr::Case { target: 0, key: Key::from_bits(0) };
        self.instrs.extend(table.into_iter().map(|case| case.unwrap_or(vacant)));
        start
    }

    fn chain(&mut self, branches: &[BranchId], matched: u64) -> usize {
        let mut next = FAIL;
        for (index, &id) in branches.iter().enumerate().rev() {
            let rest = &branches[index + 1..];
            let head = &self.branch(id).head;
            // The key of a boxed number is only a hash of it.
            let is_exact = |position: &usize| {
                head.get(*position)
                    .is_some_and(|arg| arg.is_compound() || arg.is(Tag::Atom) || arg.is(Tag::Int))
            };
            let exact =
                (0..SWITCHED_ARGUMENTS).filter(is_exact).fold(0, |mask, position| mask | 1 << position);
            let guard_decides =
                (1..=3).contains(&rest.len()) && rest.iter().all(|&other| self.excludes(id, other));
            let entry = Entry { has_alternative: !rest.is_empty(), guard_decides, matched: matched & exact };
            next = match self.chains.get(&(id, entry, next)) {
                Some(&known) => known,
                None => self.lay_down(id, entry, next),
            };
        }
        next
    }

    fn lay_down(&mut self, id: BranchId, entry: Entry, alternative: usize) -> usize {
        let mut code = emit(&self.lowered[id.clause], self.branch(id), entry, self.scope);
        let start = self.instrs.len();
        if code.needs_try {
            self.instrs.push(Instr::Try { alternative: offset(start, alternative) });
        }
        let base = self.instrs.len();
        for (position, target) in code.jumps {
            let to = match target {
                Target::Alternative => alternative,
                Target::Block(block) => self.blocks[&(id.clause, block)],
            };
            if let Instr::Less { otherwise: jump, .. }
            | Instr::LessOrEqual { otherwise: jump, .. }
            | Instr::Equal { otherwise: jump, .. }
            | Instr::NotEqual { otherwise: jump, .. }
            | Instr::GreaterConst { otherwise: jump, .. }
            | Instr::CompareConst { otherwise: jump, .. }
            | Instr::Order { otherwise: jump, .. }
            | Instr::Type { otherwise: jump, .. }
            | Instr::Choice { alternative: jump, .. }
            | Instr::CallLocal { target: jump, .. }
            | Instr::ExecuteLocal { target: jump, .. } = &mut code.instrs[position]
            {
                *jump = offset(base + position, to);
            }
        }
        self.instrs.append(&mut code.instrs);
        self.records.append(&mut code.records);
        let sites = code.sites.into_iter();
        self.sites.extend(sites.map(|site| Site {
            position: base + site.position,
            clause: id.clause,
            ..site
        }));
        self.chains.insert((id, entry, alternative), start);
        start
    }

    /// The arithmetic comparison of head variables and integers that a branch starts with.
    fn guard(&self, id: BranchId) -> Option<(Comparison, Operand, Operand)> {
        let (branch, terms) = (self.branch(id), &self.lowered[id.clause].terms);
        let first = branch.goals.first().filter(|_| !branch.needs_choice)?;
        let Action::Compare(accept) = first.action else { return None };
        let operand = |term: Stored| match term.tag() {
            Tag::Int => Some(Operand::Constant(term)),
            Tag::Ref => branch.head.iter().enumerate().find_map(|(position, &arg)| match arg == term {
                true => Some(Operand::Argument(position)),
                false => Some(Operand::Part(
                    position,
                    terms.index_key(arg),
                    terms.args(arg).position(|part| part == term)?,
                )),
            }),
            _ => None,
        };
        Some((accept, operand(first.args[0])?, operand(first.args[1])?))
    }

    /// Whether `other` must fail once the guard of `first` has succeeded.
    fn excludes(&self, first: BranchId, other: BranchId) -> bool {
        let (Some((accept, left, right)), Some((other, other_left, other_right))) =
            (self.guard(first), self.guard(other))
        else {
            return false;
        };
        left == other_left && right == other_right && accept.excludes(other)
            || left == other_right && right == other_left && accept.excludes(other.mirrored())
    }
}

/// A switch pays if it saves a choice point, or a walk down a long chain.
fn worth_switching<'a>(keys: &[Option<Key>], branches: impl Iterator<Item = &'a Branch>) -> bool {
    let distinct = keys.iter().any(|key| *key != keys[0]);
    // A key on the last branch alone saves nothing if those before it commit, as in an if-then-else.
    let commits = |branch: &Branch| {
        branch.goals.iter().take_while(|goal| !goal.is_call()).any(|goal| goal.action == Action::Cut)
    };
    let only_last = keys[..keys.len() - 1].iter().all(Option::is_none);
    distinct && !(only_last && branches.take(keys.len() - 1).all(commits))
}
