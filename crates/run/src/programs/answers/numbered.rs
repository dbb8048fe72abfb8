//! A walk that is printed as the board, with each visited square's place in the walk, from 0 or from 1.
//!
//! ```text
//!   1  4  7 10
//!   .  9  2  5        any word that is not a number is a square that was not visited, and so is -1
//!   3  6 11  8
//! ```
//!
//! Rows and columns may have labels.

use std::cmp::Reverse;

use gridsweep_base::ColdSort;
use gridsweep_solve::{
    Problem, Query, QuestionExt, Spacing,
    grid::{Size, Square},
};

use super::{
    board::{PrintedBoard, boards},
    fault::OutputFault,
    printed_walk::PrintedWalk,
};

/// A square with its place in the walk.
type Visit = (u32, Square);

/// A square's number, or `None` for any other word.
type PrintedNumber = Option<u32>;

/// How many labels a row has, to the left and to the right of its squares.
const ROW_LABELS: [(usize, usize); 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];
/// A line of column labels above a board and one below it give three runs of lines that fit.
const MAX_BOARDS: usize = 3;

/// Reads the last board of the right size. `None` if there is none, or it has no number.
pub fn read(output: &str, problem: &Problem, query: Query) -> Option<PrintedWalk> {
    let Size { rows, cols } = problem.grid.size();
    let (rows, cols) = (rows as usize, cols as usize);
    let mut found = Vec::new();
    for (left, right) in ROW_LABELS {
        let wide = boards(output, rows, |line| row_of(line, left + cols + right));
        let labelled = wide.take(MAX_BOARDS);
        found.extend(labelled.filter_map(|board| without_labels(board, left, cols, right)));
    }
    // Column labels, a title or a remark can happen to have a word for each column.
    found.cold_sort_by_key(|board| {
        let mut rows = board.cells.chunks(cols);
        let mut outer_rows = rows.next().into_iter().chain(rows.next_back());
        (
            outer_rows.any(are_numbered_labels),
            Reverse(numbers_in(&board.cells)),
        )
    });
    PrintedWalk::best(
        found
            .iter()
            .filter_map(|board| walk_on(board, output, problem, query)),
    )
}

/// The board without its outer columns. `None` if those are not labels.
fn without_labels(
    mut board: PrintedBoard<PrintedNumber>,
    left: usize,
    cols: usize,
    right: usize,
) -> Option<PrintedBoard<PrintedNumber>> {
    let width = left + cols + right;
    let rows = || board.cells.chunks(width);
    for column in (0..left).chain(left + cols..width) {
        let labels = Vec::from_iter(rows().map(|row| row[column]));
        if numbers_in(&labels) > 0 && !are_numbered_labels(&labels) {
            return None;
        }
    }
    board.cells = rows()
        .flat_map(|row| &row[left..left + cols])
        .copied()
        .collect();
    Some(board)
}

/// Whether the cells count up from 0 or 1, or down to that, as a chessboard's rows do.
fn are_numbered_labels(cells: &[PrintedNumber]) -> bool {
    [0, 1].into_iter().any(|first| {
        let labels = (first..first + cells.len() as u32).map(Some);
        cells.iter().copied().eq(labels.clone()) || cells.iter().copied().eq(labels.rev())
    })
}

/// The text around the board, without its column labels.
fn remarks(board: &PrintedBoard<PrintedNumber>, output: &str, cols: usize) -> String {
    let has_labels = |line: &&str| {
        let numbers = Vec::from_iter(cells_of(line).filter(Option::is_some).take(cols + 1));
        numbers.len() == cols && are_numbered_labels(&numbers)
    };
    let beside = board.beside(output);
    let lines = beside.split_inclusive('\n');
    lines.filter(|line| !has_labels(line)).collect()
}

fn walk_on(
    board: &PrintedBoard<PrintedNumber>,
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
        remarks(board, output, grid.cols() as usize),
        problem,
        query,
    );
    if let Some(fault) = fault {
        walk.answer.extras().fault = Some(fault.into());
    }
    Some(walk)
}

fn row_of(line: &str, width: usize) -> Option<Vec<PrintedNumber>> {
    let row = Vec::from_iter(cells_of(line).take(width + 1));
    (row.len() == width).then_some(row)
}

fn cells_of(line: &str) -> impl Iterator<Item = PrintedNumber> {
    let words = line.split(|symbol: char| symbol.is_whitespace() || ",;:|│[]()".contains(symbol));
    let words = words.filter(|word| !word.is_empty());
    words.map(|word| word.trim_end_matches('.').parse().ok())
}

fn numbers_in(cells: &[PrintedNumber]) -> usize {
    cells.iter().flatten().count()
}

/// A 0 is the first square of the walk if it stands on the start, or is the only 0 while the start has no 1.
fn drop_unvisited_zeros(visits: &mut Vec<Visit>, problem: &Problem, query: Query) {
    let start = query
        .start()
        .square()
        .filter(|_| problem.rules.question.depends_on_start());
    let start_has = |place| start.is_some_and(|start| visits.contains(&(place, start)));
    let is_first = visits.iter().filter(|(place, _)| *place == 0).count() == 1 && !start_has(1);
    visits.retain(|&(place, square)| place > 0 || is_first || Some(square) == start);
}

/// `visits` is sorted, and begins with the number `first`.
fn fault_in_numbers(first: u32, visits: &[Visit]) -> Option<OutputFault> {
    if first > 1 {
        return Some(OutputFault::MissingNumber(1));
    }
    for &[(place, square), (next_place, next_square)] in visits.array_windows() {
        if next_place == place {
            return Some(OutputFault::RepeatedNumber(place, square, next_square));
        }
        if next_place > place + 1 {
            return Some(OutputFault::MissingNumber(place + 1));
        }
    }
    None
}
