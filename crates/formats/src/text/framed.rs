//! Tells a drawing of thin walls from a picture that has a frame round it.

use std::collections::BTreeSet;

use gridsweep_base::{Refusal, Remedy, RemedyExt};

use super::{boxes, legend::is_wall_character};
use crate::{
    hints::{FileFormat, Hints},
    line::Line,
    maze::{Maze, Meaning, SymbolUse},
};

const BLOCKS: [char; 2] = ['#', '█'];

/// Refuses a drawing whose cells hold a symbol that pictures use for walls. It may be a picture in a frame.
pub fn check_no_blocks(maze: &Maze, lines: &[Line], hints: &Hints) -> Result<(), Refusal> {
    // Within thin walls, `*` and `X` usually draw a route.
    let is_bare_frame = maze.grid.cols() == 1;
    let is_wall =
        |symbol| BLOCKS.contains(&symbol) || is_bare_frame && is_wall_character(symbol, hints);
    let is_block = |symbol: &&SymbolUse| {
        symbol.meaning == Meaning::Unexplained && symbol.text.contains(is_wall)
    };
    let blocks = Vec::from_iter(maze.symbols.iter().filter(is_block));
    let Some(block) = blocks.first() else {
        return Ok(());
    };
    let mut walls = frame_symbols(maze, lines);
    walls.extend(blocks.iter().map(|block| block.text.clone()));
    let cause = format!(
        "it is a drawing of thin walls, and {:?} in its cells could be a wall too",
        block.text
    );
    Err(Refusal::from(cause)
        .or(Remedy::new("if each character is a cell").give_all("wall", walls))
        .or(Remedy::new("if it is floor").give("read-as", FileFormat::Drawing)))
}

/// The symbols that draw the lines. One that also stands inside a cell is the picture's floor.
fn frame_symbols(maze: &Maze, lines: &[Line]) -> BTreeSet<String> {
    let symbols = lines.iter().flat_map(|line| line.text.chars());
    let drawn = symbols.filter(|&symbol| "+-_|".contains(symbol) || boxes::is_box(symbol));
    let mut frame = BTreeSet::from_iter(drawn.map(String::from));
    for inside in &maze.symbols {
        frame.remove(&inside.text);
    }
    frame
}
