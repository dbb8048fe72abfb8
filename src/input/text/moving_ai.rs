//! The `.map` files of the Moving AI benchmark: `type`, `height`, `width` and `map`, then a character a cell.

use super::line::{Line, unquoted};
use crate::{
    grid::{Grid, Size},
    input::{
        marks::MarkedEnds,
        maze::{Format, Maze},
        reader::{Hints, Reading},
        refusal::Refusal,
    },
};

const FLOORS: &[u8] = b".GS";
const WALLS: &[u8] = b"@OTW";

pub fn read(lines: &[Line], hints: &Hints) -> Reading {
    let lines: Vec<Line> = lines
        .iter()
        .filter(|line| !line.is_blank())
        .map(unquoted)
        .collect();
    let map = lines
        .iter()
        .take(12)
        .position(|line| line.text.trim().eq_ignore_ascii_case("map"))?;
    let field = |name: &str| {
        lines[..map].iter().find_map(|line| {
            line.text
                .trim()
                .strip_prefix(name)
                .map(|value| line.with(value.trim()))
        })
    };
    Some(read_rows(
        field("height")?,
        field("width")?,
        &lines[map + 1..],
        hints,
    ))
}

fn read_rows(height: Line, width: Line, rows: &[Line], hints: &Hints) -> Result<Maze, Refusal> {
    let side = |line: Line| {
        line.text
            .parse()
            .map_err(|_| line.refuse(format!("{} is no number of cells", line.excerpt())))
    };
    let size = Size::new(side(height)?, side(width)?).map_err(|cause| height.refuse(cause))?;
    if rows.len() != size.rows as usize {
        return Err(height.refuse(format!(
            "the height is {} and the map has {} rows: make them equal",
            size.rows,
            rows.len()
        )));
    }
    let walls: Vec<u8> = if hints.walls.is_empty() {
        WALLS.into()
    } else {
        hints.walls.concat().into()
    };
    let is_known = |symbol: char| {
        !hints.walls.is_empty() && symbol.is_ascii()
            || [FLOORS, WALLS].concat().contains(&(symbol as u8)) && symbol.is_ascii()
    };
    let known: [bool; 256] = std::array::from_fn(|byte| is_known(char::from(byte as u8)));
    for row in rows {
        let text = row.text.trim();
        if let Some(at) = text.bytes().position(|byte| !known[usize::from(byte)]) {
            let symbol = text[at..].chars().next().unwrap_or_default();
            return Err(row.refuse(format!(
                "{symbol:?} is an unknown terrain: name the wall symbols with --wall"
            )));
        }
        if text.len() != size.cols as usize {
            return Err(row.refuse(format!(
                "this row has {} cells and the width is {}: make them equal",
                text.len(),
                size.cols
            )));
        }
    }
    let mut cells = rows.iter().flat_map(|row| row.text.trim().bytes());
    let grid = Grid::from_fn(size, |_| {
        cells.next().is_some_and(|symbol| !walls.contains(&symbol))
    });
    let notes = vec![format!(
        "wall is any of {}",
        String::from_utf8_lossy(&walls)
    )];
    Ok(Maze {
        grid,
        format: Format::MovingAi,
        marks: MarkedEnds::default(),
        notes,
    })
}
