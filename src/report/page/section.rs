//! The parts of the page that hold charts: a section has groups, and a group has figures.

use base64::{Engine, prelude::BASE64_STANDARD};
use svg::Document;

use crate::report::words::{counted, printable};

pub struct Section {
    /// Its anchor in the page, and the name under which its figures are saved.
    pub id: &'static str,
    pub title: &'static str,
    /// The paragraph under its title.
    pub lead: String,
    pub groups: Vec<FigureGroup>,
}

/// Figures that stand side by side.
pub struct FigureGroup {
    pub title: String,
    pub figures: Vec<Figure>,
}

pub struct Figure {
    pub caption: String,
    pub svg: String,
}

impl Figure {
    pub fn new(caption: &str, svg: Document) -> Self {
        let caption = printable(caption).into_owned();
        let svg = svg.set("role", "img").set("aria-label", caption.as_str());
        Self {
            caption,
            svg: svg.to_string(),
        }
    }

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
