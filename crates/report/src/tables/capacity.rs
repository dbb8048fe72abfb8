//! How much of the tables a screen or a page shows. What does not fit is counted, and the report says so.

#[derive(Clone, Copy, Debug)]
pub struct Capacity {
    /// The most tables of each kind.
    pub tables: usize,
    pub rows: usize,
    /// Characters in a row.
    pub width: usize,
    /// Whether the table of faults has those of outside programs, which their own table sums up.
    pub lists_program_failures: bool,
}

impl Capacity {
    pub const SCREEN: Capacity = Capacity {
        tables: 3,
        rows: 12,
        width: 200,
        lists_program_failures: false,
    };
    pub const PAGE: Capacity = Capacity {
        tables: 40,
        rows: 200,
        width: 1000,
        lists_program_failures: true,
    };
    pub const UNBOUNDED: Capacity = Capacity {
        tables: usize::MAX,
        rows: usize::MAX,
        width: usize::MAX,
        lists_program_failures: true,
    };
}
