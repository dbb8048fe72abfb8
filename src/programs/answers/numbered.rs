//! A walk that is printed as the board, with each visited square's place in the walk, from 0 or from 1.
//!
//! ```text
//!   1  4  7 10
//!   .  9  2  5        any word that is not a number is a square that was not visited, and so is -1
//!   3  6 11  8
//! ```

use std::cmp::Reverse;

use super::{
    board::{PrintedBoard, boards},
    walk::PrintedWalk,
};
use crate::{
    grid::Square,
    solve::{Problem, Query, Spacing},
};

/// A square with its place in the walk.
type Visit = (u32, Square);

/// Reads the last board of the right size. `None` if there is none, or it has no number.
pub fn read(output: &str, problem: &Problem, query: Query) -> Option<PrintedWalk> {
    let grid = &problem.grid;
    let found = boards(output, grid.rows() as usize, |line| {
        row_of(line, grid.cols() as usize)
    });
    // A title or a remark can happen to have a word for each column.
    let mut boards = Vec::from_iter(found.take(2));
    boards.sort_by_key(|board| Reverse(numbers_in(&board.cells)));
    PrintedWalk::best(
        boards
            .iter()
            .filter_map(|board| walk_on(board, output, problem, query)),
    )
}

fn walk_on(
    board: &PrintedBoard<Option<u32>>,
    output: &str,
    problem: &Problem,
    query: Query,
) -> Option<PrintedWalk> {
    let grid = &problem.grid;
    let mut visits: Vec<Visit> = Vec::new();
    for (square, &place) in grid.size().squares().zip(&board.cells) {
        // A matrix may keep its 0 or 1 for a wall.
        if let Some(place) = place.filter(|&place| place > 1 || grid.is_open(square)) {
            visits.push((place, square));
        }
    }
    drop_unvisited_zeros(&mut visits, problem, query);
    visits.sort_unstable();

    let fault = fault_in_numbers(visits.first()?.0, &visits);
    let listed = visits.into_iter().map(|(_, square)| square).collect();
    let mut walk = PrintedWalk::of(
        listed,
        Spacing::EverySquare,
        board.beside(output),
        problem,
        query,
    );
    if fault.is_some() {
        walk.answer.extras().fault = fault;
    }
    Some(walk)
}

fn row_of(line: &str, cols: usize) -> Option<Vec<Option<u32>>> {
    let words = line.split(|symbol: char| symbol.is_whitespace() || ",;|[]()".contains(symbol));
    let words = words.filter(|word| !word.is_empty()).take(cols + 1);
    let row = Vec::from_iter(words.map(|word| word.trim_end_matches('.').parse().ok()));
    (row.len() == cols).then_some(row)
}

fn numbers_in(cells: &[Option<u32>]) -> usize {
    cells.iter().flatten().count()
}

/// A 0 is the first square of the walk if it stands on the start, or is the only 0 while the start has no 1.
fn drop_unvisited_zeros(visits: &mut Vec<Visit>, problem: &Problem, query: Query) {
    let start = query
        .start
        .square()
        .filter(|_| problem.question.depends_on_start());
    let start_has = |place| start.is_some_and(|start| visits.contains(&(place, start)));
    let is_first = visits.iter().filter(|(place, _)| *place == 0).count() == 1 && !start_has(1);
    visits.retain(|&(place, square)| place > 0 || is_first || Some(square) == start);
}

/// `visits` is sorted, and begins with the number `first`.
fn fault_in_numbers(first: u32, visits: &[Visit]) -> Option<String> {
    if first > 1 {
        return Some("its board has no square with the number 1".into());
    }
    for &[(place, square), (next_place, next_square)] in visits.array_windows() {
        if next_place == place {
            return Some(format!(
                "its board has the number {place} at both {square} and {next_square}"
            ));
        }
        if next_place > place + 1 {
            return Some(format!(
                "its board has no square with the number {}",
                place + 1
            ));
        }
    }
    None
}
