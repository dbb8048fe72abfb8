//! The parts of the page that hold charts: a section has groups, and a group has figures with tables below them.

use std::iter;

use base64::{Engine, prelude::BASE64_STANDARD};

use crate::{
    charts::{canvas::Chart, palette::Palette},
    table::Table,
    tables::TableKind,
    view::View,
    words::{counted, printable},
};

const LONGEST_FILE_STEM: usize = 120;

pub struct Section {
    /// Its anchor in the page, and the name under which its figures are saved.
    pub id: &'static str,
    pub title: &'static str,
    /// The paragraph under its title.
    pub lead: String,
    pub groups: Vec<FigureGroup>,
}

/// Figures that stand side by side, and the tables below them.
pub struct FigureGroup {
    pub title: String,
    pub figures: Vec<Figure>,
    pub tables: Vec<(TableKind, Table)>,
}

#[derive(Clone)]
pub struct Figure {
    /// What tells it from the others of its group. `Section::name_figures` makes it the whole name of its file.
    pub name: String,
    pub caption: String,
    pub svg: String,
    /// The header and the rows of its CSV file. A figure for the page has none.
    pub numbers: Vec<Vec<String>>,
}

/// What the figures are for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Destination {
    /// The page, which leaves figures out so that it opens at once.
    Page,
    Files,
}

/// What all sections are made from.
pub struct FigureMaker<'v> {
    pub view: &'v View<'v>,
    pub palette: Palette<'v>,
    pub destination: Destination,
}

impl FigureMaker<'_> {
    pub fn figure(&self, name: &str, caption: &str, chart: Chart) -> Figure {
        let caption = printable(caption).into_owned();
        let svg = chart
            .svg
            .set("role", "img")
            .set("aria-label", caption.as_str());
        let numbers = match self.destination {
            Destination::Page => Vec::new(),
            Destination::Files => iter::once(chart.columns).chain(chart.rows).collect(),
        };
        Figure {
            name: name.into(),
            caption,
            svg: svg.to_string(),
            numbers,
        }
    }

    /// How many figures of a kind to make, if the page has room for `on_page`.
    pub fn limit(&self, on_page: usize) -> usize {
        match self.destination {
            Destination::Page => on_page,
            Destination::Files => usize::MAX,
        }
    }
}

impl Section {
    /// Names each figure's files, in lower-case letters, digits and hyphens.
    pub fn name_figures(&mut self) {
        for group in &mut self.groups {
            for figure in &mut group.figures {
                let name = format!("{} {} {}", self.id, group.title, figure.name).to_lowercase();
                let words = name.split(|symbol: char| !symbol.is_ascii_alphanumeric());
                figure.name = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
                figure.name.truncate(LONGEST_FILE_STEM);
            }
        }
    }

    /// The kinds of table that belong below its charts.
    pub fn table_kinds(&self) -> &'static [TableKind] {
        match self.id {
            "ranking" => &[TableKind::Ranking, TableKind::Timings],
            "boards" | "distances" => &[TableKind::Boards],
            "lengths" => &[TableKind::Lengths],
            "queries" => &[TableKind::Queries],
            "timings" => &[TableKind::Matrix, TableKind::Ratios],
            "sizes" => &[TableKind::Growth],
            "threads" => &[TableKind::SpeedUp],
            _ => &[],
        }
    }
}

impl Figure {
    /// The whole figure as a link, so that it can be saved without a script.
    pub fn address(&self) -> String {
        let encoded = BASE64_STANDARD.encode(&self.svg);
        format!("data:image/svg+xml;base64,{encoded}")
    }
}

impl FigureGroup {
    pub fn new(title: &str, figures: Vec<Figure>) -> Self {
        Self {
            title: printable(title).into(),
            figures,
            tables: Vec::new(),
        }
    }
}

/// A sentence to add to a lead or a caption, with a space before it. Empty if all are shown.
pub fn left_out(all: usize, shown: usize, noun: &str) -> String {
    if all <= shown {
        return String::new();
    }
    let more = counted(all - shown, &format!("more {noun}"));
    format!(" Left out: {more}.")
}
