//! A table before it has a format. Its text is safe to print; each format escapes what is special to it.

use std::ops::Range;

use gridsweep_run::results::TrialResult;

use super::{
    quantity::{DisplayUnit, Quantity},
    words::{self, counted, printable},
};

const PHONE_CHARACTERS: usize = 44;
const GAP_CHARACTERS: usize = 2;

/// How a cell stands out, in the formats that have bold, italics or colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Best,
    Bad,
}

#[derive(Clone, Debug, Default)]
pub struct TableCell {
    pub text: String,
    /// The number behind the text, for CSV.
    pub value: Option<f64>,
    pub tone: Tone,
    /// What `value` is, if the cell can be shown in another unit.
    quantity: Option<Quantity>,
    /// The part of `text` that follows the value.
    suffix: String,
}

impl<Text: AsRef<str>> From<Text> for TableCell {
    fn from(text: Text) -> Self {
        Self {
            text: printable(text.as_ref()).into(),
            ..Self::default()
        }
    }
}

impl TableCell {
    pub fn number(text: String, value: f64) -> Self {
        Self {
            value: Some(value),
            ..text.into()
        }
    }

    /// The cell is empty if there is no value.
    pub fn measured(quantity: Quantity, value: Option<f64>) -> Self {
        match value {
            Some(value) => Self {
                quantity: Some(quantity),
                ..Self::number(quantity.show(value), value)
            },
            None => Self::default(),
        }
    }

    pub fn time(seconds: Option<f64>) -> Self {
        Self::measured(Quantity::Seconds, seconds)
    }

    /// The cell is empty if there is no ratio.
    pub fn ratio(ratio: Option<f64>) -> Self {
        ratio
            .map(|ratio| Self::number(words::ratio(ratio), ratio))
            .unwrap_or_default()
    }

    pub fn count(count: usize) -> Self {
        Self::number(count.to_string(), count as f64)
    }

    /// `3 of 5`.
    pub fn part(count: usize, all: usize) -> Self {
        Self::count(count).and(&format!(" of {all}"))
    }

    /// Adds text after the value.
    pub fn and(mut self, more: &str) -> Self {
        self.text += more;
        self.suffix += more;
        self
    }

    /// Writes the value anew, if it has a quantity.
    fn rewrite(&mut self, text_of: impl Fn(f64) -> String) {
        if let Some(value) = self.value.filter(|_| self.quantity.is_some()) {
            self.text = text_of(value) + &self.suffix;
        }
    }

    pub fn bad(text: impl AsRef<str>) -> Self {
        Self::from(text).toned(Tone::Bad)
    }

    /// Why a trial has no time that can be ranked.
    pub fn unranked(trial: &TrialResult) -> Self {
        let check = trial.check();
        if trial.is_faulty() {
            Self::bad(check.to_string())
        } else if let Some(failure) = trial.failures().next() {
            Self::bad(failure.status.to_string())
        } else if trial.end.is_none() {
            "unfinished".into()
        } else {
            "not timed".into()
        }
    }

