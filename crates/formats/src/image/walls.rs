//! Which colours of an image are its walls: what `--wall` says, and the signs that they are the light ones.

use std::mem;

use gridsweep_base::{Refusal, Remedy, RemedyExt};
use gridsweep_solve::grid::{Grid, Side, Size, Square, SquareExt};

use crate::{
    hints::{DARK, DARKEST, LIGHT},
    maze::{Maze, MazeFormat},
    placement::Spacing,
};

const LIGHTEST: &str = "lightest";
/// An outer wall has no more open tiles than this.
pub const MAX_DOORS: usize = 2;
/// Fewer squares than this are all walls by chance.
const MIN_POSTS: usize = 9;

#[derive(Clone, Copy, PartialEq)]
pub enum Walls {
    /// All shades but the lightest.
    Dark,
    Darkest,
    /// All shades but the darkest.
    Light,
    Lightest,
}

impl Walls {
    /// The walls that the values of `--wall` name, if it was given.
    pub fn named(words: &[String]) -> Result<Option<Self>, Refusal> {
        let walls = match words.join(" ").to_lowercase().as_str() {
            _ if words.is_empty() => return Ok(None),
            DARK => Walls::Dark,
            DARKEST | "black" => Walls::Darkest,
            LIGHT => Walls::Light,
            LIGHTEST | "white" => Walls::Lightest,
            other => {
                let cause = format!("--wall names one shade of an image, and {other:?} is none");
                let all = [Walls::Dark, Walls::Light, Walls::Darkest, Walls::Lightest];
                let remedies = all.map(Walls::remedy).into_iter();
                return Err(remedies.fold(cause.into(), Refusal::or));
            }
        };
        Ok(Some(walls))
    }

    /// The grey level that has no ink.
    pub fn paper(self) -> u8 {
        match self {
            Walls::Light | Walls::Lightest => 0,
            Walls::Dark | Walls::Darkest => u8::MAX,
        }
    }

    /// Whether the shades between the darkest and the lightest are walls too.
    pub fn include_greys(self) -> bool {
        matches!(self, Walls::Dark | Walls::Light)
    }

    pub fn note(self) -> &'static str {
        match self {
            Walls::Dark => "dark is wall",
            Walls::Darkest => "only the darkest shade is wall",
            Walls::Light => "light is wall",
            Walls::Lightest => "only the lightest shade is wall",
        }
    }

    pub fn remedy(self) -> Remedy {
        let word = match self {
            Walls::Dark => DARK,
            Walls::Darkest => DARKEST,
            Walls::Light => LIGHT,
            Walls::Lightest => LIGHTEST,
        };
        Remedy::new(format!("if {}", self.note())).give("wall", word)
    }
}

/// Whether a marked end lies on a post, as it does when the corridors of a maze of blocks were taken for its walls.
pub fn has_end_on_post(maze: &Maze) -> bool {
    let mut ends = maze.marks.starts.iter().chain(&maze.marks.goals);
    maze.unclear_ends.is_none() && ends.any(|&end| is_post(maze, end))
}

/// Whether both ends are marked on the cells between posts, as they are in a maze of blocks that was read rightly.
pub fn has_ends_between_posts(maze: &Maze) -> bool {
    let mut ends = maze.marks.starts.iter().chain(&maze.marks.goals);
    maze.marks.has_both() && ends.all(|end| is_post(maze, end.shifted((1, 1))))
}

/// Whether the outside of a maze of tiles looks as it does when a light outer wall is taken for floor.
///
/// That wall is then a lane round the maze, or a margin of one cell round a maze with many doors or in several pieces.
/// A dark page round it is a thick outer wall.
pub fn has_odd_outer_wall(maze: &Maze) -> bool {
    if maze.format != MazeFormat::Tiles {
        return false;
    }
    let [outer, inner] = [0, 1].map(|depth| Ring::of(&maze.grid, depth));
    let is_one_cell = |spacing: Spacing| (spacing.origin / spacing.pitch).round() == 1.0;
    let has_margin_like_wall = maze
        .placement
        .as_ref()
        .is_some_and(|placed| is_one_cell(placed.rows) && is_one_cell(placed.cols));
    match outer.open {
        0 => inner.open <= MAX_DOORS || has_lane(&maze.grid, 1, MAX_DOORS),
        _ if has_margin_like_wall && outer.open < outer.walls => {
            outer.open > MAX_DOORS || !is_one_piece(&maze.grid)
        }
        _ => has_lane(&maze.grid, 0, MAX_DOORS),
    }
}

/// Whether it is closed or has two doors, has no lane round it, and has its floor in one piece.
pub fn is_usual_maze(grid: &Grid) -> bool {
    let doors = Ring::of(grid, 0).open;
    (doors == MAX_DOORS || doors == 0 && !has_lane(grid, 1, 0)) && is_one_piece(grid)
}

/// Whether the ring at `depth` is open but for a few walls, and the next one in is mostly wall.
fn has_lane(grid: &Grid, depth: u32, max_walls: usize) -> bool {
    let [lane, inner] = [depth, depth + 1].map(|depth| Ring::of(grid, depth));
    lane.walls <= max_walls && inner.walls > inner.open
}

pub fn is_one_piece(grid: &Grid) -> bool {
    let mut to_visit = Vec::from_iter(grid.open_squares().next());
    let mut is_seen = vec![false; grid.cell(grid.size().far_corner()) as usize + 1];
    let mut seen = 0;
    while let Some(square) = to_visit.pop() {
        if grid.is_open(square) && !mem::replace(&mut is_seen[grid.cell(square) as usize], true) {
            seen += 1;
            to_visit.extend(Side::ALL.map(|side| square.shifted(side.shift())));
        }
    }
    seen == grid.open_count()
}

/// In a maze of blocks, every second square of every second row is a wall: a *post*. Marked ends are passed over.
fn is_post(maze: &Maze, square: Square) -> bool {
    let rows = (2 - square.row % 2..=maze.grid.rows()).step_by(2);
    let cols = (2 - square.col % 2..=maze.grid.cols()).step_by(2);
    let is_end = |at| maze.marks.starts.contains(&at) || maze.marks.goals.contains(&at);
    let mut posts = rows.flat_map(|row| cols.clone().map(move |col| Square::new(row, col)));
    maze.format == MazeFormat::Tiles
        && posts.clone().nth(MIN_POSTS - 1).is_some()
        && posts.all(|post| !maze.grid.is_open(post) || is_end(post))
}

/// The squares at one distance from the border.
#[derive(Default)]
struct Ring {
    open: usize,
    walls: usize,
}

impl Ring {
    fn of(grid: &Grid, depth: u32) -> Self {
        let [rows, cols] = [grid.rows(), grid.cols()].map(|side| side.saturating_sub(2 * depth));
        let Ok(inner) = Size::new(rows as usize, cols as usize) else {
            return Self::default();
        };
        let is_open = |square: &Square| grid.is_open(square.shifted((depth as i32, depth as i32)));
        let open = inner.border().filter(is_open).count();
        Self {
            open,
            walls: inner.border().count() - open,
        }
    }
}
