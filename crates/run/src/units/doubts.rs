//! Refuses a maze whose marks or walls can be read in two ways. These checks need to know what was typed and what is
//! asked, which the readers do not.

use gridsweep_base::{Refusal, Remedy, RemedyExt};
use gridsweep_formats::{DARK, LIGHT, Maze, MazeFormat, Meaning, SymbolUse};
use gridsweep_plan::{Field, GoalChoice, Settings, StartChoice, TypedEnd};
use gridsweep_solve::{
    Question, Start,
    grid::{Grid, Square},
};

use super::{contents::Contents, instance::Instance, setup::Setup, typed_ends::as_typed};

/// A mark on more than one in this many cells is as likely a floor or a wall.
const COMMON_MARK_ONE_IN: usize = 5;
const MIN_COMMON_MARKS: usize = 4;
/// Nobody draws a floor with these symbols.
const SURE_WALLS: [&str; 3] = ["#", "%", "█"];
/// An outer wall has two open squares at most, or one in this many.
const OPEN_BORDER_ONE_IN: usize = 10;

/// Refuses squares that were typed for an image, if they would all fit its grid of cells as well.
pub fn check_pixels(maze: &Maze, settings: &Settings) -> Result<(), Refusal> {
    let Some(placement) = maze
        .placement
        .as_ref()
        .filter(|placement| placement.cols.pitch >= 2.0)
    else {
        return Ok(());
    };
    let grid = &maze.grid;
    let exact = |end: &TypedEnd| end.square()?.exact();
    let squares = Vec::from_iter(
        settings
            .starts
            .iter()
            .chain(&*settings.goal)
            .filter_map(exact),
    );
    let cell_of = |pixel| {
        placement
            .cell_of(pixel, grid.size())
            .filter(|&cell| grid.is_open(cell))
    };
    // Our own remedies give the middle pixel of a cell, so such a pixel is meant as one.
    let is_middle =
        |&pixel: &Square| cell_of(pixel).is_some_and(|cell| placement.pixel_of(cell) == pixel);
    if squares.iter().all(is_middle) || !squares.iter().all(|&square| grid.is_open(square)) {
        return Ok(());
    }

    let remedy = |reading: &str, to_cell: &dyn Fn(Square) -> Option<Square>| {
        let mut remedy = Remedy::new(reading);
        for (key, ends) in [("start", &settings.starts), ("goal", &settings.goal)] {
            let mut values = Vec::new();
            for end in ends.iter() {
                values.push(match exact(end) {
                    Some(square) => as_typed(to_cell(square)?, grid, Some(placement)),
                    None => end.to_string(),
                });
            }
            if !values.is_empty() {
                remedy = remedy.give_all(key, values);
            }
        }
        Some(remedy)
    };
    let remedies = [
        remedy("for the cells with those numbers", &Some),
        remedy("for those pixels", &cell_of),
    ];
    let refusal = Refusal::from(
        "typed squares are an image's pixels, and these look like the numbers of cells",
    );
    Err(remedies.into_iter().flatten().fold(refusal, Refusal::or))
}

/// Refuses the marks that are in doubt, among those of the ends that were not typed.
pub fn check_marks(setup: &Setup) -> Result<(), Refusal> {
    let settings = &setup.settings;
    if setup.starts.is_empty() && settings.start_marks.is_empty() {
        check_marks_of_end(setup.maze, Meaning::Start, "start", "start-mark")?;
    }
    if setup.goals.is_empty() && settings.goal_marks.is_empty() && settings.needs_goal() {
        check_marks_of_end(setup.maze, Meaning::Goal, "goal", "goal-mark")?;
        check_start_is_off_goal(setup)?;
    }
    check_lone_symbol(setup)
}

fn symbols_of(maze: &Maze, meaning: Meaning) -> Vec<&SymbolUse> {
    maze.symbols
        .iter()
        .filter(|symbol| symbol.meaning == meaning)
        .collect()
}

