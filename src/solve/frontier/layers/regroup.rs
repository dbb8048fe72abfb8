//! Gets a layer ready for a step: sorts its blocks into groups, and works out what will happen to each.
//!
//! Read `mod.rs` first for seats, blocks, rows and columns, and `group.rs` for groups and their members.
//!
//! A layer may have a million groups, but most are alike. What happens to the columns of a group does not depend on
//! which seats its other ends have: only on how many lie before, between and after the step's vertices, and on the
//! shapes of its blocks. Groups that agree in that are of one *kind*, and share a recipe.
//!
//! ```text
//!   blocks  --1-->  groups  --2-->  kinds  --3-->  sources  --4-->  merges  --5-->  recipes
//! ```
//!
//! 1. Blocks with the same other ends are paired into a group.
//! 2. Each group is given the number of its kind.
//! 3. Each new block of a kind has up to two sources: the same member skipping the edge, and its partner taking it.
//! 4. The catalogue merges the shapes of the sources, which gives the new block's shape and the column maps into it.
//! 5. The merges of a kind are written into its recipe, and their shapes are numbered for the next layer.
//!
//! No counter is read or copied here.

use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{
    bits::{gaps_among, unweave},
    catalogue::{Catalogue, MergeSources},
    group::{BlockGroup, Member, PerMember, StateBlock},
    pairing::PairingChange,
    schedule::{EdgeStep, When},
    shape::Shape,
    transfer::{NewBlock, Recipe, StepRules, Transfer},
};
use crate::solve::{Budget, Stop};

pub struct Regrouped<'s> {
    pub groups: Vec<BlockGroup>,
    pub transfer: Transfer<'s>,
    /// The shapes of the next layer.
    pub new_shapes: Vec<Arc<Shape>>,
}

/// `blocks` and `old_shapes` are those of the layer before `step`.
pub fn regroup<'s>(
    blocks: impl ExactSizeIterator<Item = StateBlock>,
    old_shapes: &[Arc<Shape>],
    step: &'s EdgeStep,
    catalogue: &mut Catalogue,
    budget: &Budget,
) -> Result<Regrouped<'s>, Stop> {
    let mut paired = pair_blocks(blocks, step);
    let kinds = number_kinds(&mut paired, step);

    let rules = StepRules::new(step);
    let mut sources = Vec::with_capacity(kinds.len());
    for kind in &kinds {
        sources.push(Member::BOTH.map(|member| find_sources(kind, member, &rules, old_shapes)));
    }

    // Stage 4, for all kinds at once, so that the catalogue can work in parallel.
    catalogue.add_missing(sources.iter().flatten().flatten(), budget)?;

    let mut new_shapes = ShapeList::default();
    let mut recipes = Vec::with_capacity(kinds.len());
    for (kind, sources) in kinds.iter().zip(&sources) {
        let recipe = write_recipe(kind, sources, old_shapes, catalogue, &mut new_shapes);
        recipes.push(recipe);
    }

    Ok(Regrouped {
        groups: paired.groups,
        transfer: Transfer {
            step,
            rules,
            recipes,
        },
        new_shapes: new_shapes.shapes,
    })
}

/// For each member that exists, an index into the old shapes.
type MemberShapes = PerMember<Option<u32>>;

/// Groups that have no recipe yet.
struct PairedBlocks {
    groups: Vec<BlockGroup>,
    /// One for each group. They are kept apart, since a group on the tape has no use for them.
    shapes: Vec<MemberShapes>,
}

/// Stage 1.
fn pair_blocks(blocks: impl ExactSizeIterator<Item = StateBlock>, step: &EdgeStep) -> PairedBlocks {
    let mut groups = Vec::with_capacity(blocks.len());
    let mut shapes: Vec<MemberShapes> = Vec::with_capacity(blocks.len());
    let mut numbers = FxHashMap::with_capacity_and_hasher(blocks.len(), FxBuildHasher);
    let seated = step
        .endpoints
        .map(|endpoint| endpoint.is_seated(When::Before));
    for block in blocks {
        let other_ends = unweave(block.ends, step.gaps, seated);
        let number = *numbers.entry(other_ends).or_insert(groups.len());
        if number == groups.len() {
            groups.push(BlockGroup {
                other_ends,
                recipe: 0,
                counters: [None, None],
            });
            shapes.push([None, None]);
        }
        let member = member_of(&block, step);
        shapes[number][member] = Some(block.shape);
        groups[number].counters[member] = Some(block.counters);
    }
    PairedBlocks { groups, shapes }
}

