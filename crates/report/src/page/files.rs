//! Every chart as an SVG file, with its numbers in a CSV file of the same name.

use std::{collections::HashSet, io};

use gridsweep_base::Result;
use gridsweep_run::results::spreadsheet_safe;

use super::{section::Destination, sections};
use crate::view::View;

pub struct FigureFiles {
    /// The name of both files, without an extension.
    pub stem: String,
    pub svg: String,
    pub csv: Vec<u8>,
}

pub fn figure_files(view: &View) -> Result<Vec<FigureFiles>> {
    let mut files = Vec::new();
    let mut stems = HashSet::new();
    for section in sections(view, Destination::Files)? {
        for group in &section.groups {
            for figure in &group.figures {
                let first_choice = section.file_stem(group, figure);
                let mut stem = first_choice.clone();
                let mut copy = 1;
                while !stems.insert(stem.clone()) {
                    copy += 1;
                    stem = format!("{first_choice}-{copy}");
                }
                files.push(FigureFiles {
                    stem,
                    svg: figure.svg.clone(),
                    csv: csv_of(&figure.numbers)?,
                });
            }
        }
    }
    Ok(files)
}

fn csv_of(rows: &[Vec<String>]) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        for field in row {
            let is_number = field.parse::<f64>().is_ok_and(f64::is_finite);
            let field = if is_number {
                field.into()
            } else {
                spreadsheet_safe(field)
            };
            writer.write_field(&*field).map_err(io::Error::other)?;
        }
        writer
            .write_record(None::<&[u8]>)
            .map_err(io::Error::other)?;
    }
    Ok(writer.into_inner().map_err(io::Error::other)?)
}
