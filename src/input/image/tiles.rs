//! Samples a drawing's cells, each as a whole.

use std::ops::Range;

use super::{bands::Bands, ink::Ink, levels::Contrast};
use crate::grid::{Grid, Size, Square};

/// An outer wall has no more open tiles than this.
const MAX_DOORS: usize = 2;
/// The shortest outer wall. In a shorter row, [`MAX_DOORS`] open tiles may be a corridor.
const MIN_WALL_LENGTH: usize = 7;

pub struct Tiles {
    pub rows: Bands,
    pub cols: Bands,
    /// The shade of each tile, row by row, from 0 for floor to 1 for wall.
    shares: Vec<Vec<f32>>,
}

impl Tiles {
    pub fn sample(ink: &Ink, contrast: Contrast, rows: Bands, cols: Bands) -> Self {
        let share_of: [f32; 256] = std::array::from_fn(|ink| contrast.share(ink as u8) as f32);
        let columns = cols.insides(ink.width);
        let mut shares = Vec::new();
        for ys in rows.insides(ink.height) {
            let mut row = Vec::with_capacity(columns.len());
            for xs in &columns {
                let mut sum = 0.0;
                for &y in &ys {
                    for &x in xs {
                        sum += share_of[usize::from(ink.at(y, x))];
                    }
                }
                row.push(sum / (ys.len() * xs.len()) as f32);
            }
            shares.push(row);
        }
        Self { rows, cols, shares }
    }

    pub fn size(&self) -> Size {
        Size {
            rows: self.rows.count,
            cols: self.cols.count,
        }
    }

    fn is_open(&self, square: Square) -> bool {
        self.shares[square.row as usize - 1][square.col as usize - 1] < 0.5
    }

    pub fn grid(&self) -> Grid {
        Grid::from_fn(self.size(), |square| self.is_open(square))
    }

    pub fn wall_share(&self) -> f64 {
        let walls = self.shares.iter().flatten().filter(|&&share| share >= 0.5);
        walls.count() as f64 / self.size().area() as f64
    }

    /// How many tiles are neither clearly wall nor clearly floor.
    pub fn unclear(&self) -> usize {
        let shares = self.shares.iter().flatten();
        shares.filter(|share| (0.3..0.7).contains(*share)).count()
    }

    /// The tiles without any margin in the walls' own shade, which would block the openings.
    pub fn without_solid_margin(&self) -> Self {
        let size = self.size();
        let mut open_in_rows = vec![0; size.rows as usize];
        let mut open_in_cols = vec![0; size.cols as usize];
        for square in size.squares().filter(|&square| self.is_open(square)) {
            open_in_rows[square.row as usize - 1] += 1;
            open_in_cols[square.col as usize - 1] += 1;
        }
        let rows = within_margin(&open_in_rows, open_in_cols.len());
        let cols = within_margin(&open_in_cols, open_in_rows.len());
        let indices = |cells: &Range<u32>| cells.start as usize - 1..cells.end as usize - 1;
        let kept = self.shares[indices(&rows)].iter();
        Self {
            rows: self.rows.cut_to(&rows),
            cols: self.cols.cut_to(&cols),
            shares: kept.map(|row| row[indices(&cols)].to_vec()).collect(),
        }
    }

    /// The rows and columns from the first with an open cell to the last.
    pub fn open_part(&self) -> Option<(Bands, Bands)> {
        let open = || self.size().squares().filter(|&square| self.is_open(square));
        let rows = open().next()?.row..open().last()?.row + 1;
        let cols =
            open().map(|square| square.col).min()?..open().map(|square| square.col).max()? + 1;
        Some((self.rows.cut_to(&rows), self.cols.cut_to(&cols)))
    }
}

/// The lines to keep, from 1, given the open tiles of each. One solid line stays at each end, unless the line inside it
/// is the outer wall.
fn within_margin(open: &[usize], length: usize) -> Range<u32> {
    let (Some(first), Some(last)) = (
        open.iter().position(|&count| count > 0),
        open.iter().rposition(|&count| count > 0),
    ) else {
        return 1..open.len() as u32 + 1;
    };
    let is_outer_wall = |line: usize| open[line] <= MAX_DOORS && length >= MIN_WALL_LENGTH;
    let first = if is_outer_wall(first) {
        first
    } else {
        first.saturating_sub(1)
    };
    let last = if is_outer_wall(last) {
        last
    } else {
        (last + 1).min(open.len() - 1)
    };
    first as u32 + 1..last as u32 + 2
}