fn check_marks_of_end(
    maze: &Maze,
    meaning: Meaning,
    end: &str,
    key: &'static str,
) -> Result<(), Refusal> {
    let marks = symbols_of(maze, meaning);
    let is_common =
        |count| count >= MIN_COMMON_MARKS && count * COMMON_MARK_ONE_IN > maze.grid.size().area();
    let mut refusal = Refusal::from(match marks[..] {
        [one, other, ..] => format!(
            "both {:?} and {:?} are marks of a {end}",
            one.text, other.text
        ),
        [mark] if is_common(mark.count) => {
            format!(
                "{:?} is the mark of a {end}, and is on {} cells",
                mark.text, mark.count
            )
        }
        _ => return Ok(()),
    });
    for SymbolUse { text, .. } in marks.iter().rev() {
        refusal = refusal.or(Remedy::new(format!("if each {text} is a {end}")).give(key, text));
    }
    if marks.len() > 1 {
        refusal = refusal
            .or(Remedy::new("if all are").give_all(key, marks.iter().map(|mark| &mark.text)));
    }
    let SymbolUse { text, count, .. } = marks[0];
    if *count > 1 && !matches!(maze.format, MazeFormat::ThinWalls { .. }) {
        refusal = refusal.or(Remedy::new(format!("if {text} is the wall")).give("wall", text));
    }
    Err(refusal)
}

fn check_start_is_off_goal(setup: &Setup) -> Result<(), Refusal> {
    let [StartChoice::One(Start::At(start))] = setup.starts[..] else {
        return Ok(());
    };
    let marks = symbols_of(setup.maze, Meaning::Goal);
    let Some(SymbolUse { text, .. }) = marks
        .first()
        .filter(|_| setup.maze.marks.goals.contains(&start))
    else {
        return Ok(());
    };
    Err(Refusal::from(format!(
        "the start is on {text:?}, which is the mark of a goal"
    ))
    .or(Remedy::new("if it marks the start").give("start-mark", text))
    .or(Remedy::new("if the start is the goal").give("goal-mark", text)))
}

/// A symbol that occurs once is likely to mark an end that has no other mark.
fn check_lone_symbol(setup: &Setup) -> Result<(), Refusal> {
    let unexplained = symbols_of(setup.maze, Meaning::Unexplained);
    let lone = unexplained.iter().find(|symbol| symbol.count == 1);
    let Some(SymbolUse { text, .. }) = lone.filter(|_| setup.lacks_start() || setup.lacks_goal())
    else {
        return Ok(());
    };
    let mut refusal = Refusal::from(format!("{text:?} occurs once, and an end is not marked"));
    if setup.lacks_start() {
        refusal = refusal.or(Remedy::new("if it is the start").give("start-mark", text));
    }
    let as_goal = Remedy::new("if it is the goal").give("goal-mark", text);
    if setup.lacks_goal() {
        refusal = refusal.or(as_goal);
    } else if let [mark] = symbols_of(setup.maze, Meaning::Goal)[..]
        && setup.goals.is_empty()
        && setup.settings.needs_goal()
    {
        refusal = refusal.or(as_goal.give("start-mark", &mark.text));
    }
    Err(setup.with_plausible_ends(refusal))
}

/// Refuses a maze that has no route as it is read, and has one if its walls and its floor change places.
pub fn check_walls(setup: &Setup, contents: &Contents) -> Result<(), Refusal> {
    let is_on_floor = setup
        .starts
        .iter()
        .any(|start| matches!(start, StartChoice::One(_)))
        || setup
            .goals
            .iter()
            .any(|goal| matches!(goal, GoalChoice::At(_)));
    let Some([wall, other]) = possible_walls(setup.maze, &setup.settings) else {
        return Ok(());
    };
    let has_ends_in_doubt = setup.starts.is_empty() && setup.settings.needs_goal() && !is_on_floor;
    if !has_ends_in_doubt || has_outer_wall(&setup.maze.grid) || has_route(setup) {
        return Ok(());
    }
    let Some(remedy) = route_with_wall(other, setup.instance, contents) else {
        return Ok(());
    };
    Err(Refusal::from(
        "it has no route as it is read, and has one if walls and floor change places",
    )
    .or(remedy)
    .or(Remedy::new(format!("if they are {wall}")).give("wall", wall)))
}

