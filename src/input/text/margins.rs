//! The lines around a grid: titles, a header with its size, and coordinates that cannot be trusted.

use super::line::{Line, without_blank_lines};
use crate::{
    grid::Size,
    input::{reader::Hints, refusal::Refusal},
};

const END_WORDS: [&str; 9] = [
    "start", "begin", "entr", "source", "goal", "end", "exit", "finish", "target",
];

#[derive(Debug, Default)]
pub struct Margins<'t> {
    pub above: Vec<Line<'t>>,
    pub below: Vec<Line<'t>>,
}

impl<'t> Margins<'t> {
    /// Takes in the lines at both ends of `rows` that are no part of the grid, and gives back the others.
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

    fn leading_numbers(&self) -> Vec<i64> {
        self.above
            .iter()
            .filter_map(Line::numbers)
            .flatten()
            .collect()
    }

    pub fn has_header(&self, size: Size) -> bool {
        is_header(&self.leading_numbers(), size)
    }

    /// Says in notes what each line was taken for, or refuses if one may hold the maze's ends.
    pub fn notes(&self, size: Size, hints: &Hints) -> Result<Vec<String>, Refusal> {
        let has_header = self.has_header(size);
        let mut notes =
            Vec::from_iter(has_header.then(|| "the leading numbers are its size".to_string()));
        let above = self
            .above
            .iter()
            .filter(|line| !has_header || line.numbers().is_none());
        let ignored: Vec<&Line> = above
            .chain(&self.below)
            .filter(|line| !line.is_blank())
            .collect();
        if !hints.ends_given
            && let Some(line) = ignored
                .iter()
                .rfind(|line| line.numbers().is_some() || names_an_end(line.text))
        {
            return Err(line.refuse(format!(
                "the numbers around the {size} grid ({}) are not just its size, and may be coordinates in an unknown \
                 convention: give both --start and --goal",
                line.excerpt()
            )));
        }
        notes.extend(match ignored[..] {
            [] => None,
            [line] => Some(format!("ignored line {}, {}", line.number, line.excerpt())),
            [line, ..] => Some(format!(
                "ignored {} lines around the grid, such as {}",
                ignored.len(),
                line.excerpt()
            )),
        });
        Ok(notes)
    }
}

pub fn is_header(numbers: &[i64], size: Size) -> bool {
    let (rows, cols) = (i64::from(size.rows), i64::from(size.cols));
    // A square grid with a line or two of coordinates under it must not pass for a taller one.
    let is_width = numbers == [cols] && !(1..=2).contains(&(rows - cols));
    is_width || [&[rows][..], &[rows, cols], &[cols, rows]].contains(&numbers)
}

fn names_an_end(text: &str) -> bool {
    let text = text.to_lowercase();
    let numbers = |after: &str| {
        after
            .split(|symbol: char| !symbol.is_ascii_digit())
            .filter(|n| !n.is_empty())
            .count()
    };
    END_WORDS
        .iter()
        .filter_map(|word| text.split_once(word))
        .any(|(before, after)| !before.ends_with(char::is_alphabetic) && numbers(after) >= 2)
}
