//! report.html: one file with no scripts, which picks what it shows so that it opens at once however large the run.
//!
//! Each file here makes sections of figures. templates/report.html lays them out, with each table below its chart.

mod heat_maps;
mod lengths;
mod queries;
mod ranking;
mod routes;
mod section;
mod timings;

use std::{collections::HashSet, io};

use askama::Template;
use gridsweep_base::{ColdSort, Result};
use gridsweep_solve::Question;

use self::section::{Destination, FigureGroup, FigureMaker, Section};
use super::{
    answer_set::AnswerSet,
    charts::palette::Palette,
    formats::csv,
    overview::Overview,
    table::{Table, Tone},
    tables::{self, Capacity, TableKind, TableSelection},
    view::View,
};

/// A longer table is folded, so that the charts stay in sight.
const MAX_UNFOLDED_ROWS: usize = 16;

#[derive(Template)]
#[template(path = "report.html")]
struct Page {
    overview: Overview,
    opening: FigureGroup,
    sections: Vec<Section>,
    /// The tables that have no chart.
    tables: Vec<(TableKind, Table)>,
    tables_left_out: usize,
}

impl Page {
    /// A heat map already shows the numbers of its table.
    fn is_folded(kind: &TableKind, table: &Table) -> bool {
        match kind {
            TableKind::Programs => false,
            TableKind::Boards => true,
            _ => table.rows.len() > MAX_UNFOLDED_ROWS,
        }
    }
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
    let TableSelection {
        mut tables,
        left_out,
    } = tables::select(view, Capacity::PAGE);
    let mut sections = sections(view, Destination::Page, true)?;
    for section in &mut sections {
        let kinds = section.table_kinds();
        for group in &mut section.groups {
            // A table's title begins with that of its chart, if the chart has one.
            let prefix = format!("{}:", group.title);
            let is_below = |(kind, table): &mut (TableKind, Table)| {
                kinds.contains(kind) && (group.title.is_empty() || table.title.starts_with(&prefix))
            };
            group.tables = tables.extract_if(.., is_below).collect();
        }
    }
    let mut opening = take_opening(&mut sections);
    opening
        .tables
        .extend(tables.extract_if(.., |(kind, _)| *kind <= TableKind::Faults));
    opening
        .tables
        .cold_sort_by_key(|&(kind, _)| (kind != TableKind::Ranking, kind));
    let page = Page {
        overview: Overview::of(view),
        opening,
        sections,
        tables,
        tables_left_out: left_out,
    };
    Ok(page.render().map_err(io::Error::other)?)
}

/// Takes the first bar chart and the first picture of a grid, with their tables, for the top of the page.
fn take_opening(sections: &mut Vec<Section>) -> FigureGroup {
    let mut opening = FigureGroup::new("", Vec::new());
    for ids in [&["ranking", "marks"][..], &["boards", "mazes", "distances"]] {
        let Some(section) = sections
            .iter_mut()
            .find(|section| ids.contains(&section.id))
        else {
            continue;
        };
        let group = &mut section.groups[0];
        // The routes through one maze are there to be compared, so they stay together.
        let (mut figure, lead) = match section.id {
            "mazes" => (group.figures[0].clone(), "The route of "),
            _ => (group.figures.remove(0), ""),
        };
        figure.caption = format!("{}. {lead}{}", group.title, figure.caption);
        opening.figures.push(figure);
        opening.tables.append(&mut group.tables);
        section.groups.retain(|group| !group.figures.is_empty());
    }
    sections.retain(|section| !section.groups.is_empty());
    opening
}

fn sections(view: &View, destination: Destination, with_mazes: bool) -> Result<Vec<Section>> {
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
    if view.is_marking {
        sections.push(ranking::marks(maker));
    }
    if !view.is_marking || destination == Destination::Files {
        sections.extend([
            ranking::ranking(maker),
            ranking::folders(maker),
            queries::scenarios(maker),
            timings::cactus(maker),
            timings::growth(maker),
            timings::scaling(maker),
        ]);
    }
    if with_mazes {
        sections.push(routes::routes(maker)?);
    }
    sections.push(heat_maps::heat_maps(
        maker,
        "distances",
        "Distance to the goal",
        distances,
    )?);
    sections.retain(|section| !section.groups.is_empty());
    sections.iter_mut().for_each(Section::name_figures);
    Ok(sections)
}

pub struct FigureFiles {
    /// The name of both files, without an extension.
    pub stem: String,
    pub svg: String,
    pub csv: Vec<u8>,
}

/// Every chart as an SVG file, with its numbers in a CSV file of the same name.
pub fn figure_files(view: &View, with_mazes: bool) -> Result<Vec<FigureFiles>> {
    let mut files = Vec::new();
    let mut stems = HashSet::new();
    let sections = sections(view, Destination::Files, with_mazes)?;
    let groups = sections.into_iter().flat_map(|section| section.groups);
    for figure in groups.flat_map(|group| group.figures) {
        let mut stem = figure.name.clone();
        let mut copy = 1;
        while !stems.insert(stem.clone()) {
            copy += 1;
            stem = format!("{}-{copy}", figure.name);
        }
        files.push(FigureFiles {
            stem,
            csv: csv::write(&figure.numbers)?.into(),
            svg: figure.svg,
        });
    }
    Ok(files)
}
