//! What a graph cannot do, as it has no rows, columns or walls. Every such refusal is worded here.

use gridsweep_base::{Refusal, Remedy, RemedyExt};
use gridsweep_plan::Settings;
use gridsweep_solve::{
    Unsupported,
    grid::{Grid, Moves, WrapExt},
};

/// Something that needs the squares of a board or a maze.
#[derive(Clone, Copy)]
pub enum GridOnly {
    /// `count --start -`
    TypedStarts,
    /// `solve --image` and `solve --marks`
    Drawing,
    FileOfPairs,
    /// A program's placeholders for rows and columns.
    Placeholders,
    /// A program's route, in any of the forms that it can be printed in.
    PrintedWalk,
}

impl GridOnly {
    /// The refusal of this on a graph.
    pub fn refusal(self) -> Refusal {
        match self {
            GridOnly::TypedStarts => {
                "--start - reads squares: for a graph, name each vertex with --start".into()
            }
            GridOnly::Drawing => {
                let as_text = Remedy::new("for its walk as text");
                Refusal::from("--image and --marks draw squares, and a graph has none")
                    .or(as_text.leave_out("image").leave_out("marks"))
            }
            GridOnly::FileOfPairs => {
                Refusal::from("a file of pairs holds squares, and a graph has none")
                    .or(Remedy::new("for every pair of vertices").give("pairs", "all"))
            }
            GridOnly::Placeholders => {
                "it is given rows or columns, and a graph has none: use {edges} and {vertex}".into()
            }
            GridOnly::PrintedWalk => "it prints squares, and a graph has none".into(),
        }
    }

    /// Skips a solver that needs this, if `grid` is a graph.
    pub fn check(self, grid: &Grid) -> Result<(), Unsupported> {
        if grid.is_graph() {
            return Err(Unsupported(self.refusal().to_string()));
        }
        Ok(())
    }
}

/// Why a graph has no use for the setting `key`, if that is so. The text follows the name of the setting.
pub fn why_unusable(key: &str, settings: &Settings) -> Option<&'static str> {
    match key {
        "costs" | "cost-rule" => {
            Some("is for cells, and a graph's costs are the weights in its file")
        }
        "moves" if *settings.moves != Moves::Edges => {
            Some("is for grids, and a graph has its edges")
        }
        "wrap" if !settings.wrap.is_none() => Some("is for grids, and a graph has no sides"),
        "wall" | "start-mark" | "goal-mark" => Some("is for a maze's file, and this is a graph"),
        "distinct" => Some("is for grids, and a graph has no rotations or reflections"),
        "cell" => Some("is for an image"),
        _ => None,
    }
}
