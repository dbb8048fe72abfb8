//! A grid in each format that the tests read back.

use std::io::Cursor;

use gridsweep_solve::grid::{Grid, Side, Size, Square, SquareExt};
use image::{ImageFormat, Rgb, RgbImage};

pub fn picture(grid: &Grid) -> String {
    rows_of(grid, " ", "#", "")
}

pub fn matrix(grid: &Grid) -> String {
    rows_of(grid, "0", "1", " ")
}

pub fn rows_of(grid: &Grid, floor: &str, wall: &str, separator: &str) -> String {
    let mut text = String::new();
    for square in grid.size().squares() {
        text += if grid.is_open(square) { floor } else { wall };
        let ends_row = square.col == grid.cols();
        text += if ends_row { "\n" } else { separator };
    }
    text
}

/// The grid drawn with posts and thin walls, closed all round.
pub fn drawing(grid: &Grid) -> String {
    let mut text = String::new();
    for row in 1..=grid.rows() {
        let mut posts = String::new();
        let mut cells = String::new();
        for col in 1..=grid.cols() {
            let square = Square::new(row, col);
            let wall_above = row == 1 || grid.has_thin_wall(square, Side::Up);
            let wall_at_left = col == 1 || grid.has_thin_wall(square, Side::Left);
            posts += if wall_above { "+---" } else { "+   " };
            cells += if wall_at_left { "|   " } else { "    " };
        }
        text += &format!("{posts}+\n{cells}|\n");
    }
    text + &"+---".repeat(grid.cols() as usize) + "+\n"
}

/// The grid as an image with one pixel per cell, and black for wall.
pub fn image(grid: &Grid, format: ImageFormat) -> Vec<u8> {
    let pixels = RgbImage::from_fn(grid.cols(), grid.rows(), |x, y| {
        let is_open = grid.is_open(Square::new(y + 1, x + 1));
        Rgb(if is_open { [255; 3] } else { [0; 3] })
    });
    let mut file = Cursor::new(Vec::new());
    pixels.write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// The corridors of a grid of an odd size, with thin walls between them.
pub fn with_thin_walls(blocks: &Grid) -> Grid {
    let size = Size {
        rows: blocks.rows() / 2,
        cols: blocks.cols() / 2,
    };
    let mut grid = Grid::board(size);
    for square in size.squares() {
        for side in Side::ALL {
            if !blocks.is_open(Square::new(2 * square.row, 2 * square.col).shifted(side.shift())) {
                grid.add_thin_wall(square, side);
            }
        }
    }
    grid
}

/// Whether the square is on the grid, and has a thin wall or the outer wall on that side.
fn has_wall(grid: &Grid, square: Square, side: Side) -> bool {
    let is_inside = |square| grid.size().contains(square);
    match (is_inside(square), is_inside(square.shifted(side.shift()))) {
        (true, true) => grid.has_thin_wall(square, side),
        (here, beyond) => here != beyond,
    }
}

/// The grid in box-drawing characters, with `width` characters and `height` lines between two corners.
pub fn boxes(grid: &Grid, width: usize, height: usize) -> String {
    // The corners are indexed by the sum of their arms: N, E, S, W = 1, 2, 4, 8.
    let corners: Vec<char> = " ╵╶└╷│┌├╴┘─┴┐┤┬┼".chars().collect();
    let mut text = String::new();
    for row in 1..=grid.rows() + 1 {
        let mut walls = String::new();
        let mut cells = String::new();
        for col in 1..=grid.cols() + 1 {
            let north = has_wall(grid, Square::new(row - 1, col), Side::Left);
            let east = has_wall(grid, Square::new(row, col), Side::Up);
            let south = has_wall(grid, Square::new(row, col), Side::Left);
            let west = has_wall(grid, Square::new(row, col - 1), Side::Up);
            let [n, e, s, w] = [north, east, south, west].map(usize::from);
            walls.push(corners[n + 2 * e + 4 * s + 8 * w]);
            walls += &if east { "─" } else { " " }.repeat(width);
            cells += if south { "│" } else { " " };
            cells += &" ".repeat(width);
        }
        text += &format!("{walls}\n{}", (cells + "\n").repeat(height));
    }
    text
}

pub fn underscores(grid: &Grid, width: usize) -> String {
    let mut text = String::new();
    for row in 0..=grid.rows() {
        for col in 1..=grid.cols() + 1 {
            let square = Square::new(row, col);
            text += if has_wall(grid, square, Side::Left) {
                "|"
            } else {
                " "
            };
            text += &if has_wall(grid, square, Side::Down) {
                "_"
            } else {
                " "
            }
            .repeat(width);
        }
        text += "\n";
    }
    text
}

/// The grid drawn with posts, and with columns of different widths.
pub fn uneven_drawing(grid: &Grid) -> String {
    let mut text = String::new();
    for row in 1..=grid.rows() + 1 {
        let mut posts = String::new();
        let mut cells = String::new();
        for col in 1..=grid.cols() + 1 {
            let square = Square::new(row, col);
            let width = 1 + col as usize % 3;
            posts += "+";
            posts += &if has_wall(grid, square, Side::Up) {
                "-"
            } else {
                " "
            }
            .repeat(width);
            cells += if has_wall(grid, square, Side::Left) {
                "|"
            } else {
                " "
            };
            cells += &" ".repeat(width);
        }
        text += &format!("{posts}\n{cells}\n");
    }
    text
}

pub fn pyamaze(grid: &Grid) -> String {
    let mut text = String::from("  cell  ,E,W,N,S\n");
    for square in grid.size().squares() {
        text += &format!("\"({}, {})\"", square.row, square.col);
        for side in [Side::Right, Side::Left, Side::Up, Side::Down] {
            text += if has_wall(grid, square, side) {
                ",0"
            } else {
                ",1"
            };
        }
        text += "\n";
    }
    text
}

pub fn num(grid: &Grid) -> String {
    let mut text = String::new();
    for square in grid.size().squares() {
        text += &format!("{} {}", square.col - 1, grid.rows() - square.row);
        for side in Side::ALL {
            text += if has_wall(grid, square, side) {
                " 1"
            } else {
                " 0"
            };
        }
        text += "\n";
    }
    text
}

pub fn moving_ai(grid: &Grid) -> String {
    let Size { rows, cols } = grid.size();
    let cells = rows_of(grid, ".", "@", "");
    format!("type octile\nheight {rows}\nwidth {cols}\nmap\n{cells}")
}

pub fn pgm(grid: &Grid) -> String {
    let cells = rows_of(grid, "15", "0", " ");
    format!("P2\n# a maze\n{} {}\n15\n{cells}", grid.cols(), grid.rows())
}
