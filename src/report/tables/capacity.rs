//! How much of the tables a screen or a page shows.

/// How much a medium can hold.
#[derive(Clone, Copy, Debug)]
pub struct Capacity {
    /// Of each kind.
    pub tables: usize,
    pub rows: usize,
    /// After so many lines in all, only the first table of each kind is taken.
    pub lines: usize,
    /// Characters in a row of a board, and in an answer.
    pub width: usize,
}

impl Capacity {
    pub const SCREEN: Capacity = Capacity {
        tables: 3,
        rows: 12,
        lines: 50,
        width: 200,
    };
    pub const PAGE: Capacity = Capacity {
        tables: 40,
        rows: 200,
        lines: 3000,
        width: 1000,
    };
    pub const UNBOUNDED: Capacity = Capacity {
        tables: usize::MAX,
        rows: usize::MAX,
        lines: usize::MAX,
        width: usize::MAX,
    };
}
