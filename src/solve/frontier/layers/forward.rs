//! The forward step of one group.

use super::{
    columns::{self, ColumnMap},
    counters::{Planes, Word},
    group::{BlockGroup, StateBlock, is_narrow, most_planes},
    rows::{RowLayout, RowMap},
    transfer::Transfer,
};

impl Transfer<'_> {
    /// Makes the two new blocks of a group, and leaves in it only what a record needs.
    pub fn forward(&self, group: &mut BlockGroup, keeps_record: bool) -> [Option<StateBlock>; 2] {
        if is_narrow(&group.sides) {
            self.forward_in::<u32>(group, keeps_record)
        } else {
            self.forward_in::<u64>(group, keeps_record)
        }
    }

    fn forward_in<W: Word>(
        &self,
        group: &mut BlockGroup,
        keeps_record: bool,
    ) -> [Option<StateBlock>; 2] {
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
                && matches!(&recipe.targets[side], Some((merge, _)) if matches!(merge.skipping, ColumnMap::Straight))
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
                        columns::push(
                            links,
                            &source[i * source_len..][..source_len],
                            &mut target[j * len..][..len],
                        );
                    }
                }
            }
            blocks[side] = W::settle(target).map(|counters| StateBlock {
                ends: self.ends(group, side, 1),
                shape: *shape,
                counters,
            });
        }
        blocks
    }
}

fn copy_rows<W: Word>(source: &Planes<W>, len: usize, rows: RowLayout, route: RowMap) -> Planes<W> {
    let mut words = Vec::with_capacity(source.count() * rows.count(0) * len);
    for plane in source.iter() {
        rows.along(route)
            .for_each(|(row, _)| words.extend_from_slice(&plane[row * len..][..len]));
    }
    Planes::new(words, rows.count(0) * len)
}
