//! The lines around a grid, and what they are taken for once its size is known.
//!
//! Numbers above the grid that match its size are a header. Any other numbers could be a start or a goal, counted from
//! 0 or 1 and with the row or the column first, so the maze's own ends are then unclear. An online judge's count of one
//! test case, or its closing `0 0`, is harmless if the ends are marked. The remaining lines get a note.

use gridsweep_solve::grid::Size;

use crate::{
    line::{Line, without_blank_lines},
    maze::Maze,
};

/// How the words for a start or a goal begin. `entr` is both entry and entrance.
const END_WORDS: [&str; 9] = [
    "start", "begin", "entr", "source", "goal", "end", "exit", "finish", "target",
];

#[derive(Clone, Debug, Default)]
pub struct Margins<'t> {
    pub above: Vec<Line<'t>>,
    pub below: Vec<Line<'t>>,
}

impl<'t> Margins<'t> {
    /// The lines above `first` and below `last`.
    pub fn around(lines: &[Line<'t>], first: usize, last: usize) -> Self {
        Self {
            above: lines[..first].to_vec(),
            below: lines[last + 1..].to_vec(),
        }
    }

    /// Moves the blank and stray lines at both ends of `rows` to the margins, and returns the others.
    pub fn take_strays(
        &mut self,
        mut rows: &[Line<'t>],
        is_stray: impl Fn(&Line) -> bool,
    ) -> Vec<Line<'t>> {
        while let [first, rest @ ..] = rows
            && (first.is_blank() || is_stray(first))
        {
            self.above.push(*first);
            rows = rest;
        }
        while let [rest @ .., last] = rows
            && (last.is_blank() || is_stray(last))
        {
            self.below.push(*last);
            rows = rest;
        }
        without_blank_lines(rows)
    }

    /// Whether the numbers above the grid, on one line or several, are this size.
    pub fn has_header(&self, size: Size) -> bool {
        let lines_of_numbers = self.above.iter().filter_map(Line::numbers);
        let numbers: Vec<i64> = lines_of_numbers.flatten().collect();
        is_header(&numbers, size)
    }

    /// Notes what each line was taken for. If one may hold the maze's ends, its own ends are unclear.
    pub fn account_for(&self, mut maze: Maze) -> Maze {
        if maze.marks.has_both() {
            let margins = self.without_case_marks(maze.grid.size(), &mut maze.notes);
            margins.add_notes(&mut maze);
        } else {
            self.add_notes(&mut maze);
        }
        maze
    }

    /// The margins without an online judge's framing: a leading count of one test case, or a closing size of 0.
    fn without_case_marks(&self, size: Size, notes: &mut Vec<String>) -> Self {
        let mut above = self.above.clone();
        if !self.has_header(size)
            && let Some(first) = above.iter().position(|line| line.numbers().is_some())
            && above[first].numbers() == Some(vec![1])
        {
            notes.push("the leading 1 counts its cases".into());
            above.remove(first);
        }
        let is_zeros = |line: &Line| {
            line.numbers()
                .is_some_and(|numbers| numbers.iter().all(|&n| n == 0))
        };
        let mut below = self.below.clone();
        if let Some(last) = below.iter().position(is_zeros) {
            notes.push("the closing 0 ends its cases".into());
            below.remove(last);
        }
        Self { above, below }
    }

    fn add_notes(&self, maze: &mut Maze) {
        let size = maze.grid.size();
        let mut others = self.clone();
        if self.has_header(size) {
            maze.notes.push("the leading numbers are its size".into());
            others.above.retain(|line| line.numbers().is_none());
        }
        if let Some(line) = others.lines().rfind(|line| may_hold_an_end(line)) {
            maze.unclear_ends = Some(line.refuse(format!(
                "the numbers around the {size} grid ({}) are not just its size, and could be \
                 coordinates in an unknown convention",
                line.excerpt()
            )));
        }
        maze.notes.extend(others.note());
    }

    /// The note that these lines are not part of the grid.
    pub fn note(&self) -> Option<String> {
        let first = self.lines().next()?;
        Some(match self.lines().count() {
            1 => format!(
                "line {}, {}, is not part of the grid",
                first.number,
                first.excerpt()
            ),
            count => format!(
                "{count} lines are not part of the grid, such as {}",
                first.excerpt()
            ),
        })
    }

    fn lines(&self) -> impl DoubleEndedIterator<Item = &Line<'t>> {
        let all = self.above.iter().chain(&self.below);
        all.filter(|line| !line.is_blank())
    }
}

/// Whether the numbers are one side of the size, or both in either order.
pub fn is_header(numbers: &[i64], size: Size) -> bool {
    let rows = i64::from(size.rows);
    let cols = i64::from(size.cols);
    // A square grid with a line or two of coordinates under it must not pass for a taller one.
    let may_be_square = (1..=2).contains(&(rows - cols));
    match *numbers {
        [side] => side == rows || (side == cols && !may_be_square),
        [_, _] => numbers == [rows, cols] || numbers == [cols, rows],
        _ => false,
    }
}

/// The lines below the first, if that one gives their size with a character for each cell.
pub fn below_header<'l, 't>(lines: &'l [Line<'t>]) -> Option<&'l [Line<'t>]> {
    let first = lines.iter().position(|line| !line.is_blank())?;
    let numbers = lines[first].numbers()?;
    let rows = &lines[first + 1..];
    let filled = || rows.iter().filter(|row| !row.is_blank());
    let width = filled()
        .map(|row| row.text.trim_end().chars().count())
        .max()?;
    is_header(&numbers, Size::new(filled().count(), width).ok()?).then_some(rows)
}

/// Whether `line` is only numbers, or names an end and two numbers: `start: 0, 1`.
fn may_hold_an_end(line: &Line) -> bool {
    if line.numbers().is_some() {
        return true;
    }
    let text = line.text.to_lowercase();
    for word in END_WORDS {
        // The `end` in `legend` does not count.
        if let Some((before, after)) = text.split_once(word)
            && !before.ends_with(char::is_alphabetic)
            && count_numbers(after) >= 2
        {
            return true;
        }
    }
    false
}

fn count_numbers(text: &str) -> usize {
    text.split(|symbol: char| !symbol.is_ascii_digit())
        .filter(|digits| !digits.is_empty())
        .count()
}
