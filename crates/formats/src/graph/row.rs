//! A line of an edge list as its fields, whether a delimiter or a sign such as `--` stands between the ends.

use gridsweep_base::{Refusal, Remedy, RemedyExt};

use super::nesting::{entries_of, outermost, unquoted};
use crate::{
    hints::FileFormat,
    line::Line,
    table::{Delimiter, Table, is_missing, is_number, is_spreadsheet_error},
};

/// The signs between the ends of an edge. Of two that begin alike, the longer is first.
const SIGNS: [(&str, Link); 11] = [
    ("<->", Link::Edge),
    ("\\[UndirectedEdge]", Link::Edge),
    ("\u{f3d4}", Link::Edge),
    ("-->", Link::Arc),
    ("->", Link::Arc),
    ("\\[DirectedEdge]", Link::Arc),
    ("\u{f3d5}", Link::Arc),
    ("→", Link::Arc),
    ("--", Link::Edge),
    (" - ", Link::Edge),
    (" – ", Link::Edge),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Link {
    Edge,
    /// An arrow, which leads one way.
    Arc,
}

pub struct Row<'t> {
    pub line: Line<'t>,
    pub fields: Vec<String>,
    pub link: Link,
}

impl<'t> Row<'t> {
    pub fn new(line: Line<'t>, fields: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            line,
            fields: fields.into_iter().map(Into::into).collect(),
            link: Link::Edge,
        }
    }

    /// The two sides of the first sign that is outside all quotes and brackets.
    pub fn around_sign(line: Line<'t>, text: &str) -> Option<Self> {
        for (index, _) in outermost(text) {
            if let Some(&(sign, link)) = SIGNS
                .iter()
                .find(|(sign, _)| text[index..].starts_with(sign))
            {
                let ends = [&text[..index], &text[index + sign.len()..]];
                let row = Self::new(line, ends.map(|end| unquoted(end.trim())));
                return Some(Self { link, ..row });
            }
        }
        None
    }

    /// Whether a sign was taken for a field, as the other rows have none.
    pub fn has_stray_sign(&self) -> bool {
        SIGNS.iter().any(|(sign, _)| self.get(1) == sign.trim())
    }

    /// Refuses a missing value in any of these columns, which hold names. In quotes, `"NA"` is a name.
    pub fn check_not_missing(
        &self,
        columns: impl IntoIterator<Item = usize>,
        format: FileFormat,
    ) -> Result<(), Refusal> {
        for name in columns.into_iter().map(|column| self.get(column)) {
            let is_quoted = || {
                ['"', '\'']
                    .iter()
                    .any(|quote| self.line.text.contains(&format!("{quote}{name}{quote}")))
            };
            if is_spreadsheet_error(name) || is_missing(name) && !is_quoted() {
                let cause =
                    format!("{name} could be a missing value, which must be filled in or removed");
                let remedy = Remedy::new("if it is the name of a vertex").give("read-as", format);
                return Err(self.line.refuse(cause).or(remedy));
            }
        }
        Ok(())
    }

    /// Whether a field other than the `ends`, or an attribute in one, says that the edge leads one way.
    pub fn says_one_way(&self, ends: [usize; 2], heading: &[String]) -> bool {
        let mut others = (0..self.fields.len()).filter(|column| !ends.contains(column));
        others.any(|column| match entries_of(self.get(column)) {
            Some(attributes) => attributes
                .iter()
                .any(|(key, value)| means_one_way(key, value)),
            None => means_one_way(
                heading.get(column).map_or("", String::as_str),
                self.get(column),
            ),
        })
    }

    /// The field in a column, which is empty past the end of the row.
    pub fn get(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", String::as_str)
    }
}

/// Whether a value with this name is like Gephi's `Type=Directed`, or OpenStreetMap's `oneway=yes`.
fn means_one_way(name: &str, value: &str) -> bool {
    const ONE_WAY: [&str; 4] = ["directed", "oneway", "unidirectional", "directional"];
    const TWO_WAY: [&str; 5] = [
        "undirected",
        "twoway",
        "bidirectional",
        "bothways",
        "mutual",
    ];
    const YES: [&str; 5] = ["true", "t", "yes", "y", "1"];
    const NO: [&str; 5] = ["false", "f", "no", "n", "0"];
    // Punctuation is dropped, so `one_way` is `oneway`, and OpenStreetMap's -1 is `1`.
    let plain = |text: &str| {
        text.to_lowercase()
            .replace(|symbol: char| !symbol.is_alphanumeric(), "")
    };
    let (name, value) = (plain(name), plain(value.trim_end_matches(".0")));
    let (name, value) = (name.trim_start_matches("is"), value.as_str());
    ONE_WAY.contains(&value)
        || ONE_WAY.contains(&name) && YES.contains(&value)
        || TWO_WAY.contains(&name) && NO.contains(&value)
}

/// The rows of a table that are not blank.
pub fn rows_of<'t>(table: &Table<'t>) -> Vec<Row<'t>> {
    let lines = Vec::from_iter(table.rows.iter().copied().filter(|line| !line.is_blank()));
    let split = |line: &Line<'t>| Row::new(*line, table.fields(line).filled());
    // In a file of commas or tabs, a dash is part of a name. Only the last column can follow a sign, as its weight.
    let around_sign = |line: &Line<'t>| match table.delimiter() {
        Delimiter::Symbol(_) => with_weight_after_delimiter(split(line)),
        _ => around_sign_or_hyphen(*line),
    };
    let has_signs = lines
        .iter()
        .rev()
        .take(lines.len().div_ceil(2))
        .all(|line| around_sign(line).is_some());
    if !has_signs {
        return lines.iter().map(split).collect();
    }
    let mut rows = Vec::from_iter(
        lines
            .iter()
            .map(|line| around_sign(line).unwrap_or_else(|| split(line))),
    );
    split_off_weights(&mut rows);
    rows
}

/// `Aix - Bonn,3`
fn with_weight_after_delimiter(row: Row<'_>) -> Option<Row<'_>> {
    let [edge, weight] = &row.fields[..] else {
        return None;
    };
    let mut signed = Row::around_sign(row.line, edge).filter(|_| is_number(weight))?;
    signed.fields.push(weight.clone());
    Some(signed)
}

/// `Aix - Bonn`, or `1-2` alone on its line.
fn around_sign_or_hyphen(line: Line<'_>) -> Option<Row<'_>> {
    let text = line.text.trim().trim_end_matches([',', ';']);
    Row::around_sign(line, text).or_else(|| {
        let (one, other) = text.split_once('-')?;
        let is_name = |name: &str| !name.is_empty() && name.chars().all(char::is_alphanumeric);
        (is_name(one) && is_name(other)).then(|| Row::new(line, [one, other]))
    })
}

/// Makes a field of the number in `Aix - Bonn 3` or `Aix - Bonn: 3`, unless names end in numbers, as `Pier 1` does.
fn split_off_weights(rows: &mut [Row]) {
    let name_and_number = |field: &str| {
        let (name, number) = field.rsplit_once([' ', '\t'])?;
        let name = name.trim_end_matches([' ', '\t', ':', '=']);
        is_number(number).then(|| [unquoted(name).into_owned(), number.into()])
    };
    let half = rows.len() / 2;
    if rows[half..]
        .iter()
        .any(|row| name_and_number(row.get(0)).is_some())
    {
        return;
    }
    for row in rows.iter_mut().filter(|row| row.fields.len() == 2) {
        if let Some(fields) = name_and_number(row.get(1)) {
            row.fields.splice(1.., fields);
        }
    }
}
