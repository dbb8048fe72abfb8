//! Reads what was typed for a start, a goal or `--via`: as a vertex on a graph, as a pixel on an image, and else as a
//! square.

use gridsweep_base::{Refusal, Remedy, RemedyExt, Result, usage_error};
use gridsweep_formats::{Maze, Placement};
use gridsweep_plan::{GoalChoice, StartChoice, TypedEnd};
use gridsweep_solve::{
    Goal, Start,
    grid::{Grid, Network, Numbering, Square, SquareExt},
};

/// How many names a refusal gives as examples.
const MAX_EXAMPLES: usize = 3;

pub fn start(typed: &TypedEnd, maze: &Maze) -> Result<StartChoice> {
    let text = &typed.text;
    let keyword = start_keyword(text.strip_prefix(TypedEnd::KEYWORD).unwrap_or(text));
    let square = match (maze.grid.network(), keyword) {
        (Some(network), Some(_)) if network.names().contains(text) => {
            let give = |prefix| format!("{prefix}{text}");
            let refusal = Refusal::from(format!(
                "the start {text:?} is both a keyword and one of its vertices"
            ))
            .or(Remedy::new("for the vertex").give("start", give(TypedEnd::VERTEX)))
            .or(Remedy::new("for the keyword").give("start", give(TypedEnd::KEYWORD)));
            return Err(refusal.into());
        }
        (_, Some(keyword)) => return Ok(keyword),
        (Some(network), None) => vertex(network, "start", text)?,
        (None, None) => match cell(typed, "start", maze)? {
            Some(cell) => cell,
            None => usage_error!(
                "--start: {text:?} is not a start: write all, any, or ROW,COL such as 2,3 or last,last"
            ),
        },
    };
    Ok(StartChoice::One(Start::At(square)))
}

fn start_keyword(word: &str) -> Option<StartChoice> {
    match word {
        "all" => Some(StartChoice::All),
        "any" => Some(StartChoice::One(Start::Any)),
        _ => None,
    }
}

pub fn goal(typed: &TypedEnd, maze: &Maze) -> Result<GoalChoice> {
    if let Some(network) = maze.grid.network() {
        return Ok(GoalChoice::At(vertex(network, "goal", &typed.text)?));
    }
    match typed.text.as_str() {
        Goal::LAST_ROW => Ok(GoalChoice::LastRow),
        Goal::BORDER => Ok(GoalChoice::Border),
        text => match cell(typed, "goal", maze)? {
            Some(cell) => Ok(GoalChoice::At(cell)),
            None => usage_error!(
                "--goal: {text:?} is not a goal: write last-row, border, or ROW,COL such as 2,3 or last,last"
            ),
        },
    }
}

pub fn via(typed: &TypedEnd, maze: &Maze) -> Result<Square> {
    let text = &typed.text;
    if let Some(network) = maze.grid.network() {
        return Ok(vertex(network, "--via name", text)?);
    }
    match cell(typed, "--via square", maze)? {
        Some(cell) => Ok(cell),
        None => {
            usage_error!("--via: {text:?} is not a square: write ROW,COL such as 2,3 or last,last")
        }
    }
}

fn vertex(network: &Network, end: &str, text: &str) -> Result<Square, Refusal> {
    let unprefixed = || network.find(text.strip_prefix(TypedEnd::VERTEX)?);
    network.find(text).or_else(unprefixed).ok_or_else(|| {
        let examples = network.names()[..network.names().len().min(MAX_EXAMPLES)].join(" or ");
        format!("the {end} {text:?} is not one of its vertices: give a name as the file has it, such as {examples}").into()
    })
}

/// The open cell that a typed square names, or `None` if the text is no square.
fn cell(typed: &TypedEnd, end: &str, maze: &Maze) -> Result<Option<Square>, Refusal> {
    let Some(square) = typed.square() else {
        return Ok(None);
    };
    let (grid, numbering) = (&maze.grid, typed.numbering);
    let far_corner = grid.size().far_corner();
    let Some(placement) = &maze.placement else {
        let square = square.without_last(far_corner);
        let Err(cause) = grid.check_end(end, square, numbering) else {
            return Ok(Some(square));
        };
        let mut refusal = Refusal::from(cause);
        if numbering == Numbering::FromOne
            && square.row.min(square.col) == 0
            && grid.is_open(square.shifted((1, 1)))
        {
            refusal = refusal.or(Remedy::new("to count from 0").give("zero-based", true));
        }
        return Err(refusal);
    };
    let pixel = square.without_last(placement.pixel_of(far_corner));
    let place = match placement.cell_of(pixel, grid.size()) {
        Some(cell) if grid.is_open(cell) => return Ok(Some(cell)),
        Some(_) => "on a wall",
        None => "outside the maze",
    };
    let pixel = numbering.as_typed(pixel);
    Err(format!(
        "the {end} {pixel} is {place} (squares are the image's pixels as ROW,COL, {numbering})"
    )
    .into())
}

/// The text that names a cell in a remedy. Its numbers count from 1.
pub fn as_typed(cell: Square, grid: &Grid, placement: Option<&Placement>) -> String {
    match grid.names().of_vertex(cell) {
        Some(name) if start_keyword(name).is_some() => format!("{}{name}", TypedEnd::VERTEX),
        Some(name) => name.into(),
        None if cell == grid.size().far_corner() => "last,last".into(),
        None => placement
            .map_or(cell, |placement| placement.pixel_of(cell))
            .to_string(),
    }
}
