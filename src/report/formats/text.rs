//! Columns lined up with spaces, for a terminal.

use unicode_width::UnicodeWidthStr;

use crate::report::table::Table;

pub fn render(preface: &[String], tables: &[Table]) -> String {
    let preface = (!preface.is_empty()).then(|| preface.join("\n"));
    preface
        .into_iter()
        .chain(tables.iter().map(table))
        .map(|block| block + "\n\n")
        .collect()
}

fn table(table: &Table) -> String {
    let header: Vec<&str> = table
        .columns
        .iter()
        .map(|(name, _)| name.as_str())
        .collect();
    let body = table
        .rows
        .iter()
        .map(|row| row.iter().map(|cell| cell.text.as_str()).collect());
    let rows: Vec<Vec<&str>> = [header].into_iter().chain(body).collect();
    let widths: Vec<usize> = (0..table.columns.len())
        .map(|column| {
            rows.iter()
                .map(|row| row[column].width())
                .max()
                .unwrap_or(0)
        })
        .collect();
    let line = |row: &Vec<&str>| {
        let padded =
            row.iter()
                .zip(&widths)
                .zip(&table.columns)
                .map(|((text, width), (_, role))| {
                    let padding = " ".repeat(width - text.width());
                    if role.is_number() {
                        format!("  {padding}{text}")
                    } else {
                        format!("  {text}{padding}")
                    }
                });
        padded.collect::<String>().trim_end().to_string()
    };
    let notes = table.notes.iter().map(|note| format!("  {note}"));
    Vec::from_iter(
        [table.title.clone()]
            .into_iter()
            .chain(rows.iter().map(line))
            .chain(notes),
    )
    .join("\n")
}
