//! The rows of a table, apart from its comments and the lines at its top.
//!
//! A comment begins a line or follows the last field, so `"Pier #1"` and `Pier #1,Bonn` have none.

use std::collections::BTreeMap;

use gridsweep_base::{Refusal, Remedy, RemedyExt};

use super::{
    fields::{Delimiter, Fields, Splitter, sample_of},
    labels::{are_distinct, counting_start, first_column},
    numbers::{is_missing, is_number, is_spreadsheet_error},
};
use crate::{
    hints::{Column, Hints, Layout},
    line::{Line, Text, may_be_letter, without_blank_lines, without_row_quotes},
};

/// A heading may stand below this many lines of titles.
pub const MAX_LINES_ABOVE: usize = 8;

pub struct Table<'t> {
    splitter: Splitter,
    pub layout: &'t Layout,
    /// The lines of `--skip`.
    skipped: Vec<Line<'t>>,
    pub comments: Vec<Line<'t>>,
    /// The lines above the rows that were found to be no data.
    pub above: Vec<Line<'t>>,
    /// The rows, with any blank lines between them.
    pub rows: Vec<Line<'t>>,
}

impl<'t> Table<'t> {
    pub fn new(text: &Text<'t>, signs: CommentSigns, layout: &'t Layout) -> Self {
        let mut rows = Vec::new();
        let mut comments = Vec::new();
        for &line in &text.lines {
            if signs.begin_line(line.text) {
                comments.push(line);
            } else {
                rows.push(line.with(signs.strip(line.text)));
            }
        }
        // A spreadsheet that holds each row in one cell puts all of it in quotes.
        let is_quoted = |line: &Line| without_row_quotes(line).text.len() < line.text.len();
        let sample = sample_of(&rows);
        if sample.iter().filter(|line| is_quoted(line)).count() * 2 > sample.len() {
            rows = rows.iter().map(without_row_quotes).collect();
        }
        let mut table = Self {
            splitter: Splitter::new(Delimiter::of(&rows)),
            layout,
            skipped: text.skipped.clone(),
            comments,
            above: Vec::new(),
            rows,
        };
        table.keep_rows_that_begin_like_comments();
        table.rows = without_blank_lines(&table.rows);
        table
    }

    /// A spreadsheet writes a first cell such as `#1` with no quotes, and that row must not be lost.
    fn keep_rows_that_begin_like_comments(&mut self) {
        if self.comments.is_empty() || !matches!(self.delimiter(), Delimiter::Symbol(_)) {
            return;
        }
        let width = self.usual_width(|_| true);
        let (rows, comments) = (self.comments.iter())
            .partition(|line| could_be_row(line.text) && self.fields(line).width() == width);
        self.comments = comments;
        self.rows.extend::<Vec<Line>>(rows);
        self.rows.sort_by_key(|line| line.number);
    }

    pub fn delimiter(&self) -> Delimiter {
        self.splitter.delimiter()
    }

    /// Takes a line with no delimiter for one field, and not for a field a character.
    pub fn keep_words_whole(&mut self) {
        if self.delimiter() == Delimiter::Nothing {
            self.splitter = Splitter::new(Delimiter::Blanks);
        }
    }

    pub fn fields(&self, line: &Line) -> Fields {
        self.splitter.split(line.text)
    }

    /// Whether the lines at the top may be judged by their looks.
    pub fn may_guess_top(&self) -> bool {
        self.layout.skip.is_none()
    }

