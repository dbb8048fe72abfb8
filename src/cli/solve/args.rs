//! The flags of `solve`.

use std::path::PathBuf;

use crate::cli::flags::{ProblemFlags, SolvingFlags};

const EXAMPLES: &str = "\
Examples:
  gridsweep solve maze.txt
  gridsweep solve maze.txt --solver stack       the textbook walk, with its dead ends
  gridsweep solve maze.txt --marks
  gridsweep solve maze.png --image route.svg
  gridsweep solve 8x8 --question closed-tours --start 4,4 --image tour.svg

In a maze's route, S is the start, G the goal, * the route, and . a square that was tried in vain. Other walks have
their squares numbered from 1. On a board the start is 1,1, and the question is tours, or route if there is a --goal.
With a --length it is paths, or routes.";

/// Draw one walk: a maze's route with its dead ends, or a tour of a board
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct SolveArgs {
    /// A maze file, or a board such as 8x8
    #[arg(value_name = "RxC|FILE")]
    pub file: PathBuf,
    /// Draw into a .png or .svg file, over the maze's own picture if it is a drawing
    #[arg(long, value_name = "OUT")]
    pub image: Option<PathBuf>,
    /// Print the 0/1 matrix with each visited cell as 2 [solver: stack, unless another is named]
    #[arg(long)]
    pub marks: bool,
    #[command(flatten)]
    pub problem: ProblemFlags,
    #[command(flatten)]
    pub solving: SolvingFlags,
}
