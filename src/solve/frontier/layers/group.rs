//! What a step does to one group of blocks, forward and back.
//!
//! Taking an edge flips whether each of its two vertices is a path end, and the number of ends is even, so blocks meet
//! only in groups of two:
//!
//! ```text
//!   ..0..0..  --skip-->  ..0..0..          ..0..1..  --skip-->  ..0..1..
//!             \ take /                               \ take /
//!             /      \                               /      \
//!   ..1..1..  --skip-->  ..1..1..          ..1..0..  --skip-->  ..1..0..
//! ```

use std::sync::Arc;

use super::{
    catalogue::{Links, Merge},
    counters::{self, Counters, Planes, Products, Word},
    rows::{Route, Rows, Rule, weave},
    schedule::Step,
};

/// What a block takes beside its counters, while it is in a layer and in a group.
pub const BYTES_PER_BLOCK: usize = 200;
/// A worker is handed about this many counters at least.
const WORDS_PER_TASK: usize = 1 << 14;

pub type Sides = [Option<Counters>; 2];

pub struct Block {
    pub ends: u64,
    /// An index into the layer's shapes.
    pub shape: u32,
    pub counters: Counters,
}

/// The two blocks of a group are its sides: on side 1, the step's first vertex is a path end.
pub struct Group {
    pub other_ends: u64,
    pub recipe: usize,
    pub sides: Sides,
}

/// What happens to every group with the same shapes and the same gaps among its ends.
pub struct Recipe {
    pub is_odd: bool,
    /// The number of pairings on each side before the step.
    pub lens: [Option<usize>; 2],
    /// How each side is made, and the index of its shape in the next layer.
    pub targets: [Option<(Arc<Merge>, u32)>; 2],
}

/// All that is decided about a step before a counter is touched.
pub struct Plan<'s> {
    pub step: &'s Step,
    pub rules: [[Rule; 2]; 2],
    pub recipes: Vec<Recipe>,
}

pub fn is_end(side: usize, is_odd: bool) -> [bool; 2] {
    [side == 1, (side == 1) != is_odd]
}

pub fn bytes_per_count(sides: &Sides) -> usize {
    sides
        .iter()
        .flatten()
        .map(Counters::bytes_per_count)
        .max()
        .unwrap_or(0)
}

fn is_narrow(sides: &Sides) -> bool {
    sides.iter().flatten().all(Counters::is_narrow)
}

fn most_planes<W: Word>(sides: &[Option<Planes<W>>; 2]) -> usize {
    sides.iter().flatten().map(Planes::count).max().unwrap_or(1)
}

