//! Warns where a maze may have been misread. All such checks are here, so that the readers stay simple.
//!
//! An ambiguity warning changes no answer. It names the flag that settles the matter.

use super::{
    ends::{self, Goals},
    instance::Instance,
    reach::Reach,
};
use crate::{
    grid::{Numbering, Square},
    input::{self, DARKEST, EndConvention, Hints, LIGHT, Maze, MazeFormat, Meaning, SymbolUse},
    plan::{Field, GoalChoice, StartChoice},
    solve::{Question, Start},
};

/// A mark on more than one in this many cells is more likely a floor or a wall.
const COMMON_MARK_ONE_IN: usize = 5;
const MIN_COMMON_MARKS: usize = 4;
/// Nobody draws a floor with these symbols.
const SURE_WALLS: [&str; 3] = ["#", "%", "█"];
/// How many of the commonest symbols are tried as the wall.
const MAX_OTHER_WALLS: usize = 3;

/// A maze, with everything that is needed to read it another way.
pub struct AmbiguityCheck<'r> {
    pub bytes: &'r [u8],
    pub hints: &'r Hints,
    pub instance: &'r Instance,
    pub maze: &'r Maze,
}

/// The first start and the goal, as cells.
struct RouteEnds {
    start: Square,
    goal: Vec<Square>,
}

