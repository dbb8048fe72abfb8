//! All tables as one rectangle, with a line for each cell, so that a data frame can filter and pivot it.

use anyhow::Result;

use crate::{
    report::table::{ColumnRole, Table, TableCell},
    results::spreadsheet_safe,
};

pub fn render(tables: &[Table]) -> Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(["table", "row", "column", "value", "shown"])?;
    for table in tables {
        for row in &table.rows {
            let row_name = row_name(table, row);
            for (column, cell) in table.columns.iter().zip(row) {
                let is_blank = matches!(cell.text.as_str(), "" | "-");
                if column.role == ColumnRole::Key || is_blank {
                    continue;
                }
                let value = match cell.value {
                    Some(value) => value.to_string(),
                    None => cell.text.clone(),
                };
                let fields = [&table.title, &row_name, &column.name, &value, &cell.text];
                writer.write_record(fields.map(|text| spreadsheet_safe(text).into_owned()))?;
            }
        }
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

/// The cells of its key columns, joined.
fn row_name(table: &Table, row: &[TableCell]) -> String {
    let mut keys = Vec::new();
    for (column, cell) in table.columns.iter().zip(row) {
        if column.role == ColumnRole::Key {
            keys.push(cell.text.as_str());
        }
    }
    keys.join(" ").trim().to_string()
}
