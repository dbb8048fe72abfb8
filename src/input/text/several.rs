//! Detects a file of several mazes, which would otherwise be read as one maze with a gap across it.

use super::line::Line;
use crate::refusal::Refusal;

/// The fewest lines in a maze. An empty line with fewer above or below it is a corridor.
const MIN_LINES: usize = 3;

pub fn several_mazes(line: &Line) -> Refusal {
    line.refuse("the file seems to hold several mazes: put each in a file of its own")
}

/// Refuses lines that are not rows, if they lie between the bottom wall of one maze and the top wall of another.
pub fn check_one_maze(
    lines: &[Line],
    is_row: impl Fn(&Line) -> bool,
    is_outer_wall: impl Fn(&Line) -> bool,
) -> Result<(), Refusal> {
    let mut last_row = 0;
    for (index, line) in lines.iter().enumerate() {
        if !is_row(line) {
            continue;
        }
        let follows_break = index > last_row + 1;
        let has_room = last_row + 1 >= MIN_LINES && lines.len() - index >= MIN_LINES;
        if follows_break && has_room && is_outer_wall(&lines[last_row]) && is_outer_wall(line) {
            return Err(several_mazes(&lines[last_row + 1]));
        }
        last_row = index;
    }
    Ok(())
}

/// Whether two thirds of a line or more are wall.
pub fn is_mostly(line: &Line, is_wall: impl Fn(char) -> bool) -> bool {
    let text = line.text.trim();
    let walls = text.chars().filter(|&symbol| is_wall(symbol)).count();
    walls > 0 && walls * 3 >= text.chars().count() * 2
}
