//! Counts the ways in which the paths of two rows, which have the same ends, form a single loop.
//!
//! Trying every two columns would take the square of their number. So the right row's paths are applied to the whole left
//! row, one *arch* at a time: an arch joins two ends, just as an edge does. Pairings that begin with the same arches share
//! that work, which makes a tree:
//!
//! ```text
//!                 6 ends         4 ends          2 ends
//!   left row --+-- arch ab --+-- arch cd -->  times the right row's count for ab cd ef
//!              |             +-- arch ce -->  times its count for ab ce df
//!              |             '-- arch cf -->  ...
//!              '-- arch ac ...
//! ```
//!
//! With 2k ends, that is k(k - 1) additions for each column.

use std::{ops::Range, sync::Arc};

use gridsweep_base::{Budget, Lease, Stop};
use rustc_hash::FxHashMap;

use super::{
    columns::{ColumnLink, ColumnLinks, ColumnMap, Piece},
    counters::Counters,
    pairing::{self, MAX_ENDS, Mates, PairingChange},
    pairing_tables::{PairingTables, Pairings},
    products::ProductSum,
};

/// Up to this many columns, a subtree is done a level at a time, since a call for each arch would cost more than its work.
const MAX_COLUMNS_BY_LEVEL: usize = 1000;
/// The maps of matchings are dropped when they take more than one part in this many of the free memory.
const SHARE_OF_MEMORY: u64 = 8;

/// For each path end on the left, the number of the end that it meets on the right.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Matching {
    len: u8,
    right_ends: [u8; MAX_ENDS],
}

impl Matching {
    pub fn push(&mut self, right_end: u8) {
        self.right_ends[usize::from(self.len)] = right_end;
        self.len += 1;
    }

    /// Leaves out the two ends of `arch`.
    fn without(&self, arch: [u8; 2]) -> Self {
        let mut rest = Self::default();
        for end in (0..self.len).filter(|end| !arch.contains(end)) {
            rest.push(self.right_ends[usize::from(end)]);
        }
        rest
    }
}

/// A node of the tree.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Node {
    ends: u8,
    /// Nested pairings lose their first innermost arch each time. It cannot begin before this end.
    first: u8,
}

impl Node {
    fn is_leaf(self) -> bool {
        self.ends == 2
    }

    /// The arch that leads to each child, and the child.
    fn children(self, pairings: Pairings) -> impl Iterator<Item = ([u8; 2], Node)> {
        let is_nested = pairings == Pairings::Nested;
        let second_ends: Range<u8> = if is_nested {
            self.first + 1..self.ends / 2 + 1
        } else {
            1..self.ends
        };
        second_ends.map(move |second| {
            let first = if is_nested { second - 1 } else { 0 };
            let child = Node {
                ends: self.ends - 2,
                first: first.saturating_sub(1),
            };
            ([first, second], child)
        })
    }

    fn joining(self, [first, second]: [u8; 2]) -> PairingChange {
        PairingChange {
            others: self.ends - 2,
            end_gaps: [first, second - 1],
            is_end: [true, true],
        }
    }
}

/// Takes all nodes of one level of a subtree to their children. The rows of the nodes lie one after another.
struct Level {
    map: ColumnMap,
    columns: usize,
}

/// A worker's cache of the maps for counting loops.
pub struct LoopTables {
    levels: FxHashMap<Node, Arc<[Level]>>,
    /// The map from the right row's columns to the leaves.
    to_leaves: FxHashMap<Matching, ColumnMap>,
    lease: Lease,
}

impl LoopTables {
    pub fn new(budget: &Budget) -> Result<Self, Stop> {
        Ok(Self {
            levels: FxHashMap::default(),
            to_leaves: FxHashMap::default(),
            lease: budget.reserve(0)?,
        })
    }
}

pub struct LoopCounter<'c> {
    pub tables: &'c mut LoopTables,
    pub pairing_tables: &'c mut PairingTables,
    pub budget: &'c Budget,
    pub loops: ProductSum,
}

