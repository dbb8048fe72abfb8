//! An answer that is a route: its squares, or a letter for each move. gridsweep adds up the length itself.

use crate::{
    grid::{Shift, Square},
    solve::{Answer, Problem, Query, Trace},
};

/// Up to this many numbers before or after a route can be its length or a time.
const MAX_STRAY_NUMBERS: usize = 3;

/// The whole numbers of a text, in any punctuation. One that is too large is off every grid.
fn numbers_in(text: &str) -> Vec<u32> {
    let mut numbers = Vec::new();
    for digits in text.as_bytes().split(|byte| !byte.is_ascii_digit()) {
        let add_digit = |number: u32, digit: &u8| {
            number
                .saturating_mul(10)
                .saturating_add((digit - b'0').into())
        };
        if !digits.is_empty() {
            numbers.push(digits.iter().fold(0, add_digit));
        }
    }
    numbers
}

/// The squares of a text, as pairs of row and column. `None` if a row lacks its column.
pub fn squares_in(text: &str) -> Option<Vec<Square>> {
    let numbers = numbers_in(text);
    numbers.len().is_multiple_of(2).then(|| pairs(&numbers, 0))
}

fn pairs(numbers: &[u32], offset: u32) -> Vec<Square> {
    let square = |&[row, col]: &[u32; 2]| {
        Square::new(row.saturating_add(offset), col.saturating_add(offset))
    };
    numbers.as_chunks().0.iter().map(square).collect()
}

/// Reads a route given as squares, adding `offset` to each number. `None` if there is no square.
pub fn from_squares(text: &str, offset: u32, problem: &Problem, query: Query) -> Option<Answer> {
    let numbers = numbers_in(text);
    let goal = problem.goal(query);
    let mut first_fit = None;
    for skipped in 0..=MAX_STRAY_NUMBERS.min(numbers.len()) {
        let mut route = pairs(&numbers[skipped..], offset);
        if route.first() == Some(&query.square())
            && let Some(last) = route.iter().rposition(|square| goal.contains(square))
            && numbers.len() - skipped - 2 * (last + 1) <= MAX_STRAY_NUMBERS
        {
            route.truncate(last + 1);
            let trace = Trace::new(route, Vec::new());
            // A stray number can happen to pair up like the ends.
            if trace
                .fault(problem, query, Some(trace.walk(problem).length()), 0.0)
                .is_none()
            {
                return Some(answer_of(trace.route, problem));
            }
            first_fit.get_or_insert(trace.route);
        }
    }
    // The route is wrong, and walking it will say how.
    let route = first_fit.unwrap_or_else(|| pairs(&numbers[numbers.len() % 2..], offset));
    (!route.is_empty()).then(|| answer_of(route, problem))
}

/// Reads a route given as letters. `None` if there is no move, and one is needed.
pub fn from_letters(text: &str, problem: &Problem, query: Query) -> Option<Answer> {
    let words = || {
        text.split(|symbol: char| !symbol.is_alphabetic())
            .filter(|word| !word.is_empty())
    };
    let has_diagonals = problem.moves.shifts().len() > 4 && words().count() > 1;
    let mut shifts: Vec<Shift> = words()
        .flat_map(|word| shifts_of(word, has_diagonals))
        .collect();
    if shifts.is_empty() {
        // Small letters come second, since they spell words such as `see`.
        shifts = words()
            .flat_map(|word| shifts_of(&word.to_uppercase(), has_diagonals))
            .collect();
    }
    let mut route = vec![query.square()];
    if shifts.is_empty() && !problem.goal(query).contains(&route[0]) {
        return None;
    }
    for shift in shifts {
        route.push(problem.grid.shifted(route[route.len() - 1], shift));
    }
    Some(answer_of(route, problem))
}

/// The moves that a word spells. The list is empty if the word has anything but moves.
fn shifts_of(word: &str, has_diagonals: bool) -> Vec<Shift> {
    let letters = match word.to_ascii_lowercase().as_str() {
        "up" | "north" => "N",
        "down" | "south" => "S",
        "left" | "west" => "W",
        "right" | "east" => "E",
        _ => word,
    };
    let shift_of = |letter| match letter {
        'U' | 'N' => Some((-1, 0)),
        'D' | 'S' => Some((1, 0)),
        'L' | 'W' => Some((0, -1)),
        'R' | 'E' => Some((0, 1)),
        _ => None,
    };
    // `END` and `USED` mix the two alphabets.
    let is_of = |alphabet: &str| letters.chars().all(|letter| alphabet.contains(letter));
    if !is_of("UDLR") && !is_of("NESW") {
        return Vec::new();
    }
    let shifts: Vec<Shift> = letters.chars().filter_map(shift_of).collect();
    match shifts[..] {
        [(down, 0), (0, right)] if has_diagonals => vec![(down, right)],
        _ => shifts,
    }
}

fn answer_of(route: Vec<Square>, problem: &Problem) -> Answer {
    let trace = Trace::new(route, Vec::new());
    Answer::route(Some(trace.walk(problem).length())).with_route(trace.route)
}
