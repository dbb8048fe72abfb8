//! The column maps between rows that hold all pairings, built without ranking a single one.
//!
//! The pairings in which the first end has a given mate are a range of columns, and in that range they are the pairings
//! of the other ends. So a change to n ends is n - 1 changes to n - 2 ends, each at an offset. That goes on until the
//! pieces are small, or are plain runs. A map of two million columns is then a few thousand pieces.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{
    columns::{ColumnLink, ColumnLinks, LinkTable, Piece},
    pairing::{self, PairingChange},
};

/// Pieces are merged into one table if it would have at most this many links.
const MAX_LINKS: usize = 1000;

/// A change to the pairings of `ends` path ends. Ends are numbered by their places in the line of slots.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Rewiring {
    ends: u8,
    kind: RewiringKind,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum RewiringKind {
    Keep,
    /// An end moves from the first of these places to the second.
    Move(u8, u8),
    /// A new path has its ends at these places.
    Add(u8, u8),
    /// The reverse of `Add`. It maps only the pairings that have a path between these places.
    Remove(u8, u8),
    /// These two ends are joined, so their mates become mates.
    Join(u8, u8),
}

/// The rewiring of the pairings in which the first end has a given mate: before the change, after it, or both.
struct RewiringPart {
    old_mate: Option<u8>,
    new_mate: Option<u8>,
    rest: Rewiring,
}

impl Rewiring {
    fn new(ends: u8, kind: RewiringKind) -> Self {
        let kind = match kind {
            RewiringKind::Move(from, to) if from == to => RewiringKind::Keep,
            RewiringKind::Add(a, b) => RewiringKind::Add(a.min(b), a.max(b)),
            RewiringKind::Remove(a, b) => RewiringKind::Remove(a.min(b), a.max(b)),
            other => other,
        };
        Self { ends, kind }
    }

    fn of(change: PairingChange) -> Self {
        let [first, second] = change.end_gaps;
        let others = change.others;
        match change.is_end {
            [false, false] => Self::new(others, RewiringKind::Add(first, second + 1)),
            [true, false] => Self::new(others + 1, RewiringKind::Move(first, second)),
            [false, true] => Self::new(others + 1, RewiringKind::Move(second, first)),
            [true, true] => Self::new(others + 2, RewiringKind::Join(first, second + 1)),
        }
    }

    fn ends_after(self) -> u8 {
        match self.kind {
            RewiringKind::Keep | RewiringKind::Move(..) => self.ends,
            RewiringKind::Add(..) => self.ends + 2,
            RewiringKind::Remove(..) | RewiringKind::Join(..) => self.ends - 2,
        }
    }

    fn parts(self) -> Vec<RewiringPart> {
        let ends = self.ends;
        let mates = 1..ends;
        match self.kind {
            RewiringKind::Keep => unreachable!("it is one run"),
            RewiringKind::Move(from, to) => mates.map(|mate| moved(ends, from, to, mate)).collect(),
            RewiringKind::Add(a, b) => added(ends, a, b),
            RewiringKind::Remove(a, b) => added(ends - 2, a, b).into_iter().map(undone).collect(),
            RewiringKind::Join(a, b) => mates.filter_map(|mate| joined(ends, a, b, mate)).collect(),
        }
    }
}

/// The place of `end` once the ends at 0 and `mate` are left out.
fn without(end: u8, mate: u8) -> u8 {
    end - 1 - u8::from(end > mate)
}

/// The place of `end` once another has left the place `from` for the place `to`.
fn displaced(end: u8, from: u8, to: u8) -> u8 {
    let among_others = end - u8::from(end > from);
    among_others + u8::from(among_others >= to)
}

fn moved(ends: u8, from: u8, to: u8, mate: u8) -> RewiringPart {
    if from == 0 {
        return RewiringPart {
            old_mate: Some(mate),
            new_mate: None,
            rest: Rewiring::new(ends - 2, RewiringKind::Add(to, displaced(mate, from, to))),
        };
    }
    if to == 0 {
        return undone(moved(ends, to, from, mate));
    }
    let (new_mate, rest) = if mate == from {
        (to, RewiringKind::Keep)
    } else {
        let new_mate = displaced(mate, from, to);
        let rest = RewiringKind::Move(without(from, mate), without(to, new_mate));
        (new_mate, rest)
    };
    RewiringPart {
        old_mate: Some(mate),
        new_mate: Some(new_mate),
        rest: Rewiring::new(ends - 2, rest),
    }
}

fn added(ends: u8, a: u8, b: u8) -> Vec<RewiringPart> {
    if a == 0 {
        return vec![RewiringPart {
            old_mate: None,
            new_mate: Some(b),
            rest: Rewiring::new(ends, RewiringKind::Keep),
        }];
    }
    let new_mates = (1..ends + 2).filter(|&end| end != a && end != b);
    let mut parts = Vec::new();
    for (mate, new_mate) in (1..).zip(new_mates) {
        let rest = RewiringKind::Add(without(a, new_mate), without(b, new_mate));
        parts.push(RewiringPart {
            old_mate: Some(mate),
            new_mate: Some(new_mate),
            rest: Rewiring::new(ends - 2, rest),
        });
    }
    parts
}

