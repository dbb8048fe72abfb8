//! Columns lined up with spaces, for a terminal.

use unicode_width::UnicodeWidthStr;

use crate::table::{Column, Table, TableStyle};

/// Before each column, and before a note.
const GAP: &str = "  ";

pub fn render(preface: &[String], tables: &[Table]) -> String {
    let mut text = String::new();
    if !preface.is_empty() {
        text += &preface.join("\n");
        text += "\n\n";
    }
    for table in tables {
        text += &lines(table).join("\n");
        text += "\n\n";
    }
    text
}

fn lines(table: &Table) -> Vec<String> {
    let widths = column_widths(table);
    let names = table.columns.iter().map(|column| column.name.as_str());
    let mut lines = vec![table.title.clone()];
    if table.style != TableStyle::Listing {
        lines.push(line(names, &table.columns, &widths));
    }
    for row in &table.rows {
        let texts = row.iter().map(|cell| cell.text.as_str());
        lines.push(line(texts, &table.columns, &widths));
    }
    for note in &table.notes {
        lines.push(format!("{GAP}{note}"));
    }
    lines
}

/// As a terminal measures them: a wide character counts twice.
fn column_widths(table: &Table) -> Vec<usize> {
    let mut widths = Vec::new();
    for (index, column) in table.columns.iter().enumerate() {
        let cells = table.rows.iter().map(|row| row[index].text.width());
        widths.push(cells.max().unwrap_or(0).max(column.name.width()));
    }
    widths
}

fn line<'t>(texts: impl Iterator<Item = &'t str>, columns: &[Column], widths: &[usize]) -> String {
    let mut line = String::new();
    for (index, text) in texts.enumerate() {
        let padding = " ".repeat(widths[index] - text.width());
        line += GAP;
        if columns[index].is_number() {
            line += &padding;
            line += text;
        } else {
            line += text;
            line += &padding;
        }
    }
    line.trim_end().to_string()
}
