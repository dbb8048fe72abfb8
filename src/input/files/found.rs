//! What was found at a path.

use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub struct MazeFile {
    pub path: PathBuf,
    pub scenarios: Vec<PathBuf>,
}

#[derive(Clone, Debug)]
pub enum Found {
    Maze(MazeFile),
    Bad { path: PathBuf, cause: String },
}

pub fn maze(path: &Path) -> Found {
    match path.to_str() {
        Some(_) => Found::Maze(MazeFile {
            path: path.into(),
            scenarios: Vec::new(),
        }),
        None => Found::Bad {
            path: path.into(),
            cause: "its name is not UTF-8, so no table can hold it: rename it".into(),
        },
    }
}
