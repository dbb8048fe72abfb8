//! An answer that is the maze printed again, with the visited cells marked.
//!
//! The wall's symbol is the one that stands on most walls. Any other symbol is a mark, except the usual floor symbols.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
};

use crate::{
    grid::{Size, Square},
    solve::{Answer, Problem, Query, Trace, Value},
};

const FLOORS: [char; 4] = [' ', '.', '0', 'O'];

/// Reads the answer from a marked maze. `None` if no lines have the maze's size.
pub fn read(output: &str, problem: &Problem, query: Query) -> Option<Answer> {
    let cells = printed_maze(output, problem)?;
    let mut marked = marked_squares(&cells, problem);
    let goal = problem.goal(query);
    let reached = reachable(problem, query.square(), |square| marked.contains(&square));
    let has_route = goal.iter().any(|square| reached.contains(square));
    // A goal keeps its own letter, visited or not.
    marked.retain(|square| !goal.contains(square) || reached.contains(square));

    let mut answer = Answer::new(if has_route {
        Value::Reached
    } else {
        Value::NoRoute
    });
    let extras = answer.extras();

    extras.fault = fault(problem, query, &marked, &reached, has_route);
    extras.trace = Some(Trace::new(Vec::new(), Vec::from_iter(marked)));
    Some(answer)
}

fn fault(
    problem: &Problem,
    query: Query,
    marked: &BTreeSet<Square>,
    reached: &BTreeSet<Square>,
    has_route: bool,
) -> Option<String> {
    if let Some(wall) = marked.iter().find(|&&square| !problem.grid.is_open(square)) {
        return Some(format!("it marks the wall at {wall}"));
    }
    if reached.is_empty() {
        return Some("it does not mark the start".into());
    }
    if let Some(apart) = marked.difference(reached).next() {
        return Some(format!("its mark at {apart} is not joined to the start"));
    }
    if has_route {
        return None;
    }
    let all = reachable(problem, query.square(), |_| true);
    let missed = all.difference(marked).next()?;
    Some(format!(
        "its marks are not joined to a goal, and leave out {missed}, which can be reached"
    ))
}

/// The squares that can be reached through squares that `may_enter` allows, including the start.
fn reachable(
    problem: &Problem,
    start: Square,
    may_enter: impl Fn(Square) -> bool,
) -> BTreeSet<Square> {
    let mut reached = BTreeSet::new();
    let mut to_visit = vec![start];
    while let Some(square) = to_visit.pop() {
        if may_enter(square) && reached.insert(square) {
            to_visit.extend(problem.moves_from(square));
        }
    }
    reached
}

/// The maze's symbols, one a square in reading order. Of the runs of lines that fit, the last with most walls wins.
fn printed_maze(output: &str, problem: &Problem) -> Option<Vec<char>> {
    let Size { rows, cols } = problem.grid.size();
    let lines: Vec<&str> = output.lines().collect();
    let mut best: Option<(usize, Vec<char>)> = None;
    for cells_of in [separated_cells, packed_cells] {
        let read: Vec<Option<Vec<char>>> = lines
            .iter()
            .map(|line| cells_of(line, cols as usize))
            .collect();
        // A program prints the maze before or after solving it, and little else.
        let windows = read
            .windows(rows as usize)
            .rev()
            .filter(|window| window.iter().all(Option::is_some));
        for window in windows.take(8) {
            let cells: Vec<char> = window.iter().flatten().flatten().copied().collect();
            let (_, walls) = wall_symbol(&cells, problem);
            if best.as_ref().is_none_or(|(most, _)| walls > *most) {
                best = Some((walls, cells));
            }
        }
    }
    best.map(|(_, cells)| cells)
}

fn separated_cells(line: &str, cols: usize) -> Option<Vec<char>> {
    let words = line
        .split([' ', '\t', ',', ';', '[', ']'])
        .filter(|word| !word.is_empty());
    let only_symbol = |word: &str| word.chars().last().filter(|_| word.chars().count() <= 2);
    let cells: Vec<char> = words.map(only_symbol).collect::<Option<_>>()?;
    (cells.len() == cols).then_some(cells)
}

/// The cells of a row with no separators. Spaces at the end of the row may have been left out.
fn packed_cells(line: &str, cols: usize) -> Option<Vec<char>> {
    let mut cells: Vec<char> = line.trim_end().chars().collect();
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

fn marked_squares(cells: &[char], problem: &Problem) -> BTreeSet<Square> {
    let (wall, _) = wall_symbol(cells, problem);
    // A dot is a mark in a maze whose own file has none.
    let original = problem
        .file
        .as_ref()
        .filter(|path| path.is_file())
        .and_then(|path| fs::read(path).ok());
    let is_floor =
        |symbol: char| symbol != '.' || original.as_ref().is_none_or(|bytes| bytes.contains(&b'.'));
    let floors: Vec<char> = FLOORS
        .into_iter()
        .filter(|&symbol| is_floor(symbol))
        .collect();
    let mut marked = BTreeSet::new();
    for (square, &symbol) in problem.grid.size().squares().zip(cells) {
        if Some(symbol) != wall && !floors.contains(&symbol) {
            marked.insert(square);
        }
    }
    marked
}
