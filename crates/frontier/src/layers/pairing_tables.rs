//! A worker's cache of column maps. Making one takes much longer than using it, but the same ones come up again and
//! again.

use std::sync::Arc;

use gridsweep_base::{Budget, Lease, Stop};
use rustc_hash::FxHashMap;

use super::{
    columns::{ColumnLink, ColumnMap},
    pairing::{self, PairingChange},
    rewiring::Rewirer,
    row::{CounterRow, Shape},
};

/// A worker's tables are cleared when they use more than this, or more than their share of 1/8 of the free memory.
const MAX_BYTES: u64 = 64 << 20;
/// The overhead of a cached merge: allocations, reference counts and its entry in the hash map.
const BYTES_PER_MERGE: usize = 300;

/// The pairings that rows have columns for.
#[derive(Clone, Copy, PartialEq, Hash)]
pub enum Pairings {
    All,
    /// The pairings that nest like brackets.
    Nested,
    /// Each row lists the pairings that reach it.
    Listed,
}

/// How one row adds into another.
#[derive(Debug)]
pub struct Merge {
    /// The shape of the sum, if its pairings are listed.
    pub shape: Option<Arc<Shape>>,
    /// The number of columns in the sum. It is 0 if the sum is a new row and the edge closes a cycle in every pairing.
    pub columns: usize,
    /// The map from the sum's old columns to its new ones.
    pub kept: ColumnMap,
    pub added: ColumnMap,
}

/// All that a merge of listed pairings depends on. Shapes are given by their ids.
#[derive(PartialEq, Eq, Hash)]
struct ListedKey {
    sum: Option<u128>,
    source: u128,
    change: Option<PairingChange>,
}

pub struct PairingTables {
    pub pairings: Pairings,
    /// The merges of rows whose pairings are not listed, indexed by [`PairingChange::index`].
    usual: Vec<Option<Arc<Merge>>>,
    listed: FxHashMap<ListedKey, Arc<Merge>>,
    rewirer: Rewirer,
    /// The shapes of the nested pairings, indexed by half the number of ends.
    nested: Vec<Arc<Shape>>,
    lease: Lease,
}

