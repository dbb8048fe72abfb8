//! All tables as one rectangle, with a line for each cell, so that a data frame can filter and pivot it. A sheet
//! that is alone keeps its own shape.

use std::io;

use gridsweep_base::Result;
use gridsweep_run::results::spreadsheet_safe;

use crate::table::{ColumnRole, Table, TableCell, TableStyle};

pub fn render(tables: &[Table]) -> Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    match tables {
        [sheet] if sheet.style == TableStyle::Sheet => write_sheet(sheet, &mut writer)?,
        _ => write_cells(tables, &mut writer)?,
    }
    Ok(
        String::from_utf8(writer.into_inner().map_err(io::Error::other)?)
            .map_err(io::Error::other)?,
    )
}

fn write_sheet(sheet: &Table, writer: &mut csv::Writer<Vec<u8>>) -> Result<()> {
    writer
        .write_record(
            sheet
                .columns
                .iter()
                .map(|column| spreadsheet_safe(&column.name).into_owned()),
        )
        .map_err(io::Error::other)?;
    for row in &sheet.rows {
        writer
            .write_record(
                row.iter()
                    .map(|cell| spreadsheet_safe(&cell.text).into_owned()),
            )
            .map_err(io::Error::other)?;
    }
    Ok(())
}

fn write_cells(tables: &[Table], writer: &mut csv::Writer<Vec<u8>>) -> Result<()> {
    writer
        .write_record(["table", "row", "column", "value", "shown"])
        .map_err(io::Error::other)?;
    for table in tables
        .iter()
        .filter(|table| table.style != TableStyle::Listing)
    {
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
                writer
                    .write_record(fields.map(|text| spreadsheet_safe(text).into_owned()))
                    .map_err(io::Error::other)?;
            }
        }
    }
    Ok(())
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
