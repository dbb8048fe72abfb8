//! Arrays as programs write them: `maze = [[1, 0], [0, 1]]`, on one line or many. Each innermost pair is a row.

use super::line::{self, Line};
use crate::input::refusal::Refusal;

const OPENING: [char; 2] = ['[', '{'];
const CLOSING: [char; 2] = [']', '}'];

/// The text's lines with the brackets gone, or `None` if it holds no array.
pub fn rows(text: &str) -> Result<Option<Vec<Line<'_>>>, Refusal> {
    let Some(end) = CLOSING
        .iter()
        .filter_map(|&bracket| text.rfind(bracket))
        .max()
    else {
        return Ok(None);
    };
    // A declaration has brackets of its own: `int maze[5][5] =`.
    let declared = text[..end]
        .find('=')
        .filter(|&sign| text[sign..end].contains(OPENING))
        .unwrap_or(0);
    let Some(start) = text[declared..end]
        .find(OPENING)
        .map(|offset| declared + offset)
    else {
        return Ok(None);
    };
    if !text[start..end].contains(['\n', '\r', ',', ' '])
        || is_title(&text[..start], &text[start..end])
    {
        return Ok(None);
    }

    let mut lines = line::lines(&text[..start]);
    let mut number = lines.pop().map_or(1, |declaration| declaration.number);
    let mut groups = Vec::new();
    let mut is_inside = false;
    for piece in text[start..=end]
        .split_inclusive(|symbol| OPENING.contains(&symbol) || CLOSING.contains(&symbol))
    {
        let line = Line {
            number,
            text: &piece[..piece.len() - 1],
        };
        if is_inside && piece.ends_with(CLOSING) {
            groups.extend((!line.is_blank()).then_some(line));
        } else if line.text.lines().any(has_digits_before_comment) {
            return Err(
                line.refuse("numbers stand outside the rows' brackets: keep only the array")
            );
        }
        is_inside = piece.ends_with(OPENING);
        number += piece.matches('\n').count();
    }
    match groups[..] {
        // One pair round everything: its lines are the rows.
        [all] => lines.extend(lines_from(all.number, all.text)),
        _ => lines.extend(groups),
    }
    lines.extend(lines_from(number, &text[end..]).skip(1));
    Ok(Some(lines))
}

fn lines_from(first: usize, text: &str) -> impl Iterator<Item = Line<'_>> {
    line::lines(text).into_iter().map(move |line| Line {
        number: line.number + first - 1,
        ..line
    })
}

/// Whether the brackets are only part of a line of words: `Maze [level 2]`.
fn is_title(before: &str, bracketed: &str) -> bool {
    let is_cells = |text: &str| !text.contains(|symbol: char| symbol.is_lowercase());
    let is_one_pair = !bracketed.contains(['\n', '\r']) && !bracketed[1..].contains(OPENING);
    is_one_pair && !(is_cells(before) && is_cells(bracketed))
}

fn has_digits_before_comment(line: &str) -> bool {
    line.split(['/', '#'])
        .next()
        .is_some_and(|code| code.contains(|symbol: char| symbol.is_ascii_digit()))
}
