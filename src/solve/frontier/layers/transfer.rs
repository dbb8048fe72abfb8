//! What is decided about a step.

use std::sync::Arc;

use super::{
    bits::weave,
    catalogue::ShapeMerge,
    counters::CounterArray,
    group::{BlockGroup, bytes_per_count, is_end},
    rows::{RowLayout, RowRule},
    schedule::EdgeStep,
};

/// What happens to every group with the same shapes and the same gaps among its ends.
pub struct Recipe {
    pub is_odd: bool,
    /// The number of pairings on each side before the step.
    pub lens: [Option<usize>; 2],
    /// How each side is made, and the index of its shape in the next layer.
    pub targets: [Option<(Arc<ShapeMerge>, u32)>; 2],
}

/// All that is decided about a step before a counter is touched.
pub struct Transfer<'s> {
    pub step: &'s EdgeStep,
    pub rules: [[RowRule; 2]; 2],
    pub recipes: Vec<Recipe>,
}

impl Transfer<'_> {
    pub fn parts(&self, group: &BlockGroup) -> (&Recipe, &[RowRule; 2], RowLayout) {
        let recipe = &self.recipes[group.recipe];
        (
            recipe,
            &self.rules[usize::from(recipe.is_odd)],
            RowLayout::new(self.step, group.other_ends),
        )
    }

    /// The ends of a group's side, in the layer before the step (0) or after it (1).
    pub fn ends(&self, group: &BlockGroup, side: usize, layer: usize) -> u64 {
        let is_end = is_end(side, self.recipes[group.recipe].is_odd);
        let bits = [0, 1].map(|i| self.step.seats[i].seated[layer].then_some(is_end[i]));
        weave(group.other_ends, self.step.gaps, bits)
    }

    /// A cycle is whole if the edge joins the ends of the only path, and no required vertex is left out.
    pub fn closing_rows(
        &self,
        group: &BlockGroup,
    ) -> Option<impl Iterator<Item = usize> + Clone + use<>> {
        let closed = self.step.closing.filter(|_| group.other_ends == 0)? as usize;
        Some((0..RowLayout::new(self.step, 0).count(0)).filter(move |row| row & closed == closed))
    }

    /// The bytes of a group before the step, after it, and in its rows that take the edge.
    pub fn bytes(&self, group: &BlockGroup) -> (usize, usize, usize) {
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
            group.sides.iter().flatten().map(CounterArray::bytes).sum(),
            word * (0..2).filter_map(after).sum::<usize>(),
            word * (0..2).filter_map(taking).sum::<usize>(),
        )
    }
}
