//! The states between two edges, and the step from one such layer to the next.
//!
//! A layer is a list of blocks, one for each set of path ends. A step sorts them into groups (see `group`), finds the
//! recipe of each, and books the memory. Groups share nothing, so rayon runs them without locks, and each frees its old
//! blocks as it goes.

use std::sync::Arc;

use num_bigint::BigUint;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{
    catalogue::{Catalogue, Shape, Sources},
    counters::Counters,
    group::{BYTES_PER_BLOCK, Block, Group, Plan, Recipe, chunk_len, is_end},
    pairing::Change,
    rows::{Rule, gaps_among, unweave},
    schedule::Step,
    tape::Record,
};
use crate::solve::{Budget, Lease, Stop};

pub struct Layer {
    blocks: Vec<Block>,
    shapes: Vec<Arc<Shape>>,
    lease: Lease,
}

impl Layer {
    /// Before the first edge there is one state, and one way to be in it.
    pub fn first(budget: &Budget) -> Result<Self, Stop> {
        let blocks = vec![Block {
            ends: 0,
            shape: 0,
            counters: Counters::one(),
        }];
        Ok(Self {
            blocks,
            shapes: vec![Arc::new(Shape::empty())],
            lease: budget.reserve(0)?,
        })
    }

    pub fn states(&self) -> u64 {
        self.blocks
            .iter()
            .map(|block| block.counters.len() as u64)
            .sum()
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
        let closed = groups
            .iter()
            .find_map(|group| Some(group.sides[1].as_ref()?.sum_at(plan.closing_rows(group)?)));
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
            let blocks = groups
                .iter_mut()
                .flat_map(|group| plan.forward(group, keeps_record));
            Ok(blocks.flatten().collect())
        };
        let chunk = chunk_len(groups.len(), during);
        let chunks: Vec<Vec<Block>> = groups
            .par_chunks_mut(chunk)
            .map(advance_chunk)
            .collect::<Result<_, _>>()?;
        self.blocks.extend(chunks.into_iter().flatten());
        self.lease.resize(
            self.blocks
                .iter()
                .map(|block| (block.counters.bytes() + BYTES_PER_BLOCK) as u64)
                .sum(),
        )?;
        if let Some(tape) = tape {
            tape.push(Record::new(plan, groups, record_lease));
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
        let mut group_numbers =
            FxHashMap::with_capacity_and_hasher(self.blocks.len(), Default::default());
        for block in self.blocks.drain(..) {
            let (other_ends, [first_is_end, _]) =
                unweave(block.ends, step.gaps, step.seats.map(|seat| seat.seated[0]));
            let number = *group_numbers.entry(other_ends).or_insert_with(|| {
                groups.push(Group {
                    other_ends,
                    recipe: 0,
                    sides: [None, None],
                });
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

        let rules =
            [false, true].map(|is_odd| [0, 1].map(|side| Rule::new(step, is_end(side, is_odd))));
        let old_shapes = std::mem::take(&mut self.shapes);
        let shape = |index: Option<u32>| index.map(|index| &*old_shapes[index as usize]);
        let sources = |&(shapes, others, gaps): &([Option<u32>; 2], u8, [u8; 2]), side: usize| {
            let rules = &rules[usize::from(others % 2)];
            let skipping = shape(shapes[side]).filter(|_| !rules[side].skipping.is_empty());
            let taking = shape(shapes[1 - side]).filter(|_| rules[1 - side].taking.is_some());
            let change = Change {
                others,
                gaps,
                is_end: is_end(1 - side, others % 2 == 1),
            };
            skipping.or(taking).map(|_| Sources {
                skipping,
                taking,
                change,
            })
        };
        let wanted: Vec<[Option<Sources>; 2]> = kinds
            .iter()
            .map(|kind| [0, 1].map(|side| sources(kind, side)))
            .collect();
        let mut merges = catalogue
            .merges(
                &wanted
                    .iter()
                    .flatten()
                    .flatten()
                    .copied()
                    .collect::<Vec<_>>(),
                budget,
            )?
            .into_iter();

        let mut shape_numbers = FxHashMap::default();
        let mut target = |sources: Option<Sources>| {
            let merge = sources
                .and_then(|_| merges.next())
                .filter(|merge| merge.shape.len > 0)?;
            let number = *shape_numbers.entry(merge.shape.id).or_insert_with(|| {
                self.shapes.push(merge.shape.clone());
                self.shapes.len() as u32 - 1
            });
            Some((merge, number))
        };
        let recipes = kinds
            .iter()
            .zip(wanted)
            .map(|(&(shapes, others, _), wanted)| Recipe {
                is_odd: others % 2 == 1,
                lens: shapes.map(|index| shape(index).map(|shape| shape.len)),
                targets: wanted.map(&mut target),
            });
        let recipes = recipes.collect();
        Ok((
            Plan {
                step,
                rules,
                recipes,
            },
            groups,
        ))
    }
}
