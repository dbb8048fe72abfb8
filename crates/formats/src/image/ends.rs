//! Takes the coloured spots of an image for the start and the goal of its maze.

use gridsweep_base::{Refusal, Remedy, RemedyExt};
use gridsweep_solve::grid::Square;

use super::spots::Spot;
use crate::maze::{Maze, MazeFormat, Meaning};

/// A spot that is more cells than this outside the maze belongs to a legend or a caption.
const MAX_CELLS_OUTSIDE: u32 = 2;
/// The smallest spot, as a share of a cell's area. A smaller one is a speck of noise.
const MIN_SPOT_SHARE: f64 = 0.03;
/// JPEG leaves specks of other hues, of up to this many pixels, beside coloured walls.
const MAX_SPECK_PIXELS: usize = 8;

/// Where a spot lies on a maze.
struct PlacedSpot {
    meaning: Meaning,
    /// The maze's cell that is nearest to the spot's middle.
    nearest: Square,
    /// How many cells outside the maze the spot lies.
    cells_outside: u32,
    /// The spot's area, in cells.
    cells: f64,
    pixels: usize,
}

fn placed(maze: &Maze, spots: &[Spot]) -> Vec<PlacedSpot> {
    let place = |spot: &Spot| {
        let placement = maze.placement.as_ref()?;
        let [y, x] = spot.area.middle();
        let place = [placement.rows.cell_at(y), placement.cols.cell_at(x)];
        let row = place[0].clamp(1, maze.grid.rows().into());
        let col = place[1].clamp(1, maze.grid.cols().into());
        let nearest = Square::new(row as u32, col as u32);
        let cells_outside = row.abs_diff(place[0]).max(col.abs_diff(place[1])) as u32;
        let cells = spot.pixels as f64 / (placement.rows.pitch * placement.cols.pitch);
        (cells >= MIN_SPOT_SHARE).then_some(PlacedSpot {
            meaning: spot.meaning,
            nearest,
            cells_outside,
            cells,
            pixels: spot.pixels,
        })
    };
    spots.iter().filter_map(place).collect()
}

impl PlacedSpot {
    /// Whether the spot is on an open cell, or points at an opening from just outside.
    fn marks_a_cell(&self, maze: &Maze) -> bool {
        match &maze.format {
            _ if self.cells_outside > MAX_CELLS_OUTSIDE => false,
            MazeFormat::ThinWalls { gaps, .. } if self.cells_outside > 0 => {
                gaps.contains(&self.nearest)
            }
            _ => maze.grid.is_open(self.nearest),
        }
    }
}

/// The width of the lane round the maze, if one end lies in such a lane and the other inside the maze.
///
/// A spot beside an opening only points at it, unless it fills a tile as the inner spot does.
pub fn lane_width(maze: &Maze, spots: &[Spot]) -> Option<u32> {
    let mut spots = placed(maze, spots);
    spots.sort_by_key(|spot| spot.cells_outside);
    let [inner, outer] = &spots[..] else {
        return None;
    };
    let is_one_cell = |spot: &PlacedSpot| (spot.cells * 4.0).round() == 4.0;
    let fills_a_tile = maze.format == MazeFormat::Tiles && is_one_cell(inner) && is_one_cell(outer);
    let is_in_lane = (1..=MAX_CELLS_OUTSIDE).contains(&outer.cells_outside)
        && (fills_a_tile || !outer.marks_a_cell(maze));
    (inner.cells_outside == 0 && is_in_lane).then_some(outer.cells_outside)
}

/// Green is the start and red the goal. Beside just one of them, a single spot of another colour is the other end.
pub fn mark(maze: &mut Maze, spots: &[Spot]) {
    let spots = placed(maze, spots).into_iter();
    let (marking, astray): (Vec<_>, Vec<_>) = spots.partition(|spot| spot.marks_a_cell(maze));
    let mut others = Vec::new();
    for spot in &marking {
        match spot.meaning {
            Meaning::Unexplained => others.push(spot.nearest),
            meaning => maze.marks.add(meaning, spot.nearest),
        }
    }
    let note = pair_up(maze, &others);
    maze.notes.extend(note.map(String::from));

    let is_end = |spot: &PlacedSpot| spot.meaning != Meaning::Unexplained;
    let is_deliberate =
        |spot: &PlacedSpot| !is_end(spot) && (spot.cells >= 1.0 || spot.pixels > MAX_SPECK_PIXELS);
    let lacks_an_end = !maze.marks.has_both();
    // A spot that is two cells each way has no one cell in its middle.
    let cause = if marking.iter().any(|spot| spot.cells > 3.0) {
        "a coloured spot covers several cells"
    } else if lacks_an_end && astray.iter().any(is_end) {
        "a green or red spot lies on a wall or outside the maze"
    } else if lacks_an_end && marking.iter().any(is_deliberate) {
        "the colours of its spots do not tell the start (green) from the goal (red)"
    } else {
        return;
    };
    let mut refusal = Refusal::from(cause);
    let ends = match (&maze.marks.starts[..], &maze.marks.goals[..], &others[..]) {
        (&[start], &[goal], _) | ([], [], &[start, goal]) => Some([start, goal]),
        _ => None,
    };
    if let (Some(ends), Some(placement)) = (ends, &maze.placement) {
        let [start, goal] = ends.map(|cell| placement.pixel_of(cell));
        let remedy = Remedy::new("to go from the middle of one spot to that of the other");
        refusal = refusal.or(remedy.give("start", start).give("goal", goal));
    }
    maze.unclear_ends = Some(refusal);
}

/// Finds an end that has no spot of its own colour, and returns the note on the ends.
fn pair_up(maze: &mut Maze, others: &[Square]) -> Option<&'static str> {
    let marks = &mut maze.marks;
    let note = match (marks.starts.is_empty(), marks.goals.is_empty(), others) {
        (false, true, &[other]) => {
            marks.goals.push(other);
            "green is the start, and the other spot the goal"
        }
        (true, false, &[other]) => {
            marks.starts.push(other);
            "red is the goal, and the other spot the start"
        }
        (true, false, []) if marks.goals.len() == 2 => {
            marks.starts.push(marks.goals.remove(0));
            "the upper red spot is the start, and the other the goal"
        }
        (false, false, _) => "green is the start, and red the goal",
        (false, true, _) => "green is the start",
        (true, false, _) => "red is the goal",
        (true, true, _) => return None,
    };
    Some(note)
}
