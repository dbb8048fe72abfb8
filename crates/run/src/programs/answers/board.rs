//! Finds a printed board among the other lines of an output.

use std::{collections::VecDeque, ops::Range};

/// A run of lines with a line for each row.
pub struct PrintedBoard<T> {
    /// The cells in reading order.
    pub cells: Vec<T>,
    /// The numbers of its lines, counted from the last line of the output.
    lines: Range<usize>,
}

impl<T> PrintedBoard<T> {
    /// The other lines of the output.
    pub fn beside(&self, output: &str) -> String {
        let count = lines_of(output).count();
        let others = lines_of(output)
            .zip((0..count).rev())
            .filter(|(_, number)| !self.lines.contains(number));
        others.flat_map(|(line, _)| [line, "\n"]).collect()
    }
}

/// Every run of `rows` lines that `cells_of` can read, from the last to the first.
pub fn boards<T: Copy>(
    output: &str,
    rows: usize,
    cells_of: impl Fn(&str) -> Option<Vec<T>>,
) -> impl Iterator<Item = PrintedBoard<T>> {
    let mut window = VecDeque::new();
    lines_of(output)
        .rev()
        .enumerate()
        .filter_map(move |(number, line)| {
            match after_prompt(line)
                .and_then(&cells_of)
                .or_else(|| cells_of(line))
            {
                Some(row) => window.push_front(row),
                None => window.clear(),
            }
            window.truncate(rows);
            (window.len() == rows).then(|| PrintedBoard {
                cells: window.iter().flatten().copied().collect(),
                lines: number + 1 - rows..number + 1,
            })
        })
}

/// The rest of a line that begins with a prompt or a label, such as `Size? ` or `Row 1: `.
fn after_prompt(line: &str) -> Option<&str> {
    let end = line.rfind(": ").max(line.rfind("? "))?;
    line[..end]
        .ends_with(|symbol: char| symbol.is_alphanumeric() || symbol == ')')
        .then(|| &line[end + 2..])
}

/// The lines, without blank ones and rules such as `+---+---+`.
fn lines_of(output: &str) -> impl DoubleEndedIterator<Item = &str> {
    let is_rule = |line: &str| {
        (line.contains("+-") || line.contains('─'))
            && line.chars().all(|symbol| "+- ─┼├┤┌┬┐└┴┘".contains(symbol))
    };
    output
        .lines()
        .filter(move |line| !line.is_empty() && !is_rule(line))
}
