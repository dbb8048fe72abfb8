//! The backward step of one group.

use super::{
    columns,
    counters::{CounterArray, Planes, Word},
    group::{BlockGroup, Sides, is_narrow, most_planes},
    products::ProductSum,
    transfer::Transfer,
};

impl Transfer<'_> {
    /// From the ways to finish after the step, the ways to finish before it, by their ends. Adds to `through` the cycles
    /// that take the edge and close later.
    pub fn backward(
        &self,
        group: BlockGroup,
        later: Sides,
        through: &mut ProductSum,
    ) -> [Option<(u64, CounterArray)>; 2] {
        if is_narrow(&later) {
            self.backward_in::<u32>(group, later, through)
        } else {
            self.backward_in::<u64>(group, later, through)
        }
    }

    fn backward_in<W: Word>(
        &self,
        group: BlockGroup,
        later: Sides,
        through: &mut ProductSum,
    ) -> [Option<(u64, CounterArray)>; 2] {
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
                        columns::pull(links, &mut finishes[i * len..][..len], later);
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