/// Adds the other `--wall` to a refusal of the ends, if that gives a route.
pub fn with_other_wall(refusal: Refusal, instance: &Instance, contents: &Contents) -> Refusal {
    let settings = &instance.settings;
    let Some([_, other]) =
        possible_walls(&contents.maze, settings).filter(|_| !refusal.changes("wall"))
    else {
        return refusal;
    };
    match route_with_wall(other, instance, contents) {
        Some(remedy) => refusal.or(remedy),
        None => refusal,
    }
}

/// The remedy that makes `wall` the wall, with the corners as its ends if need be, if the maze then has a route.
fn route_with_wall(wall: &str, instance: &Instance, contents: &Contents) -> Option<Remedy> {
    let settings = &instance.settings;
    let remedy = Remedy::new(format!("if the walls are {wall}")).give("wall", wall);
    let mut with_corners = remedy.clone();
    if !settings.starts.is_given() && contents.maze.placement.is_none() {
        with_corners = with_corners.give("start", "1,1");
    }
    if !settings.goal.is_given() && settings.needs_goal() {
        with_corners = with_corners.give("goal", "last,last");
    }
    let mut remedies = [remedy, with_corners].into_iter();
    remedies.find(|remedy| gives_route(remedy, instance, contents))
}

/// The `--wall` that the maze was read with and the one that inverts it, unless its wall is sure.
fn possible_walls<'m>(maze: &'m Maze, settings: &Settings) -> Option<[&'m str; 2]> {
    if !settings.walls.is_empty() || settings.costs.is_some() || settings.pairs.is_some() {
        return None;
    }
    match maze.format {
        MazeFormat::Tiles => Some([DARK, LIGHT]),
        MazeFormat::Matrix | MazeFormat::Picture { .. } => {
            let wall = symbols_of(maze, Meaning::Wall).first()?.text.as_str();
            let floor = symbols_of(maze, Meaning::Floor).first()?.text.as_str();
            (!SURE_WALLS.contains(&wall) && !floor.trim().is_empty()).then_some([wall, floor])
        }
        MazeFormat::ThinWalls { .. } | MazeFormat::MovingAi => None,
    }
}

fn has_outer_wall(grid: &Grid) -> bool {
    let open = grid
        .size()
        .border()
        .filter(|&square| grid.is_open(square))
        .count();
    open <= (grid.size().border().count() / OPEN_BORDER_ONE_IN).max(2)
        && grid.rows().min(grid.cols()) > 2
}

/// Whether the maze has its ends once the remedy is followed, with a route between them if one is asked for.
fn gives_route(remedy: &Remedy, instance: &Instance, contents: &Contents) -> bool {
    let Some(settings) = instance.settings.following(remedy) else {
        return false;
    };
    let Some(maze) = contents.read_with(instance, &settings) else {
        return false;
    };
    Setup::new(instance, &settings, &maze).is_ok_and(|setup| has_route(&setup))
}

fn has_route(setup: &Setup) -> bool {
    let Ok(starts) = setup.starts(Question::Paths, &mut Vec::new()) else {
        return false;
    };
    let starts = Vec::from_iter(starts.into_iter().filter_map(Start::square));
    let Some(&first) = starts.first().filter(|_| setup.settings.needs_goal()) else {
        return true;
    };
    let Ok(goal) = setup.goal_of(first, &mut Vec::new()) else {
        return false;
    };
    setup
        .grid()
        .has_route(*setup.settings.moves, &starts, &goal.squares)
}
