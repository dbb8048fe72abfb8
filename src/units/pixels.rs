//! Squares that were typed for an image are its pixels. Here they become the cells that hold them.

use std::collections::BTreeMap;

use crate::{
    grid::{Grid, Numbering, Square},
    input::{Maze, Placement},
    plan::{GoalChoice, Settings, StartChoice},
    solve::Start,
};

/// The settings, with each typed square as a cell of the maze.
pub fn in_cells(typed: &Settings, maze: &Maze) -> Result<Settings, String> {
    let grid = &maze.grid;
    let far_corner = grid.size().far_corner();
    let mut settings = typed.clone();
    let Some(placement) = &maze.placement else {
        settings.resolve_last(far_corner);
        return Ok(settings);
    };
    settings.resolve_last(placement.pixel_of(far_corner));
    Image { placement, grid }.in_cells(&settings)
}

struct Image<'m> {
    placement: &'m Placement,
    grid: &'m Grid,
}

impl Image<'_> {
    fn in_cells(&self, typed: &Settings) -> Result<Settings, String> {
        let mut settings = typed.clone();
        for start in settings.starts.items_mut() {
            *start = self.start_in_cells(start.clone(), typed.start_numbering)?;
        }
        if let GoalChoice::At(goal) = settings.goal.value_mut() {
            *goal = self.cell_of("goal", *goal, typed.goal_numbering)?;
        }
        // A bad square in a known answer is not an error. It only causes that answer to be ignored.
        settings.known = BTreeMap::new();
        for (start, answer) in &typed.known {
            let start = self
                .start_in_cells(start.clone(), typed.start_numbering)
                .unwrap_or(start.clone());
            settings.known.insert(start, answer.clone());
        }
        if let Some(written) = &mut settings.known_for
            && let Ok(in_cells) = self.in_cells(written)
        {
            **written = in_cells;
        }
        Ok(settings)
    }

    fn start_in_cells(
        &self,
        start: StartChoice,
        numbering: Numbering,
    ) -> Result<StartChoice, String> {
        let StartChoice::One(Start::At(pixel)) = start else {
            return Ok(start);
        };
        Ok(StartChoice::One(Start::At(
            self.cell_of("start", pixel, numbering)?,
        )))
    }

    fn cell_of(&self, end: &str, pixel: Square, numbering: Numbering) -> Result<Square, String> {
        let place = match self.placement.cell_of(pixel, self.grid.size()) {
            Some(cell) if self.grid.is_open(cell) => return Ok(cell),
            Some(_) => "on a wall",
            None => "outside the maze",
        };
        let typed = numbering.as_typed(pixel);
        Err(format!(
            "the {end} {typed} is {place} (squares are the image's pixels as ROW,COL, {numbering})"
        ))
    }
}
