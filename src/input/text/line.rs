//! Bytes to numbered lines, whatever editor saved them.

use crate::input::refusal::Refusal;

#[derive(Clone, Copy, Debug)]
pub struct Line<'t> {
    pub number: usize,
    pub text: &'t str,
}

impl<'t> Line<'t> {
    /// Spreadsheets write an empty row as its separators.
    pub fn is_blank(&self) -> bool {
        self.text
            .chars()
            .all(|symbol| symbol.is_whitespace() || matches!(symbol, ',' | ';' | '"'))
    }

    pub fn with(self, text: &'t str) -> Self {
        Self { text, ..self }
    }

    pub fn refuse(&self, cause: impl Into<String>) -> Refusal {
        Refusal::at(self.number, cause)
    }

    /// The start of the line, for a message.
    pub fn excerpt(&self) -> String {
        format!(
            "{:?}",
            self.text
                .trim()
                .trim_end_matches([',', ';'])
                .chars()
                .take(40)
                .collect::<String>()
        )
    }

    /// Its numbers, if it holds nothing else.
    pub fn numbers(&self) -> Option<Vec<i64>> {
        let words = self
            .text
            .split([' ', '\t', ',', ';', 'x', '×', '(', ')', '"'])
            .filter(|word| !word.is_empty());
        words
            .map(|word| word.parse().ok())
            .collect::<Option<Vec<_>>>()
            .filter(|numbers| !numbers.is_empty())
    }
}

/// Splits at any kind of line end, and takes `//` off the lines if it stands before nearly all.
pub fn lines(text: &str) -> Vec<Line<'_>> {
    let texts = text
        .trim_end_matches('\u{1a}')
        .split('\n')
        .flat_map(|line| line.trim_end_matches('\r').split('\r'));
    let mut lines: Vec<Line> = (1..)
        .zip(texts)
        .map(|(number, text)| Line { number, text })
        .collect();
    let commented = lines
        .iter()
        .filter(|line| line.text.trim_start().starts_with("//"))
        .count();
    if commented * 2 > lines.iter().filter(|line| !line.is_blank()).count() {
        for line in &mut lines {
            line.text = line
                .text
                .trim_start()
                .strip_prefix("//")
                .unwrap_or(line.text);
        }
    }
    lines
}

/// Drops the blank lines around the rows, and those that follow every row.
pub fn without_blank_lines<'t>(lines: &[Line<'t>]) -> Vec<Line<'t>> {
    let first = lines.iter().position(|line| !line.is_blank()).unwrap_or(0);
    let lines = &lines[first
        ..lines
            .iter()
            .rposition(|line| !line.is_blank())
            .map_or(0, |last| last + 1)];
    // Three lines with an empty one in the middle are more likely a corridor between two walls.
    let is_double_spaced = lines.len() > 3 && lines.iter().skip(1).step_by(2).all(Line::is_blank);
    lines
        .iter()
        .copied()
        .step_by(if is_double_spaced { 2 } else { 1 })
        .collect()
}

/// Takes off the indent that all lines share. Returns whether there was one.
pub fn dedent(lines: &mut [Line]) -> bool {
    let indent_of = |line: &Line| line.text.len() - line.text.trim_start_matches([' ', '\t']).len();
    let indent = lines
        .iter()
        .filter(|line| !line.is_blank())
        .map(indent_of)
        .min()
        .unwrap_or(0);
    lines
        .iter_mut()
        .for_each(|line| line.text = line.text.get(indent..).unwrap_or(""));
    indent > 0
}

/// A whole row in quotes, as in an array of strings or a one-column spreadsheet, without them.
pub fn unquoted<'t>(line: &Line<'t>) -> Line<'t> {
    let text = line.text.trim().trim_end_matches([',', ';']);
    let inside = |quote: char| {
        text.strip_prefix(quote)?
            .strip_suffix(quote)
            .filter(|inside| !inside.contains(quote))
    };
    line.with(inside('"').or_else(|| inside('\'')).unwrap_or(line.text))
}
