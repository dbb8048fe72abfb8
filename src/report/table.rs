//! A table before it has a format. Its text is safe to print; each format escapes what is special to it.

use super::words::{self, TimeUnit, counted, printable};
use crate::results::TrialResult;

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
    /// Whether `value` is in seconds, and the text begins with it.
    is_time: bool,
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

    /// Empty if there is no time.
    pub fn time(seconds: Option<f64>) -> Self {
        match seconds {
            Some(seconds) => Self {
                is_time: true,
                ..Self::number(words::time(seconds), seconds)
            },
            None => Self::default(),
        }
    }

    /// Empty if there is no ratio.
    pub fn ratio(ratio: Option<f64>) -> Self {
        ratio
            .map(|it| Self::number(words::ratio(it), it))
            .unwrap_or_default()
    }

    pub fn count(count: usize) -> Self {
        Self::number(count.to_string(), count as f64)
    }

    /// With more text after it.
    pub fn and(mut self, more: &str) -> Self {
        self.text += more;
        self
    }

    /// Its text, cut where a page may break the line: before a ratio in brackets.
    pub fn pieces(&self) -> Vec<&str> {
        match self.text.find('(') {
            Some(bracket) if self.is_time => vec![&self.text[..bracket], &self.text[bracket..]],
            _ => vec![&self.text],
        }
    }

    fn seconds(&self) -> Option<f64> {
        self.value.filter(|_| self.is_time)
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

#[derive(Clone, Debug, Default)]
pub struct Table {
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
    pub fn rows(mut self, rows: impl IntoIterator<Item = Vec<TableCell>>, most: usize) -> Self {
        let mut rows = rows.into_iter();
        self.rows.extend(rows.by_ref().take(most));
        for column in 0..self.columns.len() {
            self.give_one_unit(column);
        }
        match rows.count() {
            0 => self,
            more => self.note(format!(
                "Left out: {}. `gridsweep report` shows all.",
                counted(more, "more row")
            )),
        }
    }

    /// Puts a column's times in one unit, so that the longer time is the longer number.
    fn give_one_unit(&mut self, column: usize) {
        let times = || {
            self.rows
                .iter()
                .filter_map(|row| row[column].seconds())
                .filter(|&it| it > 0.0)
        };
        let (Some(least), Some(most)) = (times().reduce(f64::min), times().reduce(f64::max)) else {
            return;
        };
        // Leading zeros are cheaper than long runs of digits, so it leans to the larger unit.
        let unit = TimeUnit::suiting(((least * most).sqrt() * 5.0).min(most));
        for row in &mut self.rows {
            let cell = &mut row[column];
            if let Some(seconds) = cell.seconds() {
                cell.text = cell
                    .text
                    .replacen(&words::time(seconds), &unit.show(seconds), 1);
            }
        }
    }

    pub fn note(mut self, note: impl AsRef<str>) -> Self {
        self.notes.push(printable(note.as_ref()).into());
        self
    }
}