    pub fn toned(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnRole {
    /// Names the row.
    Key,
    Text,
    Number,
}

#[derive(Clone, Debug)]
pub struct Column {
    pub name: String,
    pub role: ColumnRole,
}

impl Column {
    /// Numbers are aligned to the right.
    pub fn is_number(&self) -> bool {
        self.role == ColumnRole::Number
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TableStyle {
    #[default]
    Plain,
    /// A table for a spreadsheet, which keeps its shape as CSV.
    Sheet,
    /// Lines in a fixed-width font. Each is a row of one cell.
    Listing,
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    pub style: TableStyle,
    pub title: String,
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<TableCell>>,
    pub notes: Vec<String>,
}

impl Table {
    pub fn new(title: impl AsRef<str>) -> Self {
        Self {
            title: printable(title.as_ref()).into(),
            ..Self::default()
        }
    }

    pub fn listing(title: impl AsRef<str>, lines: Vec<String>) -> Self {
        let rows = lines
            .into_iter()
            .map(|line| vec![line.replace('\t', "    ").into()]);
        Self::new(title)
            .styled(TableStyle::Listing)
            .columns(ColumnRole::Text, [""])
            .rows(rows, usize::MAX)
    }

    /// The lines, if the table is a listing.
    pub fn listed_lines(&self) -> Option<Vec<&str>> {
        (self.style == TableStyle::Listing)
            .then(|| self.rows.iter().map(|row| row[0].text.as_str()).collect())
    }

    pub fn styled(self, style: TableStyle) -> Self {
        Self { style, ..self }
    }

    /// Adds columns to the right of those that it has.
    pub fn columns<Name: AsRef<str>>(
        mut self,
        role: ColumnRole,
        names: impl IntoIterator<Item = Name>,
    ) -> Self {
        for name in names {
            let name = printable(name.as_ref()).into();
            self.columns.push(Column { name, role });
        }
        self
    }

    /// Takes the rows that there is room for, and says how many more there are.
    pub fn rows(self, rows: impl IntoIterator<Item = Vec<TableCell>>, most: usize) -> Self {
        self.rows_of("`gridsweep report`", &mut rows.into_iter(), most)
    }

    /// As `rows`, where `command` shows all rows.
    pub fn rows_of(
        mut self,
        command: &str,
        rows: &mut dyn Iterator<Item = Vec<TableCell>>,
        most: usize,
    ) -> Self {
        self.rows.extend(rows.take(most));
        for column in 0..self.columns.len() {
            self = self.with_one_unit(column..column + 1);
        }
        match rows.count() {
            0 => self,
            more => self.note(format!(
                "Left out: {}. {command} shows all.",
                counted(more, "more row")
            )),
        }
    }

    /// Puts the figures of all these columns in one unit, so that the greater figure is the longer number.
    pub fn with_one_unit(mut self, columns: Range<usize>) -> Self {
        give_one_unit(
            self.rows
                .iter_mut()
                .flat_map(|row| &mut row[columns.clone()])
                .collect(),
        );
        self
    }

    /// Drops the columns in which no row has any text.
    pub fn without_empty_columns(mut self) -> Self {
        for column in (0..self.columns.len()).rev() {
            if self.rows.iter().all(|row| row[column].text.is_empty()) {
                self.columns.remove(column);
                self.rows.iter_mut().for_each(|row| _ = row.remove(column));
            }
        }
        self
    }

    /// Shows every figure as a bare number, and names the unit in the title.
    pub fn in_unit(mut self, unit: DisplayUnit) -> Self {
        for cell in self.rows.iter_mut().flatten() {
            cell.rewrite(|value| unit.number(value));
        }
        self.title += &format!(" ({})", unit.name);
        self
    }

    /// Whether its rows are too long for a phone's screen.
    pub fn is_wide(&self) -> bool {
        let mut width = 0;
        for (index, column) in self.columns.iter().enumerate() {
            let cells = self.rows.iter().map(|row| row[index].text.chars().count());
            width += cells.fold(column.name.chars().count(), usize::max) + GAP_CHARACTERS;
        }
        width > PHONE_CHARACTERS
    }

    pub fn note(mut self, note: impl AsRef<str>) -> Self {
        self.notes.push(printable(note.as_ref()).into());
        self
    }
}

fn give_one_unit(mut cells: Vec<&mut TableCell>) {
    cells.retain(|cell| cell.quantity.is_some());
    let values = || {
        cells
            .iter()
            .filter_map(|cell| cell.value)
            .filter(|&value| value > 0.0)
    };
    if let Some(quantity) = cells.first().and_then(|cell| cell.quantity)
        && let Some((least, most)) = values().reduce(f64::min).zip(values().reduce(f64::max))
    {
        let unit = quantity.unit_for_range(least, most);
        for cell in cells {
            cell.rewrite(|value| unit.show(value));
        }
    }
}
