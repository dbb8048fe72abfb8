//! An instance: one board or maze file, with the settings that hold for it.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{bundled::Bundled, unit::InstanceKind};
use crate::{
    grid::{Moves, Size, Wrap},
    input::{Found, InputLimits, Maze, MazeFile, MazeFormat},
    plan::{Settings, StartChoice},
    solve::{Lengths, Question},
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
        /// Which range of boards it is part of.
        range: Option<usize>,
    },
    File(Found),
    Bundled(&'static Bundled),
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
            Location::File(_) | Location::Bundled(_) => InstanceKind::Maze,
        }
    }

    pub fn file(&self) -> Option<&MazeFile> {
        match &self.location {
            Location::File(Found::Maze(file)) => Some(file),
            _ => None,
        }
    }

    /// What tells its file from others, however the path is spelt.
    pub fn file_id(&self) -> Option<FileId> {
        match &self.location {
            Location::File(found) => FileId::of(found.path()),
            _ => None,
        }
    }

    pub fn range(&self) -> Option<usize> {
        match self.location {
            Location::Board { range, .. } => range,
            _ => None,
        }
    }

    pub fn moves(&self, maze: &Maze) -> Moves {
        match self.settings.moves {
            Some(moves) => moves,
            None if self.kind() == InstanceKind::Board => Moves::KNIGHT,
            None if maze.format == MazeFormat::MovingAi => Moves::Eight,
            None => Moves::Four,
        }
    }

    pub fn wrap(&self) -> Wrap {
        self.settings.wrap.unwrap_or_default()
    }

    /// The shortest routes have one length, which is not for the asking.
    pub fn lengths(&self, question: Question) -> Lengths {
        if !question.counts_walks() {
            return Lengths::default();
        }
        Lengths {
            range: self.settings.length.unwrap_or_default(),
            by_length: self.settings.by_length,
        }
    }

    /// A file with a piece's moves is a board with holes.
    pub fn takes_board_defaults(&self) -> bool {
        self.kind() == InstanceKind::Board || self.settings.moves.is_some_and(Moves::leaps)
    }

    /// Empty if the maze's own starts are meant.
    pub fn starts(&self) -> &[StartChoice] {
        if self.settings.starts.is_empty() && self.takes_board_defaults() {
            return &[StartChoice::All];
        }
        &self.settings.starts
    }

    /// What is asked of it, each question once.
    pub fn questions(&self) -> Vec<Question> {
        let mut questions = Vec::new();
        for question in &self.settings.questions {
            if !questions.contains(question) {
                questions.push(*question);
            }
        }
        if questions.is_empty() {
            questions.extend(self.default_questions());
        }
        questions
    }

    fn default_questions(&self) -> &'static [Question] {
        if self.takes_board_defaults() {
            return &[Question::RoundTrips];
        }
        // A bundled maze's own questions are known to be quick only for its own moves and start.
        let is_as_bundled = self.settings.moves.is_none_or(|moves| moves == Moves::Four)
            && self.settings.starts.is_empty();
        match self.location {
            Location::Bundled(bundled) if is_as_bundled => bundled.questions,
            _ => &[Question::Route],
        }
    }

    /// With the settings that its known answers were written for, and its starts as they are now.
    pub fn as_known_answers_have_it(&self) -> Instance {
        let mut written = self.clone();
        if let Some(settings) = &self.settings.known_for {
            written.settings = Arc::new(Settings {
                starts: self.settings.starts.clone(),
                ..*settings.clone()
            });
        }
        written
    }
}
