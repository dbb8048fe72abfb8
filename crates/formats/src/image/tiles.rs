//! Samples a drawing's cells, each as a whole.

use std::ops::Range;

use gridsweep_solve::grid::{Grid, Size};

use super::{bands::Bands, drawing::Drawing};

/// An outer wall has no more open tiles than this, and over three times as many in all.
const MAX_DOORS: usize = 2;

pub struct Tiles {
    pub bands: [Bands; 2],
    /// How much of each tile is wall, in percent, row by row.
    percents: Vec<Vec<u8>>,
}

impl Tiles {
    /// `None` if there are no cells.
    pub fn sample(drawing: Drawing, bands: [Bands; 2]) -> Option<Self> {
        Size::new(bands[0].count as usize, bands[1].count as usize).ok()?;
        let shares = drawing.contrast.shares();
        let percent = |ys: &[usize], xs: &[usize]| {
            let inks = ys
                .iter()
                .flat_map(|&y| xs.iter().map(move |&x| drawing.ink.at(y, x)));
            let sum: f64 = inks.map(|ink| shares[usize::from(ink)]).sum();
            (100.0 * sum / (ys.len() * xs.len()) as f64) as u8
        };
        let [rows, cols] = bands.each_ref().map(Bands::insides);
        let row = |ys: &Vec<usize>| cols.iter().map(|xs| percent(ys, xs)).collect();
        Some(Self {
            bands,
            percents: rows.iter().map(row).collect(),
        })
    }

    pub fn grid(&self) -> Grid {
        let [rows, cols] = self.bands.map(|bands| bands.count);
        Grid::from_rows(Size { rows, cols }, |row| {
            self.percents[row as usize - 1]
                .iter()
                .map(|&percent| percent < 50)
        })
    }

    /// How many tiles have a percentage of wall in this range.
    pub fn count(&self, percents: Range<u8>) -> usize {
        self.percents
            .iter()
            .flatten()
            .filter(|percent| percents.contains(percent))
            .count()
    }

    /// The rows and columns from the first with an open tile to the last. `None` if all are walls.
    ///
    /// A margin in the walls' own shade would block the openings. So `with_outer_wall`, one solid line stays at each
    /// end, unless the line inside it is the outer wall.
    pub fn open_part(&self, with_outer_wall: bool) -> Option<Self> {
        let mut open = self.bands.map(|bands| vec![0; bands.count as usize]);
        for square in self.grid().open_squares() {
            open[0][square.row as usize - 1] += 1;
            open[1][square.col as usize - 1] += 1;
        }
        let doors: usize = open.iter().map(|open| open[0] + open[open.len() - 1]).sum();
        let kept = |axis: usize| {
            let (length, open) = (open[1 - axis].len(), &open[axis]);
            let first = open.iter().position(|&count| count > 0)?;
            let last = open.iter().rposition(|&count| count > 0)?;
            let is_outer_wall = |line: usize| {
                doors < MAX_DOORS && open[line] <= MAX_DOORS && length > 3 * MAX_DOORS
            };
            let beyond = |line| usize::from(with_outer_wall && !is_outer_wall(line));
            Some(first.saturating_sub(beyond(first))..(last + 1 + beyond(last)).min(open.len()))
        };
        let (rows, cols) = (kept(0)?, kept(1)?);
        let bands = [self.bands[0].cut_to(&rows), self.bands[1].cut_to(&cols)];
        let percents = self.percents[rows]
            .iter()
            .map(|row| row[cols.clone()].to_vec());
        Some(Self {
            bands,
            percents: percents.collect(),
        })
    }
}
