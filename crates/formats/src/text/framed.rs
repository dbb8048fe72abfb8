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
    let Some(block) = maze.symbols.iter().find(is_block) else {
        return Ok(());
    };
    let symbols = lines.iter().flat_map(|line| line.text.chars());
    let drawn = symbols.filter(|&symbol| "+-_|".contains(symbol) || boxes::is_box(symbol));
    let mut walls = BTreeSet::from_iter(drawn.map(String::from));
    walls.insert(block.text.clone());
    let cause = format!(
        "it is a drawing of thin walls, and {:?} in its cells could be a wall too",
        block.text
    );
    Err(Refusal::from(cause)
        .or(Remedy::new("if each character is a cell").give_all("wall", walls))
        .or(Remedy::new("if it is floor").give("read-as", FileFormat::Drawing)))
}
