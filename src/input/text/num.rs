//! The micromouse formats, which list the four walls of each cell, with x to the right and y up.

use super::line::Line;
use crate::{
    grid::{Side, Size},
    input::{
        maze::{Format, Maze},
        reader::{Hints, Reading},
        wall_bits::thin_wall_maze,
    },
};

/// `.num`: a line `X Y N E S W` for each cell.
pub fn read(lines: &[Line], _: &Hints) -> Reading {
    let cell_of = |line: &Line| match line.numbers()?[..] {
        [x @ (0..), y @ (0..), ref flags @ ..]
            if flags.len() == 4 && flags.iter().all(|flag| matches!(flag, 0 | 1)) =>
        {
            let walls = Side::ALL
                .iter()
                .zip(flags)
                .map(|(side, &flag)| side.bit() * flag as u8)
                .sum::<u8>();
            Some((x as usize, y as usize, walls))
        }
        _ => None,
    };
    let filled = || lines.iter().filter(|line| !line.is_blank());
    let is_title = |line: &&Line| line.text.contains(char::is_alphabetic);
    let listed: Vec<&Line> = filled().skip_while(is_title).collect();
    let cells: Vec<(usize, usize, u8)> = listed.iter().map_while(|line| cell_of(line)).collect();
    let (cols, rows) = cells.iter().fold((0, 0), |(cols, rows), &(x, y, _)| {
        ((x + 1).max(cols), (y + 1).max(rows))
    });

    let maze = (|| {
        if let Some(line) = listed.get(cells.len()) {
            return Err(line.refuse("a .num line must be X Y N E S W, with each wall 0 or 1"));
        }
        let size = Size::new(rows, cols)?;
        if cells.len() != size.area() {
            return Err(format!(
                "it lists {} cells, and a {size} .num maze has {}",
                cells.len(),
                size.area()
            )
            .into());
        }
        let mut walls = vec![None; size.area()];
        for (&(x, y, bits), line) in cells.iter().zip(&listed) {
            if walls[(rows - 1 - y) * cols + x].replace(bits).is_some() {
                return Err(line.refuse(format!("the cell {x} {y} is listed twice")));
            }
        }
        thin_wall_maze(size, |square| {
            walls[(square.row as usize - 1) * cols + square.col as usize - 1].unwrap_or(0)
        })
    })();
    // A matrix of six columns looks the same, unless a coordinate is above its highest symbol, 3.
    let is_closed =
        |maze: &Maze| maze.format == Format::ThinWalls { gaps: Vec::new() } && cells.len() >= 4;
    (rows.max(cols) > 4 && cells.len() > 4 || maze.as_ref().is_ok_and(is_closed)).then_some(maze)
}
