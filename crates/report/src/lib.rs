//! A run as tables, charts and a page, and two runs as a comparison. It must never run a solver, read a maze file or
//! print: all that it knows is in the run.
//!
//! ```text
//! overview    what ran, the verdict, the winners and the warnings
//! tables      picks and fills the `table`s of a run, which `formats` turns into text
//! page        report.html: the overview, the tables, `charts` and the mazes
//! feedback    what one program got wrong, with `hints`
//! stress      the smallest failure of a solver
//! compare     two runs, or two solvers, side by side
//! painter     a grid with its routes, as text or as an image
//! view        the run under the reader's `options`: its `names`, `solver_names` and `standings`
//! measure     the figure that all of them go by; `ratio` says how sure a difference is, and `clocks` whose time it is
//! answer_set  with `scenarios`, `growth`, `scaling` and `grouping`: results, gathered for tables and charts alike
//! words       ratios and names as they are shown; `quantity` picks units
//! ```

mod answer_set;
mod charts;
mod clocks;
mod compare;
mod feedback;
mod formats;
mod grouping;
mod growth;
mod hints;
mod measure;
mod names;
mod options;
mod overview;
mod page;
mod painter;
mod quantity;
mod ratio;
mod scaling;
mod scenarios;
mod solver_names;
mod standings;
mod stress;
mod table;
mod tables;
mod view;
mod words;

use gridsweep_base::Result;
use gridsweep_run::results::Run;

use self::{feedback::Feedback, overview::Overview, tables::Capacity, view::View};

pub use self::{
    compare::{CompareOptions, Comparison, compare_runs, compare_solvers},
    feedback::program_names,
    formats::{Format, FormatExt},
    options::{GroupBy, ReportOptions},
    page::FigureFiles,
    painter::Scene,
    stress::{stress_cause, stress_files, stress_summary},
    words::{counted, printable},
};

/// With the line that names the folder, and two warnings, a sweep prints 45 lines.
const SUMMARY_LINES: usize = 42;

/// The report in the chosen format. Only the page leaves things out.
pub fn render(run: &Run, format: Format, options: &ReportOptions) -> Result<String> {
    if let Some(program) = &options.program {
        let Feedback { lines, tables } = feedback::feedback(run, program)?;
        return format.render(&lines, &tables);
    }
    let view = View::checked(run, options)?;
    if !options.tables.is_empty() {
        return format.render(&[], &tables::named(&view, &options.tables)?);
    }
    match format {
        Format::Html => page::render(&view),
        Format::Json => formats::json::render(&view),
        _ => {
            let tables = tables::select(&view, Capacity::UNBOUNDED).into_tables();
            format.render(&Overview::of(&view).lines(), &tables)
        }
    }
}

pub fn figures(run: &Run, options: &ReportOptions) -> Result<Vec<FigureFiles>> {
    page::figure_files(&View::checked(run, options)?, options.draws_mazes)
}

/// What a sweep prints at its end: one screen, however large the run.
pub fn summary(run: &Run) -> String {
    let view = View::of(run, &ReportOptions::default());
    let overview = Overview::of(&view);
    // The verdict comes last, where it cannot scroll off the screen.
    let mut closing = [overview.remarks, overview.winners, vec![overview.verdict]].concat();
    let selection = tables::for_screen(&view, SUMMARY_LINES.saturating_sub(closing.len() + 1));
    if selection.left_out > 0 {
        let more = counted(selection.left_out, "more table");
        closing.insert(0, format!("`gridsweep report` shows {more}."));
    }
    formats::text::render(&[], &selection.into_tables()) + &closing.join("\n") + "\n"
}

/// Reasons not to trust the run's timings.
pub fn warnings(run: &Run) -> Vec<String> {
    Overview::of(&View::of(run, &ReportOptions::default())).warnings
}