fn member_of(block: &StateBlock, step: &EdgeStep) -> Member {
    // Only other seats come before the first vertex, so its gap is its seat.
    if step.endpoints[0].is_seated(When::Before) && block.ends >> step.gaps[0] & 1 != 0 {
        Member::FirstIsEnd
    } else {
        Member::FirstIsNoEnd
    }
}

/// All that a group's recipe depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct GroupKind {
    shapes: MemberShapes,
    /// The number of other ends.
    others: u8,
    /// How many of them come before each of the step's vertices.
    end_gaps: [u8; 2],
}

impl GroupKind {
    fn others_are_odd(&self) -> bool {
        self.others % 2 == 1
    }

    fn shape<'a>(&self, member: Member, old_shapes: &'a [Arc<Shape>]) -> Option<&'a Shape> {
        Some(&old_shapes[self.shapes[member]? as usize])
    }
}

/// Stage 2. Gives each kind once. A kind's place in that list will be the place of its recipe.
fn number_kinds(paired: &mut PairedBlocks, step: &EdgeStep) -> Vec<GroupKind> {
    let mut kinds = Vec::new();
    let mut numbers = FxHashMap::default();
    for (group, &shapes) in paired.groups.iter_mut().zip(&paired.shapes) {
        let kind = GroupKind {
            shapes,
            others: group.other_ends.count_ones() as u8,
            end_gaps: gaps_among(group.other_ends, step.gaps).map(|gap| gap as u8),
        };
        group.recipe = *numbers.entry(kind).or_insert(kinds.len());
        if group.recipe == kinds.len() {
            kinds.push(kind);
        }
    }
    kinds
}

/// Stage 3. The old blocks that feed the new block `member`, if any does.
fn find_sources<'a>(
    kind: &GroupKind,
    member: Member,
    rules: &StepRules,
    old_shapes: &'a [Arc<Shape>],
) -> Option<MergeSources<'a>> {
    let rules = rules.of(kind.others_are_odd());
    let partner = member.partner();
    // An old block is a source only if some of its rows survive the choice.
    let mut skipping = None;
    if !rules[member].skipping.is_empty() {
        skipping = kind.shape(member, old_shapes);
    }
    let mut taking = None;
    if rules[partner].taking.is_some() {
        taking = kind.shape(partner, old_shapes);
    }
    if skipping.is_none() && taking.is_none() {
        return None;
    }
    Some(MergeSources {
        skipping,
        taking,
        // Only `taking` goes through it.
        change: PairingChange {
            others: kind.others,
            end_gaps: kind.end_gaps,
            is_end: partner.is_end(kind.others_are_odd()),
        },
    })
}

/// Stage 5.
fn write_recipe(
    kind: &GroupKind,
    sources: &PerMember<Option<MergeSources>>,
    old_shapes: &[Arc<Shape>],
    catalogue: &Catalogue,
    new_shapes: &mut ShapeList,
) -> Recipe {
    let mut recipe = Recipe {
        others_are_odd: kind.others_are_odd(),
        old_columns: [None, None],
        new_blocks: [None, None],
    };
    for member in Member::BOTH {
        recipe.old_columns[member] = kind.shape(member, old_shapes).map(|shape| shape.len);
        let Some(sources) = &sources[member] else {
            continue;
        };
        let merge = catalogue.get(sources);
        // The shape is empty if the edge closes a cycle in every pairing that leads to it.
        if merge.shape.len > 0 {
            recipe.new_blocks[member] = Some(NewBlock {
                merge: Arc::clone(merge),
                shape: new_shapes.number(&merge.shape),
            });
        }
    }
    recipe
}

/// Gives equal shapes one number, so that the next step finds their groups to be of one kind.
#[derive(Default)]
struct ShapeList {
    shapes: Vec<Arc<Shape>>,
    numbers: FxHashMap<u128, u32>,
}

impl ShapeList {
    fn number(&mut self, shape: &Arc<Shape>) -> u32 {
        let next = self.shapes.len() as u32;
        let number = *self.numbers.entry(shape.id).or_insert(next);
        if number == next {
            self.shapes.push(Arc::clone(shape));
        }
        number
    }
}