impl Plan<'_> {
    pub fn parts(&self, group: &Group) -> (&Recipe, &[Rule; 2], Rows) {
        let recipe = &self.recipes[group.recipe];
        (
            recipe,
            &self.rules[usize::from(recipe.is_odd)],
            Rows::new(self.step, group.other_ends),
        )
    }

    /// The ends of a group's side, in the layer before the step (0) or after it (1).
    pub fn ends(&self, group: &Group, side: usize, layer: usize) -> u64 {
        let is_end = is_end(side, self.recipes[group.recipe].is_odd);
        let bits = [0, 1].map(|i| self.step.seats[i].seated[layer].then_some(is_end[i]));
        weave(group.other_ends, self.step.gaps, bits)
    }

    /// A cycle is whole if the edge joins the ends of the only path, and no required vertex is left out.
    pub fn closing_rows(
        &self,
        group: &Group,
    ) -> Option<impl Iterator<Item = usize> + Clone + use<>> {
        let closed = self.step.closing.filter(|_| group.other_ends == 0)? as usize;
        Some((0..Rows::new(self.step, 0).count(0)).filter(move |row| row & closed == closed))
    }

    /// The bytes of a group before the step, after it, and in its rows that take the edge.
    pub fn bytes(&self, group: &Group) -> (usize, usize, usize) {
        let (recipe, rules, rows) = self.parts(group);
        let word = bytes_per_count(&group.sides);
        let after = |side: usize| {
            Some(recipe.targets[side].as_ref()?.0.shape.len * rows.count(rules[side].own_bits[1]))
        };
        let taking = |side: usize| {
            rules[side]
                .taking
                .and(recipe.lens[side])
                .map(|len| len * rows.count(0))
        };
        (
            group.sides.iter().flatten().map(Counters::bytes).sum(),
            word * (0..2).filter_map(after).sum::<usize>(),
            word * (0..2).filter_map(taking).sum::<usize>(),
        )
    }

    /// Makes the two new blocks of a group, and leaves in it only what a record needs.
    pub fn forward(&self, group: &mut Group, keeps_record: bool) -> [Option<Block>; 2] {
        if is_narrow(&group.sides) {
            self.forward_in::<u32>(group, keeps_record)
        } else {
            self.forward_in::<u64>(group, keeps_record)
        }
    }

    fn forward_in<W: Word>(&self, group: &mut Group, keeps_record: bool) -> [Option<Block>; 2] {
        let (recipe, rules, rows) = self.parts(group);
        let mut sources = std::mem::take(&mut group.sides).map(|side| side.map(W::planes));
        let planes = most_planes(&sources);
        if keeps_record {
            group.sides = [0, 1].map(|side| {
                W::settle(copy_rows(
                    sources[side].as_ref()?,
                    recipe.lens[side]?,
                    rows,
                    rules[side].taking?,
                ))
            });
        }
        let stays = |side: usize| {
            rules[side].keeps_rows()
                && matches!(&recipe.targets[side], Some((merge, _)) if matches!(merge.skipping, Links::Straight))
                && sources[side]
                    .as_ref()
                    .is_some_and(|source| source.count() == planes)
        };
        // The side that is made last can take over its old counters, if skipping leaves them in place.
        let reused = (0..2).find(|&side| stays(side));
        let mut blocks = [None, None];
        for side in if reused == Some(0) { [1, 0] } else { [0, 1] } {
            let Some((merge, shape)) = &recipe.targets[side] else {
                continue;
            };
            let len = merge.shape.len;
            let old = if reused == Some(side) {
                sources[side].take()
            } else {
                None
            };
            let mut target = old.unwrap_or_else(|| {
                Planes::zeros(len * rows.count(rules[side].own_bits[1]), planes)
            });
            for (from, routes, links) in [
                (side, &rules[side].skipping[..], &merge.skipping),
                (1 - side, rules[1 - side].taking.as_slice(), &merge.taking),
            ] {
                let (Some(source), Some(source_len)) = (&sources[from], recipe.lens[from]) else {
                    continue;
                };
                for (source, target) in source.iter().zip(target.iter_mut()) {
                    for (i, j) in routes.iter().flat_map(|&route| rows.along(route)) {
                        counters::push(
                            links,
                            &source[i * source_len..][..source_len],
                            &mut target[j * len..][..len],
                        );
                    }
                }
            }
            blocks[side] = W::settle(target).map(|counters| Block {
                ends: self.ends(group, side, 1),
                shape: *shape,
                counters,
            });
        }
        blocks
    }

    /// From the ways to finish after the step, the ways to finish before it, by their ends. Adds to `through` the cycles
    /// that take the edge and close later.
    pub fn backward(
        &self,
        group: Group,
        later: Sides,
        through: &mut Products,
    ) -> [Option<(u64, Counters)>; 2] {
        if is_narrow(&later) {
            self.backward_in::<u32>(group, later, through)
        } else {
            self.backward_in::<u64>(group, later, through)
        }
    }

    fn backward_in<W: Word>(
        &self,
        group: Group,
        later: Sides,
        through: &mut Products,
    ) -> [Option<(u64, Counters)>; 2] {
        let (recipe, rules, rows) = self.parts(&group);
        let later = later.map(|side| side.map(W::planes));
        [0, 1].map(|side| {
            let len = recipe.lens[side]?;
            let mut finishes = Planes::zeros(
                len * rows.count(rules[side].own_bits[0]),
                most_planes(&later),
            );
            for (to, routes) in [
                (side, &rules[side].skipping[..]),
                (1 - side, rules[side].taking.as_slice()),
            ] {
                let (Some(later), Some((merge, _))) = (&later[to], &recipe.targets[to]) else {
                    continue;
                };
                let (links, later_len) = (
                    if to == side {
                        &merge.skipping
                    } else {
                        &merge.taking
                    },
                    merge.shape.len,
                );
                let reaching = group.sides[side].as_ref().filter(|_| to != side);
                for (plane, (finishes, later)) in finishes.iter_mut().zip(later.iter()).enumerate()
                {
                    for (kept_row, (i, j)) in routes
                        .iter()
                        .flat_map(|&route| rows.along(route))
                        .enumerate()
                    {
                        let later = &later[j * later_len..][..later_len];
                        counters::pull(links, &mut finishes[i * len..][..len], later);
                        if let Some(reaching) = reaching {
                            through.add_row(
                                reaching,
                                kept_row * len..(kept_row + 1) * len,
                                links,
                                later,
                                plane,
                            );
                        }
                    }
                }
            }
            self.closing_rows(&group)
                .filter(|_| side == 1)
                .into_iter()
                .flatten()
                .for_each(|row| finishes.increment(row));
            Some((self.ends(&group, side, 0), W::settle(finishes)?))
        })
    }
}

fn copy_rows<W: Word>(source: &Planes<W>, len: usize, rows: Rows, route: Route) -> Planes<W> {
    let mut words = Vec::with_capacity(source.count() * rows.count(0) * len);
    for plane in source.iter() {
        rows.along(route)
            .for_each(|(row, _)| words.extend_from_slice(&plane[row * len..][..len]));
    }
    Planes::new(words, rows.count(0) * len)
}

pub fn chunk_len(groups: usize, bytes: usize) -> usize {
    (groups * WORDS_PER_TASK * size_of::<u64>() / bytes.max(1))
        .max(groups / 2048)
        .max(1)
}