    /// The last line above the rows, which may name the columns.
    pub fn line_above(&self) -> Option<&Line<'t>> {
        let mut lines = self.skipped.iter().chain(&self.above);
        lines.rfind(|line| !line.is_blank())
    }

    /// Moves the first rows, and any blank lines after them, out of the data.
    pub fn drop_top(&mut self, rows: usize) {
        self.above.extend(self.rows.drain(..rows));
        self.rows = without_blank_lines(&self.rows);
    }

    /// The width of the rows that hold the most cells. So a refusal names the odd row, and a title has no say.
    pub fn usual_width(&self, is_cell: impl Fn(&str) -> bool) -> usize {
        let mut cells_by_width = BTreeMap::new();
        for line in sample_of(&self.rows) {
            let fields = self.fields(&line);
            let cells = fields.filled().into_iter().filter(|&field| is_cell(field));
            *cells_by_width.entry(fields.width()).or_insert(0) += cells.count();
        }
        let usual = cells_by_width.into_iter().max_by_key(|&(_, cells)| cells);
        usual.map_or(0, |(width, _)| width)
    }

    /// The number of fields in the widest of the last row and a sample of the others.
    pub fn widest(&self) -> usize {
        let sample = sample_of(&self.rows);
        let lines = sample.iter().chain(self.rows.last());
        let widths = lines.map(|line| self.fields(line).width());
        widths.max().unwrap_or(0)
    }

    /// Whether a line is words, where the rows are `width` numbers or `symbols`. A row with a bad cell is no title.
    pub fn is_title(&self, line: &Line, width: usize, is_symbol: impl Fn(&str) -> bool) -> bool {
        let fields = self.fields(line);
        let fields = fields.filled();
        let is_value = |field: &str| is_number(field) || is_missing(field);
        let is_word =
            |field: &str| field.contains(may_be_letter) && !is_value(field) && !is_symbol(field);
        let values = fields.iter().filter(|field| is_value(field)).count();
        let has_enough_values = match self.delimiter() {
            Delimiter::Symbol(_) => values > 0,
            Delimiter::Blanks | Delimiter::Nothing => values * 3 > width,
        };
        let is_all_alike = width > 1 && fields.iter().all(|field| *field == fields[0]);
        let is_row = values * 2 > width.max(fields.len())
            || fields.len() == width && (has_enough_values || is_all_alike);
        fields.iter().any(|field| is_word(field)) && !is_row
    }

    /// The places, from 0, of the columns that `--columns` names. The heading that has them leaves the rows.
    pub fn named_columns(&mut self, width: usize) -> Result<Option<Vec<usize>>, Refusal> {
        let heading = self.take_named_heading()?;
        let unnamed = if heading.is_empty() || heading.len() >= width || !self.has_row_names()? {
            0
        } else {
            width - heading.len()
        };
        self.places_of_columns(&heading, unnamed, width)
    }

    /// Whether it is the first column that a short heading leaves out, as R does with its row names, or else the last.
    fn has_row_names(&self) -> Result<bool, Refusal> {
        let labels = first_column(self, 0);
        if !are_distinct(&labels) {
            return Ok(false);
        }
        if counting_start(&labels).is_none() && labels.iter().all(|label| is_number(label)) {
            return Err(
                "its heading has fewer names than its rows have fields: give --columns as numbers"
                    .into(),
            );
        }
        Ok(true)
    }

    /// The same places, where `unnamed` columns come before those of the `heading`.
    pub fn places_of_columns(
        &self,
        heading: &[String],
        unnamed: usize,
        width: usize,
    ) -> Result<Option<Vec<usize>>, Refusal> {
        if self.layout.columns.is_empty() {
            return Ok(None);
        }
        let mut places = Vec::new();
        for column in &self.layout.columns {
            match column {
                Column::Number(number) | Column::From(number) if number.get() > width => {
                    return Err(format!(
                        "it has {width} columns, and --columns names column {number}"
                    )
                    .into());
                }
                Column::Number(number) => places.push(number.get() - 1),
                Column::From(first) => places.extend(first.get() - 1..width),
                Column::Heading(name) => {
                    let place = heading.iter().position(|other| other == name);
                    places.extend(place.map(|place| place + unnamed));
                }
            }
        }
        Ok(Some(places))
    }

    /// The fields of the line that has every name of `--columns`. It is empty if the columns are all numbers.
    pub fn take_named_heading(&mut self) -> Result<Vec<String>, Refusal> {
        let mut names = Vec::new();
        for column in &self.layout.columns {
            if let Column::Heading(name) = column {
                names.push(name);
            }
        }
        if names.is_empty() {
            return Ok(Vec::new());
        }
        let rows = if self.may_guess_top() {
            &self.rows[..]
        } else {
            &[]
        };
        let not_data = self.skipped.iter().chain(&self.above).chain(&self.comments);
        for line in not_data.chain(rows.iter().take(MAX_LINES_ABOVE)) {
            let fields = self
                .splitter
                .split(line.text.trim_start_matches(['#', '%']));
            let heading = fields.to_strings();
            if names.iter().all(|name| heading.contains(name)) {
                let number = line.number;
                self.drop_top(self.rows.partition_point(|row| row.number <= number));
                return Ok(heading);
            }
        }
        Err(format!(
            "no heading at its top has the columns {names:?}: spell --columns as the heading does, or give their numbers"
        )
        .into())
    }
}

