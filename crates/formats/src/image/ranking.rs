//! Scores the readings of one area of a drawing, takes the best, and says what casts doubt on it.
//!
//! A reading's score is the evidence for its two lattices, less a cost for all that it does not explain when it is painted
//! back. A pixel for a cell explains any picture, and has no evidence: it scores 0.

use gridsweep_base::{ColdSort, Refusal, Remedy, RemedyExt};
use gridsweep_solve::grid::{CellSize, Grid, Side, SquareExt};

use super::{
    candidates::DrawnMaze,
    frame::Drawing,
    ink::Area,
    lattice::{Edge, JITTER, Lattice, edges, propose},
    spots::Spot,
    tiles::Bands,
};
use crate::maze::{Maze, MazeFormat};

/// A lead in score that leaves no doubt: odds of 20 to 1.
pub const SURE_LEAD: f64 = 3.0;
/// The evidence that each edge loses if a reading explains none of the picture.
const MISFIT_COST: f64 = 12.0;
/// A reading that leaves more than this share of the ink unexplained is doubtful.
const MAX_UNEXPLAINED: f64 = 0.1;
/// A wall and a corridor that together have fewer pixels than this are single pixels.
const MIN_PERIOD: f64 = 2.5;

pub struct Candidate {
    pub drawn: DrawnMaze,
    pub score: f64,
    pub doubts: Vec<Doubt>,
    lattices: [Lattice; 2],
}

/// The best reading of `area`, with cells of the given size if there is one.
pub fn best(
    drawing: Drawing,
    area: &Area,
    spots: &[Spot],
    cell: Option<CellSize>,
) -> Option<Candidate> {
    let edges = [0, 1].map(|axis| edges(drawing, area, spots, axis));
    let edge_weight: f64 = edges.iter().flatten().map(|edge| edge.weight).sum();
    let mut best_score = if cell.is_some() { f64::MIN } else { 0.0 };
    let mut candidates = Vec::new();
    for (evidence, lattices) in pairs_of_lattices(&edges, area, cell) {
        if evidence < best_score - SURE_LEAD {
            break;
        }
        for drawn in drawing.mazes(area, &lattices) {
            if cell.map_or(is_usual(&drawn.maze, &lattices), |given| {
                given == drawn.maze.cell_size()
            }) {
                let score = evidence - MISFIT_COST * edge_weight * misfit(&drawn, edge_weight);
                best_score = score.max(best_score);
                candidates.push(Candidate {
                    drawn,
                    score,
                    doubts: Vec::new(),
                    lattices,
                });
            }
        }
    }
    candidates.cold_sort_by(|one, other| one.score.total_cmp(&other.score));
    let mut best = candidates.pop()?;
    if cell.is_none() {
        best.doubts.extend(best.doubt_on_cells(&candidates, &edges));
    }
    best.doubts.extend(best.doubt_on_fit());
    Some(best)
}

/// Walls about as wide as corridors are blocks, unless the user gave the size of both together.
fn is_usual(maze: &Maze, lattices: &[Lattice; 2]) -> bool {
    let least = if maze.cell_size().is_square() {
        1.0
    } else {
        1.5
    };
    maze.format == MazeFormat::Tiles
        || lattices
            .iter()
            .all(|lattice| lattice.unevenness() > least && lattice.period > MIN_PERIOD)
}

fn misfit(drawn: &DrawnMaze, edge_weight: f64) -> f64 {
    // Letters and icons stand between thin walls, and are little sign of a wrong lattice.
    let are_tiles = drawn.maze.format == MazeFormat::Tiles;
    let unexplained = drawn.unexplained / if are_tiles { 1.0 } else { 4.0 };
    unexplained + drawn.unclear as f64 / (drawn.walls as f64 + edge_weight)
}

/// Each lattice down with each lattice across, and the evidence for the two, from the likeliest.
fn pairs_of_lattices(
    edges: &[Vec<Edge>; 2],
    area: &Area,
    cell: Option<CellSize>,
) -> Vec<(f64, [Lattice; 2])> {
    let extents = area.0.each_ref().map(|span| span.len() as f64);
    let mut lattices = [Vec::new(), Vec::new()];
    if cell.is_none() {
        lattices = [0, 1]
            .map(|axis| propose(&edges[axis], extents[axis], MIN_PERIOD..extents[axis] / 1.5));
    }
    // An axis with few edges may have the other's pitch.
    let pitches = match cell {
        Some(cell) => [cell.height, cell.width].map(f64::from),
        None => [1, 0].map(|other| lattices[other].first().map_or(0.0, Lattice::pitch).max(2.0)),
    };
    for (axis, pitch) in pitches.into_iter().enumerate() {
        // The cells may simply begin where the area does, with one line left over.
        let (start, line) = (area.0[axis].start as f64, extents[axis] % pitch);
        for dark_width in [None, Some(line)].into_iter().filter(|_| cell.is_some()) {
            lattices[axis].push(Lattice::new(pitch, start, dark_width, &edges[axis]));
        }
        // A period is one cell, or two blocks.
        for cells in [1.0, 2.0] {
            let periods = (pitch - 0.5) * cells..(pitch + 0.5) * cells;
            lattices[axis].extend(propose(&edges[axis], extents[axis], periods));
        }
    }
    let mut pairs = Vec::new();
    for &down in &lattices[0] {
        for &across in &lattices[1] {
            // Each period takes evidence to find. Most cells are square, with only one, and long ones are rare.
            let ratio = (down.pitch() / across.pitch()).ln().abs();
            let is_square = ratio * extents[0].min(extents[1]) < 2.0 * JITTER;
            let length = f64::from(down.has_narrow_walls()) * ratio * ratio / 2.0;
            let cost = SURE_LEAD * if is_square { 1.0 } else { 2.25 + length };
            pairs.push((down.evidence + across.evidence - cost, [down, across]));
        }
    }
    pairs.retain(|(_, both)| both.iter().all(|lattice| lattice.pitch() > 1.4));
    pairs.cold_sort_by(|(one, _), (other, _)| other.total_cmp(one));
    pairs
}

