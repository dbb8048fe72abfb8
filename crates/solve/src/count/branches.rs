//! Spreads the branches of one search over rayon's workers.
//!
//! A corner has two branches, of unequal size, so the tree is split level by level until there are hundreds. The depth
//! of the split does not depend on the number of threads, and so neither does the count of nodes.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use gridsweep_base::{Budget, Stop};
use rayon::prelude::*;

use super::tally::Tally;
use crate::Question;

const ENOUGH_BRANCHES: usize = 256;
/// Bounds the splitting at hubs, each of which has thousands of children.
const MAX_BRANCHES: usize = 4096;
/// Bounds the splitting in a long corridor, where no level adds a branch.
const MAX_LEVELS: usize = 256;

/// A callback that is given the share of a search that is done.
pub type OnProgress<'a> = &'a (dyn Fn(f64) + Sync);

/// A search whose subtrees can be explored independently.
pub trait SearchTree: Sync {
    /// The root of a subtree, with all that is needed to explore it.
    type Branch: Send;
    type Tally: Tally;

    /// Goes one level down: adds the children of `branch`, and tallies the walks that end on the way.
    fn split(&self, branch: Self::Branch, children: &mut Vec<Self::Branch>) -> Self::Tally;

    /// Tallies the whole subtree of `branch`.
    fn explore(&self, branch: Self::Branch, budget: &Budget) -> Result<Self::Tally, Stop>;
}

/// Explores all of `branches`.
pub fn search<T: SearchTree>(
    tree: &T,
    mut branches: Vec<T::Branch>,
    budget: &Budget,
    on_progress: OnProgress,
) -> Result<T::Tally, Stop> {
    budget.check()?;
    let mut tally = split_until_enough(tree, &mut branches, budget)?;

    let branch_count = branches.len();
    let finished = AtomicUsize::new(0);
    let explore = |branch| {
        budget.check()?;
        let tally = tree.explore(branch, budget)?;
        let finished_now = finished.fetch_add(1, Relaxed) + 1;
        on_progress(finished_now as f64 / branch_count as f64);
        Ok(tally)
    };
    // Branches differ widely in size, so each is a job of its own that an idle worker can steal.
    let below = branches
        .into_par_iter()
        .with_max_len(1)
        .map(explore)
        .try_reduce(T::Tally::default, |mut sum, other| {
            sum.merge(other);
            Ok(sum)
        })?;
    tally.merge(below);
    Ok(tally)
}

/// Replaces `branches` by their children, level by level, and tallies the levels that it passes.
fn split_until_enough<T: SearchTree>(
    tree: &T,
    branches: &mut Vec<T::Branch>,
    budget: &Budget,
) -> Result<T::Tally, Stop> {
    let mut tally = T::Tally::default();
    for _ in 0..MAX_LEVELS {
        if branches.is_empty() || branches.len() >= ENOUGH_BRANCHES {
            break;
        }
        budget.check()?;
        for parent in std::mem::take(branches) {
            if branches.len() < MAX_BRANCHES {
                tally.merge(tree.split(parent, branches));
            } else {
                branches.push(parent);
            }
        }
    }
    Ok(tally)
}

/// One search of the sum. The open squares are numbered in reading order.
#[derive(Clone, Copy)]
pub struct Term {
    pub start: usize,
    /// How many of the first squares the walks may not use.
    pub barred: usize,
}

/// The whole grid's total, as a sum of searches from single starts.
///
/// Each walk must be counted once. A tour or a path has one start, so those of all starts simply add up. A cycle would be
/// found from each of its squares, so it is counted from the first of them: the squares before the start are barred. A
/// closed tour passes every square, so one start finds them all.
pub fn total<T: Tally>(
    question: Question,
    open_count: usize,
    budget: &Budget,
    search: impl Fn(Term, OnProgress) -> Result<T, Stop>,
) -> Result<T, Stop> {
    let start_count = match question {
        Question::ClosedTours => open_count.min(1),
        _ => open_count,
    };
    let mut sum = T::default();
    for start in 0..start_count {
        let barred = match question {
            Question::Cycles => start,
            _ => 0,
        };
        let on_progress = |share| budget.progress((start as f64 + share) / start_count as f64);
        sum.merge(search(Term { start, barred }, &on_progress)?);
    }
    Ok(sum)
}
