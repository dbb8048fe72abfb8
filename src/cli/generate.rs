//! `gridsweep generate`

use std::{fs, path::PathBuf};

use gridsweep_base::{Context, usage_error};

use super::{exit::Exit, output::warn};
use crate::api::{
    FileFormat, Kind, Positive, Result, Size, check_maze_size, counted, maze_file, printable,
};

const EXAMPLES: &str = "\
Examples:
  gridsweep generate --out mazes
  gridsweep generate --kind perfect,rooms --size 101,301,1001 --count 5 --out scaling
  gridsweep generate --kind obstacles --size 40x60 --walls 30 --format matrix --out fields

Each maze has its entry in the top row and its exit in the bottom row, and is named KIND-RxC-seedN. A terrain has
no walls: read it with --costs numbers.";

/// The share of walls among obstacles, in percent.
const USUAL_WALLS: u8 = 25;

/// Write random mazes into a folder
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct GenerateArgs {
    /// What kinds of maze
    #[arg(long, value_enum, value_delimiter = ',', default_value = "perfect")]
    kind: Vec<Kind>,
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
    #[arg(long, value_enum, default_value_t = FileFormat::Picture)]
    format: FileFormat,
    /// The folder, which is made if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(args: GenerateArgs) -> Result<Exit> {
    args.size.iter().copied().try_for_each(check_maze_size)?;
    if args.format == FileFormat::Png && args.kind.contains(&Kind::Terrain) {
        usage_error!("an image cannot hold the costs of a terrain: use --format picture or matrix");
    }
    if args.walls.is_some() && !args.kind.contains(&Kind::Obstacles) {
        warn("--walls has no effect without --kind obstacles");
    }
    let folder = args.out.display().to_string();
    fs::create_dir_all(&args.out).with_context(|| format!("cannot create the folder {folder}"))?;
    let mut written = 0;
    for &kind in &args.kind {
        for &size in &args.size {
            for index in 0..args.count.get() as u64 {
                write_maze(&args, kind, size, args.seed.wrapping_add(index))?;
                written += 1;
            }
        }
    }
    let mazes = counted(written, "maze");
    Exit::Done.after_printing(format!("Wrote {mazes} in {}\n", printable(&folder)))
}

fn write_maze(args: &GenerateArgs, kind: Kind, size: Size, seed: u64) -> Result<()> {
    let wall_share = f64::from(args.walls.unwrap_or(USUAL_WALLS)) / 100.0;
    let (name, bytes) = maze_file(kind, size, seed, wall_share, args.format)?;
    let path = args.out.join(name);
    if fs::read(&path).is_ok_and(|there| there != bytes) {
        usage_error!(
            "{} exists and is another maze: remove it, or name another --out",
            path.display()
        );
    }
    Ok(fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?)
}
