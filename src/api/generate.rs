//! Seeded mazes, as grids or as files.

use std::{
    fs,
    path::{Path, PathBuf},
};

use gridsweep_base::{Context, usage_error};
use gridsweep_report::Scene;
use gridsweep_run::programs;
pub use gridsweep_solve::grid::generate::Kind as MazeKind;
use gridsweep_solve::grid::{
    Size,
    generate::{MIN_SIDE, generate},
};

use super::{
    error::{Error, Result},
    grid::Grid,
};

const USUAL_WALL_PERCENT: u8 = 25;

/// How a [`Generator`] writes a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum MazeFormat {
    /// `#` and spaces, or for a terrain a digit a cell
    Picture,
    /// 1 and 0, or for a terrain its costs
    Matrix,
    /// A black or white pixel a cell
    Png,
}

/// Makes random mazes, as `gridsweep generate` does. A seed gives the same maze on every machine.
///
/// ```
/// use gridsweep::{Generator, MazeKind, Purpose, Request};
///
/// let generator = Generator::new(MazeKind::Rooms, 21, 41)?;
/// let folder = tempfile::tempdir()?;
/// let file = generator.write(7, &folder)?;
/// assert!(file.ends_with("rooms-21x41-seed7.txt"));
///
/// let cases = Request::new().mazes(file).load(Purpose::Count)?;
/// assert_eq!(cases.only()?.problem().grid(), &generator.grid(7));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    kind: MazeKind,
    size: Size,
    wall_percent: u8,
    format: MazeFormat,
}

impl Generator {
    /// A generator of pictures. The size includes the outer wall, so each side must be at least 3.
    pub fn new(kind: MazeKind, rows: u32, cols: u32) -> Result<Self> {
        let size = Size::new(rows as usize, cols as usize).map_err(Error::usage)?;
        if rows.min(cols) < MIN_SIDE {
            usage_error!(
                "{size} has no room inside its walls: each side must be at least {MIN_SIDE}"
            );
        }
        Ok(Self {
            kind,
            size,
            wall_percent: USUAL_WALL_PERCENT,
            format: MazeFormat::Picture,
        })
    }

    /// Sets the percentage of squares that are walls among [`MazeKind::Obstacles`]. It is 25 by default.
    pub fn walls(self, wall_percent: u8) -> Result<Self> {
        if wall_percent > 100 {
            usage_error!("{wall_percent} is no share of walls: give a percentage from 0 to 100");
        }
        Ok(Self {
            wall_percent,
            ..self
        })
    }

    /// Sets the format of the files.
    pub fn format(self, format: MazeFormat) -> Result<Self> {
        if format == MazeFormat::Png && self.kind == MazeKind::Terrain {
            usage_error!(
                "an image cannot hold the costs of a terrain: use --format picture or matrix"
            );
        }
        Ok(Self { format, ..self })
    }

    /// The maze of this seed.
    pub fn grid(&self, seed: u64) -> Grid {
        let wall_share = f64::from(self.wall_percent) / 100.0;
        Grid(generate(self.kind, self.size, seed, wall_share))
    }

    /// Writes the maze of this seed into `folder`, which is made if need be, and returns the file's path.
    ///
    /// A file of the same name that holds anything else is not replaced.
    pub fn write(&self, seed: u64, folder: impl AsRef<Path>) -> Result<PathBuf> {
        let folder = folder.as_ref();
        let extension = if self.format == MazeFormat::Png {
            "png"
        } else {
            "txt"
        };
        let name = format!("{:?}-{}-seed{seed}.{extension}", self.kind, self.size);
        let path = folder.join(name.to_lowercase());
        let bytes = self.bytes(seed)?;
        if fs::read(&path).is_ok_and(|there| there != bytes) {
            usage_error!(
                "{} exists and is another maze: remove it, or name another --out",
                path.display()
            );
        }
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot create the folder {}", folder.display()))?;
        fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }

    fn bytes(&self, seed: u64) -> Result<Vec<u8>> {
        let Grid(grid) = self.grid(seed);
        if self.kind == MazeKind::Terrain {
            let separator = if self.format == MazeFormat::Matrix {
                " "
            } else {
                ""
            };
            let mut bytes = Vec::new();
            programs::write_costs(&grid, separator, &mut bytes)?;
            return Ok(bytes);
        }
        let scene = Scene::new(&grid);
        Ok(match self.format {
            MazeFormat::Picture => scene.text().into(),
            MazeFormat::Matrix => scene.matrix().into(),
            MazeFormat::Png => scene.bitmap()?,
        })
    }
}
