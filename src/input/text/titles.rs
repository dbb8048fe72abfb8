//! Tells titles and comments from rows.

use super::{legend::is_known_letter, line::Line, margins::Margins};
use crate::input::{reader::Hints, refusal::Refusal};

/// Sets apart the lines of words at both ends, with any short lines of numbers among them.
pub fn split_titles<'t>(
    lines: &[Line<'t>],
    hints: &Hints,
) -> Result<(Vec<Line<'t>>, Margins<'t>), Refusal> {
    let lines: Vec<Line> = lines.iter().map(without_comment).collect();
    let has_words = |line: &Line| {
        ["//", "```", "sep="]
            .iter()
            .any(|mark| line.text.trim_start().starts_with(mark))
            || is_wordy(line.text, hints)
    };
    let model = lines
        .iter()
        .filter(|line| !line.is_blank() && !has_words(line) && !names_columns(line.text, "1"))
        .max_by_key(|line| line.text.len());
    let model = model
        .or(lines
            .iter()
            .find(|line| !line.is_blank() && !has_words(line)))
        .ok_or("there is no maze in it: no rows of 0 and 1, picture or wall drawing")?;
    let caption = caption(&lines, model);
    let is_title = |line: &Line| {
        has_words(line) && !resembles(line.text, model.text)
            || names_columns(line.text, model.text)
            || Some(line.number) == caption
    };
    let is_short_numbers =
        |line: &Line| line.text.len() < model.text.len() && line.numbers().is_some();
    let count_titles = |lines: &mut dyn Iterator<Item = &Line>| {
        let margin =
            lines.take_while(|line| line.is_blank() || is_title(line) || is_short_numbers(line));
        margin
            .enumerate()
            .filter(|(_, line)| is_title(line))
            .last()
            .map_or(0, |(index, _)| index + 1)
    };
    let (above, rest) = lines.split_at(count_titles(&mut lines.iter()));
    let (rows, below) = rest.split_at(rest.len() - count_titles(&mut rest.iter().rev()));
    Ok((
        rows.to_vec(),
        Margins {
            above: above.to_vec(),
            below: below.to_vec(),
        },
    ))
}

/// A row of digits less the words after it: `1 0 1  # the entry`.
fn without_comment<'t>(line: &Line<'t>) -> Line<'t> {
    let is_row =
        |row: &str| row.contains('1') && row.chars().all(|symbol| "0123 \t,;".contains(symbol));
    let parts = line
        .text
        .split_once("//")
        .or_else(|| line.text.split_once('#'));
    parts
        .filter(|(row, comment)| is_row(row) && comment.contains(char::is_lowercase))
        .map_or(*line, |(row, _)| line.with(row))
}

/// The first line, if it is short, has a letter, and a blank line sets it off from rows that are close together.
fn caption(lines: &[Line], model: &Line) -> Option<usize> {
    let [first, gap, rest @ ..] = &lines[lines.iter().position(|line| !line.is_blank())?..] else {
        return None;
    };
    let is_close = rest
        .array_windows()
        .any(|[row, next]| !row.is_blank() && !next.is_blank());
    let is_short = first.text.trim_end().len() < model.text.trim_end().len();
    (gap.is_blank() && is_close && is_short && first.text.contains(char::is_alphabetic))
        .then_some(first.number)
}

/// Whether it is a spreadsheet's heading over digits: `A,B,C` or `V1,V2,V3`.
fn names_columns(text: &str, row: &str) -> bool {
    let names: Vec<&str> = text
        .split([',', ';', '\t', ' ', '"'])
        .filter(|name| !name.is_empty())
        .collect();
    row.contains('1')
        && names.len() > 2
        && names
            .iter()
            .all(|name| name.starts_with(char::is_alphabetic))
        && names[1] != names[2]
}

/// Whether it has a word: two different letters in a row, one of which no maze uses.
fn is_wordy(text: &str, hints: &Hints) -> bool {
    let is_foreign = |letter: char| {
        !is_known_letter(letter) && !hints.walls.iter().any(|wall| wall.starts_with(letter))
    };
    let is_word = |run: &str| {
        run.chars().any(is_foreign) && run.chars().any(|letter| !run.starts_with(letter))
    };
    // The first test is only a quick way past the rows of a large maze.
    text.bytes().fold(0, u8::max) >= b'A'
        && text
            .split(|symbol: char| !symbol.is_alphabetic())
            .any(is_word)
}

/// Whether a line with words is more likely a row with stray letters in it.
fn resembles(text: &str, row: &str) -> bool {
    let width = text.chars().count();
    let cells = |text: &str| {
        text.chars()
            .filter(|&symbol| !" \t,;\"".contains(symbol) && row.contains(symbol))
            .count()
    };
    let is_as_wide = width == row.chars().count()
        && text.chars().filter(|&symbol| row.contains(symbol)).count() * 2 > width;
    is_as_wide || cells(text) > 2 && cells(text) * 3 >= cells(row) * 2 && cells(text) * 3 > width
}
