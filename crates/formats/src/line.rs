//! Bytes to numbered lines, and ways to take off what editors, spreadsheets and source code add.
//!
//! Text is UTF-8, or UTF-16 if a byte-order mark says so. Bytes of a legacy code page become [`UNDECODABLE`], which
//! does no harm in a title or a comment. Each reader refuses it inside the grid, where it could be any symbol.
//!
//! A line is a slice of the text, so none of this copies a maze. It keeps its number however it is trimmed, so that a
//! refusal can point into the file.

use std::borrow::Cow;

use gridsweep_base::Refusal;

use crate::hints::Layout;

/// Ctrl-Z, with which DOS ended a file.
const END_OF_FILE: char = '\u{1a}';
const EXCERPT_LENGTH: usize = 40;

/// A text file, parted at `--skip`.
#[derive(Clone)]
pub struct Text<'t> {
    pub skipped: Vec<Line<'t>>,
    /// All that follows the skipped lines, in one piece.
    pub body: &'t str,
    /// The lines of the body.
    pub lines: Vec<Line<'t>>,
}

impl<'t> Text<'t> {
    pub fn new(text: &'t str, layout: &Layout) -> Result<Self, Refusal> {
        let mut skipped = raw_lines(text);
        let skip = layout.skip.unwrap_or(0);
        if skip > 0 && skipped.iter().skip(skip).all(Line::is_blank) {
            return Err(format!("--skip {skip} leaves none of its lines").into());
        }
        let mut lines = skipped.split_off(skip);
        let body = &text[lines[0].text.as_ptr().addr() - text.as_ptr().addr()..];
        uncomment(&mut lines);
        Ok(Self {
            skipped,
            body,
            lines,
        })
    }

    /// The same file, cut down to other lines.
    pub fn with_lines(&self, lines: Vec<Line<'t>>) -> Self {
        Self {
            skipped: self.skipped.clone(),
            body: self.body,
            lines,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Line<'t> {
    /// The line's number in the file, from 1.
    pub number: usize,
    pub text: &'t str,
}

impl<'t> Line<'t> {
    /// Whether the line is blank. Spreadsheets write an empty row as its separators, so `,,,` is blank too.
    pub fn is_blank(&self) -> bool {
        self.text
            .chars()
            .all(|symbol| symbol.is_whitespace() || matches!(symbol, ',' | ';' | '"'))
    }

    /// The same line of the file, cut down to `text`.
    pub fn with(self, text: &'t str) -> Self {
        Self { text, ..self }
    }

    pub fn words(&self) -> Vec<&'t str> {
        self.text.split_whitespace().collect()
    }

    pub fn refuse(&self, cause: impl Into<String>) -> Refusal {
        Refusal::at(self.number, cause)
    }

    /// The start of the line in quotes, for a message.
    pub fn excerpt(&self) -> String {
        let text = self.text.trim().trim_end_matches([',', ';']);
        let start: String = text.chars().take(EXCERPT_LENGTH).collect();
        format!("{start:?}")
    }

    /// The line's numbers, if it has some and nothing else: `4 5`, `4x5` or `(0, 1)`.
    pub fn numbers(&self) -> Option<Vec<i64>> {
        const BETWEEN_NUMBERS: [char; 9] = [' ', '\t', ',', ';', 'x', '×', '(', ')', '"'];
        let mut numbers = Vec::new();
        for word in self.text.split(BETWEEN_NUMBERS) {
            if !word.is_empty() {
                numbers.push(word.parse().ok()?);
            }
        }
        if numbers.is_empty() {
            return None;
        }
        Some(numbers)
    }
}

/// Refuses the first of the lines that has bytes which are not UTF-8.
pub fn check_decoded(lines: &[Line]) -> Result<(), Refusal> {
    match lines.iter().find(|line| line.text.contains(UNDECODABLE)) {
        Some(line) => {
            Err(line.refuse("the file has characters in another encoding: save it as UTF-8"))
        }
        None => Ok(()),
    }
}

/// Splits at any kind of line end: LF, CR LF or CR.
fn raw_lines(text: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    for piece in text.trim_end_matches(END_OF_FILE).split('\n') {
        for text in piece.trim_end_matches('\r').split('\r') {
            let number = lines.len() + 1;
            lines.push(Line { number, text });
        }
    }
    lines
}

pub fn lines(text: &str) -> Vec<Line<'_>> {
    let mut lines = raw_lines(text);
    uncomment(&mut lines);
    lines
}

