//! What a picture of a grid shows, whatever its format.

use gridsweep_solve::grid::{Grid, Side, Square, SquareExt, WrapExt};
use image::{Rgb, RgbImage};

use crate::charts::canvas::Colour;

pub const WALL: Colour = [0x2b, 0x2f, 0x36];
pub const FLOOR: Colour = [0xff, 0xff, 0xff];
pub const DARK_FLOOR: Colour = [0xe6, 0xde, 0xcd];
pub const TRIED: Colour = [0xb5, 0xdc, 0xf4];
pub const GOAL: Colour = [0xf0, 0xc4, 0x19];
const START: Colour = [0x3c, 0xc4, 0x96];
/// The floor that costs most.
const STEEPEST: Colour = [0x8a, 0x74, 0x52];
const ROUTES: [Colour; 2] = [[0xd5, 0x5e, 0x00], [0x00, 0x72, 0xb2]];

/// The pixels along a square that has room for a number.
pub const NUMBERED_SQUARE: u32 = 48;
/// A board with a longer side has no numbers, and smaller squares.
const LONGEST_NUMBERED_SIDE: u32 = 40;

/// A grid, and what to draw on it.
pub struct Scene<'s> {
    pub grid: &'s Grid,
    pub start: Option<Square>,
    pub goal: &'s [Square],
    /// One route or two. The first is orange, or `*` in text. The second is blue, or `o`, and what they share is `=`.
    /// An image needs only the squares where a route turns.
    pub routes: Vec<&'s [Square]>,
    pub tried: &'s [Square],
    /// How dark each square is, in reading order, on a grid with costs.
    pub shades: Option<Vec<u8>>,
    /// Whether an image is a chequered board, with the squares of the first route numbered.
    pub is_board: bool,
}

/// What lies under the routes.
#[derive(Clone, Copy, PartialEq)]
pub enum Ground {
    Wall,
    Floor,
    Tried,
    Goal,
}

/// In squares from the top left corner: across, and down.
pub type Point = (f64, f64);

/// Lines of one colour. The width is in squares.
pub struct Stroke {
    pub lines: Vec<Vec<Point>>,
    pub width: f64,
    pub colour: Colour,
}

/// A disc on a square. The width is in squares.
pub struct Dot {
    pub centre: Point,
    pub width: f64,
    pub colour: Colour,
    pub number: Option<usize>,
}

impl<'s> Scene<'s> {
    /// The grid alone.
    pub fn new(grid: &'s Grid) -> Self {
        Self {
            grid,
            start: None,
            goal: &[],
            routes: Vec::new(),
            tried: &[],
            shades: grid.shades(),
            is_board: false,
        }
    }

    /// A walk on a board.
    pub fn of_walk(grid: &'s Grid, walk: &'s [Square]) -> Self {
        Self {
            start: walk.first().copied(),
            goal: &walk[walk.len().saturating_sub(1)..],
            routes: vec![walk],
            is_board: true,
            ..Self::new(grid)
        }
    }

    /// The square's place in reading order, unless it is a wall or off the grid.
    pub(super) fn index_of(&self, square: Square) -> Option<usize> {
        let is_open = self.grid.size().contains(square) && self.grid.is_open(square);
        let cols = self.grid.cols() as usize;
        is_open.then(|| (square.row as usize - 1) * cols + square.col as usize - 1)
    }

    /// Each square, in reading order.
    pub(super) fn ground(&self) -> Vec<Ground> {
        let mut ground = vec![Ground::Wall; self.grid.size().area()];
        for (place, square) in ground.iter_mut().zip(self.grid.size().squares()) {
            if self.grid.is_open(square) {
                *place = Ground::Floor;
            }
        }
        for (squares, kind) in [(self.tried, Ground::Tried), (self.goal, Ground::Goal)] {
            for index in squares.iter().filter_map(|&square| self.index_of(square)) {
                ground[index] = kind;
            }
        }
        ground
    }

    /// The squares of the goal on which a route ends.
    pub(super) fn goals_reached(&self) -> Vec<Square> {
        let ends = self.routes.iter().filter_map(|route| route.last().copied());
        ends.filter(|end| self.goal.contains(end)).collect()
    }

