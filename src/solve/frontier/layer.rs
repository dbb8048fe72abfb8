//! One step: from the states before an edge to the states after it, or back.
//!
//! A layer is a list of blocks, one for each set of path ends. Taking an edge flips whether each of its two vertices
//! is an end, and the number of ends is even, so blocks meet only in groups of two:
//!
//! ```text
//!   ..0..0..  --skip-->  ..0..0..          ..0..1..  --skip-->  ..0..1..
//!             \ take /                               \ take /
//!             /      \                               /      \
//!   ..1..1..  --skip-->  ..1..1..          ..1..0..  --skip-->  ..1..0..
//! ```
//!
//! Groups share nothing, so rayon runs them without locks, and each frees its old blocks as it goes.

use std::sync::Arc;

use num_bigint::BigUint;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{
    catalogue::{Catalogue, Links, Merge, Shape, Sources},
    counters::{self, Counters, Products},
    pairing::Change,
    rows::{Route, Rows, Rule, gaps_among, unweave, weave},
    schedule::Step,
};
use crate::solve::{Budget, Lease, Stop};

/// What a block takes beside its counters, while it is in a layer and in a group.
pub const BYTES_PER_BLOCK: usize = 200;
/// A worker is handed about this many counters at least.
const WORDS_PER_TASK: usize = 1 << 14;

struct Block {
    ends: u64,
    /// An index into the layer's shapes.
    shape: u32,
    counters: Counters,
}

pub struct Layer {
    blocks: Vec<Block>,
    shapes: Vec<Arc<Shape>>,
    lease: Lease,
}

/// The two blocks of a group are its sides: on side 1, the step's first vertex is a path end.
struct Group {
    other_ends: u64,
    recipe: usize,
    sides: [Option<Counters>; 2],
}

/// What happens to every group with the same shapes and the same gaps among its ends.
struct Recipe {
    is_odd: bool,
    /// The number of pairings on each side before the step.
    lens: [Option<usize>; 2],
    /// How each side is made, and the index of its shape in the next layer.
    targets: [Option<(Arc<Merge>, u32)>; 2],
}

/// All that is decided about a step before a counter is touched.
struct Plan<'s> {
    step: &'s Step,
    rules: [[Rule; 2]; 2],
    recipes: Vec<Recipe>,
}

/// What the backward pass needs from a forward step: the groups, with only the rows that take the edge.
pub struct Record<'s> {
    plan: Plan<'s>,
    groups: Vec<Group>,
    _lease: Lease,
}

/// The number of ways to finish from each state, by the block's ends.
pub type Finishes = FxHashMap<u64, Counters>;

fn is_end(side: usize, is_odd: bool) -> [bool; 2] {
    [side == 1, (side == 1) != is_odd]
}

impl Layer {
    /// Before the first edge there is one state, and one way to be in it.
    pub fn first(budget: &Budget) -> Result<Self, Stop> {
        let blocks = vec![Block { ends: 0, shape: 0, counters: Counters::from_planes(vec![1], 1) }];
        Ok(Self { blocks, shapes: vec![Arc::new(Shape::empty())], lease: budget.reserve(0)? })
    }

    pub fn states(&self) -> u64 {
        self.blocks.iter().map(|block| block.counters.len() as u64).sum()
    }

