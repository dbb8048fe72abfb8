//! Takes the coloured spots of an image for the start and the goal of its maze.

use gridsweep_base::{ColdSort, Refusal, Remedy, RemedyExt};
use gridsweep_solve::grid::Square;
use rustc_hash::FxHashSet;

use super::{spots::Spot, walls::MAX_DOORS};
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

/// Drops the outlines that are larger than a cell. They are short routes, and no marks.
pub fn drop_routes(maze: &Maze, spots: &mut Vec<Spot>) {
    let placement = maze.placement.as_ref().expect("an image is placed");
    spots.retain(|spot| {
        let [height, width] = spot.area.0.each_ref().map(|span| span.len() as f64);
        spot.is_compact() || height <= placement.rows.pitch && width <= placement.cols.pitch
    });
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
    spots.cold_sort_by_key(|spot| spot.cells_outside);
    let [inner, outer] = &spots[..] else {
        return None;
    };
    let is_one_cell = |spot: &PlacedSpot| (spot.cells * 4.0).round() == 4.0;
    let fills_a_tile = maze.format == MazeFormat::Tiles && is_one_cell(inner) && is_one_cell(outer);
    let is_in_lane = (1..=MAX_CELLS_OUTSIDE).contains(&outer.cells_outside)
        && (fills_a_tile || !outer.marks_a_cell(maze));
    (inner.cells_outside == 0 && is_in_lane).then_some(outer.cells_outside)
}

/// Whether there are just two spots, and one is too far outside the maze to mark any of its cells.
pub fn has_end_outside(maze: &Maze, spots: &[Spot]) -> bool {
    let spots = placed(maze, spots);
    let is_outside = |spot: &PlacedSpot| spot.cells_outside > 0 && !spot.marks_a_cell(maze);
    spots.len() == 2 && spots.iter().any(is_outside)
}

/// The tiles whose middles a spot covers.
pub fn tiles_under(maze: &Maze, spot: &Spot) -> Vec<Square> {
    let placement = maze.placement.as_ref().expect("an image is placed");
    let rows = placement.rows.cells_within(&spot.area.0[0]);
    let cols = placement.cols.cells_within(&spot.area.0[1]);
    let tiles = rows.flat_map(|row| cols.clone().map(move |col| Square::new(row, col)));
    tiles.collect()
}

/// Whether a spot has the shape of whole tiles, and so could be a wall in colour. A dot or an arrow could not.
fn is_like_tiles(maze: &Maze, spot: &Spot) -> bool {
    let placement = maze.placement.as_ref().expect("an image is placed");
    let cell_pixels = placement.rows.pitch * placement.cols.pitch;
    spot.is_rectangle() && spot.pixels as f64 > cell_pixels / 2.0
}

/// Of more than two spots, drops the tiles that are unlikely to be ends: those beside two dots, those that share their
/// colour while just two spots do not, and those that are duller than another of their hue.
pub fn drop_unlikely(maze: &Maze, spots: &mut Vec<Spot>) {
    if maze.format != MazeFormat::Tiles || spots.len() <= 2 {
        return;
    }
    let all = spots.clone();
    let is_dot = |spot: &Spot| !is_like_tiles(maze, spot);
    let is_unique = |spot: &Spot| all.iter().filter(|it| it.has_colour_of(spot)).count() == 1;
    if all.iter().filter(|spot| is_dot(spot)).count() >= 2 {
        spots.retain(is_dot);
    } else if all.iter().filter(|spot| is_unique(spot)).count() == 2 {
        spots.retain(|spot| is_dot(spot) || is_unique(spot));
    } else {
        spots.retain(|spot| is_dot(spot) || !all.iter().any(|other| spot.is_duller_than(other)));
    }
}

/// The tiles under the spots that are plainly ends. Any other tile in colour could as well be a wall.
pub fn tiles_of_plain_ends(maze: &Maze, spots: &[Spot]) -> FxHashSet<Square> {
    let covered = FxHashSet::from_iter(spots.iter().flat_map(|spot| tiles_under(maze, spot)));
    let is_door = |square: &Square| maze.grid.is_open(*square) && !covered.contains(square);
    let doors = maze.grid.size().border().filter(is_door).count();
    // A maze with a way in and a way out needs no marks. An open field has far more than that.
    let needs_marks = doors < MAX_DOORS || doors * 2 > maze.grid.size().border().count();
    let count = |meaning| spots.iter().filter(|spot| spot.meaning == meaning).count();
    let has_green_and_red = count(Meaning::Start) > 0 && count(Meaning::Goal) > 0;

    let mut ends = FxHashSet::default();
    for spot in spots {
        let tiles = tiles_under(maze, spot);
        let has_own_colour = count(spot.meaning) == 1 && spots.len() > 1;
        let is_plain = match spot.meaning {
            Meaning::Unexplained => {
                tiles.len() == 1 && spots.len() == 2 && (has_own_colour || needs_marks)
            }
            _ if tiles.len() > 1 && !has_green_and_red => false,
            _ => has_own_colour || !is_like_tiles(maze, spot) || needs_marks && spots.len() <= 2,
        };
        if is_plain {
            ends.extend(tiles);
        }
    }
    ends
}

/// Green is the start and red the goal. Beside just one of them, a single spot of another colour is the other end.
pub fn mark(maze: &mut Maze, spots: &[Spot]) {
    let spots = placed(maze, spots).into_iter();
    let (mut marking, astray): (Vec<_>, Vec<_>) = spots.partition(|spot| spot.marks_a_cell(maze));
    // The strokes of one letter can be several spots.
    marking.dedup_by_key(|spot| (spot.meaning, spot.nearest));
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