/// The reverse of a part that adds a path, or that changes nothing.
fn undone(part: RewiringPart) -> RewiringPart {
    let kind = match part.rest.kind {
        RewiringKind::Add(a, b) => RewiringKind::Remove(a, b),
        other => other,
    };
    RewiringPart {
        old_mate: part.new_mate,
        new_mate: part.old_mate,
        rest: Rewiring::new(part.rest.ends_after(), kind),
    }
}

/// The part of a join in which the first end has `mate`, or `None` if the join then closes a cycle.
fn joined(ends: u8, a: u8, b: u8, mate: u8) -> Option<RewiringPart> {
    let mut new_mate = None;
    // If the first path holds one of the joined ends, its far end takes over the path of the other.
    let rest = if a == 0 && mate == b {
        return None;
    } else if a == 0 {
        RewiringKind::Move(without(b, mate), without(mate, b))
    } else if mate == a {
        RewiringKind::Move(without(b, a), 0)
    } else if mate == b {
        RewiringKind::Move(without(a, b), 0)
    } else {
        new_mate = Some(mate - u8::from(mate > a) - u8::from(mate > b));
        RewiringKind::Join(without(a, mate), without(b, mate))
    };
    Some(RewiringPart {
        old_mate: Some(mate),
        new_mate,
        rest: Rewiring::new(ends - 2, rest),
    })
}

/// The first column, among the pairings of `ends` path ends, in which the first end has `mate`.
fn first_column(mate: Option<u8>, ends: u8) -> usize {
    mate.map_or(0, |mate| {
        usize::from(mate - 1) * pairing::count(usize::from(ends) - 2) as usize
    })
}

/// Makes column maps, and caches the tables of their pieces.
#[derive(Default)]
pub struct Rewirer {
    tables: FxHashMap<Rewiring, Arc<LinkTable>>,
    /// The memory that the tables use.
    pub bytes: usize,
}

impl Rewirer {
    pub fn pieces(&mut self, change: PairingChange) -> Vec<Piece> {
        let mut pieces = Vec::new();
        self.add_pieces(Rewiring::of(change), 0, 0, &mut pieces);
        pieces
    }

    fn add_pieces(&mut self, rewiring: Rewiring, from: usize, to: usize, pieces: &mut Vec<Piece>) {
        let max_links = match rewiring.kind {
            RewiringKind::Remove(..) => pairing::count(rewiring.ends_after().into()) as usize,
            _ => pairing::count(rewiring.ends.into()) as usize,
        };
        let links = match rewiring.kind {
            RewiringKind::Keep => ColumnLinks::Run(max_links),
            RewiringKind::Add(0, _) | RewiringKind::Remove(0, _) => {
                return self.add_parts(rewiring, from, to, pieces);
            }
            _ if max_links > MAX_LINKS => return self.add_parts(rewiring, from, to, pieces),
            _ => ColumnLinks::Table(self.table(rewiring)),
        };
        pieces.push(Piece { from, to, links });
    }

    fn add_parts(&mut self, rewiring: Rewiring, from: usize, to: usize, pieces: &mut Vec<Piece>) {
        for part in rewiring.parts() {
            let from = from + first_column(part.old_mate, rewiring.ends);
            let to = to + first_column(part.new_mate, rewiring.ends_after());
            self.add_pieces(part.rest, from, to, pieces);
        }
    }

    fn table(&mut self, rewiring: Rewiring) -> Arc<LinkTable> {
        if let Some(table) = self.tables.get(&rewiring) {
            return Arc::clone(table);
        }
        let mut pieces = Vec::new();
        self.add_parts(rewiring, 0, 0, &mut pieces);
        let mut links = Vec::new();
        for piece in pieces {
            piece.for_each_link(|from, to| {
                links.push(ColumnLink {
                    from: from as u32,
                    to: to as u32,
                });
            });
        }
        self.bytes += size_of_val(&links[..]);
        let table = LinkTable::new(links);
        self.tables.insert(rewiring, Arc::clone(&table));
        table
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_lead_every_pairing_where_ranking_it_does() {
        let mut rewirer = Rewirer::default();
        let mut check = |change: PairingChange| {
            let columns = pairing::count(change.ends_before());
            let mut found = vec![None; columns as usize];
            for piece in rewirer.pieces(change) {
                piece.for_each_link(|from, to| assert_eq!(found[from].replace(to as u64), None));
            }
            let ranked = (0..columns).map(|rank| change.apply(rank));
            assert!(ranked.eq(found), "{change:?}");
        };
        for others in 0..=11 {
            for second in 0..=others {
                for first in 0..=second {
                    for first_is_end in [false, true] {
                        check(PairingChange {
                            others,
                            end_gaps: [first, second],
                            is_end: [first_is_end, first_is_end != (others % 2 == 1)],
                        });
                    }
                }
            }
        }
    }
}
