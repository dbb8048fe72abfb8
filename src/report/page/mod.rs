//! report.html: one file with no scripts, which picks what it shows so that it opens at once however large the run.
//!
//! Each file here makes sections of figures. templates/report.html lays them out, between the urgent tables and the rest.

mod heat_maps;
mod lengths;
mod queries;
mod routes;
mod section;
mod timings;

use anyhow::Result;
use askama::Template;

use self::{
    heat_maps::heat_maps,
    lengths::lengths,
    queries::scenarios,
    routes::routes,
    section::Section,
    timings::{growth, scaling, times},
};
use super::{
    answer_set::AnswerSet,
    charts::palette::Palette,
    overview::Overview,
    table::{Table, Tone},
    tables::{self, Capacity},
    view::View,
};
use crate::solve::Question;

/// A longer list of faults is folded, so that the charts stay in sight.
const MAX_UNFOLDED_ROWS: usize = 4;

#[derive(Template)]
#[template(path = "report.html")]
struct Page {
    overview: Overview,
    urgent: Vec<Table>,
    sections: Vec<Section>,
    tables: Vec<Table>,
    tables_left_out: usize,
}

#[derive(Template)]
#[template(path = "feedback.html")]
struct FeedbackPage<'p> {
    lines: &'p [String],
    tables: &'p [Table],
}

pub fn render_feedback(lines: &[String], tables: &[Table]) -> Result<String> {
    Ok(FeedbackPage { lines, tables }.render()?)
}

pub fn render(view: &View) -> Result<String> {
    let palette = Palette::of(view.run);
    let sets = AnswerSet::all(view);
    let maps = sets.iter().filter(|set| set.is_map());
    let (distances, counts) = maps.partition(|set| set.header.question == Question::Route);
    let mut sections = vec![
        heat_maps("boards", "Every start", counts)?,
        lengths(&sets),
        scenarios(view, &palette),
        growth(view, &palette),
        times(view, &palette),
        scaling(view, &palette),
        routes(view)?,
        heat_maps("distances", "Distance to the goal", distances)?,
    ];
    sections.retain(|section| !section.groups.is_empty());

    let mut selection = tables::select(view, Capacity::PAGE);
    let urgent = selection.tables.drain(..selection.urgent).collect();
    let page = Page {
        overview: Overview::of(view),
        urgent,
        sections,
        tables: selection.tables,
        tables_left_out: selection.left_out,
    };
    Ok(page.render()?)
}
