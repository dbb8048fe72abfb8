//! Detects a file of several mazes, which would otherwise be read as one maze with a gap across it.

use gridsweep_base::Refusal;

use super::line::Line;

/// The fewest lines in a maze. An empty line with fewer above or below it is a corridor.
const MIN_LINES: usize = 3;

pub fn several_mazes(line: &Line) -> Refusal {
    line.refuse("the file seems to hold several mazes, and each needs a file of its own")
}

/// Refuses lines that are not rows, if the rows above them and those below are each walled at the top and the bottom.
pub fn check_one_maze(
    lines: &[Line],
    is_row: impl Fn(&Line) -> bool,
    is_outer_wall: impl Fn(&Line) -> bool,
) -> Result<(), Refusal> {
    let mut last_rows_of_mazes = Vec::new();
    for rows in lines.split(|line| !is_row(line)) {
        if let [top, .., bottom] = rows
            && rows.len() >= MIN_LINES
            && is_outer_wall(top)
            && is_outer_wall(bottom)
        {
            last_rows_of_mazes.push(bottom.number);
        }
    }
    let [last_of_first, _, ..] = last_rows_of_mazes[..] else {
        return Ok(());
    };
    let gap = lines.partition_point(|line| line.number <= last_of_first);
    Err(several_mazes(&lines[gap.min(lines.len() - 1)]))
}

/// Whether two thirds of a line or more are wall.
pub fn is_mostly(line: &Line, is_wall: impl Fn(char) -> bool) -> bool {
    let text = line.text.trim();
    let walls = text.chars().filter(|&symbol| is_wall(symbol)).count();
    walls > 0 && walls * 3 >= text.chars().count() * 2
}
