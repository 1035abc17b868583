//! The proof of an answer: the goals of the branch that has led to it, as they stand now.

use std::fmt;

use super::branch::Branch;
use super::lines::INDENTED_DEPTH;
use super::naming::Names;
use super::table::Table;
use super::tabled;
use crate::machine::Machine;
use crate::term::Cell;

pub(super) const SHOWN_STEPS: usize = 1000;

#[derive(Clone, Debug)]
pub struct Proof {
    /// Each goal comes before those inside it.
    pub steps: Vec<ProofStep>,
    pub is_cut_short: bool,
    /// Whether the search was so long that goals may be missing.
    pub has_gaps: bool,
}

#[derive(Clone, Debug)]
pub struct ProofStep {
    pub depth: usize,
    pub goal: String,
    /// The clause that proves it, or how and where it was written.
    pub source: String,
    /// Whether the goal around it has more inside.
    has_sibling: bool,
}

impl Proof {
    /// `goals` holds the goal of each step of the branch, and `unfolded` the proofs of those that are tabled.
    pub(super) fn new(machine: &mut Machine, branch: &Branch, goals: &[Cell], unfolded: Cell) -> Proof {
        let (mut unfolded, mut found) = (tabled::proofs(machine, unfolded), Vec::new());
        let shown = branch.steps.iter().zip(goals).enumerate().filter(|(_, (step, _))| !step.is_glimpsed);
        for (index, (step, &goal)) in shown {
            let source = match unfolded.remove(&index) {
                Some(inside) => {
                    found.extend(
                        inside.into_iter().map(|(depth, goal, source)| (step.depth + depth, goal, source)),
                    );
                    continue;
                }
                None if found.len() > SHOWN_STEPS => String::new(),
                None if step.is_folded => "not followed, in so long a search".to_owned(),
                None => step.source.clone(),
            };
            found.push((step.depth, goal, source));
        }
        // From the end: for each depth, whether a goal there follows with none above it between.
        let (mut follows, mut steps, is_cut_short) = (Vec::new(), Vec::new(), found.len() > SHOWN_STEPS);
        let mut has_sibling = vec![false; found.len()];
        for (has_sibling, &(depth, ..)) in has_sibling.iter_mut().zip(&found).rev() {
            while follows.pop_if(|later| *later > depth).is_some() {}
            *has_sibling = follows.last() == Some(&depth);
            follows.push(depth);
        }
        for ((depth, goal, source), has_sibling) in found.into_iter().zip(has_sibling).take(SHOWN_STEPS) {
            let goal = Names::with(machine, |machine, names| names.goal(machine, goal));
            steps.push(ProofStep { depth, goal, source, has_sibling });
        }
        Proof { steps, has_gaps: branch.has_gaps, is_cut_short }
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        // For each depth below the top, whether the goal there has a sibling to come.
        let (mut rows, mut continues) = (Vec::new(), Vec::new());
        for step in &self.steps {
            continues.truncate(step.depth.saturating_sub(1));
            let rails = continues.iter().take(INDENTED_DEPTH);
            let mut line: String = rails.map(|&continues| if continues { "│  " } else { "   " }).collect();
            if continues.len() > INDENTED_DEPTH {
                line += &format!("[{}] ", step.depth);
            }
            if step.depth > 0 {
                continues.push(step.has_sibling);
                line += if step.has_sibling { "├─ " } else { "└─ " };
            }
            rows.push((line + &step.goal, step.source.clone()));
        }
        write!(out, "{}", Table(rows))?;
        if self.is_cut_short {
            writeln!(out, "... the proof goes on; these are its first {SHOWN_STEPS} steps")?;
        } else if self.has_gaps {
            writeln!(out, "... in so long a search, some goals were not followed")?;
        }
        Ok(())
    }
}
