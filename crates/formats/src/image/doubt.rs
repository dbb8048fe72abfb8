//! The signs that an image has been misread, and the refusal that each one gives.

use gridsweep_base::{Refusal, Remedy, RemedyExt};
use gridsweep_solve::grid::CellSize;

/// A sign that the cells of a reading are not those of the image. `--cell` overrules it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// Each pixel was read as a cell, and this many are neither light nor dark.
    GreyPixels(usize),
    /// Each pixel was read as a cell, though nothing in the image is that small.
    NoLattice,
    /// This many cells or walls were neither clearly there nor clearly absent.
    UnclearCells(usize),
    /// The maze, painted back over the image, gets this many pixels wrong for each hundred of wall.
    Unexplained {
        percent: u32,
    },
    /// Cells of this size explain the image about as well as those that were taken.
    OtherCells(CellSize),
    /// The image has too few edges to show the size of its cells.
    FewEdges,
    /// Another figure beside the one that was read looks like a maze too.
    SecondMaze,
    WallsWiderThanCorridors,
}

impl Doubt {
    /// The refusal of a reading that the remedy `confirm` would accept.
    pub fn refusal(self, confirm: Remedy) -> Refusal {
        let cause = match self {
            Doubt::GreyPixels(count) => format!(
                "{count} of its pixels are neither light nor dark, as when JPEG or resizing has blurred them"
            ),
            Doubt::NoLattice => "no upright grid of cells was found in it (photographs, tilted scans, and round or \
                hexagonal mazes have none; for a drawing that has one, --cell takes their size in pixels)"
                .into(),
            Doubt::UnclearCells(count) => {
                format!("on the grid that fits it best, {count} cells or walls are only partly drawn")
            }
            Doubt::Unexplained { percent } => {
                format!("the grid that fits it best leaves {percent}% of what is drawn unexplained")
            }
            Doubt::OtherCells(_) => "two grids of cells fit it about equally well".into(),
            Doubt::FewEdges => "too little is drawn to show the size of its cells".into(),
            Doubt::SecondMaze => "it holds several mazes, of which only the largest can be read without cropping".into(),
            Doubt::WallsWiderThanCorridors => "its walls are wider than its corridors".into(),
        };
        let refusal = Refusal::from(cause).or(confirm);
        match self {
            Doubt::OtherCells(other) if !refusal.remedies().contains(&cells_of(other)) => {
                refusal.or(cells_of(other))
            }
            _ => refusal,
        }
    }
}

pub fn cells_of(size: CellSize) -> Remedy {
    let reading = if size == CellSize::PIXEL {
        "if each pixel is a cell".into()
    } else {
        format!("for an upright grid with cells of {size} pixels")
    };
    Remedy::new(reading).give("cell", size)
}
