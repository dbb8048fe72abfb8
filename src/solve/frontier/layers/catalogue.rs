//! Column maps, made once and shared by every block and step that needs them.
//!
//! A new block is fed by two old ones. The one that skips the edge brings its pairings as they are, and the one that
//! takes it brings them changed. To *merge* them is to find the shape that holds both, and the column map into it from
//! each. That takes much longer than to use the maps once, but the same merges come up again and again.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    columns::{ColumnLink, ColumnMap},
    pairing::PairingChange,
    shape::Shape,
};
use crate::solve::{Budget, Lease, Stop};

/// Merges are forgotten when they take more than this, or more than an eighth of the free memory.
const MOST_BYTES: u64 = 512 << 20;
/// Allocations, reference counts and the entry in the map.
const BYTES_PER_MERGE: usize = 300;
/// A worker is handed this many pairings at least.
const LEAST_PAIRINGS_PER_WORKER: usize = 1 << 14;

/// The shapes of the old blocks that feed a new one.
#[derive(Clone, Copy)]
pub struct MergeSources<'a> {
    pub skipping: Option<&'a Shape>,
    pub taking: Option<&'a Shape>,
    /// What taking the edge does to the pairings of `taking`.
    pub change: PairingChange,
}

/// The shape that [`MergeSources`] make together, and the way into it from each.
#[derive(Debug)]
pub struct ShapeMerge {
    pub shape: Arc<Shape>,
    pub skipping: ColumnMap,
    pub taking: ColumnMap,
    _lease: Lease,
}

/// All that a merge depends on. Shapes are given by their ids.
#[derive(PartialEq, Eq, Hash)]
struct MergeKey {
    skipping: Option<u128>,
    taking: Option<(u128, PairingChange)>,
    ends: usize,
}

pub struct Catalogue {
    /// Whether a new shape holds only the pairings that its sources bring, or all.
    lists_pairings: bool,
    merges: FxHashMap<MergeKey, Arc<ShapeMerge>>,
    bytes: u64,
}

impl Catalogue {
    pub fn new(lists_pairings: bool) -> Self {
        Self {
            lists_pairings,
            merges: FxHashMap::default(),
            bytes: 0,
        }
    }

    /// Makes, in parallel, each merge of `wanted` that is not known. It may forget all others.
    pub fn add_missing<'a>(
        &mut self,
        wanted: impl Iterator<Item = &'a MergeSources<'a>>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        if self.bytes > MOST_BYTES.min(budget.free_bytes() / 8) {
            *self = Self::new(self.lists_pairings);
        }
        let mut missing = Vec::new();
        let mut missing_keys = FxHashSet::default();
        for sources in wanted {
            let key = self.key(sources);
            if !self.merges.contains_key(&key) && missing_keys.insert(key) {
                missing.push(sources);
            }
        }
        let made: Vec<ShapeMerge> = missing
            .par_iter()
            .map(|sources| self.merge(sources, budget))
            .collect::<Result<_, _>>()?;
        for (sources, merge) in missing.into_iter().zip(made) {
            self.bytes += self.bytes_for(sources);
            self.merges.insert(self.key(sources), Arc::new(merge));
        }
        Ok(())
    }

    /// `sources` must have been in the last call of [`Catalogue::add_missing`].
    pub fn get(&self, sources: &MergeSources) -> &Arc<ShapeMerge> {
        &self.merges[&self.key(sources)]
    }

    fn key(&self, sources: &MergeSources) -> MergeKey {
        let skipping = match sources.skipping {
            Some(shape) if self.lists_pairings => Some(shape.id),
            // Where every shape holds all pairings, the skipping block makes no difference.
            _ => None,
        };
        MergeKey {
            skipping,
            taking: sources.taking.map(|shape| (shape.id, sources.change)),
            ends: sources.change.ends_after(),
        }
    }

    fn bytes_for(&self, sources: &MergeSources) -> u64 {
        let skipping = sources.skipping.map_or(0, |shape| shape.len);
        let taking = sources.taking.map_or(0, |shape| shape.len);
        let tables = if self.lists_pairings {
            // Each old column has a link, and may add a rank to the new shape.
            (skipping + taking) * (size_of::<ColumnLink>() + size_of::<u64>())
        } else {
            taking * size_of::<ColumnLink>()
        };
        (BYTES_PER_MERGE + tables) as u64
    }

    fn merge(&self, sources: &MergeSources, budget: &Budget) -> Result<ShapeMerge, Stop> {
        budget.check()?;
        let lease = budget.reserve(self.bytes_for(sources))?;
        let change = sources.change;
        let taken = match sources.taking {
            Some(old) if self.lists_pairings || !change.keeps_ranks() => take_edge(old, change),
            _ => Vec::new(),
        };
        let shape = if self.lists_pairings {
            union(sources.skipping, &taken, change.ends_after())
        } else {
            Shape::all(change.ends_after())
        };
        let skipping = match sources.skipping {
            Some(old) if old.id != shape.id => map_into(&shape, pairings_of(old)),
            _ => ColumnMap::Straight,
        };
        let taking = match sources.taking {
            Some(old) if old.id != shape.id || !change.keeps_ranks() => {
                map_into(&shape, taken.iter().copied())
            }
            _ => ColumnMap::Straight,
        };
        Ok(ShapeMerge {
            shape: Arc::new(shape),
            skipping,
            taking,
            _lease: lease,
        })
    }
}

/// A column of an old block, and the rank of its pairing after the step.
#[derive(Clone, Copy)]
struct RankedColumn {
    column: u32,
    rank: u64,
}

fn pairings_of(shape: &Shape) -> impl Iterator<Item = RankedColumn> {
    (0..shape.len).map(|column| RankedColumn {
        column: column as u32,
        rank: shape.rank(column),
    })
}

/// What becomes of each pairing of `shape`, but for those in which the edge closes a cycle.
fn take_edge(shape: &Shape, change: PairingChange) -> Vec<RankedColumn> {
    (0..shape.len)
        .into_par_iter()
        .with_min_len(LEAST_PAIRINGS_PER_WORKER)
        .filter_map(|column| {
            Some(RankedColumn {
                column: column as u32,
                rank: change.apply(shape.rank(column))?,
            })
        })
        .collect()
}

fn union(skipping: Option<&Shape>, taken: &[RankedColumn], ends: usize) -> Shape {
    let mut ranks = Vec::new();
    if let Some(skipping) = skipping {
        ranks.extend(pairings_of(skipping).map(|old| old.rank));
    }
    ranks.extend(taken.iter().map(|old| old.rank));
    Shape::listing(ends, ranks)
}

fn map_into(shape: &Shape, old_columns: impl Iterator<Item = RankedColumn>) -> ColumnMap {
    let links = old_columns.map(|old| ColumnLink {
        from: old.column,
        to: shape.column(old.rank),
    });
    ColumnMap::Table(links.collect())
}
