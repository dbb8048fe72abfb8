//! Mazes as text that the readers take back, and walks with their squares numbered.

use std::{
    collections::HashMap,
    fmt::{Display, Write},
};

use gridsweep_solve::grid::{Grid, Side, Square};

const SHADES: [char; 4] = [' ', '░', '▒', '▓'];

/// A line for each row, with a symbol for each square.
fn lines(grid: &Grid, separator: &str, symbol: impl Fn(Square) -> char) -> String {
    let mut text = String::new();
    for square in grid.size().squares() {
        text.push(symbol(square));
        text += if square.col == grid.cols() {
            "\n"
        } else {
            separator
        };
    }
    text
}

/// `1` for a wall, `2` for a visited square and `0` for the others.
pub fn matrix(grid: &Grid, visited: &[Square]) -> String {
    let mut is_visited = vec![false; grid.cell_count()];
    for &square in visited {
        is_visited[grid.cell(square) as usize] = true;
    }
    let symbol = |square| {
        if is_visited[grid.cell(square) as usize] {
            '2'
        } else if grid.is_open(square) {
            '0'
        } else {
            '1'
        }
    };
    lines(grid, " ", symbol)
}

/// `#` for a wall. A square with no mark is a space, or on a grid with costs a shade that is darker where they are higher.
pub fn picture(grid: &Grid, marks: &HashMap<Square, char>) -> String {
    let floor = |square| match grid.terrain() {
        Some(terrain) => SHADES[(terrain.shade(grid.cell(square)) * 3.0).round() as usize],
        None => ' ',
    };
    lines(grid, "", |square| {
        if grid.is_open(square) {
            marks.get(&square).copied().unwrap_or_else(|| floor(square))
        } else {
            '#'
        }
    })
}

/// The squares of `walk` numbered from 1, with `.` for the others and `#` for walls.
pub fn numbered(grid: &Grid, walk: &[Square]) -> String {
    let mut numbers = vec![0; grid.cell_count()];
    // The start of a closed walk keeps its first number.
    for (index, &square) in walk.iter().enumerate().rev() {
        if grid.is_open(square) {
            numbers[grid.cell(square) as usize] = index + 1;
        }
    }
    let width = numbers.iter().max().unwrap_or(&0).to_string().len();
    let shown = |square| match numbers[grid.cell(square) as usize] {
        0 if grid.is_open(square) => ".".into(),
        0 => "#".into(),
        number => number.to_string(),
    };
    if grid.has_thin_walls() {
        return posts_and_walls(grid, width, shown);
    }
    let mut text = String::new();
    for square in grid.size().squares() {
        text += &format!("{:>width$}", shown(square));
        text.push(if square.col == grid.cols() { '\n' } else { ' ' });
    }
    text
}

/// Posts and thin walls, closed all round.
pub fn drawing(grid: &Grid, marks: &HashMap<Square, char>) -> String {
    posts_and_walls(grid, 1, |square| marks.get(&square).copied().unwrap_or(' '))
}

/// What is `shown` in a square is at most `width` characters.
fn posts_and_walls<T: Display>(grid: &Grid, width: usize, shown: impl Fn(Square) -> T) -> String {
    let [wall, gap] = ["-", " "].map(|symbol| format!("+{}", symbol.repeat(width + 2)));
    let mut text = String::new();
    for row in 1..=grid.rows() {
        for col in 1..=grid.cols() {
            let has_wall = row == 1 || grid.has_thin_wall(Square::new(row, col), Side::Up);
            text += if has_wall { &wall } else { &gap };
        }
        text += "+\n";
        for col in 1..=grid.cols() {
            let square = Square::new(row, col);
            let has_wall = col == 1 || grid.has_thin_wall(square, Side::Left);
            _ = write!(
                text,
                "{} {:>width$} ",
                if has_wall { '|' } else { ' ' },
                shown(square)
            );
        }
        text += "|\n";
    }
    text + &wall.repeat(grid.cols() as usize) + "+\n"
}
