//! What stands between the fields of a table, and how to tell that from its lines.

use std::collections::BTreeMap;

use super::splitter::Splitter;
use crate::text::line::Line;

/// How many lines are enough to tell a table's delimiter and its width.
const SAMPLE_LINES: usize = 64;

/// What stands between the fields of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delimiter {
    /// `1,0,1`. Two in a row have an empty field between them.
    Symbol(u8),
    /// `1 0 1`, with any number of spaces or tabs.
    Blanks,
    /// `101`
    Nothing,
}

impl Delimiter {
    /// The symbols, from the surest: where `;` separates fields, `,` can be a decimal point.
    pub const SYMBOLS: [u8; 3] = [b'\t', b';', b','];

    /// The one delimiter of all the lines. A few of them may be titles, and names may hold other delimiters.
    pub fn of(lines: &[Line]) -> Self {
        let sample = sample_of(lines);
        let mut best: Option<(u8, usize)> = None;
        for symbol in Self::SYMBOLS {
            let fit = Delimiter::Symbol(symbol).fit(&sample);
            if fit.is_enough && best.is_none_or(|(_, regular)| fit.regular_lines > regular) {
                best = Some((symbol, fit.regular_lines));
            }
        }
        let blanks = Delimiter::Blanks.fit(&sample);
        match best {
            // Some lines have tabs where others have spaces.
            Some((b'\t', regular)) if blanks.regular_lines > regular => Delimiter::Blanks,
            Some((symbol, _)) if !is_within_numbers(symbol, &sample) => Delimiter::Symbol(symbol),
            _ if blanks.is_enough => Delimiter::Blanks,
            _ => Delimiter::Nothing,
        }
    }

    /// CSV honours only a quote that begins a field, so it would split `"1" "Paris, Nord"` at the comma.
    fn stands_outside_quotes(self, line: &str) -> bool {
        let Delimiter::Symbol(symbol) = self else {
            return true;
        };
        let mut outside = line.split('"').step_by(2);
        outside.any(|piece| piece.contains(char::from(symbol)))
    }

    fn fit(self, sample: &[Line]) -> Fit {
        let splitter = Splitter::new(self);
        let mut lines_by_width = BTreeMap::new();
        let mut splits_last = false;
        for line in sample {
            let fields = splitter.split(line.text);
            // A row of a triangular matrix may have just one cell, after empty ones.
            splits_last = self.stands_outside_quotes(line.text) && fields.width() > 1;
            if splits_last {
                *lines_by_width.entry(fields.width()).or_insert(0) += 1;
            }
        }
        let split: usize = lines_by_width.values().sum();
        Fit {
            // Titles stand at the top, so the last line breaks a tie.
            is_enough: 2 * split + usize::from(splits_last) > sample.len(),
            regular_lines: lines_by_width.into_values().max().unwrap_or(0),
        }
    }
}

/// How well a delimiter explains some lines.
struct Fit {
    /// Whether it splits most of them.
    is_enough: bool,
    /// The most lines that it splits into the same number of fields.
    regular_lines: usize,
}

/// Some lines that are not blank, spread evenly from the first to the last.
pub fn sample_of<'t>(lines: &[Line<'t>]) -> Vec<Line<'t>> {
    let filled = Vec::from_iter(lines.iter().copied().filter(|line| !line.is_blank()));
    let step = filled.len().div_ceil(SAMPLE_LINES).max(1);
    filled.into_iter().step_by(step).collect()
}

/// Whether spaces separate the fields, and `symbol` only ever stands between two digits, as in `a b 1,5` or `0,1 1,1`.
fn is_within_numbers(symbol: u8, sample: &[Line]) -> bool {
    let symbol = char::from(symbol);
    let is_digit = |digit: char| digit.is_ascii_digit();
    let mut with_symbol = sample.iter().filter(|line| line.text.contains(symbol));
    with_symbol.all(|line| {
        let text = line.text.trim();
        let joins_digits = |(at, _): (usize, &str)| {
            text[..at].ends_with(is_digit) && text[at + 1..].starts_with(is_digit)
        };
        text.contains(' ') && text.match_indices(symbol).all(joins_digits)
    })
}