impl Candidate {
    fn doubt_on_fit(&self) -> Option<Doubt> {
        if self.drawn.unclear > 0 {
            return Some(Doubt::UnclearCells(self.drawn.unclear));
        }
        let percent = (self.drawn.unexplained * 100.0) as u32;
        if self.drawn.unexplained > MAX_UNEXPLAINED {
            return Some(Doubt::Unexplained { percent });
        }
        let is_wide = |bands: &Bands| bands.line * 2.0 > bands.spacing.pitch;
        let has_lines = self.drawn.maze.format != MazeFormat::Tiles;
        if has_lines && is_closed_one_way(&self.drawn.maze.grid) {
            return Some(Doubt::ClosedLines);
        }
        (has_lines && self.drawn.bands.iter().all(is_wide))
            .then_some(Doubt::WallsWiderThanCorridors)
    }

    /// `others` has the best of them last.
    fn doubt_on_cells(&self, others: &[Candidate], edges: &[Vec<Edge>; 2]) -> Option<Doubt> {
        let maze = &self.drawn.maze;
        let [down, across] = self.lattices;
        let is_barely_two_blocks = |lattice: &Lattice| (0.5..=1.0).contains(&lattice.unevenness());
        let mut larger = down
            .coarser_period(&edges[0])
            .zip(across.coarser_period(&edges[1]));
        if self.lattices.iter().all(is_barely_two_blocks) {
            larger.get_or_insert((down.period, across.period));
        }
        let rival = others.iter().rfind(|other| other.rivals(self));
        let other = larger.map(|(height, width)| CellSize::nearest(height, width));
        if let Some(other) = other.or(rival.map(|rival| rival.drawn.maze.cell_size())) {
            return Some(Doubt::OtherCells(other));
        }
        // Cells so narrow have no pixel that is clear of their edges, and so they fit anything, such as text in tiles.
        let [narrow, wide] = [f64::min, f64::max].map(|pick| pick(down.pitch(), across.pitch()));
        if narrow < 2.6 && wide > 4.0 * narrow {
            return Some(Doubt::OtherCells(CellSize::nearest(wide, wide)));
        }
        // A bare frame has four edges each way, and one thin wall two more. They show little of the cells between.
        let is_oblong = !maze.cell_size().is_square();
        let is_sparse = maze.format != MazeFormat::Tiles && self.drawn.walls < 3;
        let bare = if is_sparse && is_oblong { 8 } else { 4 };
        let is_bare = edges.iter().any(|edges| edges.len() <= bare);
        (is_bare || self.score < SURE_LEAD).then_some(Doubt::FewEdges)
    }

    /// Whether it scores about as well as `best`, with another grid. Any grid can be cut finer, so that must make it square.
    fn rivals(&self, best: &Candidate) -> bool {
        let (own, other) = (&self.drawn.maze, &best.drawn.maze);
        let is_finer = own.grid.size().area() * 4 > other.grid.size().area() * 5;
        let is_squarer =
            own.cell_size().is_square() && !other.cell_size().is_square() && best.drawn.walls < 4;
        self.score > best.score - SURE_LEAD
            && own.grid != other.grid
            && (!is_finer || is_squarer || self.drawn.unexplained + 0.02 < best.drawn.unexplained)
    }
}

/// Whether thin walls part every row from the next, or every column, as the lines between tiles would.
fn is_closed_one_way(grid: &Grid) -> bool {
    let is_closed = |side: Side| {
        let squares = grid.size().squares();
        let mut inner = squares.filter(|at| grid.size().contains(at.shifted(side.shift())));
        inner.all(|square| grid.has_thin_wall(square, side))
    };
    grid.rows() > 2 && is_closed(Side::Down) || grid.cols() > 2 && is_closed(Side::Right)
}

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
    /// No line between the rows has an opening, or none between the columns.
    ClosedLines,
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
            Doubt::ClosedLines => "on the grid that fits it best, every row or every column is walled off (for tiles \
                with lines between them, --cell takes their size in pixels)"
                .into(),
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