impl AmbiguityCheck<'_> {
    pub fn ambiguities(&self) -> Vec<String> {
        let mut ambiguities = Vec::new();
        if self.maze.format == MazeFormat::MovingAi {
            return ambiguities;
        }
        ambiguities.extend(self.costs());
        ambiguities.extend(
            self.maze
                .symbols
                .iter()
                .filter_map(|symbol| self.of_symbol(symbol)),
        );
        ambiguities.extend(self.start_on_goal_mark());
        ambiguities.extend(self.cell_numbers_for_pixels());
        let settings = &self.instance.settings;
        if settings.needs_goal()
            && settings.pairs.is_none()
            && settings.wrap.is_none()
            && settings.costs.is_none()
            && !settings.starts.contains(&StartChoice::All)
        {
            ambiguities.extend(self.of_route());
        }
        ambiguities
    }

    fn with_wall(&self, wall: &str) -> Option<Maze> {
        let hints = Hints {
            walls: vec![wall.into()],
            ..self.hints.clone()
        };
        input::read(self.bytes, &hints).ok()
    }

    fn costs(&self) -> Option<String> {
        let symbols = &self.maze.symbols;
        let has_no_floor = symbols.len() > 1 && symbols.iter().all(|symbol| symbol.text != "0");
        (self.maze.format == MazeFormat::Matrix && has_no_floor && self.hints.walls.is_empty() && self.hints.costs.is_none()).then(|| {
            "it has no 0, so its numbers may be costs: give --costs numbers, or name the walls with --wall".into()
        })
    }

    fn of_symbol(&self, symbol: &SymbolUse) -> Option<String> {
        let SymbolUse { text, count, .. } = symbol;
        let settings = &self.instance.settings;
        let is_start_settled = !settings.starts.is_empty() || !settings.start_marks.is_empty();

        let is_goal_settled =
            settings.goal.is_given() || !settings.goal_marks.is_empty() || !settings.needs_goal();
        let is_common =
            *count >= MIN_COMMON_MARKS && count * COMMON_MARK_ONE_IN > self.maze.grid.size().area();
        let common = |end: &str| {
            format!(
                "{text:?} is on {count} cells, and each is taken for a {end}: name the true mark with --{end}-mark, or the walls with --wall"
            )
        };
        match symbol.meaning {
            Meaning::Start if is_common && !is_start_settled => Some(common("start")),
            Meaning::Goal if is_common && !is_goal_settled => Some(common("goal")),
            Meaning::Unexplained if *count == 1 && !(is_start_settled && is_goal_settled) => {
                let word = shell_word(text);
                Some(format!(
                    "{text:?} occurs once, and is taken for floor: if it is an end, give --start-mark {word} or --goal-mark {word}"
                ))
            }
            _ => None,
        }
    }

    fn start_on_goal_mark(&self) -> Option<String> {
        let settings = &self.instance.settings;
        if settings.goal.is_given() || !settings.goal_marks.is_empty() {
            return None;
        }
        let is_start = |square| {
            settings
                .starts
                .contains(&StartChoice::One(Start::At(square)))
        };
        let mut symbols = self.maze.symbols.iter();
        let mark =
            symbols.find(|symbol| symbol.meaning == Meaning::Goal && is_start(symbol.square))?;
        Some(format!(
            "the start is on {:?}, which is taken for the goal: if it marks the start, give --start-mark {}",
            mark.text,
            shell_word(&mark.text)
        ))
    }

    /// Typed squares that would all fit the grid of cells, and are far smaller than the image, may be meant as cells.
    fn cell_numbers_for_pixels(&self) -> Option<String> {
        let placement = self
            .maze
            .placement
            .as_ref()
            .filter(|placement| placement.cols.pitch >= 2.0)?;
        let settings = &self.instance.settings;
        let mut typed = Vec::new();
        for start in settings.starts.iter() {
            if let StartChoice::One(Start::At(square)) = *start {
                typed.push(("--start", square, settings.start_numbering));
            }
        }
        if let GoalChoice::At(square) = *settings.goal {
            typed.push(("--goal", square, settings.goal_numbering));
        }
        let size = self.maze.grid.size();
        // Our own advice gives the middle pixel of a cell, so such a pixel is taken to be intended.
        let is_middle = |pixel| {
            placement
                .cell_of(pixel, size)
                .is_some_and(|cell| placement.pixel_of(cell) == pixel)
        };
        if typed.iter().all(|&(_, square, _)| is_middle(square))
            || !typed
                .iter()
                .all(|&(_, square, _)| self.maze.grid.is_open(square))
        {
            return None;
        }
        let mut flags = String::new();
        for (flag, cell, numbering) in typed {
            flags += &format!(" {flag} {}", numbering.as_typed(placement.pixel_of(cell)));
        }
        Some(format!(
            "typed squares are pixels: for the cells with those numbers, give{flags}"
        ))
    }

    fn of_route(&self) -> Option<String> {
        let Some(ends) = self.ends_on(self.maze) else {
            return self
                .other_walls()
                .or_else(|| self.corners_for_missing_ends());
        };
        let reach = Reach::from(ends.start, &self.maze.grid, *self.instance.settings.moves)?;
        let length = reach.moves_to(&ends.goal);
        if length.is_none()
            && let Some(warning) = self.other_walls()
        {
            return Some(warning);
        }
        if self.instance.settings.goal.is_given() || !self.maze.marks.goals.is_empty() {
            return None;
        }
        match &self.maze.format {
            MazeFormat::ThinWalls {
                gaps,
                convention: EndConvention::PerhapsMicromouse,
            } if gaps.is_empty() => Some(format!(
                "it is closed, and taken for a micromouse maze: from corner to corner is {}",
                self.corner_flags()?
            )),
            MazeFormat::ThinWalls { .. } => None,
            _ => {
                let corner = Square::new(self.maze.grid.rows(), self.maze.grid.cols());
                let to_corner = reach.moves_to(&[corner]).filter(|&moves| moves > 0)?;
                (Some(to_corner) != length).then(|| {
                    format!(
                        "the goal was assumed, and the far corner gives another length: for that, give --goal {}",
                        self.as_typed(corner, self.instance.settings.goal_numbering)
                    )
                })
            }
        }
    }

    /// Finds the start and the goal. Returns `None` if `maze` lacks either, or if a typed one is on a wall.
    fn ends_on(&self, maze: &Maze) -> Option<RouteEnds> {
        let instance = self.instance.for_maze(maze).ok()?;
        let starts = ends::starts(&instance, maze, Question::Route, &mut Vec::new()).ok()?;
        let start = starts.first()?.square()?;
        let goal = Goals::new(&instance, maze)
            .of_start(start, &mut Vec::new())
            .ok()?;
        Some(RouteEnds {
            start,
            goal: goal.squares,
        })
    }

    /// Suggests a `--wall` that would give a route to a maze that has none.
    fn other_walls(&self) -> Option<String> {
        if !self.hints.walls.is_empty() || !Reach::fits(&self.maze.grid) {
            return None;
        }
        for wall in self.possible_walls() {
            if self
                .with_wall(wall)
                .is_some_and(|maze| self.has_route(&maze))
            {
                return Some(format!(
                    "there is no route as it is read, but there is one with --wall {}",
                    shell_word(wall)
                ));
            }
        }
        None
    }

    fn possible_walls(&self) -> Vec<&str> {
        let symbols = &self.maze.symbols;
        let is_sure = |symbol: &SymbolUse| {
            symbol.meaning == Meaning::Wall && SURE_WALLS.contains(&&*symbol.text)
        };
        match self.maze.format {
            MazeFormat::Tiles => vec![DARKEST, LIGHT],
            MazeFormat::Matrix | MazeFormat::Picture { .. } if !symbols.iter().any(is_sure) => {
                let others = symbols
                    .iter()
                    .filter(|symbol| symbol.meaning != Meaning::Wall && symbol.count > 1);
                others
                    .take(MAX_OTHER_WALLS)
                    .map(|symbol| symbol.text.as_str())
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    fn has_route(&self, maze: &Maze) -> bool {
        let Some(ends) = self.ends_on(maze) else {
            return false;
        };
        let reach = Reach::from(ends.start, &maze.grid, *self.instance.settings.moves);
        reach.is_some_and(|reach| reach.moves_to(&ends.goal).is_some())
    }

    fn corners_for_missing_ends(&self) -> Option<String> {
        if self.instance.settings.has_squares() {
            return None;
        }
        Some(format!("from corner to corner is {}", self.corner_flags()?))
    }

    /// The flags for a route from the first open square to the last.
    fn corner_flags(&self) -> Option<String> {
        let mut squares = self.maze.grid.open_squares();
        let start = self.as_typed(squares.next()?, Numbering::FromOne);
        let goal = self.as_typed(squares.last()?, Numbering::FromOne);
        Some(format!("--start {start} --goal {goal}"))
    }

    fn as_typed(&self, cell: Square, numbering: Numbering) -> Square {
        match &self.maze.placement {
            Some(placement) => numbering.as_typed(placement.pixel_of(cell)),
            None => numbering.as_typed(cell),
        }
    }
}

/// Quotes a symbol as it must be typed in a shell.
fn shell_word(symbol: &str) -> String {
    shlex::try_quote(symbol).map_or_else(|_| symbol.into(), String::from)
}