impl LoopCounter<'_> {
    /// Adds the product of each count of `left` with each count of `right` whose paths make one loop with its own.
    pub fn add(
        &mut self,
        left: Counters,
        mut right: Counters,
        matching: Matching,
    ) -> Result<(), Stop> {
        let root = Node {
            ends: matching.len,
            first: 0,
        };
        let columns = right.len();
        if !self.tables.to_leaves.contains_key(&matching) {
            self.add_map_to_leaves(root, matching, columns)?;
        }
        right = right.mapped(&self.tables.to_leaves[&matching], columns);
        self.add_subtree(root, left, &right, &mut 0)
    }

    /// `leaves` has the right row's count for each leaf, and those of this subtree begin at `next_leaf`.
    fn add_subtree(
        &mut self,
        node: Node,
        mut row: Counters,
        leaves: &Counters,
        next_leaf: &mut usize,
    ) -> Result<(), Stop> {
        if row.len() > MAX_COLUMNS_BY_LEVEL {
            self.budget.check()?;
            for (arch, child) in node.children(self.pairing_tables.pairings) {
                let merge = self.pairing_tables.usual(node.joining(arch), self.budget)?;
                let joined = row.mapped(&merge.added, merge.columns);
                self.add_subtree(child, joined, leaves, next_leaf)?;
            }
            return Ok(());
        }
        for level in self.levels_below(node)?.iter() {
            row = row.mapped(&level.map, level.columns);
        }
        let own_leaves = Piece {
            from: 0,
            to: *next_leaf,
            links: ColumnLinks::Run(row.len()),
        };
        let map = ColumnMap::Pieces(vec![own_leaves]);
        self.loops.add_rows(&row, &map, leaves);
        *next_leaf += row.len();
        Ok(())
    }

    fn levels_below(&mut self, top: Node) -> Result<Arc<[Level]>, Stop> {
        if let Some(levels) = self.tables.levels.get(&top) {
            return Ok(levels.clone());
        }
        let mut levels = Vec::new();
        let mut nodes = vec![top];
        while !nodes[0].is_leaf() {
            levels.push(self.next_level(&mut nodes)?);
        }
        let levels = self.tables.levels.entry(top).or_insert(levels.into());
        Ok(levels.clone())
    }

    /// Replaces `nodes` by their children.
    fn next_level(&mut self, nodes: &mut Vec<Node>) -> Result<Level, Stop> {
        let tables = &mut *self.pairing_tables;
        let node_columns = tables.columns(nodes[0].ends.into(), self.budget)?;
        let mut links = Vec::new();
        let mut columns = 0;
        for (index, node) in std::mem::take(nodes).into_iter().enumerate() {
            for (arch, child) in node.children(tables.pairings) {
                let merge = tables.usual(node.joining(arch), self.budget)?;
                merge.added.for_each_link(node_columns, |from, to| {
                    links.push(ColumnLink {
                        from: (index * node_columns + from) as u32,
                        to: (columns + to) as u32,
                    });
                });
                columns += merge.columns;
                nodes.push(child);
            }
        }
        self.tables.lease.grow(size_of_val(&links[..]) as u64)?;
        let map = ColumnMap::of_table(links);
        Ok(Level { map, columns })
    }

    fn add_map_to_leaves(
        &mut self,
        root: Node,
        matching: Matching,
        columns: usize,
    ) -> Result<(), Stop> {
        let threads = rayon::current_num_threads() as u64;
        if self.tables.lease.bytes() > self.budget.free_bytes() / SHARE_OF_MEMORY / threads {
            *self.tables = LoopTables::new(self.budget)?;
        }
        let bytes = columns * size_of::<ColumnLink>();
        self.tables.lease.grow(bytes as u64)?;

        let pairings = self.pairing_tables.pairings;
        let shape = (self.pairing_tables).usual_shape(root.ends.into(), self.budget)?;
        let mut links = Vec::with_capacity(columns);
        for_each_leaf(root, pairings, matching, &mut [0; _], &mut |mates| {
            let rank = pairing::rank_of(mates, (1 << root.ends) - 1);
            links.push(ColumnLink {
                from: shape
                    .as_ref()
                    .map_or(rank as u32, |shape| shape.column(rank)),
                to: links.len() as u32,
            });
        });
        let map = ColumnMap::of_table(links);
        self.tables.to_leaves.insert(matching, map);
        Ok(())
    }
}

/// Visits the pairing of each leaf below `node`, with the ends numbered as on the right. `mates` has the arches above it.
fn for_each_leaf(
    node: Node,
    pairings: Pairings,
    matching: Matching,
    mates: &mut Mates,
    visit: &mut impl FnMut(&Mates),
) {
    if node.ends == 0 {
        return visit(mates);
    }
    for (arch, child) in node.children(pairings) {
        let [one, other] = arch.map(|end| matching.right_ends[usize::from(end)]);
        mates[usize::from(one)] = other;
        mates[usize::from(other)] = one;
        for_each_leaf(child, pairings, matching.without(arch), mates, visit);
    }
}
