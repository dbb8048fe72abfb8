//! Sorts a layer into groups.

use rustc_hash::FxHashMap;

use super::{
    bits::{gaps_among, unweave},
    catalogue::{Catalogue, MergeSources},
    group::{BlockGroup, is_end},
    layer::Layer,
    pairing::PairingChange,
    rows::RowRule,
    schedule::EdgeStep,
    transfer::{Recipe, Transfer},
};
use crate::solve::{Budget, Stop};

impl Layer {
    /// Empties the layer into groups, finds their recipes, and takes on the shapes of the next layer.
    pub fn regroup<'s>(
        &mut self,
        step: &'s EdgeStep,
        catalogue: &mut Catalogue,
        budget: &Budget,
    ) -> Result<(Transfer<'s>, Vec<BlockGroup>), Stop> {
        let mut groups: Vec<BlockGroup> = Vec::with_capacity(self.blocks.len());
        let mut group_shapes: Vec<[Option<u32>; 2]> = Vec::with_capacity(self.blocks.len());
        let mut group_numbers =
            FxHashMap::with_capacity_and_hasher(self.blocks.len(), Default::default());
        for block in self.blocks.drain(..) {
            let (other_ends, [first_is_end, _]) =
                unweave(block.ends, step.gaps, step.seats.map(|seat| seat.seated[0]));
            let number = *group_numbers.entry(other_ends).or_insert_with(|| {
                groups.push(BlockGroup {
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
            [false, true].map(|is_odd| [0, 1].map(|side| RowRule::new(step, is_end(side, is_odd))));
        let old_shapes = std::mem::take(&mut self.shapes);
        let shape = |index: Option<u32>| index.map(|index| &*old_shapes[index as usize]);
        let sources = |&(shapes, others, gaps): &([Option<u32>; 2], u8, [u8; 2]), side: usize| {
            let rules = &rules[usize::from(others % 2)];
            let skipping = shape(shapes[side]).filter(|_| !rules[side].skipping.is_empty());
            let taking = shape(shapes[1 - side]).filter(|_| rules[1 - side].taking.is_some());
            let change = PairingChange {
                others,
                gaps,
                is_end: is_end(1 - side, others % 2 == 1),
            };
            skipping.or(taking).map(|_| MergeSources {
                skipping,
                taking,
                change,
            })
        };
        let wanted: Vec<[Option<MergeSources>; 2]> = kinds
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
        let mut target = |sources: Option<MergeSources>| {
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
            Transfer {
                step,
                rules,
                recipes,
            },
            groups,
        ))
    }
}
