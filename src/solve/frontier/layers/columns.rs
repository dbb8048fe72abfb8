//! Which column of a row adds into which column of another.
//!
//! A column stands for a pairing. Where a step keeps the pairings, two rows add like vectors. Where it changes them,
//! the map is made of pieces. Each is small enough for the cache, and many maps share its table.

use std::sync::Arc;

#[derive(Debug)]
pub enum ColumnMap {
    /// Each column goes to the column with the same index.
    Straight,
    /// Several columns may go to one. A column in which the edge closes a cycle goes nowhere.
    Pieces(Vec<Piece>),
}

/// A part of a map. Its links are relative to the columns `from` and `to`.
#[derive(Clone, Debug)]
pub struct Piece {
    pub from: usize,
    pub to: usize,
    pub links: ColumnLinks,
}

#[derive(Clone, Debug)]
pub enum ColumnLinks {
    /// This many consecutive columns go to as many consecutive columns.
    Run(usize),
    Table(Arc<[ColumnLink]>),
}

#[derive(Clone, Copy, Debug)]
pub struct ColumnLink {
    pub from: u32,
    pub to: u32,
}

impl ColumnMap {
    pub fn of_table(links: Arc<[ColumnLink]>) -> Self {
        let links = ColumnLinks::Table(links);
        Self::Pieces(vec![Piece {
            from: 0,
            to: 0,
            links,
        }])
    }

    /// Calls `visit(from, to)` for each link out of a row that has `columns` columns.
    #[inline]
    pub fn for_each_link(&self, columns: usize, mut visit: impl FnMut(usize, usize)) {
        match self {
            ColumnMap::Straight => (0..columns).for_each(|column| visit(column, column)),
            ColumnMap::Pieces(pieces) => {
                for piece in pieces {
                    piece.for_each_link(&mut visit);
                }
            }
        }
    }
}

impl Piece {
    #[inline]
    pub fn for_each_link(&self, mut visit: impl FnMut(usize, usize)) {
        match &self.links {
            ColumnLinks::Run(len) => {
                (0..*len).for_each(|index| visit(self.from + index, self.to + index))
            }
            ColumnLinks::Table(links) => {
                for link in links.iter() {
                    visit(self.from + link.from as usize, self.to + link.to as usize);
                }
            }
        }
    }
}
