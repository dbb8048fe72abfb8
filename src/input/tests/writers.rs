//! A grid in each format that the tests read back.

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};

use crate::grid::{Grid, Side, Square};

pub fn picture(grid: &Grid) -> String {
    rows_of(grid, " ", "#", "")
}

pub fn matrix(grid: &Grid) -> String {
    rows_of(grid, "0", "1", " ")
}

fn rows_of(grid: &Grid, floor: &str, wall: &str, separator: &str) -> String {
    let mut text = String::new();
    for square in grid.size().squares() {
        text += if grid.is_open(square) { floor } else { wall };
        let ends_row = square.col == grid.cols();
        text += if ends_row { "\n" } else { separator };
    }
    text
}

/// Posts and thin walls, closed all round.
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

/// A pixel a cell, black for wall.
pub fn image(grid: &Grid, format: ImageFormat) -> Vec<u8> {
    let pixels = RgbImage::from_fn(grid.cols(), grid.rows(), |x, y| {
        let is_open = grid.is_open(Square::new(y + 1, x + 1));
        Rgb(if is_open { [255; 3] } else { [0; 3] })
    });
    let mut file = Cursor::new(Vec::new());
    pixels.write_to(&mut file, format).unwrap();
    file.into_inner()
}
