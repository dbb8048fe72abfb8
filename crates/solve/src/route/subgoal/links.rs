//! Arcs, and the squares that each stands for. A link joins two subgoals that see each other, or is a shortcut for two
//! links. An arc, or half link, is a link walked in one direction.

use super::corners::Node;
use crate::grid::{Cost, Square};

/// The cost of a node that is not reached. Any cost can be added to it without overflow.
pub const FAR: Cost = Cost(u64::MAX / 4);

#[derive(Clone, Copy)]
pub struct HalfLink {
    pub cost: Cost,
    pub to: Node,
    pub way: DirectedLink,
}

/// Twice the number of a link, and one more if it is walked backwards.
#[derive(Clone, Copy, Default)]
pub struct DirectedLink(u32);

impl DirectedLink {
    pub fn reversed(self) -> Self {
        Self(self.0 ^ 1)
    }

    fn link(self) -> usize {
        self.0 as usize / 2
    }

    fn far_end(self, ends: [[u16; 2]; 2]) -> Square {
        let [row, col] = ends[usize::from(!self.is_backwards())];
        Square::new(row.into(), col.into())
    }

    /// The two halves of a shortcut, in the order and direction in which this link walks them.
    fn in_order(self, [first, second]: [DirectedLink; 2]) -> [DirectedLink; 2] {
        if self.is_backwards() {
            [second.reversed(), first.reversed()]
        } else {
            [first, second]
        }
    }

    fn is_backwards(self) -> bool {
        self.0 % 2 == 1
    }
}

enum Link {
    /// The row and the column of each end. Any side fits 16 bits.
    Direct([[u16; 2]; 2]),
    Shortcut([DirectedLink; 2]),
}

#[derive(Default)]
pub struct Links {
    links: Vec<Link>,
    /// How many direct links each link stands for.
    hops: Vec<u32>,
}

impl Links {
    /// The memory for one link and an arc from each end, in lists that have room to grow.
    pub const BYTES_EACH: usize =
        2 * (size_of::<Link>() + size_of::<u32>()) + 3 * size_of::<HalfLink>();

    pub fn add_direct(&mut self, ends: [Square; 2]) -> DirectedLink {
        self.add(
            Link::Direct(ends.map(|end| [end.row as u16, end.col as u16])),
            1,
        )
    }

    pub fn add_shortcut(&mut self, halves: [DirectedLink; 2]) -> DirectedLink {
        self.add(
            Link::Shortcut(halves),
            self.hops(halves[0]) + self.hops(halves[1]),
        )
    }

    fn add(&mut self, link: Link, hops: u32) -> DirectedLink {
        self.links.push(link);
        self.hops.push(hops);
        DirectedLink(2 * (self.links.len() as u32 - 1))
    }

    pub fn hops(&self, way: DirectedLink) -> u32 {
        self.hops[way.link()]
    }

    /// The first subgoal that `way` leads to.
    pub fn first_stop(&self, mut way: DirectedLink) -> Square {
        loop {
            match self.links[way.link()] {
                Link::Direct(ends) => return way.far_end(ends),
                Link::Shortcut(halves) => way = way.in_order(halves)[0],
            }
        }
    }

    /// Calls `visit` with each subgoal on `path`, which is a stack, with the first link on top.
    #[inline]
    pub fn unpack(&self, path: &mut Vec<DirectedLink>, mut visit: impl FnMut(Square)) {
        while let Some(way) = path.pop() {
            match self.links[way.link()] {
                Link::Direct(ends) => visit(way.far_end(ends)),
                Link::Shortcut(halves) => {
                    let [first, second] = way.in_order(halves);
                    path.extend([second, first]);
                }
            }
        }
    }
}
