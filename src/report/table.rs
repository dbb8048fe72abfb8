//! A table before it has a format. Its text is safe to print; each format escapes what is special to it.

use super::words::{self, counted, printable};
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
            Some(seconds) => Self::number(words::time(seconds), seconds),
            None => Self::default(),
        }
    }

    pub fn bad(text: impl AsRef<str>) -> Self {
        Self::from(text).toned(Tone::Bad)
    }

    /// Why a trial has no time that can be ranked.
    pub fn unranked(trial: &TrialResult) -> Self {
        let check = trial.check();
        if check.is_fault() {
            Self::bad(check.to_string())
        } else if let Some(halt) = trial.halts().next() {
            Self::bad(halt.status.to_string())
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
        match rows.count() {
            0 => self,
            more => self.note(format!(
                "Left out: {}. `gridsweep report` shows all.",
                counted(more, "more row")
            )),
        }
    }

    pub fn note(mut self, note: impl AsRef<str>) -> Self {
        self.notes.push(printable(note.as_ref()).into());
        self
    }
}
