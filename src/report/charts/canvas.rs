//! What every chart is drawn with.

use svg::{Document, node::element::Text};

use crate::report::words::printable;

pub fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub fn canvas(width: f64, height: f64) -> Document {
    let svg = Document::new()
        .set("viewBox", (0.0, 0.0, width.ceil(), height.ceil()))
        .set("width", width.ceil())
        .set("height", height.ceil());
    svg.set("font-family", "system-ui, sans-serif")
        .set("font-size", 13)
        .set("fill", "currentColor")
}

pub fn round(coordinate: f64) -> f64 {
    (coordinate * 10.0).round() / 10.0
}

/// `anchor` is `start`, `middle` or `end`; `y` is the middle of the line.
pub fn label(text: &str, x: f64, y: f64, anchor: &str) -> Text {
    Text::new(printable(text))
        .set("x", round(x))
        .set("y", round(y))
        .set("dy", "0.35em")
        .set("text-anchor", anchor)
}

/// A label that reads upwards.
pub fn upright_label(text: &str, x: f64, y: f64) -> Text {
    label(text, x, y, "middle").set(
        "transform",
        format!("rotate(-90 {} {})", round(x), round(y)),
    )
}

/// The end of a name, where paths differ.
pub fn shortened(name: &str, most: usize) -> String {
    match name.chars().count().saturating_sub(most) {
        0 => name.into(),
        excess => ['…']
            .into_iter()
            .chain(name.chars().skip(excess + 1))
            .collect(),
    }
}
