//! The `.map` files of the Moving AI benchmark: a header, and then one character per cell.
//!
//! ```text
//! type octile
//! height 2
//! width 3
//! map
//! ...
//! @..
//! ```
//!
//! The format is known by its lines `height`, `width` and `map`. It has no marks: `S` and `G` are
//! kinds of terrain, and the ends come from a scenario.

use gridsweep_base::{Refusal, Remedy, RemedyExt};
use gridsweep_solve::grid::Size;

use crate::{
    hints::{Hints, Reading},
    line::{Line, check_decoded, without_row_quotes},
    maze::{Maze, MazeFormat},
};

/// The open terrains: ground (`.` and `G`) and swamp.
const FLOORS: &str = ".GS";
/// The blocked terrains: out of bounds (`@` and `O`), trees and water.
const WALLS: &str = "@OTW";
/// How far down the line `map` is looked for.
const MAX_HEADER_LINES: usize = 12;

pub fn read(lines: &[Line], hints: &Hints) -> Reading<Maze> {
    let lines: Vec<Line> = lines
        .iter()
        .filter(|line| !line.is_blank())
        .map(without_row_quotes)
        .collect();
    let map = lines
        .iter()
        .take(MAX_HEADER_LINES)
        .position(|line| line.text.trim().eq_ignore_ascii_case("map"))?;
    let height = field(&lines[..map], "height")?;
    let width = field(&lines[..map], "width")?;
    Some(read_map(height, width, &lines[map + 1..], hints))
}

/// The header's line that begins with `name`, cut down to the value.
fn field<'t>(header: &[Line<'t>], name: &str) -> Option<Line<'t>> {
    for line in header {
        if let Some(value) = line.text.trim().strip_prefix(name) {
            return Some(line.with(value.trim()));
        }
    }
    None
}

fn read_map(height: Line, width: Line, rows: &[Line], hints: &Hints) -> Result<Maze, Refusal> {
    let size =
        Size::new(parse_side(height)?, parse_side(width)?).map_err(|cause| height.refuse(cause))?;
    if rows.len() != size.rows as usize {
        return Err(height.refuse(format!(
            "the height is {} and the map has {} rows: make them equal",
            size.rows,
            rows.len()
        )));
    }
    let is_terrain = terrain_table(hints);
    for row in rows {
        check_row(row, size, &is_terrain)?;
    }

    hints.check_case_of_costs(|symbol| rows.iter().any(|row| row.text.contains(symbol)))?;

    let mut walls = if hints.walls.is_empty() {
        WALLS.to_string()
    } else {
        hints.walls.concat()
    };
    let named_cost = |symbol: char| hints.cost_of(symbol.encode_utf8(&mut [0; 4]));
    walls.retain(|symbol| named_cost(symbol).is_none());
    let cost_of = std::array::from_fn(|byte| {
        let symbol = char::from(byte as u8);
        (!walls.contains(symbol)).then(|| named_cost(symbol).unwrap_or(1.0))
    });
    let cells = rows.iter().flat_map(|row| row.text.trim().bytes());
    let grid = hints.grid_of(size, cells, &cost_of)?;
    let mut notes = vec![format!("wall is any of {walls}")];
    if hints.walls.is_empty()
        && walls.contains('W')
        && rows.iter().any(|row| row.text.contains('W'))
    {
        notes.push("it has water, which is a wall here unless --wall leaves W out".into());
    }
    Ok(Maze::unmarked(grid, MazeFormat::MovingAi, notes))
}

fn parse_side(value: Line) -> Result<usize, Refusal> {
    let refuse = |_| value.refuse(format!("{} is not a number of cells", value.excerpt()));
    value.text.parse().map_err(refuse)
}

/// For each byte, whether it can be a cell. Once the user has named the walls, all of ASCII can.
fn terrain_table(hints: &Hints) -> [bool; 256] {
    let mut is_terrain = [false; 256];
    for byte in 0..128 {
        let symbol = char::from(byte);
        is_terrain[usize::from(byte)] = !hints.walls.is_empty()
            || FLOORS.contains(symbol)
            || WALLS.contains(symbol)
            || hints.cost_of(&symbol.to_string()).is_some();
    }
    is_terrain
}

fn check_row(row: &Line, size: Size, is_terrain: &[bool; 256]) -> Result<(), Refusal> {
    let text = row.text.trim();
    if let Some(at) = text.bytes().position(|byte| !is_terrain[usize::from(byte)]) {
        check_decoded(&[*row])?;
        let symbol = text[at..].chars().next().unwrap_or_default();
        return Err(row
            .refuse(format!("{symbol:?} is an unknown terrain"))
            .or(Remedy::new("if it is open").give("wall", WALLS))
            .or(Remedy::new("if it is a wall").give("wall", format!("{WALLS}{symbol}"))));
    }
    if text.len() != size.cols as usize {
        return Err(row.refuse(format!(
            "this row has {} cells and the width is {}: make them equal",
            text.len(),
            size.cols
        )));
    }
    Ok(())
}
