//! report.html: one file with no scripts, which picks what it shows so that it opens at once however large the run.
//!
//! Each file here makes sections of figures. templates/report.html lays them out, between the leading tables and the
//! rest, and `files` writes them one by one.

mod heat_maps;
mod lengths;
mod queries;
mod routes;
mod section;
mod timings;

use std::{collections::HashSet, io};

use askama::Template;
use gridsweep_base::Result;
use gridsweep_run::results::spreadsheet_safe;
use gridsweep_solve::Question;

use self::section::{Destination, FigureMaker, Section};
use super::{
    answer_set::AnswerSet,
    charts::palette::Palette,
    overview::Overview,
    table::{Table, Tone},
    tables::{self, Capacity, TableKind},
    view::View,
};

/// Of each group of leading tables, only this many come before the charts.
const MAX_LEADING_TABLES: usize = 4;
/// A longer table is folded if it comes before the charts, so that they stay in sight.
const MAX_UNFOLDED_ROWS: usize = 16;

#[derive(Template)]
#[template(path = "report.html")]
struct Page {
    overview: Overview,
    /// The leaderboards, the faults and the matrices.
    leading: Vec<Table>,
    sections: Vec<Section>,
    tables: Vec<Table>,
    tables_left_out: usize,
}

#[derive(Template)]
#[template(path = "tables.html")]
struct TablesPage<'p> {
    lines: &'p [String],
    tables: &'p [Table],
}

/// A page of some lines and tables, without charts.
pub fn render_tables(lines: &[String], tables: &[Table]) -> Result<String> {
    Ok(TablesPage { lines, tables }
        .render()
        .map_err(io::Error::other)?)
}

pub fn render(view: &View) -> Result<String> {
    let mut selection = tables::select(view, Capacity::PAGE);
    let mut leading = Vec::new();
    for kinds in [
        &[TableKind::Ranking, TableKind::Timings][..],
        &[TableKind::Programs, TableKind::Marks, TableKind::Faults],
        &[TableKind::Matrix],
    ] {
        let of_kinds = selection
            .tables
            .extract_if(.., |(kind, _)| kinds.contains(kind));
        leading.extend(of_kinds.take(MAX_LEADING_TABLES).map(|(_, table)| table));
    }
    let page = Page {
        overview: Overview::of(view),
        leading,
        sections: sections(view, Destination::Page)?,
        tables_left_out: selection.left_out,
        tables: selection.into_tables(),
    };
    Ok(page.render().map_err(io::Error::other)?)
}

fn sections(view: &View, destination: Destination) -> Result<Vec<Section>> {
    let maker = &FigureMaker {
        view,
        palette: Palette::of(view.run),
        destination,
    };
    let sets = AnswerSet::all(view);
    let maps = sets.iter().filter(|set| set.is_map());
    let (distances, counts) = maps.partition(|set| set.header.rules.question == Question::Route);
    let mut sections = vec![
        heat_maps::heat_maps(maker, "boards", "Every start", counts)?,
        lengths::lengths(maker, &sets),
    ];
    if !view.is_marking || matches!(destination, Destination::Files) {
        sections.extend([
            timings::families(maker),
            queries::scenarios(maker),
            timings::growth(maker),
            timings::times(maker),
            timings::scaling(maker),
        ]);
    }
    sections.extend([
        routes::routes(maker)?,
        heat_maps::heat_maps(maker, "distances", "Distance to the goal", distances)?,
    ]);
    sections.retain(|section| !section.groups.is_empty());
    Ok(sections)
}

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
