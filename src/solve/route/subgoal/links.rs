//! Arcs, and the squares that each stands for. A link joins two subgoals that see each other, or is a shortcut for two
//! links. An arc, or half link, is a link walked in one direction.

use super::corners::Node;
use crate::grid::{Cost, Square};

/// The cost of a node that is not reached. Any cost can be added to it.
pub const FAR: Cost = Cost(u64::MAX / 4);

#[derive(Clone, Copy)]
pub struct HalfLink {
    pub cost: Cost,
    pub to: Node,
    pub way: Way,
}

/// Twice the number of a link, and one more if it is walked backwards.
#[derive(Clone, Copy, Default)]
pub struct Way(u32);

impl Way {
    pub fn reversed(self) -> Self {
        Self(self.0 ^ 1)
    }

    fn link(self) -> usize {
        self.0 as usize / 2
    }

    fn is_backwards(self) -> bool {
        self.0 % 2 == 1
    }
}

enum Link {
    /// The row and the column of each end. Any side fits 16 bits.
    Direct([[u16; 2]; 2]),
    Shortcut([Way; 2]),
}

#[derive(Default)]
pub struct Links {
    links: Vec<Link>,
    /// The direct links that each stands for.
    hops: Vec<u32>,
}

impl Links {
    /// With an arc from each end, in lists that have room to grow.
    pub const BYTES_EACH: usize =
        2 * (size_of::<Link>() + size_of::<u32>()) + 3 * size_of::<HalfLink>();

    pub fn add_direct(&mut self, ends: [Square; 2]) -> Way {
        self.add(
            Link::Direct(ends.map(|end| [end.row as u16, end.col as u16])),
            1,
        )
    }

    pub fn add_shortcut(&mut self, halves: [Way; 2]) -> Way {
        self.add(
            Link::Shortcut(halves),
            self.hops(halves[0]) + self.hops(halves[1]),
        )
    }

    fn add(&mut self, link: Link, hops: u32) -> Way {
        self.links.push(link);
        self.hops.push(hops);
        Way(2 * (self.links.len() as u32 - 1))
    }

    pub fn hops(&self, way: Way) -> u32 {
        self.hops[way.link()]
    }

    /// Calls `visit` with each subgoal that the `ways` lead to. They are a stack, with the first on top.
    #[inline]
    pub fn unpack(&self, ways: &mut Vec<Way>, mut visit: impl FnMut(Square)) {
        while let Some(way) = ways.pop() {
            match self.links[way.link()] {
                Link::Direct(ends) => {
                    let [row, col] = ends[usize::from(!way.is_backwards())];
                    visit(Square::new(row.into(), col.into()));
                }
                Link::Shortcut(halves) if way.is_backwards() => {
                    ways.extend(halves.map(Way::reversed))
                }
                Link::Shortcut([first, second]) => ways.extend([second, first]),
            }
        }
    }
}
