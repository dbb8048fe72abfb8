//! A walk that is printed as a letter or a word for each move: `RRDD`, `right right down down`, `2R 2D` or `R2 D2`.

use std::{ops::Range, sync::LazyLock};

use gridsweep_solve::{
    Problem, Query, QueryExt, Spacing,
    grid::{MovesExt, Shift},
};
use regex::Regex;

use super::{
    fault::OutputFault,
    printed_walk::{PrintedWalk, starts_on_goal},
};

static WORD: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\p{Alphabetic}+").expect("it is a regular expression"));

/// A count such as that of `9999R` makes many moves of few letters. This many more than the grid has squares are followed.
const SPARE_MOVES: usize = 1 << 20;

/// Where the number stands that says how often a move is made.
#[derive(Clone, Copy, PartialEq)]
enum CountPlace {
    Nowhere,
    Before,
    After,
}

/// The words of a text that spell moves.
struct MoveWords<'t> {
    text: &'t str,
    /// Whether a word such as `NE` is one diagonal move.
    has_diagonals: bool,
    takes_small_letters: bool,
}

/// Reads a walk. `None` if there is no move, and one is needed.
pub fn read(text: &str, problem: &Problem, query: Query) -> Option<PrintedWalk> {
    let mut words = MoveWords {
        text,
        has_diagonals: problem.rules.moves.shifts().len() > 4
            && WORD.find_iter(text).nth(1).is_some(),
        takes_small_letters: false,
    };
    // Small letters come second, since they spell words such as `see`.
    let has_capitals = words.iter().next().is_some();
    words.takes_small_letters = !has_capitals;
    if words.iter().next().is_none() && !starts_on_goal(problem, query) {
        return None;
    }
    let places = [CountPlace::Nowhere, CountPlace::Before, CountPlace::After];
    PrintedWalk::best(
        places
            .into_iter()
            .filter_map(|place| words.read(place, problem, query)),
    )
}

/// Whether the text has a word such as `RRD`, or a line with several moves and no other word. `from S to E` has neither.
pub fn has_run_of_moves(text: &str) -> bool {
    text.lines().filter(|line| !line.contains('#')).any(|line| {
        let text = line.rsplit(':').next().unwrap_or(line);
        let words = |takes_small_letters| MoveWords {
            text,
            has_diagonals: false,
            takes_small_letters,
        };
        let moves: usize = words(true).iter().map(|(_, shifts)| shifts.len()).sum();
        let has_only_moves = words(true).iter().count() == WORD.find_iter(text).count();
        has_only_moves && moves > 2 || words(false).iter().any(|(_, shifts)| shifts.len() > 1)
    })
}

impl MoveWords<'_> {
    /// The place of each word that spells moves, with those moves.
    fn iter(&self) -> impl Iterator<Item = (Range<usize>, Vec<Shift>)> {
        let words = WORD
            .find_iter(self.text)
            .map(|word| (word.range(), self.shifts_of(word.as_str())));
        words.filter(|(_, shifts)| !shifts.is_empty())
    }

    /// The walk, if counts stand in this place. `None` if that leaves a digit that touches a move without a meaning.
    fn read(&self, place: CountPlace, problem: &Problem, query: Query) -> Option<PrintedWalk> {
        let text = self.text;
        let mut route = vec![query.square()];
        let mut beside = String::new();
        let mut copied = 0;
        let most_squares = problem.grid.size().area().min(text.len()) + SPARE_MOVES;
        for (word, shifts) in self.iter() {
            let (span, count) = with_count(text, word, place, shifts.len() == 1);
            let gap = &text[copied..span.start];
            if touches_digit(gap, copied > 0, true) {
                return None;
            }
            beside.extend([gap, " "]);
            copied = span.end;

            let counted = if place == CountPlace::Before {
                0
            } else {
                shifts.len() - 1
            };
            for (index, shift) in shifts.into_iter().enumerate() {
                let times = if index == counted { count } else { 1 };
                for _ in 0..times.min(most_squares - route.len()) {
                    route.push(problem.grid.shifted(route[route.len() - 1], shift));
                }
            }
        }
        if touches_digit(&text[copied..], copied > 0, false) {
            return None;
        }
        beside += &text[copied..];
        let is_cut_off = route.len() == most_squares;
        let mut walk = PrintedWalk::of(route, Spacing::EverySquare, beside, problem, query);
        if is_cut_off {
            walk.answer.extras().fault = Some(OutputFault::TooManyMoves.into());
        }
        Some(walk)
    }

    /// The moves that a word spells. The list is empty if the word has anything but moves.
    fn shifts_of(&self, word: &str) -> Vec<Shift> {
        let capitals = word.to_ascii_uppercase();
        let letters = match capitals.as_str() {
            "UP" | "NORTH" => "N",
            "DOWN" | "SOUTH" => "S",
            "LEFT" | "WEST" => "W",
            "RIGHT" | "EAST" => "E",
            _ if self.takes_small_letters => &capitals,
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
            [(down, 0), (0, right)] if self.has_diagonals => vec![(down, right)],
            _ => shifts,
        }
    }
}

/// The place of a word together with its count, and that count. The count of a single move may stand a space apart.
fn with_count(
    text: &str,
    word: Range<usize>,
    place: CountPlace,
    is_one_move: bool,
) -> (Range<usize>, usize) {
    let is_digit = |symbol: char| symbol.is_ascii_digit();
    let space = if is_one_move { " " } else { "" };
    let span = match place {
        CountPlace::Nowhere => word.clone(),
        CountPlace::Before => {
            let before = &text[..word.start];
            before
                .strip_suffix(space)
                .unwrap_or(before)
                .trim_end_matches(is_digit)
                .len()..word.end
        }
        CountPlace::After => {
            let after = &text[word.end..];
            word.start
                ..text.len()
                    - after
                        .strip_prefix(space)
                        .unwrap_or(after)
                        .trim_start_matches(is_digit)
                        .len()
        }
    };
    match text[span.clone()].trim_matches(|symbol| !is_digit(symbol)) {
        "" => (word, 1),
        digits => (span, digits.parse().unwrap_or(usize::MAX)),
    }
}

/// Whether the text between words has a digit right beside a move.
fn touches_digit(gap: &str, follows_move: bool, precedes_move: bool) -> bool {
    let is_digit = |symbol: char| symbol.is_ascii_digit();
    follows_move && gap.starts_with(is_digit) || precedes_move && gap.ends_with(is_digit)
}
