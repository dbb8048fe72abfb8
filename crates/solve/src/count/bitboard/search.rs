//! Depth-first search, a batch of nodes at a time.
//!
//! A node holds all that its walk needs, so nothing is undone on the way back, and nodes can be expanded in any order.
//! Expanding one takes its first option, and leaves two successors: the same node without that option, and the child.
//!
//! Whether a successor has any option left is hard to predict. So both are always written, and the write index moves
//! only past those that have one. With no branch to mispredict, the processor overlaps the nodes of a batch.

use gridsweep_base::{Budget, Stop};

use super::{rules::StepRule, square_set::SquareSet};
use crate::count::{branches::SearchTree, tally::Tally};

/// How many nodes are taken off the stack at a time.
pub const BATCH: usize = 128;
/// The batches between two checks of the budget: about a millisecond's work.
const BATCHES_PER_CHECK: u64 = 4096;

/// A walk in progress: the squares that it has not used, and those of them still to be tried as its next step.
#[derive(Clone, Copy)]
pub struct SearchNode<S> {
    pub free: S,
    pub options: S,
}

/// A node with the ends that every walk below it shares.
pub struct Branch<S> {
    pub node: SearchNode<S>,
    /// The squares from which the walk can finish.
    pub ends: S,
}

/// The result of taking the first option of a node.
struct Expansion<S> {
    /// The walks that the step finishes.
    walks: u64,
    /// The node without that option.
    rest: SearchNode<S>,
    child: SearchNode<S>,
}

/// The tree of the walks that a rule allows.
pub struct BatchSearch<R>(pub R);

impl<S: SquareSet, R: StepRule<Set = S>> SearchTree for BatchSearch<R> {
    type Branch = Branch<S>;
    type Tally = R::Tally;

    fn split(&self, branch: Branch<S>, children: &mut Vec<Branch<S>>) -> R::Tally {
        let Branch { mut node, ends } = branch;
        let mut tally = R::Tally::default();
        while !node.options.is_empty() {
            let Expansion { walks, rest, child } = self.expand(node, ends);
            self.0.record(&mut tally, walks, child.free);
            tally.add_nodes(1);
            if !child.options.is_empty() {
                children.push(Branch { node: child, ends });
            }
            node = rest;
        }
        tally
    }

    #[allow(unsafe_code)]
    fn explore(&self, branch: Branch<S>, budget: &Budget) -> Result<R::Tally, Stop> {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
        {
            // SAFETY: all three processor features have just been detected.
            return unsafe { self.descend_with_bmi(branch, budget) };
        }
        self.descend(branch, budget)
    }
}

impl<S: SquareSet, R: StepRule<Set = S>> BatchSearch<R> {
    /// `descend` compiled with BMI and POPCNT, with which most operations on a set take one instruction.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "bmi1,bmi2,popcnt")]
    fn descend_with_bmi(&self, branch: Branch<S>, budget: &Budget) -> Result<R::Tally, Stop> {
        self.descend(branch, budget)
    }

    /// Explores all of `branch`. It is always inlined, with all that it calls, so `descend_with_bmi` gets its own copy.
    #[inline(always)]
    fn descend(&self, branch: Branch<S>, budget: &Budget) -> Result<R::Tally, Stop> {
        let mut tally = R::Tally::default();
        let mut stack = vec![branch.node];
        let mut successors = [branch.node; 2 * BATCH];
        let mut batches = 0u64;
        while !stack.is_empty() {
            let batch_start = stack.len().saturating_sub(BATCH);
            let mut alive = 0;
            for &node in &stack[batch_start..] {
                let Expansion { walks, rest, child } = self.expand(node, branch.ends);
                self.0.record(&mut tally, walks, child.free);
                for successor in [rest, child] {
                    // `alive` is always in range here. The `%` shows the compiler that, so it omits the bounds check.
                    successors[alive % (2 * BATCH)] = successor;
                    alive += usize::from(!successor.options.is_empty());
                }
            }
            tally.add_nodes((stack.len() - batch_start) as u64);
            stack.truncate(batch_start);
            stack.extend_from_slice(&successors[..alive]);
            batches += 1;
            if batches.is_multiple_of(BATCHES_PER_CHECK) {
                budget.check()?;
            }
        }
        Ok(tally)
    }

    /// Takes the first option of `node`, which must have one.
    #[inline(always)]
    fn expand(&self, node: SearchNode<S>, ends: S) -> Expansion<S> {
        let other_options = node.options.without_first();
        let taken = node.options ^ other_options;
        let free = node.free ^ taken;
        let arrival = self.0.step(node.options.first(), free, ends);
        Expansion {
            walks: arrival.walks,
            rest: SearchNode {
                free: node.free,
                options: other_options,
            },
            child: SearchNode {
                free,
                options: arrival.options,
            },
        }
    }
}