/// The refusal of a line at the top that could be data, or could be `other`, such as "a heading".
pub fn data_or(other: &str, line: &Line, data: &str) -> Refusal {
    block_is_data_or(other, [line, line], data)
}

/// The same for all the lines from `first` to `last`.
pub fn block_is_data_or(other: &str, [first, last]: [&Line; 2], data: &str) -> Refusal {
    first
        .refuse(format!("{} could be {other} or {data}", first.excerpt()))
        .or(Remedy::new(format!("if it is {other}")).give("skip", last.number))
        .or(Remedy::new(format!("if it is {data}")).give("skip", first.number - 1))
}

/// The remedy that drops the lines at the top, down to `last`.
pub fn skip_through(last: &Line) -> Remedy {
    let reading = format!("if the data begin below line {}", last.number);
    Remedy::new(reading).give("skip", last.number)
}

/// A Markdown code fence, and the line by which Excel names its delimiter.
const OTHER_PREFIXES: [&str; 2] = ["```", "sep="];
const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// The signs that begin a comment in one kind of table.
#[derive(Clone, Copy)]
pub struct CommentSigns(&'static [&'static str]);

impl CommentSigns {
    pub const USUAL: Self = Self(&["#", "//", "%"]);
    /// For a table that has `#` or `%` in its cells.
    const SLASHES: Self = Self(&["//"]);

    /// A symbol that the user named is a cell, and begins no comment.
    pub fn beside(hints: &Hints) -> Self {
        if hints.names("#") || hints.names("%") {
            Self::SLASHES
        } else {
            Self::USUAL
        }
    }

    pub fn begin_line(self, line: &str) -> bool {
        let mut prefixes = self.0.iter().chain(&OTHER_PREFIXES);
        let line = line.trim_start();
        prefixes.any(|prefix| line.starts_with(prefix)) && !begins_with_error(line)
    }

    /// The line without a comment after its last field.
    pub fn strip(self, line: &str) -> &str {
        let mut end = line.len();
        for &sign in self.0.iter().filter(|&&sign| line.contains(sign)) {
            let mut places = line.match_indices(sign).map(|(at, _)| at);
            let first = places.find(|&at| {
                is_comment(&line[..at], sign, &line[at + sign.len()..])
                    && !begins_with_error(&line[at..])
            });
            end = end.min(first.unwrap_or(end));
        }
        line[..end].trim_end_matches(|symbol| end < line.len() && symbol == ' ')
    }
}

/// Whether a line that begins like a comment could as well be a row: `#1,Bonn`.
pub fn could_be_row(line: &str) -> bool {
    let rest = line.trim_start().strip_prefix(['#', '%']);
    rest.is_some_and(|rest| !rest.starts_with([' ', '\t', '#', '%']))
}

fn begins_with_error(text: &str) -> bool {
    let mut fields = text.split(|symbol| symbol == ' ' || DELIMITERS.contains(&symbol));
    fields.next().is_some_and(is_spreadsheet_error)
}

fn is_comment(before: &str, sign: &str, after: &str) -> bool {
    let has_text = sign == "//" || after.contains(may_be_letter);
    if !has_text || !before.ends_with([' ', '\t']) || before.matches('"').count() % 2 == 1 {
        return false;
    }
    let row = before.trim().trim_end_matches(DELIMITERS);
    let last_field = row.rsplit(DELIMITERS).next().unwrap_or_default().trim();
    let is_complete =
        last_field.parse::<f64>().is_ok() || last_field.ends_with(['"', '\'', ')', ']', '}']);
    if row.contains(DELIMITERS) {
        // Such a field may hold spaces, as `Pier #A` does. A space after the sign sets it off from a name.
        !before.ends_with('\t') && is_complete || after.starts_with(' ')
    } else {
        is_complete || row.contains(' ') && (after.starts_with(' ') || !after.contains(DELIMITERS))
    }
}
