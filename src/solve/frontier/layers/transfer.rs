//! All that is decided about a step before a counter is touched: its transfer matrix, in a compact form.
//!
//! Counters move between the members of a group in up to four [`CounterFlow`]s: from each member, by skipping the edge
//! and by taking it. A flow moves rows by the step's [`RowRule`]s, and columns by the maps in the group's [`Recipe`].
//! The forward pass adds along the flows, and the backward pass against them.

use std::sync::Arc;

use super::{
    bits::weave,
    catalogue::ShapeMerge,
    columns::ColumnMap,
    group::{BlockGroup, Member, PerMember},
    row_layout::RowLayout,
    rows::{EdgeChoice, RowMap, RowRule},
    schedule::{EdgeStep, When},
};

pub struct Transfer<'s> {
    pub step: &'s EdgeStep,
    pub rules: StepRules,
    pub recipes: Vec<Recipe>,
}

impl Transfer<'_> {
    /// What it takes on the tape. On a narrow graph that is more than the counters do.
    pub fn bytes(&self) -> usize {
        const ROW_MAP_BYTES: usize = 256;
        size_of::<Self>() + ROW_MAP_BYTES + self.recipes.len() * size_of::<Recipe>()
    }

    #[inline]
    pub fn of(&self, group: &BlockGroup) -> GroupTransfer<'_> {
        let recipe = &self.recipes[group.recipe];
        GroupTransfer {
            step: self.step,
            other_ends: group.other_ends,
            recipe,
            rules: self.rules.of(recipe.others_are_odd),
            rows: RowLayout::new(self.step, group.other_ends),
        }
    }
}

/// The row rules for groups with an even number of other ends, and with an odd number.
pub struct StepRules {
    even: PerMember<RowRule>,
    odd: PerMember<RowRule>,
}

impl StepRules {
    pub fn new(step: &EdgeStep) -> Self {
        let rules = |others_are_odd| {
            Member::BOTH.map(|member| RowRule::new(step, member.is_end(others_are_odd)))
        };
        Self {
            even: rules(false),
            odd: rules(true),
        }
    }

    pub fn of(&self, others_are_odd: bool) -> &PerMember<RowRule> {
        if others_are_odd {
            &self.odd
        } else {
            &self.even
        }
    }
}

/// What happens to the columns of every group of one kind.
pub struct Recipe {
    pub others_are_odd: bool,
    /// The number of columns of each member that exists before the step.
    pub old_columns: PerMember<Option<usize>>,
    /// How to make each member that exists after it.
    pub new_blocks: PerMember<Option<NewBlock>>,
}

pub struct NewBlock {
    pub merge: Arc<ShapeMerge>,
    /// The index of the merge's shape in the next layer.
    pub shape: u32,
}

/// The part of a [`Transfer`] that concerns one group.
pub struct GroupTransfer<'t> {
    pub step: &'t EdgeStep,
    pub other_ends: u64,
    pub recipe: &'t Recipe,
    pub rules: &'t PerMember<RowRule>,
    pub rows: RowLayout,
}

/// The way from an old block into a new one.
pub struct CounterFlow<'t> {
    pub row_maps: &'t [RowMap],
    pub column_map: &'t ColumnMap,
    pub old_columns: usize,
    pub new_columns: usize,
}

impl GroupTransfer<'_> {
    /// The flow out of the old block `from`, if it and the new block both exist.
    #[inline]
    pub fn flow(&self, from: Member, choice: EdgeChoice) -> Option<CounterFlow<'_>> {
        let old_columns = self.recipe.old_columns[from]?;
        let merge = &self.recipe.new_blocks[from.across(choice)].as_ref()?.merge;
        let rule = &self.rules[from];
        let (row_maps, column_map) = match choice {
            EdgeChoice::Skip => (rule.skipping.as_slice(), &merge.skipping),
            EdgeChoice::Take => (rule.taking.as_slice(), &merge.taking),
        };
        Some(CounterFlow {
            row_maps,
            column_map,
            old_columns,
            new_columns: merge.shape.len,
        })
    }

    /// The path ends of `member`, over all seats of a layer.
    #[inline]
    pub fn ends(&self, member: Member, when: When) -> u64 {
        let is_end = member.is_end(self.recipe.others_are_odd);
        let bits = [0, 1].map(|i| self.step.endpoints[i].is_seated(when).then_some(is_end[i]));
        weave(self.other_ends, self.step.gaps, bits)
    }

    /// The number of states of `member` before the step: 0 if it does not exist.
    #[inline]
    pub fn old_states(&self, member: Member) -> usize {
        match self.recipe.old_columns[member] {
            Some(columns) => columns * self.rows.count(self.rules[member].own_before),
            None => 0,
        }
    }

    /// The same after the step.
    #[inline]
    pub fn new_states(&self, member: Member) -> usize {
        match &self.recipe.new_blocks[member] {
            Some(new) => new.merge.shape.len * self.rows.count(self.rules[member].own_after),
            None => 0,
        }
    }

    /// The number of old states of `member` that can take the edge.
    #[inline]
    pub fn taking_states(&self, member: Member) -> usize {
        match (self.recipe.old_columns[member], self.rules[member].taking) {
            (Some(columns), Some(map)) => columns * self.rows.count_along(map),
            _ => 0,
        }
    }
}
