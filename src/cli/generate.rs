//! `gridsweep generate`

use std::{collections::HashMap, fs, num::NonZeroUsize, path::PathBuf};

use anyhow::{Context, Result};
use clap::ValueEnum;

use super::{Exit, flags::at_least_one, output::conclude};
use crate::{
    grid::{
        Size,
        generate::{Kind, MIN_SIDE, generate},
    },
    plan::usage_error,
    report::{self, counted, printable},
};

const EXAMPLES: &str = "\
Examples:
  gridsweep generate --out mazes
  gridsweep generate --kind perfect,rooms --size 101,301,1001 --count 5 --out scaling
  gridsweep generate --kind obstacles --size 40x60 --walls 30 --format matrix --out fields

Each maze has its entry in the top row and its exit in the bottom row, and is named KIND-RxC-seedN.";

/// Write seeded mazes into a folder
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// What kinds of maze
    #[arg(long, value_enum, value_delimiter = ',', default_value = "perfect")]
    kind: Vec<Kind>,
    /// Their sizes in cells, walls included: 41x61, or 41 for a square
    #[arg(
        long,
        alias = "sizes",
        value_name = "RxC",
        value_delimiter = ',',
        default_value = "41"
    )]
    size: Vec<Size>,
    /// The same seed gives the same maze on every machine
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Mazes of each kind and size, with seeds that count up
    #[arg(long, value_name = "N", value_parser = at_least_one, default_value = "1")]
    count: NonZeroUsize,
    /// The share of squares that are walls, for obstacles
    #[arg(long, value_name = "PERCENT", default_value_t = 25, value_parser = clap::value_parser!(u8).range(0..=100))]
    walls: u8,
    /// How to write them
    #[arg(long, value_enum, default_value_t = Format::Picture)]
    format: Format,
    /// The folder, which is made if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// `#` and spaces
    Picture,
    /// 1 and 0
    Matrix,
    /// A black or white pixel a cell
    Png,
}

pub fn run(args: Args) -> Result<Exit> {
    if let Some(small) = args
        .size
        .iter()
        .find(|size| size.rows.min(size.cols) < MIN_SIDE)
    {
        usage_error!("{small} has no room inside its walls: each side must be at least {MIN_SIDE}");
    }
    fs::create_dir_all(&args.out)
        .with_context(|| format!("cannot create the folder {}", args.out.display()))?;
    let mut written = 0;
    for (&kind, &size) in args
        .kind
        .iter()
        .flat_map(|kind| args.size.iter().map(move |size| (kind, size)))
    {
        for seed in (0..args.count.get() as u64).map(|index| args.seed.wrapping_add(index)) {
            let grid = generate(kind, size, seed, f64::from(args.walls) / 100.0);
            let (extension, bytes) = match args.format {
                Format::Picture => ("txt", report::picture(&grid, &HashMap::new()).into()),
                Format::Matrix => ("txt", report::matrix(&grid, &[]).into()),
                Format::Png => ("png", report::bitmap(&grid)?),
            };
            let path = args
                .out
                .join(format!("{kind:?}-{size}-seed{seed}.{extension}").to_lowercase());
            if fs::read(&path).is_ok_and(|there| there != bytes) {
                usage_error!(
                    "{} exists and is another maze: remove it, or name another --out",
                    path.display()
                );
            }
            fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
            written += 1;
        }
    }
    conclude(
        format!(
            "Wrote {} in {}\n",
            counted(written, "maze"),
            printable(&args.out.to_string_lossy())
        ),
        Exit::Done,
    )
}
