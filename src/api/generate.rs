//! A seeded maze as the bytes of a file.

use gridsweep_base::usage_error;
use gridsweep_report::Scene;
use gridsweep_run::programs;
use gridsweep_solve::grid::{
    Size,
    generate::{Kind, MIN_SIDE, generate},
};

use super::error::Result;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum FileFormat {
    /// `#` and spaces, or for a terrain a digit a cell
    Picture,
    /// 1 and 0, or for a terrain its costs
    Matrix,
    /// A black or white pixel a cell
    Png,
}

pub fn check_maze_size(size: Size) -> Result<()> {
    if size.rows.min(size.cols) < MIN_SIDE {
        usage_error!("{size} has no room inside its walls: each side must be at least {MIN_SIDE}");
    }
    Ok(())
}

/// The file's name and its bytes. `wall_share` is for [`Kind::Obstacles`].
pub fn maze_file(
    kind: Kind,
    size: Size,
    seed: u64,
    wall_share: f64,
    format: FileFormat,
) -> Result<(String, Vec<u8>)> {
    let grid = generate(kind, size, seed, wall_share);
    let (extension, bytes) = match format {
        FileFormat::Picture | FileFormat::Matrix if kind == Kind::Terrain => {
            let separator = if format == FileFormat::Matrix {
                " "
            } else {
                ""
            };
            let mut bytes = Vec::new();
            programs::write_costs(&grid, separator, &mut bytes)?;
            ("txt", bytes)
        }
        FileFormat::Picture => ("txt", Scene::new(&grid).text().into()),
        FileFormat::Matrix => ("txt", Scene::new(&grid).matrix().into()),
        FileFormat::Png => ("png", Scene::new(&grid).bitmap()?),
    };
    Ok((
        format!("{kind:?}-{size}-seed{seed}.{extension}").to_lowercase(),
        bytes,
    ))
}
