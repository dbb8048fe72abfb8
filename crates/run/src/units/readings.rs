//! The plausible readings of a maze whose ends are not clear, as the remedies of its refusal.

use gridsweep_base::{Refusal, Remedy, RemedyExt};
use gridsweep_formats::{EndConvention, MazeFormat};
use gridsweep_solve::{Goal, grid::Square};

use super::{setup::Setup, unit::InstanceKind};

/// A start and a goal, each with the words for it.
struct Reading {
    from: &'static str,
    start: Square,
    to: &'static str,
    goal: Vec<String>,
}

impl Setup<'_> {
    /// Whether the start is neither typed nor marked.
    pub fn lacks_start(&self) -> bool {
        self.starts.is_empty()
            && (self.maze.marks.starts.is_empty() || self.maze.unclear_ends.is_some())
    }

    /// Whether a goal is needed, and is neither typed nor marked.
    pub fn lacks_goal(&self) -> bool {
        self.goals.is_empty()
            && self.settings.needs_goal()
            && (self.maze.marks.goals.is_empty() || self.maze.unclear_ends.is_some())
    }

    /// Adds a remedy for each plausible way to give the ends that are lacking.
    pub fn with_plausible_ends(&self, mut refusal: Refusal) -> Refusal {
        for reading in self.readings() {
            let start = self.as_typed(reading.start);
            let Reading { from, to, goal, .. } = reading;
            let remedy = match (self.lacks_start(), self.lacks_goal()) {
                (true, true) => Remedy::new(format!("from {from} to {to}"))
                    .give("start", start)
                    .give_all("goal", goal),
                (true, false) => Remedy::new(format!("to start at {from}")).give("start", start),
                (false, true) => Remedy::new(format!("to end at {to}")).give_all("goal", goal),
                (false, false) => break,
            };
            if refusal
                .remedies()
                .iter()
                .all(|other| other.changes() != remedy.changes())
            {
                refusal = refusal.or(remedy);
            }
        }
        refusal
    }

    fn readings(&self) -> Vec<Reading> {
        let (maze, grid) = (self.maze, &self.maze.grid);
        let (Some(first), Some(last)) = (grid.open_squares().next(), grid.open_squares().last())
        else {
            return Vec::new();
        };
        let is_graph = self.instance.kind() == InstanceKind::Graph;
        let mut readings = vec![Reading {
            from: if first == Square::new(1, 1) {
                "the top left corner"
            } else {
                "the first open square"
            },
            start: first,
            to: match last == grid.size().far_corner() {
                _ if is_graph => "its last vertex",
                true => "the far corner",
                false => "the last open square",
            },
            goal: vec![self.as_typed(last)],
        }];
        if is_graph || maze.format == MazeFormat::MovingAi {
            return readings;
        }
        if maze.convention() == EndConvention::PerhapsMicromouse {
            readings.push(Reading {
                from: "the bottom left corner",
                start: Square::new(grid.rows(), 1),
                to: "the centre",
                goal: maze
                    .centre()
                    .squares
                    .into_iter()
                    .map(|cell| self.as_typed(cell))
                    .collect(),
            });
        }
        if let Some(start) = maze.first_opening() {
            let mut add = |to, goal: &str| {
                let (from, goal) = ("the first opening", vec![goal.into()]);
                readings.push(Reading {
                    from,
                    start,
                    to,
                    goal,
                });
            };
            if last.row == grid.rows() {
                add("the last row", Goal::LAST_ROW);
            }
            if !self.lacks_start() || !maze.exits(&[start]).squares.is_empty() {
                add("the nearest way out", Goal::BORDER);
            }
        }
        readings
    }
}
