//! A run as tables, charts and a page, and two runs as a comparison. Nothing here prints or reads a maze file.
//!
//! ```text
//! overview    the first lines: what ran, the verdict and the warnings
//! tables      picks and fills the `table`s of a run, which `formats` turns into text
//! page        report.html: the overview, the tables, `charts` and each `maze_image`
//! feedback    what one program got wrong, with `hints`
//! compare     two runs side by side
//! maze_text   a maze or a walk as text; `walk_picture` draws a walk, with `pixels`
//! view        the run with its `names` and `standings`, which all tables and charts share
//! answer_set  with `scenarios`, `growth`, `scaling` and `grouping`: results, gathered for tables and charts alike
//! words       times, ratios and names as they are shown
//! ```

mod answer_set;
mod charts;
mod compare;
mod feedback;
mod formats;
mod grouping;
mod growth;
mod hints;
mod maze_image;
mod maze_text;
mod names;
mod overview;
mod page;
mod pixels;
mod ratio;
mod scaling;
mod scenarios;
mod standings;
mod table;
mod tables;
mod view;
mod walk_picture;
mod words;

use anyhow::Result;
use strum::{Display, EnumString, VariantNames};

use self::{feedback::Feedback, overview::Overview, tables::Capacity, view::View};
use crate::{results::Run, text_form::unknown_name};

pub use self::{
    compare::Comparison,
    maze_image::{Scene, bitmap},
    maze_text::{drawing, matrix, numbered, picture},
    view::{GroupBy, ReportOptions},
    walk_picture::WalkPicture,
    words::{counted, printable},
};

/// How a report is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case", parse_err_ty = String, parse_err_fn = not_a_format)]
#[non_exhaustive]
pub enum Format {
    /// Columns that are lined up with spaces.
    Text,
    /// Pipe tables, as GitHub reads them.
    Markdown,
    /// A whole document for pdflatex.
    Latex,
    /// A line for each cell of each table.
    Csv,
    /// One page with charts.
    Html,
}

fn not_a_format(text: &str) -> String {
    unknown_name::<Format>(text, "format")
}

/// Everything, in the chosen format. Only the page leaves things out.
pub fn render(run: &Run, format: Format, options: &ReportOptions) -> Result<String> {
    if let Some(program) = &options.program {
        return render_feedback(run, program, format);
    }
    options.check(run)?;
    let view = View::of(run, options);
    let preface = || Overview::of(&view).lines();
    let tables = || tables::select(&view, Capacity::UNBOUNDED).tables;
    match format {
        Format::Text => Ok(formats::text::render(&preface(), &tables())),
        Format::Markdown => Ok(formats::markdown::render(&preface(), &tables())),
        Format::Latex => Ok(formats::latex::render(&preface(), &tables())),
        Format::Csv => formats::csv::render(&tables()),
        Format::Html => page::render(&view),
    }
}

/// What went wrong for one program, for its author.
fn render_feedback(run: &Run, program: &str, format: Format) -> Result<String> {
    let Feedback { lines, tables } = feedback::feedback(run, program)?;
    match format {
        Format::Text => Ok(formats::text::render(&lines, &tables)),
        Format::Markdown => Ok(formats::markdown::render(&lines, &tables)),
        Format::Latex => Ok(formats::latex::render(&lines, &tables)),
        Format::Csv => formats::csv::render(&tables),
        Format::Html => page::render_feedback(&lines, &tables),
    }
}

/// What a sweep prints at its end: a screen or two, however large the run.
pub fn summary(run: &Run) -> String {
    let view = View::of(run, &ReportOptions::default());
    let overview = Overview::of(&view);
    let selection = tables::select(&view, Capacity::SCREEN);

    let mut closing = Vec::new();
    if selection.left_out > 0 {
        let more = counted(selection.left_out, "more table");
        closing.push(format!("`gridsweep report` shows {more}."));
    }
    closing.extend(overview.remarks);
    closing.extend(overview.winners);
    // The verdict comes last, where it cannot scroll off the screen.
    closing.push(overview.verdict);
    formats::text::render(&[], &selection.tables) + &closing.join("\n") + "\n"
}

/// Reasons not to trust the run's timings.
pub fn warnings(run: &Run) -> Vec<String> {
    Overview::of(&View::of(run, &ReportOptions::default())).warnings
}
