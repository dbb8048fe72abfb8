//! Pipe tables, as GitHub and Pandoc read them.

use crate::report::table::{Table, TableCell, Tone};

pub fn render(preface: &[String], tables: &[Table]) -> String {
    let paragraphs = preface.iter().map(|line| escape(line));
    Vec::from_iter(paragraphs.chain(tables.iter().map(table))).join("\n\n") + "\n"
}

fn table(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let header = line(table.columns.iter().map(|(name, _)| escape(name)).collect());
    let rule = line(
        table
            .columns
            .iter()
            .map(|&(_, role)| if role.is_number() { "--:" } else { ":--" }.into())
            .collect(),
    );
    let body = table
        .rows
        .iter()
        .map(|row| line(row.iter().map(cell).collect()));
    let notes = table.notes.iter().map(|note| format!("\n{}", escape(note)));
    Vec::from_iter(
        [format!("### {}\n", escape(&table.title)), header, rule]
            .into_iter()
            .chain(body)
            .chain(notes),
    )
    .join("\n")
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