    /// The ground, at a pixel a square.
    pub(super) fn squares(&self) -> RgbImage {
        let ground = self.ground();
        let cols = self.grid.cols();
        RgbImage::from_fn(cols, self.grid.rows(), |x, y| {
            let index = y as usize * cols as usize + x as usize;
            let shade = self.shades.as_ref().and_then(|shades| shades.get(index));
            Rgb(match ground[index] {
                Ground::Wall => WALL,
                _ if self.is_board && (x + y) % 2 == 1 => DARK_FLOOR,
                _ if self.is_board => FLOOR,
                Ground::Goal => GOAL,
                Ground::Tried => shaded(TRIED, shade),
                Ground::Floor => shaded(FLOOR, shade),
            })
        })
    }

    pub(super) fn longer_side(&self) -> u32 {
        self.grid.rows().max(self.grid.cols())
    }

    /// The pixels along a square of a board.
    pub(super) fn board_scale(&self) -> u32 {
        (NUMBERED_SQUARE * LONGEST_NUMBERED_SIDE / self.longer_side()).clamp(3, NUMBERED_SQUARE)
    }

    pub(super) fn thin_walls(&self) -> Stroke {
        let mut lines = Vec::new();
        for square in self.grid.size().squares() {
            let (x, y) = (f64::from(square.col - 1), f64::from(square.row - 1));
            for (side, end) in [(Side::Up, (x + 1.0, y)), (Side::Left, (x, y + 1.0))] {
                if self.grid.has_thin_wall(square, side) {
                    lines.push(vec![(x, y), end]);
                }
            }
        }
        Stroke {
            lines,
            width: 0.12,
            colour: WALL,
        }
    }

    /// The second route is narrower, so that the first shows beneath it.
    pub(super) fn route_strokes(&self) -> Vec<Stroke> {
        let mut width = if self.is_board { 0.05 } else { 0.3 };
        let mut strokes = Vec::new();
        for (route, colour) in self.routes.iter().zip(ROUTES) {
            strokes.push(Stroke {
                lines: self.lines_of(route),
                width,
                colour,
            });
            width *= 0.4;
        }
        strokes
    }

    /// The points where a route turns. A move across a seam leaves by one side, and a new line comes in by the other.
    fn lines_of(&self, route: &[Square]) -> Vec<Vec<Point>> {
        let mut lines = Vec::new();
        let mut line = Vec::from_iter(route.first().copied().map(centre));
        let mut last_shift = None;
        for &[from, to] in route.array_windows() {
            let shift = self.grid.wrap().shift_between(from, to, self.grid.size());
            if last_shift.replace(shift) == Some(shift) {
                line.pop();
            }
            if from.shifted(shift) != to {
                let (down, right) = (f64::from(shift.0), f64::from(shift.1));
                line.push((centre(from).0 + right, centre(from).1 + down));
                lines.push(line);
                line = vec![(centre(to).0 - right, centre(to).1 - down)];
            }
            line.push(centre(to));
        }
        lines.push(line);
        lines
    }

    /// The first route without its return to the start, which keeps its first number.
    pub(super) fn numbered_squares(&self) -> &[Square] {
        match self.routes.first().copied().unwrap_or_default() {
            [open @ .., last] if open.first() == Some(last) => open,
            open => open,
        }
    }

    pub(super) fn dots(&self) -> Vec<Dot> {
        let reached = self.goals_reached();
        let dot = |square: Square, number: Option<usize>| Dot {
            centre: centre(square),
            width: match number {
                Some(..100) => 0.5,
                _ => 0.7,
            },
            colour: match square {
                _ if Some(square) == self.start => START,
                _ if reached.contains(&square) => GOAL,
                _ => FLOOR,
            },
            number,
        };
        if self.is_board && self.board_scale() == NUMBERED_SQUARE {
            let numbered = self.numbered_squares().iter().zip(1..);
            return numbered.map(|(&at, nth)| dot(at, Some(nth))).collect();
        }
        let ends = reached.iter().chain(&self.start);
        ends.map(|&square| dot(square, None)).collect()
    }
}

pub fn centre(square: Square) -> Point {
    (f64::from(square.col) - 0.5, f64::from(square.row) - 0.5)
}

/// A shade multiplies the colour under it, so tried squares keep their tint.
fn shaded(mut colour: Colour, shade: Option<&u8>) -> Colour {
    if let Some(&shade) = shade {
        for (channel, steepest) in colour.iter_mut().zip(STEEPEST) {
            let kept = 1.0 - f64::from(255 - steepest) * f64::from(shade) / (255.0 * 255.0);
            *channel = (f64::from(*channel) * kept) as u8;
        }
    }
    colour
}