    /// Decides the edge of `step`. Gives the cycles that it closes, and adds a record to `tape` if there is one.
    pub fn advance<'s>(
        &mut self,
        step: &'s Step,
        catalogue: &mut Catalogue,
        tape: Option<&mut Vec<Record<'s>>>,
        budget: &Budget,
    ) -> Result<BigUint, Stop> {
        let (plan, mut groups) = self.regroup(step, catalogue, budget)?;
        let closed = groups.iter().find_map(|group| Some(group.sides[1].as_ref()?.sum_at(plan.closing_rows(group)?)));
        let keeps_record = tape.is_some();
        let (mut during, mut kept) = (0, 0);
        for group in &groups {
            let (before, after, taking) = plan.bytes(group);
            during += before.max(after) + 2 * BYTES_PER_BLOCK;
            kept += taking + BYTES_PER_BLOCK;
        }
        self.lease.resize(during as u64)?;
        let record_lease = budget.reserve(if keeps_record { kept as u64 } else { 0 })?;

        let advance_chunk = |groups: &mut [Group]| {
            budget.check()?;
            let blocks = groups.iter_mut().flat_map(|group| plan.forward(group, keeps_record));
            Ok(blocks.flatten().collect())
        };
        let chunk = chunk_len(groups.len(), during);
        let chunks: Vec<Vec<Block>> = groups.par_chunks_mut(chunk).map(advance_chunk).collect::<Result<_, _>>()?;
        self.blocks.extend(chunks.into_iter().flatten());
        self.lease.resize(self.blocks.iter().map(|block| (block.counters.bytes() + BYTES_PER_BLOCK) as u64).sum())?;
        if let Some(tape) = tape {
            tape.push(Record { plan, groups, _lease: record_lease });
        }
        Ok(closed.unwrap_or_default())
    }

    /// Empties the layer into groups, finds their recipes, and takes on the shapes of the next layer.
    fn regroup<'s>(
        &mut self,
        step: &'s Step,
        catalogue: &mut Catalogue,
        budget: &Budget,
    ) -> Result<(Plan<'s>, Vec<Group>), Stop> {
        let mut groups: Vec<Group> = Vec::with_capacity(self.blocks.len());
        let mut group_shapes: Vec<[Option<u32>; 2]> = Vec::with_capacity(self.blocks.len());
        let mut group_numbers = FxHashMap::with_capacity_and_hasher(self.blocks.len(), Default::default());
        for block in self.blocks.drain(..) {
            let (other_ends, [first_is_end, _]) = unweave(block.ends, step.gaps, step.seats.map(|seat| seat.seated[0]));
            let number = *group_numbers.entry(other_ends).or_insert_with(|| {
                groups.push(Group { other_ends, recipe: 0, sides: [None, None] });
                group_shapes.push([None, None]);
                groups.len() - 1
            });
            groups[number].sides[usize::from(first_is_end)] = Some(block.counters);
            group_shapes[number][usize::from(first_is_end)] = Some(block.shape);
        }

        let (mut kinds, mut kind_numbers) = (Vec::new(), FxHashMap::default());
        for (group, shapes) in groups.iter_mut().zip(group_shapes) {
            let gaps = gaps_among(group.other_ends, step.gaps).map(|gap| gap as u8);
            let kind = (shapes, group.other_ends.count_ones() as u8, gaps);
            group.recipe = *kind_numbers.entry(kind).or_insert_with(|| {
                kinds.push(kind);
                kinds.len() - 1
            });
        }

        let rules = [false, true].map(|is_odd| [0, 1].map(|side| Rule::new(step, is_end(side, is_odd))));
        let old_shapes = std::mem::take(&mut self.shapes);
        let shape = |index: Option<u32>| index.map(|index| &*old_shapes[index as usize]);
        let sources = |&(shapes, others, gaps): &([Option<u32>; 2], u8, [u8; 2]), side: usize| {
            let rules = &rules[usize::from(others % 2)];
            let skipping = shape(shapes[side]).filter(|_| !rules[side].skipping.is_empty());
            let taking = shape(shapes[1 - side]).filter(|_| rules[1 - side].taking.is_some());
            let change = Change { others, gaps, is_end: is_end(1 - side, others % 2 == 1) };
            skipping.or(taking).map(|_| Sources { skipping, taking, change })
        };
        let wanted: Vec<[Option<Sources>; 2]> =
            kinds.iter().map(|kind| [0, 1].map(|side| sources(kind, side))).collect();
        let mut merges =
            catalogue.merges(&wanted.iter().flatten().flatten().copied().collect::<Vec<_>>(), budget)?.into_iter();

        let mut shape_numbers = FxHashMap::default();
        let mut target = |sources: Option<Sources>| {
            let merge = sources.and_then(|_| merges.next()).filter(|merge| merge.shape.len > 0)?;
            let number = *shape_numbers.entry(merge.shape.id).or_insert_with(|| {
                self.shapes.push(merge.shape.clone());
                self.shapes.len() as u32 - 1
            });
            Some((merge, number))
        };
        let recipes = kinds.iter().zip(wanted).map(|(&(shapes, others, _), wanted)| Recipe {
            is_odd: others % 2 == 1,
            lens: shapes.map(|index| shape(index).map(|shape| shape.len)),
            targets: wanted.map(&mut target),
        });
        let recipes = recipes.collect();
        Ok((Plan { step, rules, recipes }, groups))
    }
}

