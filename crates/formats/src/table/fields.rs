//! Tells what stands between the fields of a table, and splits its lines there. Quotes and brackets keep a field such
//! as `"Paris, Nord"` or `(0, 1)` whole.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    io::{Cursor, SeekFrom},
};

use csv::{Position, Reader, ReaderBuilder, StringRecord};

use crate::line::Line;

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

const OPENING: [char; 3] = ['(', '[', '{'];
const CLOSING: [char; 3] = [')', ']', '}'];

pub struct Splitter {
    delimiter: Delimiter,
    /// Building a reader costs far more than reading a line, so one reader is given each line in turn.
    reader: RefCell<Reader<Cursor<Vec<u8>>>>,
}

/// The fields of one line.
pub struct Fields(StringRecord);

impl Splitter {
    pub fn new(delimiter: Delimiter) -> Self {
        let reader = ReaderBuilder::new()
            .delimiter(byte_of(delimiter))
            .has_headers(false)
            .flexible(true)
            .from_reader(Cursor::default());
        Self {
            delimiter,
            reader: RefCell::new(reader),
        }
    }

    pub fn delimiter(&self) -> Delimiter {
        self.delimiter
    }

    pub fn split(&self, line: &str) -> Fields {
        let record = match self.delimiter {
            Delimiter::Nothing => return Fields(characters(without_filler(line)).collect()),
            Delimiter::Blanks => self.read(with_single_spaces(line)),
            Delimiter::Symbol(symbol) => self.read(without_space_before_quotes(line, symbol)),
        };
        if line.contains(['(', '[', '{', '\'']) {
            Fields(rejoin(&record, char::from(byte_of(self.delimiter))))
        } else {
            Fields(record)
        }
    }

    fn read(&self, line: String) -> StringRecord {
        let mut record = StringRecord::with_capacity(line.len(), line.len() / 2 + 1);
        let mut reader = self.reader.borrow_mut();
        *reader.get_mut() = Cursor::new(line.into_bytes());
        reader
            .seek_raw(SeekFrom::Start(0), Position::new())
            .and_then(|()| reader.read_record(&mut record))
            .expect("a flexible reader accepts any UTF-8 in memory");
        record
    }
}

impl Fields {
    /// The fields, without their quotes and padding.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(bare)
    }

    /// The fields, without the empty ones that a spreadsheet adds at the end of a row.
    pub fn filled(&self) -> Vec<&str> {
        let mut fields = Vec::from_iter(self.iter());
        while fields.last() == Some(&"") {
            fields.pop();
        }
        fields
    }

    pub fn to_strings(&self) -> Vec<String> {
        self.filled().into_iter().map(String::from).collect()
    }

    pub fn width(&self) -> usize {
        self.filled().len()
    }
}

/// Each character as a string.
pub fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true)
}

/// A row without the blanks around it and the empty cells that a spreadsheet adds: `101,,`.
pub fn without_filler(row: &str) -> &str {
    row.trim().trim_end_matches([',', ';', '\t'])
}

/// How many more brackets `text` opens than it closes.
fn open_brackets(text: &str) -> isize {
    text.matches(OPENING).count() as isize - text.matches(CLOSING).count() as isize
}

fn byte_of(delimiter: Delimiter) -> u8 {
    match delimiter {
        Delimiter::Symbol(symbol) => symbol,
        Delimiter::Blanks | Delimiter::Nothing => b' ',
    }
}

fn with_single_spaces(line: &str) -> String {
    let line = without_filler(line).trim_end();
    if line.contains('\t') || line.contains("  ") {
        Vec::from_iter(line.split_ascii_whitespace()).join(" ")
    } else {
        line.into()
    }
}

/// CSV honours a quote only at the very start of a field, and people type `a, "b, c"`.
fn without_space_before_quotes(line: &str, delimiter: u8) -> String {
    let line = line.trim_matches(' ');
    if !line.contains('"') {
        return line.into();
    }
    let delimiter = char::from(delimiter);
    line.replace(&format!("{delimiter} \""), &format!("{delimiter}\""))
}

/// Joins the pieces of each field that brackets or single quotes hold together. One that is never closed holds nothing.
fn rejoin(record: &StringRecord, delimiter: char) -> StringRecord {
    let pieces = Vec::from_iter(record);
    let mut joined = StringRecord::new();
    let mut rest = &pieces[..];
    while !rest.is_empty() {
        let (field, after) = rest.split_at(pieces_of_field(rest).unwrap_or(1));
        joined.push_field(&field.join(delimiter.encode_utf8(&mut [0; 4])));
        rest = after;
    }
    joined
}

/// How many pieces make up the field that begins with the first one.
fn pieces_of_field(pieces: &[&str]) -> Option<usize> {
    /// A bound on the search keeps a line of many unclosed brackets from taking quadratic time.
    const MAX_PIECES: usize = 200;
    let is_quoted = pieces[0].trim_start().starts_with('\'');
    let mut depth = 0;
    for (index, piece) in pieces.iter().take(MAX_PIECES).enumerate() {
        depth += open_brackets(piece);
        let closes_quote = piece.trim_end().ends_with('\'') && (index > 0 || piece.trim() != "'");
        if (is_quoted && closes_quote) || (!is_quoted && depth <= 0) {
            return Some(index + 1);
        }
    }
    None
}

fn bare(field: &str) -> &str {
    // A fast path for nearly every cell of a large maze.
    if matches!(field.as_bytes(), [b'0'..=b'9']) {
        return field;
    }
    let field = field.trim();
    let inside = field
        .strip_prefix('\'')
        .and_then(|rest| rest.strip_suffix('\''));
    inside.unwrap_or(field).trim()
}
