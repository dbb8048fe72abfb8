//! All tables as one rectangle, with a line for each cell, so that a data frame can filter and pivot it. A sheet
//! that is alone keeps its own shape.

use std::io;

use gridsweep_base::Result;
use gridsweep_run::results::spreadsheet_safe;

use crate::table::{ColumnRole, Table, TableCell, TableStyle};

const HEADER: [&str; 5] = ["table", "row", "column", "value", "shown"];

pub fn render(tables: &[Table]) -> Result<String> {
    if let [sheet] = tables
        && sheet.style == TableStyle::Sheet
    {
        let names = sheet.columns.iter().map(|column| column.name.clone());
        let mut lines = vec![names.collect()];
        for row in &sheet.rows {
            lines.push(row.iter().map(|cell| cell.text.clone()).collect());
        }
        return write(&lines);
    }
    let mut lines = vec![Vec::from(HEADER.map(String::from))];
    for table in tables
        .iter()
        .filter(|table| table.style != TableStyle::Listing)
    {
        for row in &table.rows {
            let row_name = row_name(table, row);
            for (column, cell) in table.columns.iter().zip(row) {
                let is_blank = matches!(cell.text.as_str(), "" | "-");
                if column.role != ColumnRole::Key && !is_blank {
                    let value = cell
                        .value
                        .map_or(cell.text.clone(), |value| value.to_string());
                    let fields = [&table.title, &row_name, &column.name, &value, &cell.text];
                    lines.push(fields.map(String::clone).into());
                }
            }
        }
    }
    write(&lines)
}

/// Text that a spreadsheet would run as a formula is made safe. A negative number stays a number.
pub fn write(lines: &[Vec<String>]) -> Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for line in lines {
        let fields = line.iter().map(|field| match field.parse::<f64>() {
            Ok(number) if number.is_finite() => field.clone(),
            _ => spreadsheet_safe(field).into_owned(),
        });
        writer.write_record(fields).map_err(io::Error::other)?;
    }
    let bytes = writer.into_inner().map_err(io::Error::other)?;
    Ok(String::from_utf8(bytes).map_err(io::Error::other)?)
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
