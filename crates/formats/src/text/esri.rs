//! An ESRI ASCII grid: a header of named numbers, and then a matrix of costs whose cells of no data are walls.
//!
//! ```text
//! ncols 3
//! nrows 2
//! cellsize 1
//! NODATA_value -9999
//! 20 37 -9999
//! 10 8 35
//! ```

use gridsweep_base::{Refusal, Remedy, RemedyExt};

use super::{cost_matrix, line::Text};
use crate::{
    costs::Costs,
    layout::{Column, Layout},
    maze::Maze,
    reader::{Hints, Reading},
};

const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];
/// The format's value for no data, where the header gives none.
const USUAL_NO_DATA: &str = "-9999";

struct Header<'t> {
    /// Each key in lower case, with its value.
    entries: Vec<(String, &'t str)>,
}

pub fn read(text: &Text, hints: &Hints) -> Reading {
    let mut header = Header {
        entries: Vec::new(),
    };
    let mut rows = &text.lines[..];
    while let [line, rest @ ..] = rows {
        match line.text.trim().split_once([' ', '\t']) {
            Some((key, value)) if KEYS.iter().any(|known| known.eq_ignore_ascii_case(key)) => {
                header.entries.push((key.to_lowercase(), value.trim()));
            }
            _ if line.is_blank() => {}
            _ => break,
        }
        rows = rest;
    }
    let size = format!("{}x{}", header.get("nrows")?, header.get("ncols")?);
    if hints.costs != Some(Costs::Numbers) {
        let remedy = Remedy::new("to read its numbers as costs").give("costs", "numbers");
        return Some(Err(Refusal::from("it is an ESRI ASCII grid").or(remedy)));
    }
    let mut hints = hints.clone();
    hints
        .walls
        .push(header.get("nodata_value").unwrap_or(USUAL_NO_DATA).into());
    // All that follows the header is cells.
    hints.layout = Layout {
        skip: Some(0),
        columns: vec![Column::ALL],
        ..hints.layout
    };
    let maze = cost_matrix::read(&text.with_lines(rows.to_vec()), &hints);
    Some(maze.and_then(|maze| check_size(maze, &size)))
}

impl<'t> Header<'t> {
    fn get(&self, key: &str) -> Option<&'t str> {
        let entry = self.entries.iter().find(|(name, _)| name == key);
        entry.map(|&(_, value)| value)
    }
}

fn check_size(mut maze: Maze, announced: &str) -> Result<Maze, Refusal> {
    let size = maze.grid.size();
    if size.to_string() != announced {
        return Err(format!(
            "its header announces {announced} cells, and it has {size}: write each row on one line, or mend the file if it is cut off"
        )
        .into());
    }
    maze.notes.push("cells of no data are walls".into());
    Ok(maze)
}
