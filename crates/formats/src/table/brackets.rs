//! Arrays as programs write them: `maze = [[1, 0], [0, 1]]`, on one line or many.
//!
//! No language is parsed. The text is cut at every bracket, and what lies between an opening
//! bracket and a closing one is a row. The rows are then read as any other lines are.

use std::ops::RangeInclusive;

use gridsweep_base::Refusal;

use crate::{
    line,
    line::{Line, Text, may_be_lowercase},
};

const OPENING: [char; 2] = ['[', '{'];
const CLOSING: [char; 2] = [']', '}'];

/// The text with its array, if it holds one, replaced by the array's rows.
pub fn unwrap_array<'t>(file: &Text<'t>) -> Result<Text<'t>, Refusal> {
    let text = file.body;
    let Some(span) = find_array(text) else {
        return Ok(file.clone());
    };
    let mut lines = Vec::from_iter(lines_from(file.skipped.len() + 1, &text[..*span.start()]));
    // What stands before the bracket on its own line, such as `maze =`, is dropped.
    let first_line = lines.pop().map_or(1, |declaration| declaration.number);

    let array = &text[span.clone()];
    let pairs = innermost_pairs(array, first_line)?;
    match pairs[..] {
        // One pair round everything, as in an array of strings: its lines are the rows.
        [all] => lines.extend(lines_from(all.number, all.text)),
        _ => lines.extend(pairs),
    }

    // The rest of the last bracket's line, such as `;`, is dropped too.
    let last_line = first_line + line::count_ends(array);
    lines.extend(lines_from(last_line, &text[*span.end()..]).skip(1));
    Ok(file.with_lines(lines))
}

/// Where the array is, from its first bracket to its last.
fn find_array(text: &str) -> Option<RangeInclusive<usize>> {
    // A search for one character is much faster than a search for either.
    let last_of_each_kind = CLOSING.iter().filter_map(|&bracket| text.rfind(bracket));
    let end = last_of_each_kind.max()?;
    // A declaration has brackets of its own: `int maze[5][5] =`.
    let after_declaration = match text[..end].find('=') {
        Some(sign) if text[sign..end].contains(OPENING) => sign,
        _ => 0,
    };
    let start = after_declaration + text[after_declaration..end].find(OPENING)?;

    let bracketed = &text[start..end];
    let has_several_items = bracketed.contains(['\n', '\r', ',', ' ']);
    if !has_several_items || is_title(&text[..start], bracketed) {
        return None;
    }
    Some(start..=end)
}

/// Whether the brackets are only part of a line of words: `Maze [level 2]`.
fn is_title(before: &str, bracketed: &str) -> bool {
    let has_words = |text: &str| text.contains(may_be_lowercase);
    let is_one_pair = !bracketed.contains(['\n', '\r']) && !bracketed[1..].contains(OPENING);
    is_one_pair && (has_words(before) || has_words(bracketed))
}

/// The contents of each pair of brackets that has no other pair inside it.
fn innermost_pairs(array: &str, first_line: usize) -> Result<Vec<Line<'_>>, Refusal> {
    let is_bracket = |symbol: char| OPENING.contains(&symbol) || CLOSING.contains(&symbol);
    let mut pairs = Vec::new();
    let mut number = first_line;
    let mut follows_opening = false;
    for piece in array.split_inclusive(is_bracket) {
        let text = &piece[..piece.len() - 1];
        let line = Line { number, text };
        if follows_opening && piece.ends_with(CLOSING) {
            if !line.is_blank() {
                pairs.push(line);
            }
        } else if text.lines().any(has_digits_before_comment) {
            // The numbers may be a size or the ends, as in `{"start": 3, "rows": [[1, 0], [0, 1]]}`.
            let cause = "numbers stand outside the rows' brackets: keep only the array";
            return Err(line.refuse(cause));
        }
        follows_opening = piece.ends_with(OPENING);
        number += line::count_ends(piece);
    }
    Ok(pairs)
}

fn has_digits_before_comment(line: &str) -> bool {
    let code = line.split(['/', '#']).next().unwrap_or("");
    code.contains(|symbol: char| symbol.is_ascii_digit())
}

/// The lines of a part of the file that begins on line `first`.
fn lines_from(first: usize, text: &str) -> impl Iterator<Item = Line<'_>> {
    line::lines(text).into_iter().map(move |line| Line {
        number: line.number + first - 1,
        ..line
    })
}
