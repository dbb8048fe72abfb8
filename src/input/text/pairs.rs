//! A file of queries, with a start and a goal on each line: `ROW COL ROW COL`.

use super::{
    decode::{decode, may_be_letter},
    line,
};
use crate::{
    grid::{Numbering, Square},
    refusal::Refusal,
};

/// Returns each line's start and goal, counted from 1. A first line of words is a header, and `#` begins a comment.
pub fn read_pairs(
    bytes: &[u8],
    numbering: Numbering,
    _layout: &crate::input::Layout,
) -> Result<Vec<[Square; 2]>, Refusal> {
    let text = decode(bytes)?;
    let mut pairs = Vec::new();
    let mut is_first = true;
    for line in line::lines(&text) {
        let line = line.with(line.text.split('#').next().unwrap_or_default());
        if line.is_blank() {
            continue;
        }
        match line.numbers().as_deref() {
            Some(&[row, col, goal_row, goal_col]) => {
                let ends = square(row, col, numbering).zip(square(goal_row, goal_col, numbering));
                pairs.push(
                    ends.ok_or_else(|| line.refuse(out_of_range(numbering)))?
                        .into(),
                );
            }
            None if is_first
                && line
                    .text
                    .trim_start_matches([' ', '"'])
                    .starts_with(may_be_letter) => {}
            _ => {
                let cause = format!(
                    "{} is not a pair: write ROW COL ROW COL, such as 1 1 4 5",
                    line.excerpt()
                );
                return Err(line.refuse(cause));
            }
        }
        is_first = false;
    }
    if pairs.is_empty() {
        return Err("it has no pairs: write ROW COL ROW COL on each line".into());
    }
    Ok(pairs)
}

fn square(row: i64, col: i64, numbering: Numbering) -> Option<Square> {
    let shift = i64::from(numbering == Numbering::FromZero);
    let from_one = |index: i64| {
        u32::try_from(index.checked_add(shift)?)
            .ok()
            .filter(|&index| index > 0)
    };
    Some(Square::new(from_one(row)?, from_one(col)?))
}

fn out_of_range(numbering: Numbering) -> &'static str {
    match numbering {
        Numbering::FromOne => {
            "a square is off the grid, as rows and columns count from 1: if yours count from 0, add --zero-based"
        }
        Numbering::FromZero => "a square is off the grid, as rows and columns count from 0",
    }
}
