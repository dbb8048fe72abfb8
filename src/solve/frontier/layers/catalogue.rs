//! Tables of how pairings change, made once and shared by every block and step that needs them.
//!
//! A block has a counter for each pairing of its [`Shape`]. Where edges cross freely most pairings occur, so every
//! block holds all of them and a rank is an index. On a planar graph the paths cannot cross and almost none occur
//! (1,430 of two million, for 16 ends), so a shape lists those that do.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{columns::ColumnMap, pairing::PairingChange, shape::Shape};
use crate::solve::{Budget, Lease, Stop};

/// Tables are forgotten when they take more than this, or more than an eighth of the free memory.
const MOST_BYTES: u64 = 512 << 20;
/// Allocations, reference counts and the entry in the map.
const BYTES_PER_MERGE: usize = 300;

/// The two blocks that feed a block of the next layer: one by skipping the edge, and one by taking it.
#[derive(Clone, Copy)]
pub struct MergeSources<'a> {
    pub skipping: Option<&'a Shape>,
    pub taking: Option<&'a Shape>,
    pub change: PairingChange,
}

/// The shape that two [`MergeSources`] make together, and the way into it from each.
#[derive(Debug)]
pub struct ShapeMerge {
    pub shape: Arc<Shape>,
    pub skipping: ColumnMap,
    pub taking: ColumnMap,
    _lease: Lease,
}

type Key = (Option<u128>, Option<(u128, PairingChange)>, usize);

pub struct Catalogue {
    lists_pairings: bool,
    merges: FxHashMap<Key, Arc<ShapeMerge>>,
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

    /// The merge for each of `wanted`. Those not yet known are made in parallel.
    pub fn merges(
        &mut self,
        wanted: &[MergeSources],
        budget: &Budget,
    ) -> Result<Vec<Arc<ShapeMerge>>, Stop> {
        if self.bytes > MOST_BYTES.min(budget.free_bytes() / 8) {
            *self = Self::new(self.lists_pairings);
        }
        let mut asked = FxHashSet::default();
        let is_new = |sources: &&MergeSources| {
            !self.merges.contains_key(&self.key(sources)) && asked.insert(self.key(sources))
        };
        let missing: Vec<&MergeSources> = wanted.iter().filter(is_new).collect();
        let made: Vec<ShapeMerge> = missing
            .par_iter()
            .map(|sources| self.merge(sources, budget))
            .collect::<Result<_, _>>()?;
        for (sources, merge) in missing.into_iter().zip(made) {
            self.bytes += self.bytes_for(sources);
            self.merges.insert(self.key(sources), Arc::new(merge));
        }
        Ok(wanted
            .iter()
            .map(|sources| self.merges[&self.key(sources)].clone())
            .collect())
    }

    fn key(&self, sources: &MergeSources) -> Key {
        let skipping = sources
            .skipping
            .filter(|_| self.lists_pairings)
            .map(|shape| shape.id);
        (
            skipping,
            sources.taking.map(|shape| (shape.id, sources.change)),
            sources.change.ends_after(),
        )
    }

    fn bytes_for(&self, sources: &MergeSources) -> u64 {
        let [skipping, taking] =
            [sources.skipping, sources.taking].map(|shape| shape.map_or(0, |shape| shape.len));
        (BYTES_PER_MERGE
            + if self.lists_pairings {
                16 * (skipping + taking)
            } else {
                8 * taking
            }) as u64
    }

    fn merge(&self, sources: &MergeSources, budget: &Budget) -> Result<ShapeMerge, Stop> {
        budget.check()?;
        let _lease = budget.reserve(self.bytes_for(sources))?;
        let MergeSources {
            skipping,
            taking,
            change,
        } = *sources;
        let ranks = |shape: &Shape| {
            (0..shape.len)
                .map(|index| shape.rank(index))
                .collect::<Vec<_>>()
        };
        let images = |shape: &Shape| -> Vec<(u32, u64)> {
            let image = |index| Some((index as u32, change.apply(shape.rank(index))?));
            (0..shape.len)
                .into_par_iter()
                .with_min_len(1 << 14)
                .filter_map(image)
                .collect()
        };
        let keeps_ranks = change.keeps_ranks();
        let taken = taking
            .filter(|_| self.lists_pairings || !keeps_ranks)
            .map(images)
            .unwrap_or_default();
        let shape = if self.lists_pairings {
            let ranks = skipping
                .map(ranks)
                .into_iter()
                .flatten()
                .chain(taken.iter().map(|&(_, rank)| rank));
            Shape::listing(change.ends_after(), ranks.collect())
        } else {
            Shape::all(change.ends_after())
        };
        let skipping = match skipping.filter(|source| source.id != shape.id) {
            Some(source) => ColumnMap::Table(
                (0..)
                    .zip(ranks(source))
                    .map(|(from, rank)| [from, shape.index(rank)])
                    .collect(),
            ),
            None => ColumnMap::Straight,
        };
        let taking = match taking.filter(|source| source.id != shape.id || !keeps_ranks) {
            Some(_) => ColumnMap::Table(
                taken
                    .iter()
                    .map(|&(from, rank)| [from, shape.index(rank)])
                    .collect(),
            ),
            None => ColumnMap::Straight,
        };
        Ok(ShapeMerge {
            shape: Arc::new(shape),
            skipping,
            taking,
            _lease,
        })
    }
}
