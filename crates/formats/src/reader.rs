//! The input and the result that the readers of all maze formats share.

use gridsweep_base::{Refusal, Remedy, RemedyExt};
use gridsweep_solve::grid::{CellSize, Grid, Size};

use super::{
    costs::Costs, layout::Layout, limits::InputLimits, marks::NamedMarks, maze::Maze,
    table::CommentSigns,
};

/// The value of `--wall` that swaps an image's walls and floor.
pub const LIGHT: &str = "light";
/// The value of `--wall` for an image's default: dark walls.
pub const DARK: &str = "dark";
/// The value of `--wall` that makes all but an image's darkest shade floor.
pub const DARKEST: &str = "darkest";

/// The user's settings for reading a maze file.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// The values of `--wall`: symbols in a text file, or [`LIGHT`], [`DARK`] or [`DARKEST`] for an image.
    pub walls: Vec<String>,
    pub marks: NamedMarks,
    pub costs: Option<Costs>,
    /// The distance in pixels from one cell of an image to the next.
    pub cell: Option<CellSize>,
    pub layout: Layout,
    pub limits: InputLimits,
}

impl Hints {
    /// The cost that `--costs` gives to a symbol. Such a symbol is open.
    pub fn cost_of(&self, symbol: &str) -> Option<f64> {
        match &self.costs {
            Some(Costs::Symbols(costs)) => costs.get(symbol).copied(),
            _ => None,
        }
    }

    /// The grid of a text whose cells are `symbols`. `cost_of` has the cost of each symbol, and `None` for a wall.
    pub(super) fn grid_of(
        &self,
        size: Size,
        mut symbols: impl Iterator<Item = u8>,
        cost_of: &[Option<f64>; 256],
    ) -> Result<Grid, Refusal> {
        let mut next_cost = || {
            symbols
                .next()
                .and_then(|symbol| cost_of[usize::from(symbol)])
        };
        if self.costs.is_none() {
            return Ok(Grid::from_fn(size, |_| next_cost().is_some()));
        }
        Grid::from_costs(size, |_| Ok(next_cost().unwrap_or(f64::INFINITY)))
    }

    /// Refuses a cost for a letter that the file has only in the other case. Other absent symbols are for other files.
    pub(super) fn check_case_of_costs(
        &self,
        is_in_file: impl Fn(&str) -> bool,
    ) -> Result<(), Refusal> {
        let Some(Costs::Symbols(costs)) = &self.costs else {
            return Ok(());
        };
        for (symbol, &cost) in costs.iter().filter(|(symbol, _)| !is_in_file(symbol)) {
            for other in [symbol.to_lowercase(), symbol.to_uppercase()] {
                if is_in_file(&other) && !costs.contains_key(&other) {
                    let mut mended = costs.clone();
                    mended.insert(other.clone(), cost);
                    let remedy =
                        Remedy::new("for the same cost").give("costs", Costs::Symbols(mended));
                    let cause = format!("{symbol:?} has a cost, and its cells have {other:?}");
                    return Err(Refusal::from(cause).or(remedy));
                }
            }
        }
        Ok(())
    }

    /// Whether the user named the symbol as a wall or a mark, or gave it a cost.
    pub fn names(&self, symbol: &str) -> bool {
        self.names_wall(symbol)
            || self.cost_of(symbol).is_some()
            || self.marks.meaning_of(symbol, None).is_some()
    }

    /// A symbol that the user named is a cell, and begins no comment.
    pub(super) fn comment_signs(&self) -> CommentSigns {
        if self.names("#") || self.names("%") {
            CommentSigns::SLASHES
        } else {
            CommentSigns::USUAL
        }
    }

    pub fn names_wall(&self, symbol: &str) -> bool {
        self.walls.iter().any(|wall| wall == symbol)
    }
}

/// A reader's result: `None` if the file is not in its format, so that the next reader is tried. A refusal is final:
/// the file is in that format, and something is wrong with it.
pub type Reading = Option<Result<Maze, Refusal>>;
