//! Depth-first search, a batch of nodes at a time.

use super::{rules::StepRule, square_set::SquareSet};
use crate::solve::{
    Budget, Stop,
    count::branches::{SearchTree, WalkTally},
};

pub const BATCH: usize = 128;

/// A walk in progress: the squares that it has not used, and those of them still to be tried as its next step.
#[derive(Clone, Copy)]
pub struct SearchNode<S> {
    pub free: S,
    pub options: S,
}

pub struct Branch<S> {
    pub node: SearchNode<S>,
    /// The squares from which the walk can finish.
    pub ends: S,
}

pub struct BatchSearch<R>(pub R);

impl<R: StepRule> BatchSearch<R> {
    /// Takes the first option of `node`. Gives the walks that finish, the node less that option, and the child.
    #[inline(always)]
    fn expand(&self, node: SearchNode<R::Set>, ends: R::Set) -> (u64, [SearchNode<R::Set>; 2]) {
        let others = node.options.without_first();
        let free = node.free ^ node.options ^ others;
        let (walks, options) = self.0.step(node.options.first(), free, ends);
        (
            walks,
            [
                SearchNode {
                    free: node.free,
                    options: others,
                },
                SearchNode { free, options },
            ],
        )
    }
}

impl<S: SquareSet, R: StepRule<Set = S>> SearchTree for BatchSearch<R> {
    type Branch = Branch<S>;

    fn split(
        &self,
        Branch { mut node, ends }: Branch<S>,
        children: &mut Vec<Branch<S>>,
    ) -> WalkTally {
        let mut tally = WalkTally::default();
        while !node.options.is_zero() {
            let (walks, [rest, child]) = self.expand(node, ends);
            tally = tally + WalkTally { walks, nodes: 1 };
            children.extend((!child.options.is_zero()).then_some(Branch { node: child, ends }));
            node = rest;
        }
        tally
    }

    #[allow(unsafe_code)]
    fn explore(&self, branch: Branch<S>, budget: &Budget) -> Result<WalkTally, Stop> {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2") {
            // SAFETY: the processor has just been seen to have both.
            return unsafe { self.descend_with_bmi(branch, budget) };
        }
        self.descend(branch, budget)
    }
}

impl<S: SquareSet, R: StepRule<Set = S>> BatchSearch<R> {
    /// The same code, where most operations on a set take one instruction.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "bmi1,bmi2")]
    fn descend_with_bmi(&self, branch: Branch<S>, budget: &Budget) -> Result<WalkTally, Stop> {
        self.descend(branch, budget)
    }

    #[inline(always)]
    fn descend(
        &self,
        Branch { node, ends }: Branch<S>,
        budget: &Budget,
    ) -> Result<WalkTally, Stop> {
        let mut tally = WalkTally::default();
        let mut stack = vec![node];
        let mut born = [node; 2 * BATCH];
        let mut batches = 0u64;
        while !stack.is_empty() {
            let first = stack.len().saturating_sub(BATCH);
            let mut alive = 0;
            for &node in &stack[first..] {
                let (walks, successors) = self.expand(node, ends);
                tally.walks += walks;
                for successor in successors {
                    born[alive % (2 * BATCH)] = successor;
                    alive += usize::from(!successor.options.is_zero());
                }
            }
            tally.nodes += (stack.len() - first) as u64;
            stack.truncate(first);
            stack.extend_from_slice(&born[..alive]);
            batches += 1;
            if batches.is_multiple_of(4096) {
                budget.check()?;
            }
        }
        Ok(tally)
    }
}
