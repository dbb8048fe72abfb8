//! Pipe tables, as GitHub and Pandoc read them.

use crate::table::{Column, Table, TableCell, Tone};

pub fn render(preface: &[String], tables: &[Table]) -> String {
    let mut paragraphs: Vec<String> = preface.iter().map(|line| escape(line)).collect();
    paragraphs.extend(tables.iter().map(table));
    paragraphs.join("\n\n") + "\n"
}

fn table(table: &Table) -> String {
    let heading = format!("### {}\n", escape(&table.title));
    if let Some(lines) = table.listed_lines() {
        // Unlike a fence, an indent cannot be ended by the text itself.
        return lines
            .iter()
            .fold(heading, |text, line| format!("{text}\n    {line}"));
    }
    let mut lines = vec![
        heading,
        line(table.columns.iter().map(|column| escape(&column.name))),
        line(table.columns.iter().map(alignment)),
    ];
    for row in &table.rows {
        lines.push(line(row.iter().map(cell)));
    }
    for note in &table.notes {
        // Without a blank line before it, a note would be read as a row.
        lines.push(format!("\n{}", escape(note)));
    }
    lines.join("\n")
}

fn line(cells: impl Iterator<Item = String>) -> String {
    let cells: Vec<String> = cells.collect();
    format!("| {} |", cells.join(" | "))
}

fn alignment(column: &Column) -> String {
    let rule = if column.is_number() { "--:" } else { ":--" };
    rule.into()
}

fn cell(cell: &TableCell) -> String {
    match cell.tone {
        Tone::Plain => escape(&cell.text),
        Tone::Best => format!("**{}**", escape(&cell.text)),
        Tone::Bad => format!("*{}*", escape(&cell.text)),
    }
}

fn escape(text: &str) -> String {
    let escaped = |symbol: char| match symbol {
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '&' => "&amp;".into(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '$' => format!("\\{symbol}"),
        _ => String::from(symbol),
    };
    text.chars().map(escaped).collect()
}