/// How many lines the text goes on for after its first.
pub fn count_ends(text: &str) -> usize {
    raw_lines(text).len() - 1
}

/// Takes `//` off the lines if most have it, as in a maze that was copied from a program's comment.
fn uncomment(lines: &mut [Line]) {
    let is_commented = |line: &Line| line.text.trim_start().starts_with("//");
    let commented = lines.iter().filter(|line| is_commented(line)).count();
    let filled = lines.iter().filter(|line| !line.is_blank()).count();
    if commented * 2 <= filled {
        return;
    }
    for line in lines {
        if let Some(rest) = line.text.trim_start().strip_prefix("//") {
            line.text = rest;
        }
    }
}

/// Drops the blank lines around the rows, and those between them if one follows every row.
pub fn without_blank_lines<'t>(lines: &[Line<'t>]) -> Vec<Line<'t>> {
    let first = lines.iter().position(|line| !line.is_blank());
    let last = lines.iter().rposition(|line| !line.is_blank());
    let (Some(first), Some(last)) = (first, last) else {
        return Vec::new();
    };
    let lines = &lines[first..=last];
    // Three lines with an empty one in the middle are more likely a corridor between two walls.
    let is_double_spaced = lines.len() > 3 && lines.iter().skip(1).step_by(2).all(Line::is_blank);
    if is_double_spaced {
        lines.iter().copied().step_by(2).collect()
    } else {
        lines.to_vec()
    }
}

/// Takes off the indent that all lines share. Returns whether there was one.
pub fn dedent(lines: &mut [Line]) -> bool {
    let indent_of = |line: &Line| line.text.len() - line.text.trim_start_matches([' ', '\t']).len();
    let filled = lines.iter().filter(|line| !line.is_blank());
    let indent = filled.map(indent_of).min().unwrap_or(0);
    for line in lines {
        // A blank line can be shorter than the indent.
        line.text = line.text.get(indent..).unwrap_or("");
    }
    indent > 0
}

/// Refuses a tab in a drawing, where the columns matter.
pub fn check_no_tabs(lines: &[Line]) -> Result<(), Refusal> {
    match lines
        .iter()
        .find(|line| line.text.trim_end().contains('\t'))
    {
        Some(line) => Err(line.refuse("a tab has no sure width: replace it with spaces")),
        None => Ok(()),
    }
}

/// Takes the quotes off a whole row, as in an array of strings or a one-column spreadsheet.
pub fn without_row_quotes<'t>(line: &Line<'t>) -> Line<'t> {
    let text = line.text.trim().trim_end_matches([',', ';']);
    for quote in ['"', '\''] {
        // In `"1","0"` the quotes are those of the cells, and stay.
        if let Some(rest) = text.strip_prefix(quote)
            && let Some(inside) = rest.strip_suffix(quote)
            && !inside.contains(quote)
        {
            return line.with(inside);
        }
    }
    *line
}

/// U+FFFD, which stands for bytes that are not UTF-8.
pub const UNDECODABLE: char = char::REPLACEMENT_CHARACTER;
const NO_BREAK_SPACE: char = '\u{a0}';

pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Refusal> {
    let (text, _encoding, _had_errors) = encoding_rs::UTF_8.decode(bytes);
    // UTF-16 without a byte-order mark has a NUL beside every ASCII character.
    if text.contains('\0') {
        return Err(Refusal::from(
            "it has NUL bytes, and is no PNG, BMP, GIF, JPEG, PBM, PGM, PPM or 256-byte .maz: if it is text, \
             save it as UTF-8, and if it is some other binary file, move it out of the way",
        ));
    }
    // Word processors and web pages turn spaces into no-break spaces.
    if text.contains(NO_BREAK_SPACE) {
        return Ok(text.replace(NO_BREAK_SPACE, " ").into());
    }
    Ok(text)
}

/// Whether `symbol` could be a letter. Most of what a legacy code page adds to ASCII is letters.
pub fn may_be_letter(symbol: char) -> bool {
    symbol.is_alphabetic() || symbol == UNDECODABLE
}

/// Whether `symbol` could be a lowercase letter, which words have and rows of cells seldom do.
pub fn may_be_lowercase(symbol: char) -> bool {
    symbol.is_lowercase() || symbol == UNDECODABLE
}

/// Whether `text` has two undecodable characters together, as a word in another alphabet does.
pub fn has_undecodable_word(text: &str) -> bool {
    text.contains("\u{fffd}\u{fffd}")
}
