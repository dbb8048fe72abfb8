//! `solve` for a question that counts walks: one of them, with its squares numbered.

use anyhow::Result;

use super::image_file::ImageFile;
use crate::{
    cli::{
        one_query::OneQuery,
        output::{note, print},
    },
    grid::{Grid, Square},
    report::{self, counted, printable},
    solve,
};

const MAX_TEXT_SQUARES: usize = 1_000_000;

pub fn run(asked: &OneQuery, image: Option<&ImageFile>) -> Result<()> {
    let label = asked.unit.label();
    let label = printable(&label);
    let start = asked.query.start;
    let Some(walk) = asked.run(solve::any_walk)? else {
        if image.is_some() {
            note("no image is written");
        }
        return print(format!("{label}: there is none from {start}\n"));
    };
    let grid = &asked.unit.problem.grid;
    match image {
        Some(image) => image.write_walk(grid, &walk)?,
        None => print_numbered(grid, &walk)?,
    }
    let moves = counted(walk.len() - 1, "move");
    let end = match walk[..] {
        [first, .., last] if first == last => "and back".into(),
        _ => format!("to {}", walk[walk.len() - 1]),
    };
    print(format!("{label}: {moves} from {start} {end}\n"))
}

pub fn print_numbered(grid: &Grid, walk: &[Square]) -> Result<()> {
    if fits_as_text(grid) {
        print(report::numbered(grid, walk))?;
    }
    Ok(())
}

/// It says so if not.
pub fn fits_as_text(grid: &Grid) -> bool {
    let fits = grid.size().area() <= MAX_TEXT_SQUARES;
    if !fits {
        note("it is too large to draw as text: try --image route.png");
    }
    fits
}
