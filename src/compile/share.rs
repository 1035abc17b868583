//! Which variables each block shares with the rest of its clause: they become its arguments.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::goals::{Action, Branch, Goal, Lowered};
use crate::term::{RecordBuilder, Stored, Terms, names};

/// A block that shares more variables than this takes them as one tuple.
const MAX_BLOCK_ARITY: usize = 100;

type Occurrences = IndexMap<Stored, usize, FxBuildHasher>;

impl Lowered {
    /// Gives each block, and the goal that calls it, the variables that occur both in it and on the way to
    /// or from it. Those that only another branch of an outer block has too are not shared.
    pub(super) fn share_variables(&mut self) {
        if self.blocks.len() == 1 {
            return;
        }
        let mut totals = FxHashMap::<Stored, usize>::default();
        let mut own_occurrences = |branch: &Branch| {
            let mut own = Occurrences::default();
            let args = branch.goals.iter().flat_map(|goal| &goal.args);
            for &term in branch.head.iter().chain([&branch.level]).chain(args) {
                for var in self.terms.variables(term) {
                    *own.entry(var).or_default() += 1;
                    *totals.entry(var).or_default() += 1;
                }
            }
            own
        };
        let mut within: Vec<Vec<Occurrences>> =
            self.blocks.iter().map(|block| block.iter().map(&mut own_occurrences).collect()).collect();
        let mut shared: Vec<Occurrences> = vec![Occurrences::default(); self.blocks.len()];
        // A block comes after the one that calls it. Going outwards, keep what occurs anywhere else.
        for (index, block) in self.blocks.iter().enumerate().rev() {
            for (branch, within) in block.iter().zip(&mut within[index]) {
                branch
                    .goals
                    .iter()
                    .filter_map(called_block)
                    .for_each(|inner| add_occurrences(within, &shared[inner]));
                add_occurrences(&mut shared[index], within);
            }
            shared[index].retain(|var, count| *count < totals[var]);
        }
        // Going inwards, keep what the calling branch has elsewhere or is given.
        let clause_head = self.blocks[0][0].head.clone();
        for index in 0..self.blocks.len() {
            let given = std::mem::take(&mut shared[index]);
            let (outer, inner_blocks) = self.blocks.split_at_mut(index + 1);
            for (branch, around) in outer[index].iter_mut().zip(&within[index]) {
                for goal in &mut branch.goals {
                    let Some(inner) = called_block(goal) else { continue };
                    shared[inner].retain(|var, count| *count < around[var] || given.contains_key(var));
                    let block = &mut inner_blocks[inner - index - 1];
                    goal.args =
                        pass_variables(&mut self.terms, block, &within[inner], &shared[inner], &clause_head)
                            .into();
                }
            }
        }
    }
}

fn called_block(goal: &Goal) -> Option<usize> {
    if let Action::Block(block) = goal.action { Some(block) } else { None }
}

fn add_occurrences(sum: &mut Occurrences, more: &Occurrences) {
    for (&var, &count) in more {
        *sum.entry(var).or_default() += count;
    }
}

/// Makes the heads of a block's branches, and returns the arguments to call it with.
fn pass_variables(
    terms: &mut RecordBuilder,
    block: &mut [Branch],
    used: &[Occurrences],
    shared: &Occurrences,
    clause_head: &[Stored],
) -> Vec<Stored> {
    let mut vars: Vec<Stored> = shared.keys().copied().collect();
    if vars.len() > MAX_BLOCK_ARITY {
        let tuple = terms.var();
        for (branch, used) in block.iter_mut().zip(used) {
            branch.head = vec![tuple];
            let fields = used.keys().filter_map(|var| shared.get_full(var)).map(|(index, &var, _)| Goal {
                action: Action::Field(index as u32),
                args: smallvec::smallvec![tuple, var],
                site: 0,
            });
            branch.goals.splice(0..0, fields);
        }
        return vec![terms.compound(names::TUPLE, &vars)];
    }
    // An argument of the clause keeps its register where it can.
    for (position, arg) in clause_head.iter().enumerate().take(vars.len()) {
        if let Some(found) = vars.iter().position(|var| var == arg) {
            vars.swap(position, found);
        }
    }
    block.iter_mut().for_each(|branch| branch.head.clone_from(&vars));
    vars
}