fn chunk_len(groups: usize, bytes: usize) -> usize {
    (groups * WORDS_PER_TASK * size_of::<u64>() / bytes.max(1)).max(groups / 2048).max(1)
}

fn planes(sides: &[Option<Counters>; 2]) -> usize {
    sides.iter().flatten().map(|counters| counters.planes().len()).max().unwrap_or(1)
}

impl Plan<'_> {
    fn parts(&self, group: &Group) -> (&Recipe, &[Rule; 2], Rows) {
        let recipe = &self.recipes[group.recipe];
        (recipe, &self.rules[usize::from(recipe.is_odd)], Rows::new(self.step, group.other_ends))
    }

    /// The ends of a group's side, in the layer before the step (0) or after it (1).
    fn ends(&self, group: &Group, side: usize, layer: usize) -> u64 {
        let is_end = is_end(side, self.recipes[group.recipe].is_odd);
        let bits = [0, 1].map(|i| self.step.seats[i].seated[layer].then_some(is_end[i]));
        weave(group.other_ends, self.step.gaps, bits)
    }

    /// A cycle is whole if the edge joins the ends of the only path, and no required vertex is left out.
    fn closing_rows(&self, group: &Group) -> Option<impl Iterator<Item = usize> + Clone + use<>> {
        let closed = self.step.closing.filter(|_| group.other_ends == 0)? as usize;
        Some((0..Rows::new(self.step, 0).count(0)).filter(move |row| row & closed == closed))
    }

    /// The bytes of a group before the step, after it, and in its rows that take the edge.
    fn bytes(&self, group: &Group) -> (usize, usize, usize) {
        let (recipe, rules, rows) = self.parts(group);
        let word = planes(&group.sides) * size_of::<u64>();
        let after =
            |side: usize| Some(recipe.targets[side].as_ref()?.0.shape.len * rows.count(rules[side].own_bits[1]));
        let taking = |side: usize| rules[side].taking.and(recipe.lens[side]).map(|len| len * rows.count(0));
        (
            group.sides.iter().flatten().map(Counters::bytes).sum(),
            word * (0..2).filter_map(after).sum::<usize>(),
            word * (0..2).filter_map(taking).sum::<usize>(),
        )
    }

    /// Makes the two new blocks of a group, and leaves in it only what a record needs.
    fn forward(&self, group: &mut Group, keeps_record: bool) -> [Option<Block>; 2] {
        let (recipe, rules, rows) = self.parts(group);
        let planes = planes(&group.sides);
        let mut sources = std::mem::take(&mut group.sides);
        if keeps_record {
            group.sides = [0, 1]
                .map(|side| Some(copy_rows(sources[side].as_ref()?, recipe.lens[side]?, rows, rules[side].taking?)));
        }
        let stays = |side: usize| {
            rules[side].keeps_rows()
                && matches!(&recipe.targets[side], Some((merge, _)) if matches!(merge.skipping, Links::Straight))
                && sources[side].as_ref().is_some_and(|source| source.planes().len() == planes)
        };
        // The side that is made last can take over its old counters, if skipping leaves them in place.
        let reused = (0..2).find(|&side| stays(side));
        let mut blocks = [None, None];
        for side in if reused == Some(0) { [1, 0] } else { [0, 1] } {
            let Some((merge, shape)) = &recipe.targets[side] else { continue };
            let len = merge.shape.len;
            let old = if reused == Some(side) { sources[side].take() } else { None };
            let mut target = old.unwrap_or_else(|| Counters::zeros(len * rows.count(rules[side].own_bits[1]), planes));
            for (from, routes, links) in [
                (side, &rules[side].skipping[..], &merge.skipping),
                (1 - side, rules[1 - side].taking.as_slice(), &merge.taking),
            ] {
                let (Some(source), Some(source_len)) = (&sources[from], recipe.lens[from]) else { continue };
                for (source, target) in source.planes().zip(target.planes_mut()) {
                    for (i, j) in routes.iter().flat_map(|&route| rows.along(route)) {
                        counters::push(links, &source[i * source_len..][..source_len], &mut target[j * len..][..len]);
                    }
                }
            }
            blocks[side] =
                target.settled().map(|counters| Block { ends: self.ends(group, side, 1), shape: *shape, counters });
        }
        blocks
    }

    /// From the ways to finish after the step, the ways to finish before it. Adds to `through` the cycles that take
    /// the edge and close later.
    fn backward(
        &self,
        group: &Group,
        later: &[Option<Counters>; 2],
        through: &mut Products,
    ) -> [Option<(u64, Counters)>; 2] {
        let (recipe, rules, rows) = self.parts(group);
        [0, 1].map(|side| {
            let len = recipe.lens[side]?;
            let mut finishes = Counters::zeros(len * rows.count(rules[side].own_bits[0]), planes(later));
            for (to, routes) in [(side, &rules[side].skipping[..]), (1 - side, rules[side].taking.as_slice())] {
                let (Some(later), Some((merge, _))) = (&later[to], &recipe.targets[to]) else { continue };
                let (links, later_len) = (if to == side { &merge.skipping } else { &merge.taking }, merge.shape.len);
                let reaching = group.sides[side].iter().filter(|_| to != side).flat_map(Counters::planes);
                for (plane, (finishes, later)) in finishes.planes_mut().zip(later.planes()).enumerate() {
                    for (kept_row, (i, j)) in routes.iter().flat_map(|&route| rows.along(route)).enumerate() {
                        let later = &later[j * later_len..][..later_len];
                        counters::pull(links, &mut finishes[i * len..][..len], later);
                        for (other_plane, reaching) in reaching.clone().enumerate() {
                            through.add(plane + other_plane, links, &reaching[kept_row * len..][..len], later);
                        }
                    }
                }
            }
            self.closing_rows(group)
                .filter(|_| side == 1)
                .into_iter()
                .flatten()
                .for_each(|row| finishes.increment(row));
            Some((self.ends(group, side, 0), finishes.settled()?))
        })
    }
}

