//! Text as a rectangle of characters, for drawings that have no posts to go by.

use gridsweep_base::Refusal;

use crate::{
    limits::InputLimits,
    line::{Line, check_decoded, check_no_tabs, dedent},
};

pub struct Sheet<'t> {
    pub lines: Vec<Line<'t>>,
    rows: Vec<Vec<char>>,
}

/// Where the lines of a lattice cross one side of a sheet.
#[derive(Clone, Copy)]
pub struct Ruling {
    first: usize,
    pub pitch: usize,
    pub cells: usize,
}

impl<'t> Sheet<'t> {
    pub fn new(lines: &[Line<'t>], limits: &InputLimits) -> Result<Self, Refusal> {
        check_decoded(lines)?;
        let bytes: usize = lines.iter().map(|line| line.text.len()).sum();
        limits.check_memory("reading it", (bytes * size_of::<char>()) as u64)?;
        let mut lines = lines.to_vec();
        dedent(&mut lines);
        check_no_tabs(&lines)?;
        let rows = lines
            .iter()
            .map(|line| line.text.chars().collect())
            .collect();
        Ok(Self { lines, rows })
    }

    /// The character at line `y` and column `x`, or a space past the end of the line.
    pub fn at(&self, y: usize, x: usize) -> char {
        self.rows[y].get(x).copied().unwrap_or(' ')
    }

    /// Every character but the spaces, as (line, column, character).
    pub fn symbols(&self) -> impl Iterator<Item = (usize, usize, char)> {
        let rows = self.rows.iter().enumerate();
        let all = rows.flat_map(|(y, row)| (0..).zip(row).map(move |(x, &symbol)| (y, x, symbol)));
        all.filter(|&(_, _, symbol)| symbol != ' ')
    }
}

impl Ruling {
    /// The widest even spacing that has a line at each of the places. `None` if they are all the same place.
    pub fn through(places: &[usize]) -> Option<Self> {
        let first = *places.iter().min()?;
        let last = *places.iter().max()?;
        let mut pitch = 0;
        for place in places {
            pitch = greatest_common_divisor(pitch, place - first);
        }
        let cells = (last - first).checked_div(pitch)?;
        Some(Self {
            first,
            pitch,
            cells,
        })
    }

    /// The next spacing that has all of these lines, and more.
    pub fn finer(self) -> Option<Self> {
        let parts = (2..=self.pitch).find(|&parts| self.pitch.is_multiple_of(parts))?;
        Some(Self {
            pitch: self.pitch / parts,
            cells: self.cells * parts,
            ..self
        })
    }

    /// The place of the line before a cell. Cells count from 1.
    pub fn line_before(self, cell: u32) -> usize {
        self.first + (cell as usize - 1) * self.pitch
    }

    /// The cell that begins at or before a place, or the nearest.
    pub fn cell_at(self, place: usize) -> u32 {
        (place.saturating_sub(self.first) / self.pitch + 1).min(self.cells) as u32
    }
}

fn greatest_common_divisor(mut a: usize, mut b: usize) -> usize {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}
