//! The parts of the page that hold charts.

use base64::{Engine, prelude::BASE64_STANDARD};
use svg::Document;

use crate::report::words::{counted, printable};

pub struct Section {
    pub id: &'static str,
    pub title: &'static str,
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
        Self {
            svg: svg
                .set("role", "img")
                .set("aria-label", caption.as_str())
                .to_string(),
            caption,
        }
    }

    pub fn address(&self) -> String {
        format!(
            "data:image/svg+xml;base64,{}",
            BASE64_STANDARD.encode(&self.svg)
        )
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

pub fn left_out(all: usize, shown: usize, noun: &str) -> String {
    if all > shown {
        format!(
            " Left out: {}.",
            counted(all - shown, &format!("more {noun}"))
        )
    } else {
        String::new()
    }
}
