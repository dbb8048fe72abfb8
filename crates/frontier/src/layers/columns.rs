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
    Table(Arc<LinkTable>),
}

#[derive(Debug)]
pub struct LinkTable {
    links: Box<[ColumnLink]>,
    /// Every link's `from` and `to` are below these.
    extent: ColumnLink,
}

impl LinkTable {
    pub fn new(links: impl IntoIterator<Item = ColumnLink>) -> Arc<Self> {
        let links: Box<[ColumnLink]> = links.into_iter().collect();
        let mut extent = ColumnLink { from: 0, to: 0 };
        for link in &links {
            extent.from = extent.from.max(link.from + 1);
            extent.to = extent.to.max(link.to + 1);
        }
        Arc::new(Self { links, extent })
    }

    #[inline(always)]
    pub fn links(&self) -> &[ColumnLink] {
        &self.links
    }

    #[inline(always)]
    pub fn extent(&self) -> ColumnLink {
        self.extent
    }
}

#[derive(Clone, Copy, Debug)]
pub struct ColumnLink {
    pub from: u32,
    pub to: u32,
}

impl ColumnMap {
    pub fn of_table(links: impl IntoIterator<Item = ColumnLink>) -> Self {
        let links = ColumnLinks::Table(LinkTable::new(links));
        Self::Pieces(vec![Piece {
            from: 0,
            to: 0,
            links,
        }])
    }

    /// Calls `visit(from, to)` for each link out of a row that has `columns` columns.
    #[inline(always)]
    pub fn for_each_link(&self, columns: usize, mut visit: impl FnMut(usize, usize)) {
        match self {
            ColumnMap::Straight => {
                for column in 0..columns {
                    visit(column, column);
                }
            }
            ColumnMap::Pieces(pieces) => {
                for piece in pieces {
                    piece.for_each_link(&mut visit);
                }
            }
        }
    }
}

impl Piece {
    #[inline(always)]
    pub fn for_each_link(&self, mut visit: impl FnMut(usize, usize)) {
        match &self.links {
            ColumnLinks::Run(len) => {
                for index in 0..*len {
                    visit(self.from + index, self.to + index);
                }
            }
            ColumnLinks::Table(table) => {
                for link in table.links() {
                    visit(self.from + link.from as usize, self.to + link.to as usize);
                }
            }
        }
    }
}
