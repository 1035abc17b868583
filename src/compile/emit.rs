//! From one branch to instructions: its neck, its goals, its frame and its calls.

use smallvec::SmallVec;

use super::goals::{Action, Branch, Goal, Lowered, constant};
use super::registers::Registers;
use super::scope::Scope;
use super::{INSTR_BYTES, Instr, LiveSlots, Reg, Site, UNCHECKED_HEAP_CELLS};
use crate::term::{Record, Stored, Terms, names};

/// Room for the code of a short rule, so that one asserted for a single use is quick to compile.
pub(super) const USUAL_INSTRS: usize = 16;

/// The circumstances in which a branch is entered.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Entry {
    /// Whether another branch follows if this one fails.
    pub has_alternative: bool,
    /// Whether the alternatives are sure to fail if the first goal succeeds without bindings.
    pub guard_decides: bool,
    /// A bit for each argument that a switch has found to have the key that the head has.
    pub matched: u64,
}

/// An offset for the linker to fill in.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Alternative,
    Block(usize),
}

/// The code of a branch. Positions count from its first instruction.
#[derive(Default)]
pub(super) struct Emitted {
    pub instrs: Vec<Instr>,
    pub sites: Vec<Site>,
    pub records: Vec<Record>,
    pub jumps: Vec<(usize, Target)>,
    /// Whether a `Try` must go before it.
    pub needs_try: bool,
}

pub(super) struct Emitter<'a, S> {
    pub lowered: &'a Lowered,
    pub scope: &'a S,
    pub registers: Registers,
    pub out: Emitted,
    /// Whether the code so far can bind a variable, or fail other than by a test.
    pub may_bind: bool,
    /// Whether goals may have been woken that nothing has run yet.
    may_have_woken: bool,
    before_neck: Option<u16>,
    goal_site: usize,
    unchecked_cells: usize,
    allocate_position: Option<usize>,
}

pub(super) fn emit(lowered: &Lowered, branch: &Branch, entry: Entry, scope: &impl Scope) -> Emitted {
    let mut emitter = Emitter {
        lowered,
        scope,
        registers: Registers::new(),
        out: Emitted { instrs: Vec::with_capacity(USUAL_INSTRS), ..Emitted::default() },
        may_bind: false,
        may_have_woken: false,
        before_neck: None,
        goal_site: 0,
        unchecked_cells: 0,
        allocate_position: None,
    };
    emitter.branch(branch, entry);
    emitter.out
}

/// For the match of a list cell with a new tail: whether its head is old, and its registers.
fn open_tailed(instr: Instr) -> Option<(bool, [Reg; 3])> {
    match instr {
        Instr::GetListNewNew { reg, head, tail } => Some((false, [reg, head, tail])),
        Instr::GetListOldNew { reg, head, tail } => Some((true, [reg, head, tail])),
        _ => None,
    }
}

/// How many goals run before the neck, and whether a cut stands there.
fn find_neck(goals: &[Goal]) -> (usize, bool) {
    let ends_guard = |goal: &Goal| goal.is_call() || matches!(goal.action, Action::Cut | Action::SoftCut);
    let guards = goals.iter().position(ends_guard).unwrap_or(goals.len());
    if goals.get(guards).is_some_and(|goal| goal.action == Action::Cut) {
        return (guards, true);
    }
    let is_pure = |goal: &&Goal| !matches!(goal.action, Action::Builtin(..) | Action::Load(_));
    let pure = goals[..guards].iter().take_while(is_pure).count();
    // Results computed after the neck can go straight to the registers of the call.
    let ends_in_call = goals.get(pure).is_some_and(Goal::is_call);
    let results = goals[..pure].iter().rev().take_while(|goal| ends_in_call && goal.action == Action::Is);
    (pure - results.count(), false)
}

