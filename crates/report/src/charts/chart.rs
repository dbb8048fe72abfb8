//! A drawing, with the numbers that it shows.

use svg::Document;

pub struct Chart<'n> {
    pub svg: Document,
    /// The names of the numbers' columns.
    pub columns: Vec<String>,
    /// The page has no use for the numbers, so each row is made only when it is taken.
    pub rows: Box<dyn Iterator<Item = Vec<String>> + 'n>,
}

impl<'n> Chart<'n> {
    pub fn new(
        svg: Document,
        columns: &[&str],
        rows: impl Iterator<Item = Vec<String>> + 'n,
    ) -> Self {
        Self {
            svg,
            columns: columns.iter().map(|&name| name.into()).collect(),
            rows: Box::new(rows),
        }
    }
}
