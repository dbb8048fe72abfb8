//! `gridsweep generate`

use std::path::PathBuf;

use super::{exit::Exit, output::warn};
use crate::api::{Generator, MazeFormat, MazeKind, Positive, Result, Size, counted, printable};

const EXAMPLES: &str = "\
Examples:
  gridsweep generate --out mazes
  gridsweep generate --kind perfect,rooms --size 101,301,1001 --count 5 --out scaling
  gridsweep generate --kind obstacles --size 40x60 --walls 30 --format matrix --out fields

Each maze has its entry in the top row and its exit in the bottom row, and is named KIND-RxC-seedN. A terrain has
no walls: read it with --costs numbers.";

/// Write random mazes into a folder
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct GenerateArgs {
    /// What kinds of maze
    #[arg(long, value_enum, value_delimiter = ',', default_value = "perfect")]
    kind: Vec<MazeKind>,
    /// Their sizes in cells, walls included: 41x61, or 41 for a square
    #[arg(long, value_name = "RxC", value_delimiter = ',', default_value = "41")]
    size: Vec<Size>,
    /// The same seed gives the same maze on every machine
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many mazes to make of each kind and size. Each takes the next seed
    #[arg(long, value_name = "N", default_value = "1")]
    count: Positive,
    /// The share of squares that are walls, for obstacles [default: 25]
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u8).range(0..=100))]
    walls: Option<u8>,
    /// How to write them
    #[arg(long, value_enum, default_value_t = MazeFormat::Picture)]
    format: MazeFormat,
    /// The folder, which is made if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(args: GenerateArgs) -> Result<Exit> {
    // Nothing is written unless every kind and size can be.
    let mut generators = Vec::new();
    for &kind in &args.kind {
        for size in &args.size {
            let mut generator = Generator::new(kind, size.rows, size.cols)?.format(args.format)?;
            if let Some(percent) = args.walls {
                generator = generator.walls(percent)?;
            }
            generators.push(generator);
        }
    }
    if args.walls.is_some() && !args.kind.contains(&MazeKind::Obstacles) {
        warn("--walls has no effect without --kind obstacles");
    }
    for generator in &generators {
        for index in 0..args.count.get() as u64 {
            generator.write(args.seed.wrapping_add(index), &args.out)?;
        }
    }
    let mazes = counted(generators.len() * args.count.get(), "maze");
    let folder = args.out.display().to_string();
    Exit::Done.after_printing(format!("Wrote {mazes} in {}\n", printable(&folder)))
}
