//! The grids that a library user made, as files in the run folder, so that the run can go on without their maker.
//!
//! Each is a matrix that `gridsweep solve` reads too: 1 for a wall and 0 for a floor, or costs with -1 for a wall.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

use gridsweep_base::{Context, InvalidValue, Result, input_error, invalid_value, sys::files};
use gridsweep_plan::{NamedGrid, Plan, Source};
use gridsweep_solve::grid::{Grid, Size};

const FOLDER: &str = "grids";
const LONGEST_STEM: usize = 40;

/// Writes each grid of the plan, and makes the plan name its file instead.
pub fn save_grids(plan: &mut Plan, run_folder: &Path) -> Result<()> {
    let folder = run_folder.join(FOLDER);
    for entry in &mut plan.entries {
        let Source::Grid(NamedGrid { name, grid }) = &entry.source else {
            continue;
        };
        let file = file_name(name, grid);
        fs::create_dir_all(&folder)
            .and_then(|()| files::replace(&folder, &file, |out| write(grid, out)))
            .with_context(|| format!("cannot write {}", folder.join(&file).display()))?;
        let name = name.clone();
        entry.source = Source::SavedGrid { name, file };
    }
    Ok(())
}

/// The fingerprint keeps one grid from replacing another, whatever their names.
fn file_name(name: &str, grid: &Grid) -> String {
    let stem = name.replace(|symbol: char| !symbol.is_ascii_alphanumeric(), "-");
    format!("{stem:.LONGEST_STEM$}-{:016x}.txt", grid.fingerprint())
}

fn write(grid: &Grid, out: &mut impl Write) -> io::Result<()> {
    for square in grid.size().squares() {
        match grid.cost_of(square) {
            Some(cost) => write!(out, "{cost}")?,
            None if grid.has_costs() => out.write_all(b"-1")?,
            None => out.write_all(if grid.is_open(square) { b"0" } else { b"1" })?,
        }
        out.write_all(if square.col == grid.cols() {
            b"\n"
        } else {
            b" "
        })?;
    }
    Ok(())
}

pub(super) fn read(file: &str, has_costs: bool, run_folder: &Path) -> Result<Grid> {
    let path = run_folder.join(FOLDER).join(file);
    let text = fs::read_to_string(&path)
        .with_context(|| format!("cannot read the run's grid {}", path.display()))?;
    match parse(&text, has_costs) {
        Ok(grid) => Ok(grid),
        Err(cause) => input_error!("the run's grid {} is damaged: {cause}", path.display()),
    }
}

fn parse(text: &str, has_costs: bool) -> Result<Grid, InvalidValue> {
    let first_line = text.lines().next().unwrap_or("");
    let size = Size::new(text.lines().count(), first_line.split(' ').count())?;
    let mut words = text.split_ascii_whitespace();
    if !has_costs {
        return Ok(Grid::from_fn(size, |_| words.next() == Some("0")));
    }
    Grid::from_costs(size, |square| {
        let cost = words.next().and_then(|word| word.parse().ok());
        cost.ok_or_else(|| invalid_value!("it has no cost at {square}"))
    })
}
