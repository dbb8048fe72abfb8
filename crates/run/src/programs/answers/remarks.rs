//! The numbers around an answer: those that are plainly something else, and those that could be the answer too.

use std::{ops::Range, sync::LazyLock};

use gridsweep_solve::{
    Problem, Query, QuestionExt,
    grid::{Network, Size, Square},
};
use regex::Regex;

/// A minus after a letter or digit is a hyphen, and commas may set off thousands.
static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"(?:\B-)?(?:[0-9]{1,3}(?:,[0-9]{3})+\b|[0-9]+)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?")
});

/// A number with a unit of time, or the number of a case.
static TIME_OR_CASE: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?i)[0-9]+(?:[.,][0-9]+)*(?:e[-+]?[0-9]+)?[ \t]*(?:[mnuµ]?(?:s|secs?)|(?:milli|micro|nano)?seconds?|millis|micros|nanos)\b|(?:#|\bcase )[0-9]+|\b(?:test|query|maze) [0-9]+:",
    )
});

/// A size such as `3 x 4`, a square such as `(1, 2)`, or a number of cells such as `12 nodes` and `visited: 12`.
static NO_LENGTH: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?i)[0-9]+ ?(?:[x×]|by) ?[0-9]+|\([0-9]+, ?[0-9]+\)|[0-9]+ (?:cells|squares|nodes)\b|\b(?:cells|squares|nodes|expanded|explored|visited)[ :=]+[0-9]+",
    )
});

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("it is a regular expression")
}

/// The place of each number, except for times, the numbers of cases, and those in a copy of the maze.
pub fn numbers(text: &str, size: Size) -> impl Iterator<Item = Range<usize>> {
    let maze = copy_of_maze(text, size).unwrap_or_default();
    let mut passed_over = TIME_OR_CASE.find_iter(text).peekable();
    all_numbers(text).filter(move |number| {
        while passed_over
            .next_if(|found| found.end() <= number.start)
            .is_some()
        {}
        let next = passed_over.peek();
        next.is_none_or(|found| found.start() >= number.end) && !maze.contains(&number.start)
    })
}

/// In a list such as `1,1,304`, the commas are not thousands separators.
fn all_numbers(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let found = NUMBER.find_at(text, from)?;
        let before = text[..found.start()].strip_suffix(',');
        let is_in_list = before.is_some_and(|text| text.ends_with(|c: char| c.is_ascii_digit()));
        let comma = found.as_str().find(',').filter(|_| is_in_list);
        from = comma.map_or(found.end(), |comma| found.start() + comma);
        Some(found.start()..from)
    })
}

/// The first run of lines that has a number or a symbol for each cell of the maze, and no words.
fn copy_of_maze(text: &str, size: Size) -> Option<Range<usize>> {
    // One line, or a number a line, is how answers are printed too.
    if size.rows < 2 || size.cols < 2 {
        return None;
    }
    let cols = size.cols as usize;
    let is_row = |line: &str| {
        let words = || {
            let words =
                line.split(|symbol: char| symbol.is_whitespace() || ",;[]".contains(symbol));
            words.filter(|word| !word.is_empty())
        };
        let is_cell = |word: &str| word.chars().count() == 1 || word.parse::<f64>().is_ok();
        words().count() == cols && words().all(is_cell)
            || words().count() == 1 && line.trim().chars().count() == cols
    };
    let (mut run, mut rows) = (0..0, 0);
    for line in text.split_inclusive('\n') {
        run.end += line.len();
        if is_row(line) {
            rows += 1;
        } else {
            (run.start, rows) = (run.end, 0);
        }
        if rows == size.rows {
            return Some(run);
        }
    }
    None
}

pub fn value_of(number: &str) -> Option<f64> {
    number.replace(',', "").parse().ok()
}

/// What a program was told, and may print again: the size, the start and the goal.
///
/// A wrong length often happens to equal a side of a small maze, so only a whole size or square counts as an echo.
pub struct Echoes {
    /// The size, and each end counted from 1 and from 0. On a graph, the numbers of the two ends.
    pairs: Vec<[u32; 2]>,
    /// What a program that counts is told by one number: a square board's side, a vertex, or a limit of `--length`.
    singles: Vec<u32>,
}

impl Echoes {
    pub fn of(problem: &Problem, query: Query) -> Self {
        let goal = problem.goal(query).first().copied();
        let ends = query.start().square().into_iter().chain(goal);
        let Size { rows, cols } = problem.grid.size();
        let mut pairs = Vec::new();
        let mut singles = Vec::new();
        if problem.grid.network().is_some() {
            singles.extend(ends.map(|end| Network::vertex_of(end) as u32 + 1));
            pairs.extend(singles.first_chunk());
            singles.push(cols);
        } else {
            pairs.push([rows, cols]);
            for Square { row, col } in ends {
                pairs.extend([[row, col], [row - 1, col - 1]]);
            }
            if rows == cols {
                singles.push(rows);
            }
        }
        if let Some(range) = problem.rules.lengths.limit() {
            singles.extend([range.min, range.max]);
        }
        if !problem.rules.question.counts_walks() {
            singles.clear();
        }
        Self { pairs, singles }
    }

    /// The numbers that are not part of an echoed size or square.
    pub fn without_pairs<'n>(&self, numbers: impl Iterator<Item = &'n str>) -> Vec<&'n str> {
        let mut numbers = numbers.peekable();
        let mut others = Vec::new();
        while let Some(number) = numbers.next() {
            // A square such as `1,100` looks like one number.
            let is_whole_pair = number
                .split_once(',')
                .is_some_and(|(one, other)| self.has_pair(one, other));
            if !is_whole_pair
                && numbers
                    .next_if(|next| self.has_pair(number, next))
                    .is_none()
            {
                others.push(number);
            }
        }
        others
    }

    pub fn has_single(&self, number: &str) -> bool {
        let digits = number.replace(',', "");
        self.singles.iter().any(|&echo| digits.parse() == Ok(echo))
    }

    fn has_pair(&self, one: &str, other: &str) -> bool {
        let mut pairs = self.pairs.iter();
        pairs.any(|pair| one.parse() == Ok(pair[0]) && other.parse() == Ok(pair[1]))
    }
}

/// The numbers in the text beside a route that could be its length.
pub fn lengths_beside(text: &str, problem: &Problem, query: Query) -> Vec<String> {
    let text = NO_LENGTH.replace_all(text, "|");
    let all = numbers(&text, problem.grid.size()).map(|number| &text[number]);
    let lengths = Echoes::of(problem, query).without_pairs(all);
    lengths.into_iter().map(String::from).collect()
}

/// The text without a time at its end, such as `took 0.25 ms`.
pub fn before_last_time(text: &str) -> &str {
    match TIME_OR_CASE.find_iter(text).last() {
        Some(time) if !NUMBER.is_match(&text[time.end()..]) => &text[..time.start()],
        _ => text,
    }
}
