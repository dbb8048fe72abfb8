//! An instance: one board, maze file or graph, with the settings that hold for it.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{bundled::Bundled, graphs, pixels, unit::InstanceKind};
use crate::{
    grid::{Grid, Moves, Size},
    input::{Found, Graph, InputLimits, Maze, MazeFile, MazeFormat},
    plan::Settings,
};

#[derive(Clone)]
pub struct Instance {
    pub name: String,
    pub location: Location,
    pub settings: Arc<Settings>,
    pub limits: InputLimits,
}

#[derive(Clone)]
pub enum Location {
    Board {
        size: Size,
        /// The range of boards that the instance belongs to.
        range: Option<usize>,
    },
    File(Found),
    Bundled(&'static Bundled),
    Grid(Arc<Grid>),
    Graph {
        graph: Arc<Graph>,
        /// The file, if it holds no other graph.
        file: Option<PathBuf>,
    },
}

/// A file's name in the canonical path of its folder. A link to a file is a file of its own, and gets its own rows.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct FileId(PathBuf);

impl FileId {
    pub fn of(path: &Path) -> Option<Self> {
        let folder = fs::canonicalize(path.with_file_name(".")).ok()?;
        Some(Self(folder.join(path.file_name()?)))
    }
}

impl Instance {
    pub fn kind(&self) -> InstanceKind {
        match self.location {
            Location::Board { .. } => InstanceKind::Board,
            Location::Graph { .. } => InstanceKind::Graph,
            _ => InstanceKind::Maze,
        }
    }

    pub fn file(&self) -> Option<&MazeFile> {
        match &self.location {
            Location::File(Found::Maze(file)) => Some(file),
            _ => None,
        }
    }

    /// The path of the file that holds just this instance.
    pub fn path(&self) -> Option<&Path> {
        match &self.location {
            Location::Graph { file, .. } => file.as_deref(),
            _ => Some(&self.file()?.path),
        }
    }

    /// Identifies the instance's file, however its path is spelt.
    pub fn file_id(&self) -> Option<FileId> {
        match &self.location {
            Location::File(found) => FileId::of(found.path()),
            _ => FileId::of(self.path()?),
        }
    }

    pub fn range(&self) -> Option<usize> {
        match self.location {
            Location::Board { range, .. } => range,
            _ => None,
        }
    }

    /// The instance with the settings that hold once its maze is known: a map's moves, and typed squares as cells.
    pub fn for_maze(&self, maze: &Maze) -> Result<Instance, String> {
        if let Location::Graph { graph, .. } = &self.location {
            return Ok(self.with_settings(graphs::settings_on(graph, &self.settings)?));
        }
        let mut settings = pixels::in_cells(&self.settings, maze)?;
        if maze.format == MazeFormat::MovingAi {
            settings.moves.default_to(Moves::Eight);
            if let Some(written) = &mut settings.known_for {
                written.moves.default_to(Moves::Eight);
            }
        }
        Ok(self.with_settings(settings))
    }

    pub fn with_settings(&self, settings: Settings) -> Instance {
        Instance {
            settings: Arc::new(settings),
            ..self.clone()
        }
    }
}