fn copy_rows(source: &Counters, len: usize, rows: Rows, route: Route) -> Counters {
    let mut words = Vec::with_capacity(source.planes().len() * rows.count(0) * len);
    for plane in source.planes() {
        rows.along(route).for_each(|(row, _)| words.extend_from_slice(&plane[row * len..][..len]));
    }
    Counters::from_planes(words, rows.count(0) * len)
}

impl Record<'_> {
    /// Undoes the step. Gives the cycles that take its edge and close at a later one.
    pub fn rewind(self, finishes: &mut Finishes, lease: &mut Lease, budget: &Budget) -> Result<BigUint, Stop> {
        let plan = &self.plan;
        let mut bytes = 0;
        let with_later = |group: Group| {
            let (recipe, rules, rows) = plan.parts(&group);
            let later = [0, 1]
                .map(|side| recipe.targets[side].as_ref().and_then(|_| finishes.remove(&plan.ends(&group, side, 1))));
            let counts: usize =
                (0..2).filter_map(|side| Some(recipe.lens[side]? * rows.count(rules[side].own_bits[0]))).sum();
            let old: usize = later.iter().flatten().map(Counters::bytes).sum();
            bytes += old.max(counts * planes(&later) * size_of::<u64>()) + 2 * BYTES_PER_BLOCK;
            (group, later)
        };
        let groups: Vec<_> = self.groups.into_iter().map(with_later).collect();
        lease.resize(bytes as u64)?;
        let rewind_chunk = |groups: Vec<(Group, [Option<Counters>; 2])>| {
            budget.check()?;
            let mut through = Products::default();
            let blocks = groups.into_iter().flat_map(|(group, later)| plan.backward(&group, &later, &mut through));
            Ok((blocks.flatten().collect::<Vec<_>>(), through.total()))
        };
        let chunk = chunk_len(groups.len(), bytes);
        let chunks: Vec<_> = groups.into_par_iter().chunks(chunk).map(rewind_chunk).collect::<Result<_, Stop>>()?;
        let mut through = BigUint::ZERO;
        for (blocks, part) in chunks {
            finishes.extend(blocks);
            through += part;
        }
        Ok(through)
    }
}
