//! All tables as one rectangle, with a line for each cell, so that a data frame can filter and pivot it.

use anyhow::Result;

use crate::{
    report::table::{ColumnRole, Table},
    results::spreadsheet_safe,
};

pub fn render(tables: &[Table]) -> Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(["table", "row", "column", "value", "shown"])?;
    for (table, row) in tables
        .iter()
        .flat_map(|table| table.rows.iter().map(move |row| (table, row)))
    {
        let (keys, cells): (Vec<_>, Vec<_>) = table
            .columns
            .iter()
            .zip(row)
            .partition(|((_, role), _)| *role == ColumnRole::Key);
        let key = Vec::from_iter(keys.iter().map(|(_, cell)| cell.text.as_str())).join(" ");
        for ((column, _), cell) in cells
            .into_iter()
            .filter(|(_, cell)| !["", "-"].contains(&cell.text.as_str()))
        {
            let value = cell
                .value
                .map_or(cell.text.clone(), |value| value.to_string());
            writer.write_record(
                [&table.title, key.trim(), column, &value, &cell.text]
                    .map(|text| spreadsheet_safe(text).into_owned()),
            )?;
        }
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}
