//! An answer that is the maze printed again, with a route or a whole search marked.
//!
//! The wall's symbol is the one that stands on most walls. Any other symbol is a mark, except the usual floor symbols.

use std::{
    cell::LazyCell,
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use gridsweep_solve::{
    Answer, Problem, Query, QueryExt, Spacing, Trace, Value,
    grid::{Size, Square},
};

use super::{
    board::{PrintedBoard, boards},
    fault::OutputFault,
    printed_walk::PrintedWalk,
};

const FLOORS: [char; 4] = [' ', '.', '0', 'O'];

/// What the marks are to show.
#[derive(Clone, Copy, PartialEq)]
pub enum Marked {
    Route,
    /// All the cells that a search visited.
    Search,
}

/// Reads the answer from a marked maze. `None` if no lines have the maze's size.
pub fn read(
    output: &str,
    shown: Marked,
    maze_file: Option<&Path>,
    problem: &Problem,
    query: Query,
) -> Option<PrintedWalk> {
    let board = printed_maze(output, problem)?;
    let original = bytes_of(maze_file);
    let symbols = marks(&board.cells, problem, original.as_deref());
    let goal = problem.goal(query);
    let reached = reachable(problem, query.square(), |square| {
        symbols.contains_key(&square)
    });
    let has_route = goal.iter().any(|square| reached.contains(square));

    // A goal keeps its own letter, visited or not.
    let on_the_way = reached.iter().filter(|square| !goal.contains(square));
    let trail: BTreeSet<char> = on_the_way.map(|square| symbols[square]).collect();
    let is_own_letter = |symbol: char| {
        let is_in_file =
            |bytes: &Vec<u8>| memchr::memmem::find(bytes, symbol.to_string().as_bytes()).is_some();
        !trail.contains(&symbol)
            && (symbol.is_alphabetic() || original.as_ref().is_some_and(is_in_file))
    };
    let is_marked = |square: &Square| !goal.contains(square) || !is_own_letter(symbols[square]);
    let marked: BTreeSet<Square> = symbols.keys().copied().filter(is_marked).collect();

    let mut fault = fault(problem, query, &marked, &reached, has_route);
    if shown == Marked::Route && has_route && fault.is_none() {
        match follow(&marked, &reached, problem, query) {
            Ok(route) => {
                let beside = board.beside(output);
                return Some(PrintedWalk::of(
                    route,
                    Spacing::EverySquare,
                    beside,
                    problem,
                    query,
                ));
            }
            Err(cause) => fault = Some(cause),
        }
    }

    let mut answer = Answer::new(if has_route {
        Value::Reached
    } else {
        Value::NoRoute
    });
    let extras = answer.extras();
    extras.fault = fault.map(Into::into);
    extras.trace = Some(Trace::new(Vec::new(), Vec::from_iter(marked)));
    Some(PrintedWalk {
        answer,
        length: None,
        beside: board.beside(output),
    })
}

/// Whether the output has the maze with a mark on a wall.
pub fn marks_a_wall(output: &str, maze_file: Option<&Path>, problem: &Problem) -> bool {
    printed_maze(output, problem).is_some_and(|board| {
        let symbols = marks(&board.cells, problem, bytes_of(maze_file).as_deref());
        symbols.keys().any(|&square| !problem.grid.is_open(square))
    })
}

fn bytes_of(file: Option<&Path>) -> Option<Vec<u8>> {
    fs::read(file.filter(|path| path.is_file())?).ok()
}

/// The route that the marks make, which must use them all. `reached` also has the goals that keep their own letter.
///
/// A shortest route never passes next to itself, as that would be a short cut. So each of its squares has one way on.
fn follow(
    marked: &BTreeSet<Square>,
    reached: &BTreeSet<Square>,
    problem: &Problem,
    query: Query,
) -> Result<Vec<Square>, OutputFault> {
    let mut at = query.square();
    let mut route = vec![at];
    let mut left = marked.clone();
    left.remove(&at);
    while !problem.goal(query).contains(&at) {
        let ways_on =
            BTreeSet::from_iter(problem.moves_from(at).filter(|next| left.contains(next)));
        if ways_on.len() > 1 {
            return Err(OutputFault::MarksBranch(at));
        }
        let nearest_goal = || {
            let goals = problem
                .moves_from(at)
                .filter(|next| problem.goal(query).contains(next) && reached.contains(next));
            goals.min_by(|&one, &other| problem.cost(at, one).total_cmp(&problem.cost(at, other)))
        };
        let next = ways_on.first().copied().or_else(nearest_goal);
        at = next.ok_or(OutputFault::MarksMissGoal(at))?;
        left.remove(&at);
        route.push(at);
    }
    match left.first() {
        Some(beyond) => Err(OutputFault::MarksPassGoal(*beyond)),
        None => Ok(route),
    }
}

fn fault(
    problem: &Problem,
    query: Query,
    marked: &BTreeSet<Square>,
    reached: &BTreeSet<Square>,
    has_route: bool,
) -> Option<OutputFault> {
    if let Some(wall) = marked.iter().find(|&&square| !problem.grid.is_open(square)) {
        return Some(OutputFault::MarkOnWall(*wall));
    }
    // Some courses print the maze unmarked if there is no route.
    let all = LazyCell::new(|| reachable(problem, query.square(), |_| true));
    let is_unmarked = marked.iter().all(|&square| square == query.square());
    if is_unmarked
        && !problem
            .goal(query)
            .iter()
            .any(|square| all.contains(square))
    {
        return None;
    }
    if reached.is_empty() {
        return Some(OutputFault::StartNotMarked);
    }
    if let Some(apart) = marked.difference(reached).next() {
        return Some(OutputFault::MarkNotJoined(*apart));
    }
    if has_route {
        return None;
    }

    let missed = all.difference(marked).next()?;
    Some(OutputFault::MarksLeaveOut(*missed))
}

/// The squares that can be reached through squares that `may_enter` allows, including the start.
fn reachable(
    problem: &Problem,
    start: Square,
    may_enter: impl Fn(Square) -> bool,
) -> BTreeSet<Square> {
    let reached = problem
        .grid
        .squares_reached(problem.rules.moves, start, &may_enter);
    reached.map(|(square, _)| square).collect()
}

/// Of the runs of lines that fit, the last with most walls is the maze.
fn printed_maze(output: &str, problem: &Problem) -> Option<PrintedBoard<char>> {
    let Size { rows, cols } = problem.grid.size();
    let mut best: Option<(usize, PrintedBoard<char>)> = None;
    for cells_of in [separated_cells, packed_cells] {
        // A program prints the maze before or after solving it, and little else.
        for board in boards(output, rows as usize, |line| cells_of(line, cols as usize)).take(8) {
            let (_, walls) = wall_symbol(&board.cells, problem);
            if best.as_ref().is_none_or(|(most, _)| walls > *most) {
                best = Some((walls, board));
            }
        }
    }
    best.map(|(_, board)| board)
}

fn separated_cells(line: &str, cols: usize) -> Option<Vec<char>> {
    let words = line
        .split([' ', '\t', ',', ';', '[', ']'])
        .filter(|word| !word.is_empty());
    let only_symbol = |word: &str| word.chars().last().filter(|_| word.chars().count() <= 2);
    let cells: Vec<char> = words
        .take(cols + 1)
        .map(only_symbol)
        .collect::<Option<_>>()?;
    (cells.len() == cols).then_some(cells)
}

/// The cells of a row with no separators. Spaces at the end of the row may have been left out.
fn packed_cells(line: &str, cols: usize) -> Option<Vec<char>> {
    let mut cells: Vec<char> = line.trim_end().chars().take(cols + 1).collect();
    if cells.is_empty() || cells.len() > cols {
        return None;
    }
    cells.resize(cols, ' ');
    Some(cells)
}

/// The symbol for a wall, with the number of walls that it stands on.
fn wall_symbol(cells: &[char], problem: &Problem) -> (Option<char>, usize) {
    let mut counts = BTreeMap::new();
    for (square, &symbol) in problem.grid.size().squares().zip(cells) {
        if !problem.grid.is_open(square) {
            *counts.entry(symbol).or_insert(0) += 1;
        }
    }
    // In a tie, the first symbol in ASCII is the likelier wall: `#` before `*`, and `1` before `2`.
    let commonest = counts.into_iter().rev().max_by_key(|&(_, count)| count);
    commonest.map_or((None, 0), |(symbol, count)| (Some(symbol), count))
}

/// Each square that has neither a wall's nor a floor's symbol, with its symbol. `original` is the maze's file.
fn marks(cells: &[char], problem: &Problem, original: Option<&[u8]>) -> BTreeMap<Square, char> {
    let (wall, _) = wall_symbol(cells, problem);
    // A dot is a mark in a maze whose own file has none.
    let is_dot_a_mark = original.is_some_and(|bytes| !bytes.contains(&b'.'));
    let is_floor = |symbol: char| FLOORS.contains(&symbol) && !(symbol == '.' && is_dot_a_mark);
    let symbols = problem.grid.size().squares().zip(cells.iter().copied());
    symbols
        .filter(|&(_, symbol)| Some(symbol) != wall && !is_floor(symbol))
        .collect()
}