impl<S: Scope> Emitter<'_, S> {
    fn branch(&mut self, branch: &Branch, entry: Entry) {
        let (mut neck, cut_at_neck) = find_neck(&branch.goals);
        let own_cut = cut_at_neck && branch.goals[neck].args[0] == branch.level;
        let goals: SmallVec<[&Goal; 8]> = branch
            .goals
            .iter()
            .enumerate()
            .filter(|(at, _)| !own_cut || *at != neck)
            .map(|(_, goal)| goal)
            .collect();
        let mut chunks: SmallVec<[&[&Goal]; 4]> = goals.split_inclusive(|goal| goal.is_call()).collect();
        // A cut at the neck comes before any call, so the first chunk exists unless there are no goals.
        chunks.extend(goals.is_empty().then_some(&[][..]));
        let large_frame = self.note_last_chunks(branch, &chunks) > LiveSlots::MASK_WIDTH;

        self.start_chunk(0, chunks[0], &branch.head);
        self.before_neck = Some(branch.head.len() as u16);
        self.head(branch, entry);
        self.may_have_woken = self.may_bind;
        let mut commits = cut_at_neck;
        if entry.guard_decides && !self.may_bind && !commits {
            (neck, commits) = (1, true);
        }
        let mut done = 0;
        for (index, chunk) in chunks.iter().enumerate() {
            if index > 0 {
                self.start_chunk(index, chunk, &[]);
                self.load_early(chunk);
            }
            for goal in *chunk {
                if done == neck {
                    self.neck(branch.head.len(), entry, commits);
                }
                done += 1;
                self.goal_site = goal.site;
                if goal.is_call() {
                    self.call(goal, done == goals.len(), large_frame);
                    self.may_have_woken = false;
                } else {
                    self.wake_before(goal, done == 1);
                    self.inline_goal(goal);
                }
            }
        }
        if done == neck {
            self.neck(branch.head.len(), entry, commits);
        }
        if !goals.last().is_some_and(|goal| goal.is_call() || goal.action == Action::Fail && done > neck) {
            self.push(if self.allocate_position.is_some() { Instr::PopProceed } else { Instr::Proceed });
        }
        if let Some(Instr::Allocate { slots, .. }) = self.allocate_position.map(|at| &mut self.out.instrs[at])
        {
            *slots = self.registers.slot_count();
        }
    }

    /// Returns the number of variables that outlive a call.
    fn note_last_chunks(&mut self, branch: &Branch, chunks: &[&[&Goal]]) -> usize {
        let mut lasting = 0;
        let head = branch.head.iter().chain([&branch.level]).map(|&term| (0, term));
        let body = chunks.iter().enumerate().flat_map(|(index, chunk)| {
            chunk.iter().flat_map(move |goal| goal.args.iter().map(move |&term| (index, term)))
        });
        for (index, term) in head.chain(body) {
            self.for_each_variable(term, |registers, var| {
                let variable = registers.variable(var);
                let first = *variable.first_chunk.get_or_insert(index);
                lasting += usize::from(index > first && variable.last_chunk == first);
                variable.last_chunk = index;
            });
        }
        lasting
    }

    fn for_each_variable(&mut self, term: Stored, mut visit: impl FnMut(&mut Registers, Stored)) {
        self.lowered.terms.any_subterm(term, |subterm| {
            if subterm.is_var() {
                visit(&mut self.registers, subterm);
            }
            false
        });
    }

    fn start_chunk(&mut self, index: usize, goals: &[&Goal], head: &[Stored]) {
        let call_args = goals.last().filter(|goal| goal.is_call()).map_or(&[][..], |call| &call.args);
        self.registers.start_chunk(index, head.len().max(call_args.len()));
        self.unchecked_cells = 0;
        for &term in head.iter().chain(goals.iter().flat_map(|goal| &goal.args)) {
            self.for_each_variable(term, |registers, var| registers.variable(var).uses += 1);
        }
        for (position, &arg) in call_args.iter().enumerate().rev().filter(|(_, arg)| arg.is_var()) {
            self.registers.variable(arg).wanted = Some(position as Reg);
        }
    }

    /// Loads together the first values that a chunk's own goals need, so that the loads fuse.
    fn load_early(&mut self, goals: &[&Goal]) {
        let mut needed: Vec<Stored> = Vec::new();
        for &term in goals.iter().filter(|goal| !goal.is_call()).take(8).flat_map(|goal| &goal.args) {
            self.for_each_variable(term, |_, var| needed.push(var));
        }
        needed.into_iter().for_each(|var| _ = self.fetch(var));
    }

    fn head(&mut self, branch: &Branch, entry: Entry) {
        for reg in 0..branch.head.len() as Reg {
            self.registers.hold(reg);
            if entry.has_alternative {
                self.registers.hold(reg);
            }
        }
        let level = self.registers.variable(branch.level);
        if level.uses > 0 || level.last_chunk > 0 {
            level.uses += 1;
            let to = self.define(branch.level);
            self.push(Instr::Level { to });
        }
        // Matched arguments go first: they cannot bind, and they free their registers.
        let is_matched = |position: usize| position < 64 && entry.matched >> position & 1 == 1;
        let mut order: SmallVec<[usize; 8]> = (0..branch.head.len()).collect();
        order.sort_by_key(|&position| (!branch.head[position].is_var(), !is_matched(position)));
        for position in order {
            self.get(position as Reg, branch.head[position], is_matched(position));
        }
    }

    fn neck(&mut self, arity: usize, entry: Entry, commits: bool) {
        if commits && self.may_bind {
            self.push_with_site(Instr::NeckCut);
            self.may_have_woken = false;
        } else if entry.has_alternative && self.may_bind {
            self.push(Instr::Neck { arity: arity as u16 });
        } else if !self.may_bind || !commits {
            self.out.sites.iter_mut().for_each(|site| site.before_neck = None);
        }
        self.before_neck = None;
        if !entry.has_alternative {
            return;
        }
        (0..arity as Reg).for_each(|reg| self.registers.release(reg));
        self.out.needs_try = self.may_bind;
        if !self.may_bind {
            // With nothing to undo, a test that fails can jump straight to the alternative.
            if !commits {
                self.push(Instr::Choice { arity: arity as u16, alternative: 0 });
            }
            self.out.jumps.extend((0..self.out.instrs.len()).map(|position| (position, Target::Alternative)));
        }
    }

    /// Has woken goals run before a goal that can bind or fail without looking for them.
    fn wake_before(&mut self, goal: &Goal, is_first: bool) {
        let matches = match goal.action {
            Action::Unify => !self.is_fresh(goal.args[0]) && !self.is_fresh(goal.args[1]),
            Action::Is => !self.is_fresh(goal.args[0]),
            _ => false,
        };
        let extends_head = is_first && goal.action == Action::Unify;
        if matches && self.may_have_woken && !extends_head {
            self.push_with_site(Instr::Wake);
        }
        self.may_have_woken = match goal.action {
            Action::Builtin(..) => true,
            Action::Order(_) | Action::Type(_) | Action::Cut | Action::SoftCut => false,
            _ => matches || self.may_have_woken,
        };
    }

    fn inline_goal(&mut self, goal: &Goal) {
        let args = &goal.args[..];
        match goal.action {
            Action::Unify => self.unify(args[0], args[1]),
            Action::Is => self.assign_value(args[0], args[1]),
            Action::Compare(accept) => self.compare(accept, args[0], args[1]),
            Action::Order(accept) => {
                self.with_values(args, |regs| Instr::Order {
                    accept,
                    left: regs[0],
                    right: regs[1],
                    otherwise: 0,
                });
            }
            Action::Type(test) => {
                self.with_values(args, |regs| Instr::Type { test, reg: regs[0], otherwise: 0 })
            }
            Action::Builtin(builtin, name) => {
                self.may_bind = true;
                match (name, args.len()) {
                    (names::ARG, 3) => self.argument(builtin, args),
                    (names::FUNCTOR, 3) if self.name_and_arity(builtin, args) => {}
                    _ => self.with_values(args, |regs| Instr::Builtin {
                        arity: args.len() as u8,
                        builtin,
                        args: regs,
                    }),
                }
            }
            Action::Field(index) => {
                let from = self.value(args[0], None);
                self.registers.release(from);
                let to = self.register_for(args[1]);
                self.push(Instr::Field { to, from, index });
                self.get(to, args[1], false);
            }
            Action::Load(record) => {
                self.may_bind = true;
                let (cells, to) = (self.lowered.records[record].cells(), self.define(args[0]));
                self.push(Instr::PutRecord { to, count: cells.len() as u32, cells: cells.as_ptr() });
            }
            Action::Cut => self.with_values(args, |regs| Instr::Cut { level: regs[0] }),
            Action::ExactlyOnce => {
                self.with_values(args, |regs| Instr::ExactlyOnce { shown: regs[0], cause: regs[1] })
            }
            Action::SoftCut => self.with_values(args, |regs| Instr::SoftCut { level: regs[0] }),
            _ => {
                self.may_bind = true;
                self.push_with_site(Instr::Fail);
            }
        }
    }

    fn with_values(&mut self, args: &[Stored], make: impl FnOnce([Reg; 6]) -> Instr) {
        let mut regs = [0; 6];
        for (reg, &arg) in regs.iter_mut().zip(args) {
            *reg = self.value(arg, None);
        }
        self.push_with_site(make(regs));
        regs[..args.len()].iter().for_each(|&reg| self.registers.release(reg));
    }

    fn call(&mut self, goal: &Goal, is_last: bool, large_frame: bool) {
        // Terms are built first, while the variables in them are still where they were.
        let mut moves: Vec<[Reg; 2]> = Vec::new();
        let (mut loads, mut constants) = (Vec::new(), Vec::new());
        let mut order: SmallVec<[(Reg, Stored); 8]> = (0..).zip(goal.args.iter().copied()).collect();
        order.sort_by_key(|(_, arg)| arg.is_var());
        for (to, arg) in order {
            if !arg.has_address() {
                constants.push(Instr::PutConst { to, value: constant(arg) });
            } else if arg.is_var()
                && self.registers.variable(arg).reg.is_none()
                && let Some(slot) = self.registers.variable(arg).slot
            {
                self.registers.variable(arg).wanted = None;
                self.registers.used(arg);
                loads.push(Instr::Load { to, slot });
            } else {
                moves.push([to, self.value(arg, Some(to))]);
            }
        }
        if !is_last {
            self.save_values();
        }
        self.parallel_move(moves);
        loads.into_iter().chain(constants).for_each(|instr| self.push(instr));

        let (pop, arity) = (self.allocate_position.is_some(), goal.args.len() as u16);
        let live = self.registers.live_slots(large_frame);
        self.registers.start_chunk(0, 0);
        match goal.action {
            Action::Call(callee) if !is_last => self.push_with_site(Instr::Call { live, callee }),
            Action::Call(callee) if pop => self.push_with_site(Instr::PopExecute { callee }),
            Action::Call(callee) => self.push_with_site(Instr::Execute { callee }),
            Action::Block(block) => {
                self.out.jumps.push((self.out.instrs.len(), Target::Block(block)));
                self.push_with_site(match is_last {
                    true => Instr::ExecuteLocal { pop, arity, target: 0 },
                    false => Instr::CallLocal { arity, live, target: 0 },
                });
            }
            // A call to the next instruction goes on from there, with its frame described.
            _ => self.push(Instr::CallLocal { arity, live, target: INSTR_BYTES }),
        }
    }

    fn save_values(&mut self) {
        let mut saves = self.registers.assign_slots();
        if self.allocate_position.is_none() {
            let mut saved = [0; 5];
            let count = saves.len().min(saved.len());
            saved.iter_mut().zip(saves.drain(..count)).for_each(|(saved, (reg, _))| *saved = reg);
            self.allocate_position = Some(self.out.instrs.len());
            self.push(Instr::Allocate { count: count as u8, saved, slots: 0 });
        }
        saves.into_iter().for_each(|(from, slot)| self.push(Instr::Save { from, slot }));
    }

    /// Makes all the moves, each `[to, from]`, as if at once.
    fn parallel_move(&mut self, mut moves: Vec<[Reg; 2]>) {
        moves.retain(|[to, from]| to != from);
        while !moves.is_empty() {
            match moves.iter().position(|[to, _]| moves.iter().all(|[_, from]| from != to)) {
                Some(unread) => self.push(Instr::Move { pair: moves.swap_remove(unread) }),
                None => {
                    let (in_cycle, spare) = (moves[0][1], super::registers::VOID);
                    self.push(Instr::Move { pair: [spare, in_cycle] });
                    moves
                        .iter_mut()
                        .filter(|[_, from]| *from == in_cycle)
                        .for_each(|[_, from]| *from = spare);
                }
            }
        }
    }

    /// Accounts for the heap that the next instruction may take.
    pub fn need_cells(&mut self, cells: usize) {
        if self.unchecked_cells + cells > UNCHECKED_HEAP_CELLS {
            self.push(Instr::Reserve);
            self.unchecked_cells = 0;
        }
        self.unchecked_cells += cells;
    }

    /// Describes the next instruction, while its operands are still held.
    pub fn note_site(&mut self, operands: [Stored; 2]) {
        let (position, live, before_neck) = (self.out.instrs.len(), self.registers.held(), self.before_neck);
        self.out.sites.push(Site { position, clause: 0, goal: self.goal_site, operands, live, before_neck });
    }

    fn push_with_site(&mut self, instr: Instr) {
        self.note_site([Stored::NIL; 2]);
        self.push(instr);
    }

    /// Adds an instruction, fused with the one before where they make a run of moves, loads or list cells.
    pub fn push(&mut self, instr: Instr) {
        let fused = match (self.out.instrs.last(), instr) {
            (Some(&Instr::Move { pair: first }), Instr::Move { pair }) => {
                Instr::Move2 { pairs: [first, pair] }
            }
            (Some(&Instr::Move2 { pairs: [first, second] }), Instr::Move { pair }) => {
                Instr::Move3 { pairs: [first, second, pair] }
            }
            (Some(&Instr::Load { to: first, slot: first_slot }), Instr::Load { to, slot })
                if let (Some(first_slot), Some(slot)) = (first_slot.near(), slot.near()) =>
            {
                Instr::Load2 { pairs: [(first, first_slot), (to, slot)] }
            }
            (Some(&Instr::Load2 { pairs: [first, second] }), Instr::Load { to, slot })
                if let Some(slot) = slot.near() =>
            {
                Instr::Load3 { pairs: [first, second, (to, slot)] }
            }
            (Some(&Instr::Neck { arity }), Instr::Proceed) => Instr::NeckProceed { arity },
            (Some(&first), second)
                if let (Some((first_is_old, first)), Some((second_is_old, second))) =
                    (open_tailed(first), open_tailed(second)) =>
            {
                let cells = [first, second];
                match (first_is_old, second_is_old) {
                    (false, false) => Instr::GetListsNewNew { cells },
                    (false, true) => Instr::GetListsNewOld { cells },
                    (true, true) => Instr::GetListsOldOld { cells },
                    (true, false) => return self.out.instrs.push(instr),
                }
            }
            _ => return self.out.instrs.push(instr),
        };
        self.out.instrs.pop();
        self.out.instrs.push(fused);
    }
}
