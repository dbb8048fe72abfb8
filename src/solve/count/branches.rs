//! Spreads the branches of one search over rayon's workers.
//!
//! A corner has two branches, of unequal size, so the tree is opened level by level until there are hundreds.
//! How far does not depend on the number of threads, and so neither does the count of nodes.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use crate::solve::{Answer, Budget, Stop};

const ENOUGH_BRANCHES: usize = 256;
/// Bounds the splitting in a long corridor, where no level adds a branch.
const MOST_LEVELS: usize = 256;

/// Hears what share of a search is done.
pub type OnProgress<'a> = &'a (dyn Fn(f64) + Sync);

/// What a search found. Listing 2^64 walks would take centuries, so the counters cannot overflow.
#[derive(Clone, Copy, Default)]
pub struct WalkTally {
    pub walks: u64,
    pub nodes: u64,
}

impl std::ops::Add for WalkTally {
    type Output = WalkTally;

    fn add(self, other: WalkTally) -> WalkTally {
        WalkTally {
            walks: self.walks + other.walks,
            nodes: self.nodes + other.nodes,
        }
    }
}

impl std::ops::AddAssign for WalkTally {
    fn add_assign(&mut self, other: WalkTally) {
        *self = *self + other;
    }
}

impl WalkTally {
    /// The tally of a search whose only walk is its start.
    pub const START_ALONE: WalkTally = WalkTally { walks: 1, nodes: 1 };

    pub fn into_answer(self) -> Answer {
        Answer::count(self.walks).with_nodes(self.nodes)
    }
}

/// A search whose subtrees can be explored apart.
pub trait SearchTree: Sync {
    /// The root of a subtree, with all that is needed to explore it.
    type Branch: Send;

    /// Goes one level down: adds the children of `branch`, and tallies the walks that end on the way.
    fn split(&self, branch: Self::Branch, children: &mut Vec<Self::Branch>) -> WalkTally;

    /// Goes all the way down.
    fn explore(&self, branch: Self::Branch, budget: &Budget) -> Result<WalkTally, Stop>;
}

/// Explores all of `branches`.
pub fn search<T: SearchTree>(
    tree: &T,
    mut branches: Vec<T::Branch>,
    budget: &Budget,
    on_progress: OnProgress,
) -> Result<WalkTally, Stop> {
    budget.check()?;
    let top = split_until_enough(tree, &mut branches);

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
        .try_reduce(WalkTally::default, |a, b| Ok(a + b))?;
    Ok(top + below)
}

/// Replaces `branches` by their children, level by level, and tallies the levels that it passes.
fn split_until_enough<T: SearchTree>(tree: &T, branches: &mut Vec<T::Branch>) -> WalkTally {
    let mut tally = WalkTally::default();
    for _ in 0..MOST_LEVELS {
        if branches.is_empty() || branches.len() >= ENOUGH_BRANCHES {
            break;
        }
        for parent in std::mem::take(branches) {
            tally += tree.split(parent, branches);
        }
    }
    tally
}
