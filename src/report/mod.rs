//! A run as tables, charts and a page, and two runs as a comparison. Nothing here prints or reads a maze file.

mod answer_set;
mod charts;
mod compare;
mod formats;
mod grouping;
mod maze_image;
mod maze_text;
mod overview;
mod page;
mod scaling;
mod table;
mod tables;
mod words;

use anyhow::Result;

pub use self::{
    compare::Comparison,
    maze_image::{Scene, bitmap},
    maze_text::{drawing, matrix, picture},
    words::{counted, printable},
};
use self::{overview::Overview, tables::Capacity};
use crate::results::Run;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Markdown,
    Latex,
    Csv,
    Html,
}

/// Everything, in the chosen format. Only the page leaves things out.
pub fn render(run: &Run, format: Format) -> Result<String> {
    let (preface, tables) = (
        || Overview::of(run).lines(),
        || tables::select(run, Capacity::UNBOUNDED).tables,
    );
    match format {
        Format::Text => Ok(formats::text::render(&preface(), &tables())),
        Format::Markdown => Ok(formats::markdown::render(&preface(), &tables())),
        Format::Latex => Ok(formats::latex::render(&preface(), &tables())),
        Format::Csv => formats::csv::render(&tables()),
        Format::Html => page::render(run),
    }
}

/// What a sweep prints at its end: a screen or two, however large the run.
pub fn summary(run: &Run) -> String {
    let (overview, selection) = (Overview::of(run), tables::select(run, Capacity::SCREEN));
    let left_out = (selection.left_out > 0).then(|| {
        format!(
            "`gridsweep report` shows {}.",
            counted(selection.left_out, "more table")
        )
    });
    let closing = left_out
        .into_iter()
        .chain(overview.remarks)
        .chain([overview.verdict]);
    formats::text::render(&[], &selection.tables)
        + &closing.map(|line| line + "\n").collect::<String>()
}

/// Reasons not to trust the run's timings.
pub fn warnings(run: &Run) -> Vec<String> {
    Overview::of(run).warnings
}