impl PairingTables {
    pub fn new(pairings: Pairings, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self {
            pairings,
            usual: Vec::new(),
            listed: FxHashMap::default(),
            rewirer: Rewirer::default(),
            nested: Vec::new(),
            lease: budget.reserve(0)?,
        })
    }

    /// The shape of the row that has no ends.
    pub fn first_shape(pairings: Pairings, budget: &Budget) -> Result<Option<Arc<Shape>>, Stop> {
        if pairings == Pairings::Listed {
            return Ok(Some(Arc::new(Shape::new(vec![0], budget)?)));
        }
        Ok(None)
    }

    /// How `source` adds into `sum`, or into a new row, as `change` changes its pairings. Returns `None` if each
    /// column simply adds into the same column.
    #[inline]
    pub fn merge(
        &mut self,
        sum: Option<&CounterRow>,
        source: &CounterRow,
        change: Option<PairingChange>,
        budget: &Budget,
    ) -> Result<Option<&Arc<Merge>>, Stop> {
        let change = change.filter(|change| !change.keeps_ranks());
        if let Some(shape) = &source.shape {
            let sum = sum.and_then(|sum| sum.shape.as_ref());
            return self.listed_merge(sum, shape, change, budget);
        }
        change.map(|change| self.usual(change, budget)).transpose()
    }

    /// How `change` takes a row whose pairings are not listed to a new row.
    #[inline]
    pub fn usual(&mut self, change: PairingChange, budget: &Budget) -> Result<&Arc<Merge>, Stop> {
        let index = change.index();
        if self.usual.get(index).is_none_or(Option::is_none) {
            self.add_usual(change, budget)?;
        }
        Ok(self.usual[index].as_ref().expect("it was just added"))
    }

    /// The pairings of a row with `ends` path ends that does not list them, or `None` if it has all.
    pub fn usual_shape(
        &mut self,
        ends: usize,
        budget: &Budget,
    ) -> Result<Option<Arc<Shape>>, Stop> {
        let is_nested = self.pairings == Pairings::Nested;
        is_nested
            .then(|| self.nested_shape(ends, budget))
            .transpose()
    }

    /// The number of columns of such a row.
    pub fn columns(&mut self, ends: usize, budget: &Budget) -> Result<usize, Stop> {
        let shape = self.usual_shape(ends, budget)?;
        Ok(shape.map_or(pairing::count(ends) as usize, |shape| shape.ranks.len()))
    }

    #[cold]
    fn add_usual(&mut self, change: PairingChange, budget: &Budget) -> Result<(), Stop> {
        self.make_room(budget)?;
        let ends = change.ends_after();
        let (columns, added, bytes) = if self.pairings == Pairings::Nested {
            let old = self.nested_shape(change.ends_before(), budget)?;
            let new = self.nested_shape(ends, budget)?;
            let added = map_into(&new, &changed(&old, Some(change)));
            (
                new.ranks.len(),
                added,
                old.ranks.len() * size_of::<ColumnLink>(),
            )
        } else {
            let tables_before = self.rewirer.bytes;
            let pieces = self.rewirer.pieces(change);
            let bytes = size_of_val(&pieces[..]) + self.rewirer.bytes - tables_before;
            (
                pairing::count(ends) as usize,
                ColumnMap::Pieces(pieces),
                bytes,
            )
        };
        self.lease.grow((BYTES_PER_MERGE + bytes) as u64)?;
        let merge = Merge {
            shape: None,
            columns,
            kept: ColumnMap::Straight,
            added,
        };
        self.usual
            .resize(self.usual.len().max(change.index() + 1), None);
        self.usual[change.index()] = Some(Arc::new(merge));
        Ok(())
    }

    fn nested_shape(&mut self, ends: usize, budget: &Budget) -> Result<Arc<Shape>, Stop> {
        while self.nested.len() <= ends / 2 {
            // Every nested pairing has two neighbours that are mates.
            let mut ranks = vec![0];
            if let Some(smaller) = self.nested.last() {
                let others = 2 * (self.nested.len() as u8 - 1);
                for gap in 0..=others {
                    budget.check()?;
                    let new_path = PairingChange {
                        others,
                        end_gaps: [gap, gap],
                        is_end: [false, false],
                    };
                    ranks.extend(
                        smaller
                            .ranks
                            .iter()
                            .filter_map(|&rank| new_path.apply(rank)),
                    );
                }
            }
            let shape = Shape::new(ranks, budget)?;
            self.nested.push(Arc::new(shape));
        }
        Ok(Arc::clone(&self.nested[ends / 2]))
    }

    #[inline(never)]
    fn listed_merge(
        &mut self,
        sum: Option<&Arc<Shape>>,
        source: &Shape,
        change: Option<PairingChange>,
        budget: &Budget,
    ) -> Result<Option<&Arc<Merge>>, Stop> {
        if change.is_none() && sum.is_none_or(|sum| sum.id == source.id) {
            return Ok(None);
        }
        let key = ListedKey {
            sum: sum.map(|shape| shape.id),
            source: source.id,
            change,
        };
        if self.listed.contains_key(&key) {
            return Ok(self.listed.get(&key));
        }
        self.make_room(budget)?;
        let links = source.ranks.len() + sum.map_or(0, |shape| shape.ranks.len());
        self.lease
            .grow((BYTES_PER_MERGE + links * size_of::<ColumnLink>()) as u64)?;
        let merge = merge_shapes(sum, source, change, budget)?;
        Ok(Some(self.listed.entry(key).or_insert(Arc::new(merge))))
    }

    fn make_room(&mut self, budget: &Budget) -> Result<(), Stop> {
        let share = budget.free_bytes() / 8 / rayon::current_num_threads() as u64;
        if self.lease.bytes() > MAX_BYTES.min(share) {
            self.usual.clear();
            self.listed = FxHashMap::default();
            self.rewirer = Rewirer::default();
            self.lease.resize(0)?;
        }
        budget.check()
    }
}

fn merge_shapes(
    sum: Option<&Arc<Shape>>,
    source: &Shape,
    change: Option<PairingChange>,
    budget: &Budget,
) -> Result<Merge, Stop> {
    let added = changed(source, change);
    let mut ranks: Vec<u64> = added.iter().map(|old| old.rank).collect();
    if let Some(sum) = sum {
        ranks.extend(&sum.ranks);
    }
    let mut shape = Arc::new(Shape::new(ranks, budget)?);
    let mut kept = ColumnMap::Straight;
    match sum {
        Some(sum) if sum.id == shape.id => shape = Arc::clone(sum),
        Some(sum) => kept = map_into(&shape, &changed(sum, None)),
        None => {}
    }
    Ok(Merge {
        columns: shape.ranks.len(),
        kept,
        added: map_into(&shape, &added),
        shape: Some(shape),
    })
}

/// A column of an old row, and the rank of its pairing after a step.
struct RankedColumn {
    column: u32,
    rank: u64,
}

/// The new rank of each pairing of `shape`, except for those in which the edge closes a cycle.
fn changed(shape: &Shape, change: Option<PairingChange>) -> Vec<RankedColumn> {
    let mut columns = Vec::with_capacity(shape.ranks.len());
    for (column, &rank) in (0..).zip(&shape.ranks) {
        if let Some(rank) = change.map_or(Some(rank), |change| change.apply(rank)) {
            columns.push(RankedColumn { column, rank });
        }
    }
    columns
}

fn map_into(shape: &Shape, old_columns: &[RankedColumn]) -> ColumnMap {
    let links = old_columns.iter().map(|old| ColumnLink {
        from: old.column,
        to: shape.column(old.rank),
    });
    ColumnMap::of_table(links)
}
