//! An instance: one board, maze file or graph, with the settings that hold for it.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use gridsweep_base::Refusal;
use gridsweep_formats::{Found, Graph, InputLimits, MazeFile};
use gridsweep_plan::{Bundled, Origin, Settings};
use gridsweep_solve::grid::{Grid, Size};

use super::{
    recorded::{FileId, RecordedInstance},
    unit::InstanceKind,
};

#[derive(Clone)]
pub struct Instance {
    pub name: String,
    pub location: Location,
    pub settings: Arc<Settings>,
    pub limits: InputLimits,
    /// The index of its entry in the plan.
    pub entry: usize,
    pub origin: Arc<Origin>,
    /// What the resumed run recorded, if that stands in for the maze's own ends.
    pub recorded: Option<Arc<RecordedInstance>>,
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
    /// A file of graphs that could not be read.
    BadGraphs {
        path: PathBuf,
        cause: Refusal,
    },
}

impl Instance {
    pub fn kind(&self) -> InstanceKind {
        match self.location {
            Location::Board { .. } => InstanceKind::Board,
            Location::Graph { .. } | Location::BadGraphs { .. } => InstanceKind::Graph,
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
            Location::BadGraphs { path, .. } => FileId::of(path),
            _ => FileId::of(self.path()?),
        }
    }

    pub fn range(&self) -> Option<usize> {
        match self.location {
            Location::Board { range, .. } => range,
            _ => None,
        }
    }

    /// Writes a refusal's remedies as the user must write them.
    pub fn phrase(&self, refusal: Refusal) -> Refusal {
        self.origin
            .phrase(refusal, self.kind() == InstanceKind::Graph)
    }

    pub fn with_settings(&self, settings: Settings) -> Instance {
        Instance {
            settings: Arc::new(settings),
            ..self.clone()
        }
    }
}
